"""Which figures a report has, and what they are given to show."""

import numpy as np
import pandas as pd
import pytest

import ecreport
from ecreport.model.errors import InputError
from ecreport.model.grid import Curve
from ecreport.model.text import plain
from tests.compose.support import document_of, random_runs, runs_of, said


def figures_of(data, **options):
    return {figure.key: figure for figure in document_of(data, **options).figures}


def titles(figure):
    return [panel.title for panel in figure.plot.panels]


def traced(curves, runs=3):
    """A table of traces from {problem: {algorithm: values at the budgets 1, 2, …}}."""
    rows = [
        (problem, algorithm, run, budget, value * (1 + 1e-3 * run))
        for problem, algorithms in curves.items()
        for algorithm, values in algorithms.items()
        for run in range(runs)
        for budget, value in enumerate(values, 1)
    ]
    return pd.DataFrame(rows, columns=["problem", "algorithm", "run", "evaluations", "error"])


def test_a_page_of_the_venue_holds_a_grid_and_every_problem_has_one_panel():
    runs = random_runs(0, algorithms=9, problems=29, runs=3)
    for venue, sizes in (("ieee", [29]), ("lncs", [15, 14])):
        grids = [f for key, f in figures_of(runs, venue=venue).items() if key.startswith("boxes")]
        assert [len(titles(grid)) for grid in grids] == sizes
        assert [name for grid in grids for name in titles(grid)] == [f"P{n}" for n in range(29)]
        assert all(grid.in_appendix for grid in grids)


def test_boxes_hold_their_own_runs_and_keep_their_place_where_an_algorithm_is_missing():
    runs = random_runs(1, algorithms=3, problems=2).query("problem != 'P1' or algorithm != 'A1'")
    panel = figures_of(runs, control="A0")["boxes-error"].plot.panels[1]
    assert panel.x.names == ("A1", "A2", "A0")
    for box, name in zip(panel.layers, ("A2", "A0"), strict=True):
        values = runs.query("problem == 'P1' and algorithm == @name")["error"]
        assert panel.x.names[box.position] == box.series.label == name
        assert [box.q1, box.median, box.q3] == pytest.approx(np.percentile(values, [25, 50, 75]))
        assert sorted(box.values) == sorted(values)
        assert box.series.prominent == (name == "A0")


def test_panels_picks_a_grid_for_the_main_text_in_the_order_given():
    data = traced({f"F{n}": {"A": [3, 2], "B": [4, n]} for n in range(1, 5)})
    figures = figures_of(data, panels="F4,F1", panels_width="column", trace="logged")
    for key in ("selected-boxes-error", "selected-convergence-error"):
        assert titles(figures[key]) == ["F4", "F1"]
        assert figures[key].plot.width == "column" and not figures[key].in_appendix


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"panels": "P0,p1"}, "problem 'p1'.*P1"),
        ({"colour": "A9=red"}, "algorithm 'A9'"),
        ({"colour": "A0=reddish"}, "no colour"),
    ],
)
def test_unknown_names_and_colours_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        document_of(random_runs(0, problems=2), **options)


@pytest.mark.parametrize(
    ("count", "bands", "expected"),
    [
        (3, "auto", "CBA"),
        (5, "auto", "A"),
        (5, "all", "EDCBA"),
        (3, "control", "A"),
        (3, "none", ""),
    ],
)
def test_bands_are_drawn_where_they_hide_no_curve(count, bands, expected):
    data = traced({"F1": {name: [3, 2] for name in "EDCBA"[-count:]}})
    (panel,) = figures_of(data, bands=bands, control="A")["convergence-error-f1"].plot.panels
    banded = {c.series.label for c in panel.layers if isinstance(c, Curve) and c.low is not None}
    assert banded == set(expected)


