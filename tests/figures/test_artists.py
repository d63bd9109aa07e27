"""Plots drawn with ordinary artists, and how `analysis.plot` finds them."""

import pickle
from itertools import pairwise

import matplotlib
import numpy as np
import pandas as pd
import pytest
from cycler import cycler
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import ecreport
from ecreport.model.errors import InputError
from ecreport.render.figures.artists import draw
from tests.figures import cases
from tests.figures.cases import CASES

pytestmark = pytest.mark.filterwarnings("error", "ignore:.* deprecated( -|,) use")
KINDS = "zeros failures published unbounded upsets control-ranks few-effects broken-curves"
KINDS += " share-curves factors two-boxes fronts simplex nothing-finite both-signs"


def new_axes(count=1):
    figure = Figure(dpi=30)
    FigureCanvasAgg(figure)
    return figure.subplots(1, count)


def lines_of(ax):
    return {line.get_label(): line for line in ax.lines if line.get_label()[0] != "_"}


@pytest.fixture(scope="module")
def traces():
    index = pd.MultiIndex.from_product(
        [[10, 30], ["F1", "F2", "F3"], ["A", "B", "C"], range(5), [10, 20, 30]],
        names=["D", "problem", "algorithm", "run", "evaluations"],
    )
    table = index.to_frame(index=False)
    return table.assign(error=np.random.default_rng(0).lognormal(size=len(table)))


@pytest.fixture(scope="module")
def analysis(traces):
    return ecreport.analyze(traces, group_by="D", control="B", trace="logged")


@pytest.mark.parametrize("key", KINDS.split())
def test_every_kind_of_layer_is_drawn_within_the_limits(key):
    axes = np.ravel(draw(CASES[key], new_axes(len(getattr(CASES[key], "panels", [0])))))
    axes[0].figure.canvas.draw()
    for ax in axes:
        for line in (line for line in ax.lines if line.get_transform() == ax.transData):
            points = line.get_xydata()[np.isfinite(line.get_xydata()).all(axis=1)]
            shares = (ax.transData - ax.transAxes).transform(points)
            assert (abs(shares - 0.5) <= 0.5001).all()


@pytest.mark.parametrize("centre", ["median", "mean"])
def test_curves_are_labelled_lines_of_the_data(analysis, traces, centre):
    ax = new_axes()
    assert analysis.plot("convergence", problem="F2", group=30, ax=ax, curves=centre) is ax
    runs = traces.query("D == 30 and problem == 'F2'")
    expected = runs.groupby(["algorithm", "evaluations"])["error"].agg(centre)
    lines = lines_of(ax)
    for name, line in lines.items():
        assert line.get_xdata().tolist() == [10, 20, 30]
        assert line.get_ydata() == pytest.approx(expected[name].to_numpy())
        assert line.get_markevery()[-1] == 2
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["A", "C", "B"]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("evaluations", "error")
    assert lines["B"].get_linewidth() > lines["A"].get_linewidth()


def test_the_axes_can_be_changed_afterwards(analysis):
    ax = analysis.plot("convergence", problem="F1", group=10, ax=new_axes(), scale="linear")
    ax.set(yscale="log", title="Mine")
    ax.figure.set_size_inches(3, 2)
    ax.figure.canvas.draw()
    low, high = ax.get_ylim()
    values = np.concatenate([line.get_ydata() for line in ax.lines])
    assert values.min() / 10 < low < values.min() and values.max() < high


def test_the_users_settings_are_followed(analysis):
    theirs = {"font.size": 17, "lines.linewidth": 4, "axes.prop_cycle": cycler(color=["r", "g"])}
    with matplotlib.rc_context(theirs):
        ax = analysis.plot("rank-curves", group=10, ax=new_axes(), colour={"C": "navy"})
    lines = lines_of(ax)
    assert (lines["A"].get_color(), lines["A"].get_linewidth()) == ("r", 4)
    assert lines["C"].get_color() == "#000080"
    assert ax.get_legend().get_texts()[0].get_fontsize() == 17


def test_without_axes_it_makes_a_figure_with_one_legend(analysis):
    from matplotlib import pyplot

    axes = analysis.plot("boxes", problem=["F3", "F1"], group="10")
    figure = axes[0].figure
    pyplot.close(figure)
    assert [ax.get_title() for ax in axes] == ["F3", "F1"]
    assert len(figure.legends) == 1 and not any(ax.get_legend() for ax in axes)


def test_names_stay_text_and_stay_in_the_legend():
    ax = draw(cases.convergence(["$x^$", "_mine", r"a\$b$"], steps=5), new_axes())
    ax.figure.canvas.draw()
    assert len(ax.get_legend().get_texts()) == 3


@pytest.mark.parametrize(
    ("kind", "arguments", "message"),
    [
        ("violins", {}, "no plot 'violins'. It has .*boxes.*convergence"),
        ("boxes", {}, "group=, one of .*10.*30"),
        ("boxes", {"group": 20}, "no such plot for the group '20'"),
        ("runs", {"group": 10}, "problem=, one of .*F1"),
        ("boxes", {"group": 10, "problem": "F9"}, "problem 'F9'"),
        ("ranks", {"group": 10, "problem": "F1"}, "no panel for the problem 'F1'"),
        ("boxes", {"group": 10}, "3 panels, but ax= holds 1"),
    ],
)
def test_a_request_that_names_no_one_plot_is_refused(analysis, kind, arguments, message):
    with pytest.raises(InputError, match=message):
        analysis.plot(kind, ax=new_axes(), **arguments)


def test_single_problems_are_among_the_figures_and_an_analysis_still_pickles(analysis):
    keys = {"boxes-error-10", "runs-error-10-f1", "convergence-error-30-f3"}
    assert keys <= set(analysis.figures)
    assert keys <= set(pickle.loads(pickle.dumps(analysis)).figures)


def test_a_lone_panel_names_its_problem_and_rescales_for_the_users_scale():
    index = pd.MultiIndex.from_product(
        [["F1", "F2"], list("ABCDEF"), range(3), [1_000, 100_000, 300_000]],
        names=["problem", "algorithm", "run", "evaluations"],
    )
    table = index.to_frame(index=False)
    analysis = ecreport.analyze(table.assign(error=(3e5 - table["evaluations"]) ** 2 / 9e4))
    ax = new_axes()
    ax.figure.set(layout_engine="constrained", size_inches=(4.5, 3), dpi=100)
    analysis.plot("convergence", problem="F2", ax=ax, scale="log")
    ax.set_yscale("linear")
    ax.figure.canvas.draw()
    assert ax.get_title() == "F2"
    assert 9.9e5 < ax.get_ylim()[1] < 1.1e6
    assert ax.get_legend().get_window_extent().x0 >= ax.get_window_extent().x1
    labels = [label.get_window_extent() for label in ax.get_xticklabels()]
    assert all(left.x1 < right.x0 for left, right in pairwise(labels))
