"""A grid of shaded cells, with a key to the shades under it."""

import numpy as np
from numpy.typing import NDArray

from ecreport.model.grid import Floats
from ecreport.model.plots import HeatMap
from ecreport.render.figures import axes, lettering, style
from ecreport.render.figures.lettering import Label
from ecreport.render.figures.scales import Scale, counting_scale
from ecreport.render.figures.shapes import Shape, boxes, segments
from ecreport.render.figures.size import HEAT_MAP_KEY, WIDEST_CELL
from ecreport.render.figures.sketch import LABEL_GAP, Frame, PlacedAxis, Sketch
from ecreport.render.figures.ticks import Tick, choose_ticks

_STEPS = 5
_NEUTRAL = "#f4f4f2"
# Better is much darker than worse, so the two differ in grey too.
_BETTER, _WORSE = "#1f5f99", "#f0a058"
_RISING = [style.mix(_NEUTRAL, _BETTER, step / (2 * _STEPS)) for step in range(2 * _STEPS + 1)]
_DIVERGING = [style.mix(_WORSE, _NEUTRAL, step / _STEPS) for step in range(_STEPS)] + _RISING[::2]
_DARK = frozenset(_RISING[7:])
_MARK_WIDTH = 5.5
_DAGGER_WIDTH = 3.4


def lay_out_heat_map(plot: HeatMap, width: float, height: float) -> Sketch:
    bottom, right = height - HEAT_MAP_KEY + 2, width - style.EDGE
    # The names beside the grid and those above it each limit the other's room.
    share = min(max(1 - 7 * len(plot.columns) / width, 0.34), 0.5)
    left = axes.name_axis(plot.rows, min(24, bottom / 3), bottom, width, share)[1]
    for _ in range(2):
        most = max(bottom - (13 if len(plot.rows) <= 15 else 8) * len(plot.rows), 0.25 * bottom)
        # A few columns are not stretched; the grid moves to the middle instead.
        spare = max(right - left - WIDEST_CELL * len(plot.columns), 0) / 2
        columns, top = _headings(plot.columns, left + spare, right - spare, most)
        rows, needed = axes.name_axis(plot.rows, top, bottom, width, share)
        if needed <= left:
            break
        left = needed
    shades, largest = shades_of(plot)
    # Rounding away from the middle shades a probability and its mirror image alike.
    steps = _STEPS + np.round(np.round((2 * plot.values / largest - 1) * _STEPS, 9))
    steps = np.clip(steps, 0, 2 * _STEPS)

    x, y = np.meshgrid(
        columns.scale.place(range(len(plot.columns))), rows.scale.place(range(len(plot.rows)))
    )
    cell = (columns.scale.length / len(plot.columns), rows.scale.length / len(plot.rows))
    dx, dy = cell[0] / 2 - 0.3, cell[1] / 2 - 0.3
    shapes = []
    for step, shade in enumerate(shades):
        here = steps == step
        shapes.append(boxes(x[here] - dx, y[here] - dy, x[here] + dx, y[here] + dy, shade))
    dark = np.isin(steps, [step for step, shade in enumerate(shades) if shade in _DARK])
    labels, marks = _contents(plot, x, y, dark, cell)
    frames = [Frame(columns, rows, shapes + marks, labels)]
    key = _key(plot, shades, largest, (left + right) / 2, bottom + 5, width)
    return Sketch(width, height, [*frames, key])


def shades_of(plot: HeatMap) -> tuple[list[str], float]:
    """The colours from 0 to the largest value, and that value."""
    if plot.scale == "probability":
        return _DIVERGING, 1.0
    return _RISING, max(plot.largest, 1.0)


def _headings(
    names: tuple[str, ...], left: float, right: float, most: float
) -> tuple[PlacedAxis, float]:
    """Level names where they stay legible, else turned ones; and where the grid can begin."""
    scale = counting_scale(len(names), left, right)
    axis = axes.level_axis(names, scale, "top", most - LABEL_GAP)
    return axis, style.EDGE + axes.depth(axis)


def _contents(
    plot: HeatMap, x: Floats, y: Floats, dark: NDArray[np.bool_], cell: tuple[float, float]
) -> tuple[list[Label], list[Shape]]:
    """The texts, if all of them fit, and the marks after them."""
    marks = np.array(plot.marks, dtype=str).reshape(x.shape)
    texts = np.array(plot.texts, dtype=str).reshape(x.shape)
    signs, daggers = marks.astype("U1"), np.char.endswith(marks, "‡")
    dagger_width = _DAGGER_WIDTH if daggers.any() else 0.0
    mark_width = _MARK_WIDTH + dagger_width if (marks != "").any() else 0.0
    ems = lettering.widest(np.unique(texts).tolist(), 1)
    size = min(style.TICK_SIZE, (cell[0] - 3 - mark_width) / max(ems, 0.1), cell[1] - 2)
    labels = []
    if ems and size >= style.SMALLEST_SIZE:
        size = int(2 * size) / 2
        x = x + (ems * size - mark_width) / 2
        cells = zip(*(each.ravel().tolist() for each in (x, y, texts, dark)), strict=True)
        labels = [
            Label(end, middle, text, size, 1, colour=style.WHITE if on_dark else style.INK)
            for end, middle, text, on_dark in cells
            if text
        ]
        x = x + mark_width / 2 + 0.7
    arm = min(1.8, 0.3 * min(cell), 0.23 * cell[0] if dagger_width else np.inf)
    x = x - dagger_width / 2 * arm / 1.8
    shapes = []
    for colour, here in ((style.WHITE, dark), (style.INK, ~dark)):
        level, upright = here & (marks != ""), here & (signs == "+")
        shapes.append(segments(x[level] - arm, y[level], x[level] + arm, y[level], colour, 0.7))
        shapes.append(
            segments(x[upright], y[upright] - arm, x[upright], y[upright] + arm, colour, 0.7)
        )
        shapes += _double_daggers(x[here & daggers] + 2.1 * arm, y[here & daggers], arm, colour)
    return labels, shapes


def _double_daggers(x: Floats, y: Floats, arm: float, colour: str) -> list[Shape]:
    """Drawn like the signs, since a cell may be too small for a letter."""
    if not len(x):
        return []
    half, bars = 0.6 * arm, (y - 0.7 * arm, y + 0.7 * arm)
    return [
        segments(x, y - 1.5 * arm, x, y + 1.5 * arm, colour, 0.5),
        *(segments(x - half, level, x + half, level, colour, 0.5) for level in bars),
    ]


def _key(
    plot: HeatMap, shades: list[str], largest: float, middle: float, top: float, width: float
) -> Frame:
    (text,), size = lettering.fit((plot.legend,), width - 2 * style.EDGE, axes.TITLE_DEPTH)
    reach = max(lettering.width(text, size) / 2, 60) + style.EDGE
    middle = min(max(middle, reach), width - reach)
    scale = Scale(middle - 55, middle + 55, 0, largest)
    if plot.scale == "probability":
        ticks = list(map(Tick, scale.place([0, 0.5, 1]), ["0", "0.5", "1"]))
    else:
        ticks = choose_ticks(scale, whole=True).marks
    edges = scale.place((np.arange(len(shades) + 1) - 0.5) * largest / (len(shades) - 1))
    shapes = [
        boxes(edges[step], top, edges[step + 1], top + 4, shade)
        for step, shade in enumerate(shades)
    ]
    title = Label(middle, top + 20.5, text, size)
    axis = PlacedAxis(scale, ticks, "bottom", ruled=True, title=title)
    return Frame(axis, PlacedAxis(Scale(top, top + 4, 0, 1)), shapes)