def test_a_very_large_study_draws_the_first_problems_and_says_where_the_rest_is():
    runs = random_runs(2, algorithms=2, problems=400, runs=2)
    document = document_of(runs, panels="P399", format="html")
    grids = [figure for figure in document.figures if figure.key.startswith("boxes")]
    assert sum(len(titles(grid)) for grid in grids) == 360
    assert "first 360 of the 400 problems" in plain(grids[0].caption)
    assert titles(next(f for f in document.figures if f.key.startswith("selected"))) == ["P399"]
    assert not [table for table in document.tables if table.key.startswith("statistics")]


def test_many_problems_have_their_tables_on_screen_only_and_print_has_no_gap_in_its_numbers():
    runs = random_runs(3, algorithms=2, problems=41, runs=2)
    document = document_of(runs, target=1.0, format="html", no_figures=True)
    printed = document.in_print.tables
    assert len(document.tables) == len(printed) + 41
    assert [table.number for table in printed] == list(range(1, len(printed) + 1))


def test_a_curve_over_problems_says_how_many_it_uses():
    both = {"A": [3, 2], "B": [4, 1]}
    figures = figures_of(traced({"F1": both, "F2": both, "F3": {"A": [3, 2]}}))
    for key in ("targets-reached-error", "rank-curves-error"):
        assert "2 of 3 problems" in plain(figures[key].caption)


def test_groups_share_the_figures_over_all_problems():
    leads = {10: {"A": [3, 1], "B": [4, 2]}, 30: {"A": [5, 4], "B": [4, 2]}}
    data = pd.concat(traced({"F1": c, "F2": c}).assign(D=group) for group, c in leads.items())
    figures = figures_of(data, group_by="D", control="A")
    assert titles(figures["rank-curves-error"]) == ["D = 10", "D = 30"]
    ranks_of_a = [panel.layers[-1].y.tolist() for panel in figures["rank-curves-error"].plot.panels]
    assert ranks_of_a == [[1, 1], [2, 2]] and "rank-curves-error-10" not in figures
    assert "rank-curves-error-10" in figures_of(data, group_by="D", each_problem=True)


def test_a_lead_ends_when_two_others_pass_its_holder_together():
    curves = {"A": [7, 6, 5, 4], "B": [8, 5, 3, 2], "C": [9, 5, 3, 1]}
    text = said(document_of(traced({"F1": curves})))
    assert "A leads from evaluations = 1, B and C from 2 and C from 4" in text.replace(
        ", and", " and"
    )


def test_a_test_that_runs_against_the_mean_ranks_is_shown():
    # A wins 16 problems by a hair and B wins 14 by far: Wilcoxon's R⁺ is 136 against 329.
    gaps = [-1e-3 * n for n in range(1, 17)] + list(range(1, 15))
    runs = runs_of({f"P{n}": {"A": [50 + g], "B": [50], "C": [99]} for n, g in enumerate(gaps)})
    figure = figures_of(runs, ranking_test="wilcoxon")["ranks-error"]
    assert [each.label for each in figure.plot.series] == ["A", "B", "C"]
    assert (figure.plot.upsets, figure.plot.bars) == (((1, 0),), ())
    assert figure.plot.rank_labels == ("1.47", "1.53", "3.00")
    assert "the test favours B over A" in plain(figure.caption)


def test_a_parameter_study_plots_mean_rank_against_level():
    levels = [["P1", "P2", "P3"], [5, 20, 100], ["x", "y"], range(4)]
    table = pd.MultiIndex.from_product(levels, names=["problem", "size", "kind", "run"])
    table = table.to_frame(index=False).assign(error=np.random.default_rng(0).random(72))
    medians = table.groupby(["problem", "size", "kind"])["error"].median()
    expected = medians.groupby("problem").rank().groupby("size").mean()
    panel = figures_of(table, factor=["size", "kind"])["level-ranks-error"].plot.panels[0]
    assert (panel.x.label, panel.x.names) == ("size", ("5", "20", "100"))
    assert panel.layers[0].y == pytest.approx(expected.to_numpy())
    stored = ecreport.analyze(table, factor=["size", "kind"]).level_ranks
    assert stored["settings"].tolist() == [2, 2, 2, 3, 3]
