"""The marks stand where the data says, read back from the Axes in the data's own units."""

import re

import numpy as np
import pytest

from ecreport.model.grid import Curve, Grid, Panel, Series
from ecreport.render.figures import style
from ecreport.render.figures.drawing import matplotlib_figure
from ecreport.render.figures.layout import lay_out
from tests.figures import cases
from tests.figures.cases import CASES


def corners(axes, weight):
    """The points of each of the Axes' lines of this weight."""
    lines = [patch for patch in axes.patches if patch.get_facecolor()[3] == 0]
    return [patch.get_path().vertices for patch in lines if patch.get_linewidth() == weight]


def dots(axes):
    round_ended = [patch for patch in axes.patches if patch.get_capstyle() == "round"]
    return [patch.get_path().vertices[::2] for patch in round_ended]


def areas(axes):
    return [patch.get_path() for patch in axes.patches if patch.get_facecolor()[3] > 0]


@pytest.mark.parametrize("key", ["ten", "zeros", "negative", "both-signs"])
def test_box_plots_show_runs_quartiles_and_medians(key):
    axes, samples = matplotlib_figure(CASES[key]).axes[0], CASES[key].panels[0].layers
    assert [label.get_text() for label in axes.get_yticklabels()] == cases.names(len(samples))
    medians, intervals = corners(axes, 1.1), corners(axes, 1.0)[0]
    for row, (sample, runs, box) in enumerate(zip(samples, dots(axes), areas(axes), strict=True)):
        assert runs[:, 0] == pytest.approx(np.sort(sample.values), rel=1e-6, abs=1e-20)
        assert (abs(runs[:, 1] - row) < 0.5).all()
        drawn = [*box.vertices[:2, 0], medians[row][0, 0], *intervals[2 * row : 2 * row + 2, 0]]
        expected = [sample.q1, sample.q3, sample.median, *sample.median_interval]
        assert drawn == pytest.approx(expected, rel=1e-6, abs=1e-20)


def test_upright_boxes_have_tukeys_whiskers_and_outliers():
    # The quartiles are 12 and 16, so the fences lie at 6 and 22.
    axes = matplotlib_figure(cases.box_grid([[[5, 6, 12, 13, 14, 15, 16, 22, 23]]])).axes[0]
    assert corners(axes, style.RULE)[0] == pytest.approx(np.array([(0, 6), (0, 22)]))
    assert areas(axes)[0].vertices[:2, 1] == pytest.approx([12, 16])
    assert dots(axes)[0][:, 1] == pytest.approx([5, 23], abs=0.05)


