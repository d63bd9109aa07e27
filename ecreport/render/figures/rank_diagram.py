"""Mean ranks on one axis, with the better half named on the left and the rest on the right."""

import math

import numpy as np

from ecreport.model.plots import Floats, RankDiagram
from ecreport.render.figures import axes, lettering, style
from ecreport.render.figures.estimates import AXIS_HEIGHT
from ecreport.render.figures.lettering import Label
from ecreport.render.figures.scales import Scale
from ecreport.render.figures.shapes import Shape, line, markers, segments
from ecreport.render.figures.size import depth_of_bars
from ecreport.render.figures.sketch import Axis, Frame, Sketch
from ecreport.render.figures.ticks import Tick, choose_ticks

_MOST_ON_FULL_AXIS = 15
_ELBOW = 8.0
_NAME_GAP = 3.0
_KEY_HEIGHT = 14.0
_KEY = (
    ("diamond", True, "control"),
    ("circle", True, "differs from it significantly"),
    ("circle", False, "inconclusive"),
)


def lay_out_ranks(plot: RankDiagram, width: float, height: float) -> Sketch:
    sketch = Sketch(width, height)
    count = len(plot.series)
    on_left = math.ceil(count / 2)
    top = AXIS_HEIGHT + (0 if plot.critical_difference is None else 12)
    bottom = height - style.EDGE - (0 if plot.control is None else _KEY_HEIGHT)
    bars_depth = depth_of_bars(plot)
    first_row = top + 5 + bars_depth
    row = (bottom - first_row) / on_left
    names, size = lettering.fit(tuple(each.label for each in plot.series), 0.3 * width, row - 0.3)
    margins = [
        lettering.widest(side, size) + style.EDGE + _NAME_GAP + _ELBOW
        for side in (names[:on_left], names[on_left:])
    ]
    best, worst = math.floor(min(plot.ranks)), math.ceil(max(plot.ranks))
    # Many algorithms need the whole width for the ranks that they actually have.
    if count <= _MOST_ON_FULL_AXIS or worst - best < _MOST_ON_FULL_AXIS / 2:
        best, worst = 1, max(worst, count, 2)
    scale = Scale(margins[0], width - margins[1], best, worst)

    places = scale.place(plot.ranks)
    shapes, labels = [], []
    for number, (series, name, x) in enumerate(zip(plot.series, names, places, strict=True)):
        left = number < on_left
        y = first_row + row * (0.5 + (number if left else count - 1 - number))
        end = scale.start - _ELBOW if left else scale.end + _ELBOW
        shapes.append(line([x, x, end], [top, y, y], style.colour(series), 0.7))
        labels.append(Label(end - _NAME_GAP if left else end + _NAME_GAP, y, name, size, left))
    if plot.bars:
        spacing = bars_depth / len(plot.bars)
        ys = top + 3 + spacing * (np.arange(len(plot.bars)) + 0.5)
        first, last = np.array(plot.bars).T
        # A bar sticks out a little, but never so far that it seems to join the next algorithm.
        beyond = np.minimum(np.diff(places, prepend=-np.inf, append=np.inf) / 4, 2)
        starts, ends = places[first] - beyond[first], places[last] + beyond[last + 1]
        shapes.append(segments(starts, ys, ends, ys, style.INK, min(1.8, 0.55 * spacing)))
    if plot.control is not None:
        shapes += _marks(plot, places, first_row, row)
        _add_key(sketch, height - _KEY_HEIGHT / 2 + 1)
    if plot.critical_difference is not None:
        _add_ruler(sketch, plot.critical_difference, plot.critical_label, scale)

    ticks = choose_ticks(scale, whole=True).marks
    if not ticks or ticks[0].position > scale.start + 1e-6:
        ticks = [
            Tick(scale.start, str(best)),
            *(each for each in ticks if each.position > scale.start + 14),
        ]
    title = axes.title("mean rank", scale, top - axes.TICKS_DEPTH - axes.TITLE_DEPTH + 1)
    axis = Axis(scale, ticks, "top", ruled=True, title=title)
    sketch.frames.append(Frame(axis, Axis(Scale(top, bottom, 0, 1)), shapes, labels))
    return sketch


def _marks(plot: RankDiagram, places: Floats, first_row: float, row: float) -> list[Shape]:
    """At the corner of each algorithm's line, where equal ranks cannot hide each other."""
    shapes, count = [], len(places)
    for number, (series, x) in enumerate(zip(plot.series, places, strict=True)):
        y = first_row + row * (0.5 + min(number, count - 1 - number))
        control = number == plot.control
        filled = control or number in plot.differs_from_control
        kind = "diamond" if control else "circle"
        shapes += markers(x, y, kind, style.colour(series), 2.1, filled)
    return shapes


def _add_key(sketch: Sketch, y: float) -> None:
    widths = [lettering.width(text, style.TICK_SIZE) + 18 for *_, text in _KEY]
    x = (sketch.width - sum(widths) + 12) / 2
    for (kind, filled, text), width in zip(_KEY, widths, strict=True):
        sketch.shapes += markers(x, y, kind, style.GREY, 2.1, filled)
        sketch.labels.append(Label(x + 6, y, text, style.TICK_SIZE, align=0))
        x += width


def _add_ruler(sketch: Sketch, difference: float, text: str, scale: Scale) -> None:
    """The critical difference to scale. One too long for the figure ends in an arrowhead."""
    y = style.EDGE + 5
    length = difference * scale.length / (scale.high - scale.low)
    (text,), size = lettering.fit((text,), sketch.width / 2, 9, style.TICK_SIZE)
    limit = sketch.width - style.EDGE - lettering.width(text, size) - 5
    start = max(min(scale.start, limit - length), style.EDGE)
    end = min(start + length, limit)
    caps = [start, end] if end == start + length else [start]
    sketch.shapes += [segments(start, y, end, y, weight=0.8), segments(caps, y - 2, caps, y + 2)]
    if len(caps) == 1:
        sketch.shapes += markers(end - 1, y, "right", style.INK, 1.6)
    sketch.labels.append(Label(end + 4, y, text, size, align=0))
