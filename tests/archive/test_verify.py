"""`verify` finds an edit even when the hashes were rewritten to match."""

import math
from dataclasses import replace

import pytest

import ecreport
from ecreport.archive.verify import discrepancies
from tests.archive.editing import packed_members, records, rehashed, saved, with_cell

RUNS, COMPARISONS = "study/runs.csv", "results/comparisons.csv"
RUN_EDITED = "runs: a recorded value was edited after the archive was written"
RESULT_EDITED = "results: a number or an outcome was edited after the archive was written"


@pytest.fixture
def verified(analysis_of, tmp_path):
    def verify(kind, path, column, edit):
        members = packed_members(analysis_of(kind))
        text = str(edit(records(members[path])[0][column]))
        return ecreport.verify(saved(rehashed(with_cell(members, path, 0, column, text)), tmp_path))

    return verify


def test_saving_a_table_again_is_no_edit(verified):
    assert verified("awkward", RUNS, "value", str) == []


def test_an_edited_p_value(verified):
    seal, line = verified("control", COMPARISONS, "p", lambda p: 0.5)
    assert seal == RESULT_EDITED
    assert line.startswith("comparisons: GA against DE on F1 (error): p stored 0.5, recomputed")


def test_a_tiny_p_value_is_not_taken_for_rounding(analysis_of):
    def with_p(p):
        analysis = analysis_of("two-samples")
        return replace(analysis, tables={"comparisons": analysis.tables["comparisons"].assign(p=p)})

    assert len(discrepancies(with_p(1e-30), with_p(1e-20))) == 1


def test_rounding_breaks_the_seal_but_is_no_difference_in_a_row(verified):
    lines = verified("control", COMPARISONS, "p", lambda p: float(p) * (1 + 1e-12))
    assert lines == [RESULT_EDITED]


def test_an_edited_outcome(verified):
    _, line = verified("control", COMPARISONS, "outcome", lambda outcome: "better")
    assert line.endswith("outcome stored better, recomputed worse")


def test_an_edited_run_is_traced_to_its_sample(verified):
    lines = verified("control", RUNS, "value", lambda value: 99)
    assert lines[0] == RUN_EDITED
    assert lines[1].startswith("summary: DE on F1 (error): mean stored")


@pytest.mark.parametrize(("kind", "path"), [("prepared", RUNS), ("traces", "study/traces.csv")])
def test_an_edit_that_changes_no_result(kind, path, verified):
    assert verified(kind, path, "value", lambda text: math.nextafter(float(text), 0)) == [
        RUN_EDITED
    ]


def test_edited_runs_are_not_sealed_into_a_new_archive(analysis_of, tmp_path):
    edited = with_cell(packed_members(analysis_of("control")), RUNS, 0, "value", "99")
    path = saved(rehashed(edited), tmp_path)
    for use in ecreport.load, ecreport.analyze:
        with pytest.raises(ecreport.InputError, match="value was edited"):
            use(path)
    assert ecreport.diff(path, path) == []


def test_a_renumbered_run(verified):
    [line] = verified("control", RUNS, "run", lambda run: 99)
    assert RUNS in line and "edited" in line


def test_rows_tables_and_choices_that_only_one_side_has(analysis_of):
    stored = analysis_of("all-pairs")
    tables = {name: table for name, table in stored.tables.items() if name != "clusters"}
    tables |= {"ranks": tables["ranks"].iloc[:0:-1], "of_a_later_version": tables["ranks"]}
    recomputed = replace(stored, tables=tables, design=replace(stored.design, control="GA"))
    first = stored.tables["ranks"]["algorithm"][0]
    assert discrepancies(stored, recomputed) == [
        "design: control stored None, recomputed GA",
        "clusters: stored, but the runs and settings give no such table",
        f"ranks: {first} (error): only in the stored results",
    ]
