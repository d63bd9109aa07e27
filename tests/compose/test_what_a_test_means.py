"""The report's words and marks for pairs across problems, paired runs and unequal spreads."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import ecreport
from ecreport.model.text import plain
from tests.compose.support import (
    around,
    cells_of,
    document_of,
    flagged,
    methods_of,
    runs_of,
    said,
    table_of,
)


def statuses(data, **options):
    return ecreport.analyze(data, **options).checks.set_index("check")["status"]


def test_paired_runs_get_the_share_of_pairs_won():
    common = np.random.default_rng(0).normal(0, 100, 30)
    data = runs_of({"F1": {"A": common, "B": common + around(1)}})
    row = ecreport.analyze(data, paired_by="run").comparisons.iloc[0]
    interval = stats.binomtest(0, 30).proportion_ci(method="wilson")
    assert list(row[["pairs_won", "pairs_won_low", "pairs_won_high"]]) == pytest.approx(
        [0, *interval]
    )
    assert row["a12"] == pytest.approx((common[:, None] + around(1)[:, None] < common).mean())
    assert row["magnitude"] == "large"
    document = document_of(data, paired_by="run")
    assert "share of pairs won by B against A is 0.00" in said(document)
    assert "share of pairs won" in methods_of(document)
    assert not flagged(document)


@pytest.mark.parametrize("others", [{}, {"Twin": around(0.0005, 51)}])
def test_a_win_that_rests_on_unequal_spreads_is_marked(others):
    wide = np.append(around(-5, 7), around(5, 18))
    assert stats.mannwhitneyu(wide, around(0, 51)).pvalue < 0.05 / 6
    assert stats.brunnermunzel(wide, around(0, 51)).pvalue > 0.02
    clear = {"Narrow": around(0), "Wide": around(9), **{name: around(0.0005) for name in others}}
    data = runs_of({"F1": {"Narrow": around(0, 51), "Wide": wide, **others}, "F2": clear})
    document = document_of(data, alpha=0.02)
    table = table_of(document, "results-error")
    marked = {(p, a) for p, row in cells_of(table).items() for a in row if "‡" in row[a].mark}
    assert marked == {("F1", "Wide")}
    assert "‡ Not significant by the Brunner–Munzel test" in plain(table.note)
    assert "does not support" in said(document, "caveat")
    studentised = ecreport.analyze(data, alpha=0.02, test="brunner-munzel").comparisons
    default = ecreport.analyze(data, alpha=0.02).comparisons
    assert list(default["unconfirmed"]) == list(default["outcome"] != studentised["outcome"])


def test_comparisons_out_of_reach_are_counted_beside_significant_ones():
    samples = {"A": around(0), "B": around(1), "C": around(2, 2)}
    document = document_of(runs_of({f"F{p}": samples for p in range(30)}))
    assert "60 of the 90 comparisons could not be significant" in said(document, "caveat")


def test_an_equivalent_pair_is_not_called_worse():
    data = runs_of({f"F{p}": {"A": [p], "B": [p + 0.01], "C": [p + 5]} for p in range(20)})
    document = document_of(data, margin=1)
    assert "A is significantly better than C (" in said(document)
    assert "within ±1, B is equivalent to A" in said(document)
    assert cells_of(table_of(document, "ranking-error"))["B"]["Adjusted p"].mark == "="


def test_the_report_says_how_dimensions_and_ties_count():
    data = runs_of({f"F{f} D={d}": {"A": [1], "B": [2]} for f in (1, 2) for d in (10, 30, 50)})
    document = document_of(data)
    assert "2 functions, each counted once" in said(document)
    assert "cannot tell the two apart (p = 0.500)" in said(document)
    assert "with ties dropped" in methods_of(document)


def test_pairs_are_reported_where_no_problem_has_every_algorithm():
    table = {f"F{p}": {"A": [1], "B": [2]} for p in range(12)} | {"G": {"A": [1], "C": [2]}}
    assert "A is significantly better than B" in said(document_of(runs_of(table)))


def test_a_check_with_nothing_to_examine_does_not_pass():
    random = np.random.default_rng(5)
    no_wins = runs_of({"F1": {"A": random.integers(0, 99, 5), "B": random.integers(0, 99, 5)}})
    about_wins = ["negligible-win", "median-disagrees", "mean-disagrees", "tiny-shift"]
    blind = [*about_wins, "unequal-spread", "duplicate-runs", "undefined-test"]
    assert set(statuses(no_wins)[blind]) == {"not-applicable"}
    assert set(statuses(no_wins, test="t")[["skewed", "out-of-reach"]]) == {"not-applicable"}
    assert statuses(no_wins, paired_by="run")["unequal-runs"] == "not-applicable"
    a_win = runs_of({"F1": {"A": random.normal(0, 1, 30), "B": random.normal(3, 1, 30)}})
    assert set(statuses(a_win)[[*about_wins, "unequal-spread", "duplicate-runs"]]) == {"passed"}
    assert statuses(a_win)["large-inconclusive"] == "not-applicable"
    assert statuses(a_win, test="t")["mean-disagrees"] == "not-applicable"


def test_intervals_of_folds_allow_for_their_shared_data():
    random = np.random.default_rng(6)
    values = {"A": random.normal(0, 1, 100), "B": random.normal(1, 1, 100)}
    row = ecreport.analyze(runs_of({"F1": values}), folds=10).summary.iloc[0]
    error = values["A"].std(ddof=1) * np.sqrt(1 / 100 + 1 / 9)
    expected = stats.t.interval(0.95, 99, values["A"].mean(), error)
    assert (row["mean_low"], row["mean_high"]) == pytest.approx(expected)
    # The count below the median has a variance of n/4, inflated like the mean's.
    depth = 50 - 1.96 * 5 * np.sqrt(1 + 100 / 9)
    assert (values["A"] <= row["median_low"]).sum() == pytest.approx(depth, abs=2)
    assert 0.95 <= row["median_coverage"] < 0.97


def unequal_spreads(**other_problems):
    """Mann-Whitney finds Wide worse on F1 at α = 0.02, and Brunner-Munzel does not."""
    wide = np.append(around(-5, 7), around(5, 18))
    return runs_of({"F1": {"Narrow": around(0, 51), "Wide": wide}, **other_problems})


@pytest.mark.parametrize(("marks", "sign"), [("algorithm", "−"), ("control", "+")])
def test_the_heat_map_has_the_marks_of_the_tables(marks, sign):
    data = unequal_spreads(F2={"Narrow": around(0), "Wide": around(9)})
    document = document_of(data, alpha=0.02, control="Narrow", marks=marks)
    figure = next(figure for figure in document.figures if figure.key == "a12-error")
    assert figure.plot.marks == ((sign + "‡",), (sign,))
    assert "‡ Not significant by the Brunner–Munzel test" in plain(figure.caption)
    cells = cells_of(table_of(document, "p-values-error"))
    assert [cells[problem]["Wide"].mark for problem in ("F1", "F2")] == [sign + "‡", sign]


@pytest.mark.parametrize(
    ("control", "key", "names"),
    [(None, "differences", ["Wide − Narrow ‡"]), ("Narrow", "runs-", ["Wide ‡"])],
)
def test_plots_of_differences_mark_a_win_that_rests_on_unequal_spreads(control, key, names):
    data = pd.concat([unequal_spreads(), runs_of({"F1": {"Far": around(50)}})])
    document = document_of(data, alpha=0.02, control=control)
    figure = next(figure for figure in document.figures if figure.key.startswith(key))
    assert [name for name in figure.plot.panels[-1].y.names if "‡" in name] == names
    assert "‡ Not significant" in plain(figure.caption)


@pytest.mark.parametrize(("runs", "is_narrow"), [(3, True), (9, True), (10, False)])
def test_the_median_score_says_when_its_interval_covers_less(runs, is_narrow):
    data = runs_of({f"F{p}": {"A": around(p, runs), "B": around(2 * p, runs)} for p in range(4)})
    document = document_of(data, normalize="none")
    figure = next(figure for figure in document.figures if figure.key == "score-intervals-error")
    for text in table_of(document, "scores-error").note, figure.caption:
        assert ("true median about 90% of the time" in plain(text)) == is_narrow


def test_a_learning_curve_leaves_out_a_start_far_below_the_scale():
    errors = {"A": [9000, 2.5, 1, 0], "B": [9000, 900, 3, 2]}
    rows = [
        (name, problem, run, 100 * step, error)
        for name, trace in errors.items()
        for problem in ("F1", "F2")
        for run in (1, 2)
        for step, error in enumerate(trace, 1)
    ]
    data = pd.DataFrame(rows, columns=["algorithm", "problem", "run", "evaluations", "error"])
    document = document_of(data, normalize="range")
    figure = next(figure for figure in document.figures if figure.key == "score-curve-error")
    curves = [(list(curve.x), list(curve.y)) for curve in figure.plot.panels[0].layers]
    assert curves == [([200, 300, 400], [-0.25, 0.5, 1]), ([300, 400], [-0.5, 0])]
    assert "begins where it stays above −1" in plain(figure.caption)


def test_the_dash_for_the_median_of_few_runs_is_explained():
    for runs, is_explained in ((5, True), (6, False)):
        data = runs_of({"F1": {"A": around(0, runs), "B": around(1, runs)}})
        table = next(t for t in document_of(data).tables if t.key.startswith("statistics"))
        assert ("too few runs" in plain(table.note)) == is_explained
