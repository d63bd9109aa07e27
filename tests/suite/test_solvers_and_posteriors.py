"""`--cutoff`, `--bayesian`, `--cec-score` and the tests of Derrac et al.."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import ecreport
from ecreport.model.errors import InputError
from ecreport.model.text import plain
from tests.compose.support import (
    cells_of,
    document_of,
    methods_of,
    random_runs,
    runs_of,
    said,
    table_of,
)
from tests.stats.test_suite_methods import FROM_R

TIMES = pd.DataFrame(
    {"instance": ["i1", "i2", "i3", "i4"], "A": [1, 50, 100, 100.5], "B": [4, 10, 20, np.nan]}
).melt("instance", var_name="solver", value_name="time")
PROBABILITIES = ["p_better", "p_equivalent", "p_worse"]


def test_solved_instances_and_penalised_times():
    analysis = ecreport.analyze(TIMES, cutoff=100)
    table = analysis.solvers.set_index("algorithm")[["solved", "par2", "par10"]]
    assert list(table.index) == ["A", "B", "virtual best"]
    assert_allclose(table, [[2, 451 / 4, 2051 / 4], [3, 234 / 4, 1034 / 4], [3, 231 / 4, 1031 / 4]])
    cactus = analysis.cactus.query("algorithm == 'virtual best'")
    assert_allclose(cactus[["time", "solved"]], [[1, 1], [10, 2], [20, 3]])
    profiles = analysis.performance_profiles[["ratio", "share"]]
    assert_allclose(profiles, [[1, 0.25], [5, 0.5], [1, 0.5], [4, 0.75]])
    assert analysis.head_to_head[["won", "tied", "lost"]].to_numpy().tolist() == [[2, 1, 1]]


def test_a_crash_is_unsolved_however_fast_it_was_and_so_is_a_missing_run():
    crashed = TIMES.fillna(0.1).assign(status=["ok"] * 7 + ["memout"])
    expected = ecreport.analyze(TIMES, cutoff=100).solvers
    pd.testing.assert_frame_equal(
        ecreport.analyze(crashed, cutoff=100, success="ok").solvers, expected
    )
    pd.testing.assert_frame_equal(ecreport.analyze(TIMES.dropna(), cutoff=100).solvers, expected)


def test_an_instance_with_several_runs_counts_by_their_share():
    runs = runs_of({"i1": {"A": [1, 3, 10, 12]}, "i2": {"A": [2, 4]}})
    assert_allclose(ecreport.analyze(runs, cutoff=10).solvers[["solved", "par2"]], [[1.5, 7]])


def test_the_summary_leads_with_the_solved_instances():
    document = document_of(TIMES, cutoff=100)
    assert said(document).startswith(
        "Within the cutoff of 100, B solves the most, 3 of the 4 instances"
    )
    cells = cells_of(table_of(document, "solvers-time"))
    assert [cells[name]["PAR2"].bold for name in ("B", "A", "Virtual best")] == [True, False, False]
    assert document.values["time", "*", "A", "solved"] == "2"
    assert "dolan2002" in [work.key for work in document.references]


@pytest.mark.parametrize(
    ("runs", "options", "message"),
    [
        (TIMES, {"cutoff": 100, "better": "higher"}, "use target=100"),
        (TIMES, {"cutoff": 100, "failed": "drop"}, "Leave out `failed`"),
        (TIMES.fillna(-2), {"cutoff": 100}, "B has a negative value on i4"),
        (random_runs(0, problems=1), {"bayesian": True}, "add folds=K"),
        (random_runs(0), {"cec_score": 2017, "better": "higher"}, "needs errors"),
        (random_runs(0).iloc[15:], {"cec_score": 2017}, "A0 has no run on P0"),
        (random_runs(0).assign(D=20), {"cec_score": 2017, "group_by": "D"}, "dimensions 10, 30"),
        (random_runs(0), {"cec_score": 2022, "floor": 1}, "by their evaluations"),
        (random_runs(0, algorithms=2), {"ranking_test": "quade"}, "three algorithms .*wilcoxon"),
    ],
)
def test_a_senseless_request_is_refused(runs, options, message):
    with pytest.raises(InputError, match=message):
        ecreport.analyze(runs, **options)


def test_without_a_common_scale_the_bayesian_test_counts_signs():
    runs = runs_of({f"P{p}": {"A": [0], "B": [1 if p < 8 else -1e6]} for p in range(11)})
    row = ecreport.analyze(runs, bayesian=True).bayesian.iloc[0]
    assert (row["test"], row["algorithm"], row["outcome"]) == ("sign", "B", "inconclusive")
    # The prior's one tie is all but never the likeliest outcome.
    assert row["p_worse"] == pytest.approx(stats.beta(8, 3).sf(0.5), abs=0.01)


def test_a_margin_makes_close_algorithms_equivalent_in_the_unit_of_the_scores():
    runs = runs_of({f"P{p}": {"A": [0], "B": [10**p], "C": [100 * 10**p]} for p in range(9)})
    options = {"bayesian": True, "normalize": "range", "margin": 0.02}
    table = ecreport.analyze(runs, **options).bayesian
    assert table["outcome"].tolist() == ["inconclusive", "worse", "worse"]
    assert table["equivalent"].tolist() == [True, False, False]
    document = document_of(runs, **options)
    assert "A is better than C, and equivalent to B" in said(document)
    assert "within ±0.02 in the normalised score" in methods_of(document)
    assert document.values["error", "*", "C", "p_worse:A"] == "1.000"


@pytest.mark.parametrize("design", [{}, {"folds": 4}])
def test_a_margin_that_has_two_units_is_never_printed_without_one(design):
    runs = random_runs(0, algorithms=3, problems=8, runs=4)
    document = document_of(runs, bayesian=True, normalize="range", margin=0.25, **design)
    units = re.findall(r"±0\.25(.{0,24})", said(document) + methods_of(document))
    assert len(units) > 4
    assert all(
        re.match(" in (the normalised score|the metric’s own|error)", unit) for unit in units
    )


def test_unsolved_instances_are_not_printed_as_missing():
    table = table_of(document_of(TIMES, cutoff=100), "results-time")
    assert [cell.text for cell in table.rows[3].cells] == ["unsolved", "unsolved"]
    assert "dash" not in plain(table.note)


def test_a_cell_may_say_that_memory_ran_out():
    times = TIMES.assign(time=["1", "MO", "TO", "3", "2", "M/O", "mem-out", "out of memory"])
    assert ecreport.analyze(times, cutoff=100).solvers["solved"].tolist() == [2, 1, 2]


def test_a_failed_result_loses_the_bayesian_test():
    runs = runs_of({f"P{p}": {"A": [1e9], "B": [np.nan if p else 0]} for p in range(12)})
    table = ecreport.analyze(runs, bayesian=True, margin=1, failed="worst").bayesian
    assert table[["algorithm", "outcome"]].to_numpy().tolist() == [["B", "worse"]]


def test_dimensions_add_no_evidence_to_the_bayesian_test():
    runs = random_runs(3, algorithms=2, problems=7)
    repeated = pd.concat([runs.assign(D=dimension) for dimension in (10, 30, 50)])
    for options in ({}, {"margin": 0.3}):
        once, thrice = (
            ecreport.analyze(r, bayesian=True, **options).bayesian for r in (runs, repeated)
        )
        assert_allclose(thrice[PROBABILITIES], once[PROBABILITIES])


def test_folds_meet_the_correlated_t_test():
    runs = random_runs(1, algorithms=2, problems=1, runs=10)
    gain = -np.diff(runs["error"].to_numpy().reshape(2, 10), axis=0)
    posterior = stats.t(9, gain.mean(), gain.std(ddof=1) * np.sqrt(1 / 10 + 1 / 4))
    table = ecreport.analyze(runs, bayesian=True, folds=5, margin=0.5).bayesian
    expected = posterior.sf(0.5), posterior.cdf(0.5) - posterior.cdf(-0.5), posterior.cdf(-0.5)
    assert_allclose(table[PROBABILITIES], [expected])


def test_the_cec_2021_score_by_hand():
    runs = runs_of(
        {
            "F1_D10": {"A": [1, 9], "B": [2, 2]},
            "F1_D20": {"A": [0, 1e-9], "B": [0, 0]},
            "F2_D20": {"A": [4, 4], "B": [1, 3]},
        }
    )
    errors = np.array([1 / 2 + 1, 1 + 1 / 4])
    ranks = np.array([2 + 1.5 + 2, 1 + 1.5 + 1])
    expected = 50 * errors.min() / errors + 50 * ranks.min() / ranks
    assert_allclose(ecreport.analyze(runs, cec_score=2021).cec_scores["score"], expected)
    document = document_of(runs, cec_score=2021)
    assert "By the rules of CEC 2021, B has the best score, 100.00" in said(document)
    assert "the competition had 160" in methods_of(document)


def test_the_cec_2022_score_orders_solved_runs_by_their_evaluations():
    ends = {("A", 1): (300, 0), ("A", 2): (900, 2), ("B", 1): (200, 1e-8), ("B", 2): (900, 1)}
    rows = [
        (*run, *record) for run, end in ends.items() for record in ((1, 50), end, (900, end[1]))
    ]
    runs = pd.DataFrame(
        rows, columns=["algorithm", "run", "evaluations", "error"]
    ).drop_duplicates()
    assert ecreport.analyze(runs, cec_score=2022).cec_scores["score"].tolist() == [1, 3]


@pytest.mark.parametrize(("test", "name"), [("quade", "quade"), ("aligned-ranks", "aligned")])
def test_the_tests_of_derrac_equal_r(test, name):
    case = FROM_R[2]
    table = pd.DataFrame(np.reshape(case["scores"], case["shape"]), columns=list("ABCDE"))
    runs = table.rename(index="P{}".format).reset_index(names="problem")
    runs = runs.melt("problem", var_name="algorithm", value_name="accuracy")
    options = {"ranking_test": test, "correction": "shaffer"}
    rows = ecreport.analyze(runs, **options).ranking_tests.query("test == @test")
    assert_allclose(rows[["statistic", "p"]].iloc[0], case[name], rtol=1e-6)
    z = stats.norm.isf(np.array(case[f"{name}_pairs"]) / 2)
    if name == "aligned":
        # With the exact variance, the squares of all pairs' z add up to T times k/2, but for ties.
        z *= np.sqrt(case[name][0] * 5 / 2 / np.sum(z**2))
    assert_allclose(rows["p"].iloc[1:], 2 * stats.norm.sf(z), rtol=1e-4)
    assert "Shaffer’s correction" in methods_of(document_of(runs, **options))


def test_shaffer_gains_on_each_problem_only_where_all_pairs_meet():
    runs = runs_of({"P": {"A": range(10), "B": range(7, 17), "C": range(15, 25)}})
    table = ecreport.analyze(runs, correction="shaffer").comparisons.sort_values("p")
    assert_allclose(table["p_adjusted"], np.maximum.accumulate(table["p"] * [3, 1, 1]))
    runs = random_runs(0, problems=1)
    shaffer, holm = (
        ecreport.analyze(runs, control="A0", correction=c) for c in ("shaffer", "holm")
    )
    assert_allclose(shaffer.comparisons["p_adjusted"], holm.comparisons["p_adjusted"])


def test_every_topic_reaches_every_format_the_archive_and_diff(tmp_path):
    options = {
        "normalize": "range",
        "bayesian": True,
        "margin": 0.1,
        "cutoff": 32,
        "cec_score": 2021,
    }
    runs = random_runs(0, algorithms=3, problems=8, runs=4)
    runs["error"] += 30 * (runs["algorithm"] == "A2")
    ecreport.build(runs, tmp_path / "old", format="csv,html,latex", **options)
    html = (tmp_path / "old" / "report.html").read_text("utf-8")
    kinds = ("score-intervals", "score-profile", "improvement-intervals", "scatter", "simplex")
    for kind in (*kinds, "cactus", "performance-profile"):
        assert f'id="figure-{kind}-error"' in html
    for kind in (
        "scores-error",
        "improvement-error",
        "bayesian-error",
        "solvers-error",
        "cec-score",
    ):
        assert (tmp_path / "old" / "latex" / "tables" / f"{kind}.tex").exists()
    swapped = runs.replace({"algorithm": {"A0": "A2", "A2": "A0"}})
    ecreport.build(swapped, tmp_path / "new", format="csv", **options)
    old, new = (tmp_path / name / "study.ecreport" for name in ("old", "new"))
    assert not ecreport.verify(old)
    assert "inconclusive" in set(ecreport.load(old).bayesian["outcome"])
    changes = "\n".join(ecreport.diff(old, new))
    for title in ("highest score", "by the Bayesian test", "Order by PAR2", "Order by CEC score"):
        assert title in changes
    ecreport.build(old, tmp_path / "fewer", format="csv", exclude="algorithm=A2")
    changes = "\n".join(ecreport.diff(old, tmp_path / "fewer" / "study.ecreport"))
    assert "made by the Bayesian test: A2 against A0 (error): worse across problems" in changes