@pytest.mark.parametrize("scale", ["linear", "log"])
def test_ticks_and_the_note_over_them_give_the_value_at_their_place(scale):
    def number(text):
        text = re.sub("(?<!×)10(?=[⁻⁰¹²³⁴-⁹])", "1×10", text).replace("×10", "e")
        return float(text.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")))

    for frame in lay_out(CASES[f"narrow-{scale}"], (480, 230)).frames:
        note = "".join(label.text for label in frame.labels if label.text != "F1")
        power, _, base = note.partition("+")
        ticks = [tick for tick in frame.y.ticks if tick.text]
        read = [number(tick.text) * number("1" + power) + number(base or "0") for tick in ticks]
        assert frame.y.scale.place(read) == pytest.approx([t.position for t in ticks], abs=0.01)
        assert len(ticks) > 1 or read == [2]


def bar_height(outline, x):
    points = outline.vertices[:-1]
    corner = np.searchsorted(points[:, 0], x) - 1
    return points[0, 1] - points[corner, 1]


def test_histograms_count_all_runs_and_keep_zero_apart():
    plot = cases.distribution([[0] * 12 + [1e-8] * 3 + [5.0] * 6, [1e-8] * 4], control=False)
    first, second = areas(matplotlib_figure(plot).axes[1])
    heights = np.array([bar_height(first, x) for x in (0, 1e-8, 1e-4, 5)])
    assert heights / heights[0] == pytest.approx([1, 3 / 12, 0, 6 / 12])
    assert set(second.vertices[:, 0]) <= set(first.vertices[:, 0])


def test_evenly_spread_whole_numbers_give_a_flat_histogram():
    plot = cases.distribution([np.arange(12.0).repeat(3)], control=False)
    (outline,) = areas(matplotlib_figure(plot).axes[1])
    assert len(set(outline.vertices[:, 1])) == 2


def test_many_runs_are_thinned_but_keep_their_extremes():
    (runs, _), sample = (
        dots(matplotlib_figure(CASES["deep"]).axes[0]),
        CASES["deep"].panels[0].layers[0],
    )
    assert len(runs) == 200
    assert runs[[0, -1], 0] == pytest.approx([sample.values.min(), sample.values.max()])
    assert np.median(runs[:, 0]) == pytest.approx(np.median(sample.values), abs=0.01)


def test_runs_without_a_place_are_counted_in_their_row_under_their_heading():
    frame = lay_out(CASES["failures"], (480, 148)).frames[0]
    rows = {tick.position: tick.text for tick in frame.y.ticks}
    headings = {label.x: label.text for label in frame.labels if label.y not in rows}
    counts = {
        (rows[each.y], headings[each.x], each.text) for each in frame.labels if each.y in rows
    }
    assert counts == {
        ("GA", "∞", "3"),
        ("DE", "failed", "10"),
        ("PSO", "−∞", "2"),
        ("CMA-ES", "failed", "30"),
    }


def test_only_significant_differences_are_filled():
    plot = CASES["intervals"]
    axes = matplotlib_figure(plot).axes[0]
    rows = plot.panels[0].layers[1:]
    hollow = [
        round(patch.get_path().vertices[0, 1])
        for patch in axes.patches
        if patch.get_edgecolor() == (1, 1, 1, 1)
    ]
    assert hollow == [row for row, each in enumerate(rows) if not each.filled]
    limits = np.array([line[:, 0] for line in corners(axes, style.STROKE)])
    assert limits == pytest.approx(np.array([(each.low, each.high) for each in rows]))


def test_rank_lines_lead_to_their_names_and_bars_span_their_stretch():
    plot = CASES["ranks"]
    frame = lay_out(plot, (240, 104)).frames[0]
    lines, bars = frame.shapes[:7], frame.shapes[7:]
    texts = zip(plot.series, plot.ranks, lines, frame.labels[::2], frame.labels[1::2], strict=True)
    for series, rank, line, label, number in texts:
        assert frame.x.scale.warped_at(line.points[0, 0]) == pytest.approx(rank)
        assert (label.text, label.y) == (series.label, line.points[-1, 1])
        assert (number.text, number.y) == (f"{rank:.2f}", label.y)
        assert line.stroke == style.colour(series)
    for (first, last), bar in zip(plot.bars, bars, strict=True):
        start, end = bar.points[:, 0]
        joined = [row for row, line in enumerate(lines) if start <= line.points[0, 0] <= end]
        assert joined == list(range(first, last + 1))


def test_bars_links_and_arrows_touch_only_their_own_lines_even_at_equal_ranks():
    shapes = lay_out(CASES["upsets"], (240, 120)).frames[0].shapes
    down = [line.points[2, 0] for line in shapes[:5]]
    bar, link, _, arrow = (shape.points[:, 0] for shape in shapes[5:9])
    assert down[0] + 1 < bar[0] < down[1] and down[2] < bar[1] < down[3]
    assert link == pytest.approx([down[0], down[2]])
    assert arrow == pytest.approx([down[3], down[4]], abs=1.1)


@pytest.mark.parametrize("key", ["effects", "fifty-effects"])
def test_every_mark_of_a_heat_map_is_in_its_cell(key):
    plot = CASES[key]
    strokes = np.zeros(plot.values.shape, dtype=int)
    for line in corners(matplotlib_figure(plot).axes[0], 0.7):
        for column, row in line.reshape(-1, 2, 2).mean(axis=1).round().astype(int):
            strokes[row, column] += 1
    assert np.array(["", "−", "+"])[strokes].tolist() == [list(row) for row in plot.marks]


def test_heat_map_cells_are_blue_where_better_and_blank_where_empty():
    plot = CASES["effects"]
    blueness = np.full(plot.values.shape, np.nan)
    for patch in matplotlib_figure(plot).axes[0].patches:
        red, _, blue, opacity = patch.get_facecolor()
        if opacity:
            cells = patch.get_path().vertices.reshape(-1, 5, 2)[:, :4].mean(axis=1).round()
            blueness[cells[:, 1].astype(int), cells[:, 0].astype(int)] = blue - red
    assert (np.isnan(blueness) == np.isnan(plot.values)).all()
    assert (blueness[plot.values > 0.56] > 0).all() and (blueness[plot.values < 0.44] < -0.1).all()


def line_of(x, y):
    plot = Grid((Panel((Curve(Series("A", 0), np.array(x), np.array(y), steps=True),)),))
    return corners(matplotlib_figure(plot).axes[0], style.STROKE)[0]


def test_a_curve_holds_each_value_until_the_next_budget_and_the_last_one_beyond_it():
    *line, end = line_of([1.0, 2, 4, 5], [9.0, 4, 4, 3])
    assert np.array(line) == pytest.approx(
        np.array([(1, 9), (2, 9), (2, 4), (5, 4), (5, 3)]), abs=0.02
    )
    assert end[0] > 5.05 and end[1] == pytest.approx(3, abs=0.02)


def test_the_control_is_the_thickest_line_and_lies_on_top():
    x = np.arange(3.0)
    curves = (Curve(Series("A", 0, prominent=True), x, x), Curve(Series("B", 1), x, x + 1))
    shapes = lay_out(Grid((Panel(curves),)), (240, 160)).frames[0].shapes
    other, control = (shape for shape in shapes[1:] if len(shape.points) == 3 and not shape.fill)
    assert (control.stroke, control.dashes) == (style.INK, ())
    assert control.weight > 1.5 * other.weight


def test_a_dense_curve_is_thinned_but_keeps_a_spike():
    y = np.linspace(2, 1, 100_000)
    y[54_321] = 5
    line = line_of(np.arange(100_000.0), y)
    assert len(line) < 1000
    assert line[line[:, 1].argmax()] == pytest.approx((54_321, 5), rel=0.01)


def test_ranks_have_the_best_on_top_and_shares_run_to_one():
    assert matplotlib_figure(CASES["rank-curves"]).axes[0].yaxis_inverted()
    low, high = matplotlib_figure(CASES["share-curves"]).axes[0].get_ylim()
    assert -0.1 < low < 0 and 1 < high < 1.1


def test_fifty_series_all_look_different_and_ten_do_so_in_grey():
    fifty = cases.series(cases.names(50))
    assert len({(style.colour(each), style.dashes(each)) for each in fifty}) == 50
    assert len({(style.marker(each), style.dashes(each)) for each in fifty[:10]}) == 10
