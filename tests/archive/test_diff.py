"""`diff` leads with the conclusions, and then says what moved them."""

from dataclasses import replace
from itertools import pairwise

import pandas as pd
import pytest

from ecreport.archive.diff import changes
from tests.archive.studies import KINDS, analysed, runs


def separated(algorithms=("DE", "GA")):
    """Every run of an algorithm beats every run of the next."""
    frame = runs(algorithms, ("F1", "F7"))
    return frame.assign(error=frame["algorithm"].map(algorithms.index) * 100.0 + frame["run"])


@pytest.fixture
def diff(tmp_path):
    def between(old, new, both=None, **only_new):
        both = both or {}
        return changes(
            analysed(old, tmp_path / "old", **both),
            analysed(new, tmp_path / "new", **both | only_new),
        )

    return between


def test_a_changed_conclusion_comes_first(diff):
    new = separated()
    new.loc[(new["problem"] == "F7") & (new["algorithm"] == "DE"), "error"] += 100.5
    lines = diff(separated(), new, {"control": "GA"})
    assert lines[0] == "Conclusions:"
    assert lines[1].startswith("  DE on F7: better → inconclusive (error, against GA")
    assert "  DE on F7 (error, run 1): value 1 → 101.5" in lines[lines.index("Runs:") :]
    assert not any("F1" in line for line in lines)


def test_the_order_of_rows_and_the_names_of_files_are_no_difference(diff):
    backwards = separated().sort_values("run", ascending=False, kind="stable")
    assert diff(separated(), [backwards[:16], backwards[16:]]) == []


def test_a_pair_named_the_other_way_round_is_the_same_conclusion(diff):
    lines = diff(separated(), separated(), {"control": "DE"}, control="GA")
    assert lines == ["No conclusion changed.", "Settings:", "  control: DE → GA"]


def test_a_new_rival_takes_few_lines(diff):
    lines = diff(separated(), separated(("DE", "GA", "PSO")), {"control": "DE"})
    assert "  New: PSO against DE (error): worse on 2" in lines
    assert "  Order by mean rank (error): DE, GA → DE, GA, PSO" in lines
    assert "  Algorithm PSO: 16 runs added" in lines


def test_removed_runs_are_counted_by_sample(diff):
    assert "  DE on F1 (error): 2 runs removed" in diff(separated(), separated()[2:])


def test_many_changed_runs_are_counted_by_sample(diff):
    lines = diff(runs(count=30), runs(count=30, seed=1))
    assert "  PSO on F10 (error): 30 runs changed" in lines


def test_settings_of_every_stage(diff):
    lines = diff(separated(), separated(), alpha=0.01, floor="error=0.5", venue="acm")
    assert lines[-3:] == [
        "  floor.error: none → 0.5",
        "  alpha: 0.05 → 0.01",
        "  venue: article → acm",
    ]


def test_the_test_is_named_even_where_it_was_the_default(diff):
    assert diff(separated(), separated(), test="t")[-1] == "  test: mann-whitney → welch"
    assert diff(separated(), separated(), test="wilcoxon") == []


def test_the_other_direction_turns_every_conclusion(diff):
    lines = diff(separated(), separated(), better="higher")
    assert sum("worse → better" in line for line in lines) == 2
    assert "  better.error: lower → higher" in lines


def test_a_trace_that_ends_alike(diff):
    old = KINDS["traces"][0]
    new = old.assign(error=old["error"].mask(old.index == 1, old["error"] * 1.01))
    assert "  DE on F1 (error, run 1): another trace" in diff(old, new)


def test_a_published_sample(diff):
    (own, rival), options = KINDS["published"]
    lines = diff([own, rival], [own, rival.assign(n=[25, 30, 30])], options)
    assert "  Rival on F1 (error): n 30 → 25" in lines


def test_other_numbers_from_the_same_runs_point_to_the_versions(analysis_of):
    old = analysis_of("two-samples")
    tables = {**old.tables, "comparisons": old.tables["comparisons"].assign(a12=0.25)}
    new = replace(old, tables=tables, versions={**old.versions, "numpy": "99"})
    lines = changes(old, new)
    assert lines[1] == "Results:" and lines[2].endswith("new 0.25")
    assert lines[3:] == ["Versions:", f"  numpy: {old.versions['numpy']} → 99"]
    assert changes(old, replace(old, versions=new.versions)) == []


@pytest.mark.parametrize(("one", "other"), list(pairwise(KINDS)))
def test_any_two_kinds_of_study_can_be_compared(one, other, analysis_of):
    assert len(changes(analysis_of(one), analysis_of(other))) > 2


def test_a_further_table_of_the_study_is_compared_in_any_order(analysis_of):
    analysis = analysis_of("control")
    scales = pd.DataFrame({"problem": ["F1", "F2"], "low": [0.0, 1.0], "high": 9.0})
    one, same, other = (
        replace(analysis, study=replace(analysis.study, scales=table))
        for table in (scales, scales[::-1], scales.assign(high=8.0))
    )
    assert changes(one, same) == []
    assert "  The scales differ" in changes(one, other)
