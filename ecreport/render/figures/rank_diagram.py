"""Mean ranks on one axis, with the better half named on the left and the rest on the right."""

import math

import numpy as np

from ecreport.model.grid import Floats
from ecreport.model.plots import RankDiagram
from ecreport.render.figures import axes, lettering, style
from ecreport.render.figures.estimates import AXIS_HEIGHT
from ecreport.render.figures.lettering import Label
from ecreport.render.figures.rank_lines import bar_ends, rank_limits, spread
from ecreport.render.figures.scales import Scale
from ecreport.render.figures.shapes import Shape, line, markers, segments
from ecreport.render.figures.size import RANK_KEY_ROW, depth_of_bars, depth_of_key
from ecreport.render.figures.sketch import Frame, PlacedAxis, Sketch
from ecreport.render.figures.ticks import Tick, choose_ticks

CONTROL_KEY = (
    ("diamond", True, "control"),
    ("circle", True, "differs from it significantly"),
    ("circle", False, "inconclusive"),
)
LINK_KEY = "also inconclusive"
UPSET_KEY = "the test favours the one pointed at, despite its rank"
UPSET_COLOUR = "#c00000"

_LEADER = 7.0
_NAME_GAP = 3.0
_BEND = 4.0


def lay_out_ranks(plot: RankDiagram, width: float, height: float) -> Sketch:
    sketch = Sketch(width, height)
    count = len(plot.series)
    on_left = math.ceil(count / 2)
    top = AXIS_HEIGHT + (0 if plot.critical_difference is None else 12)
    bottom = height - style.EDGE - depth_of_key(plot)
    first_row = top + _BEND + 5 + depth_of_bars(plot)
    row = (bottom - first_row) / on_left
    labels = tuple(each.label for each in plot.series)
    names, size = lettering.fit(labels, 0.33 * width - 8, row - 0.3)
    numbers = lettering.widest(plot.rank_labels, size) + 2 * _NAME_GAP
    needs = np.array([lettering.width(name, size) for name in names]) + numbers + style.EDGE
    scale, places = _widest_axis(plot.ranks, needs + _LEADER, on_left, width)

    exact = scale.place(plot.ranks)
    ys = first_row + row * (0.5 + np.minimum(np.arange(count), np.arange(count)[::-1]))
    shapes, texts = [], []
    for number, (series, x, y) in enumerate(zip(plot.series, places, ys, strict=True)):
        # The names of a side are in line, as far as their leaders allow.
        if left := number < on_left:
            end, outward = min(needs[:on_left].max(), x - _LEADER), -1
        else:
            end, outward = max(width - needs[on_left:].max(), x + _LEADER), 1
        xs, weight = [exact[number], x, x, end], 1.2 if series.prominent else 0.7
        shapes.append(line(xs, [top, top + _BEND, y, y], style.colour(series), weight))
        rank = plot.rank_labels[number]
        texts.append(Label(end + outward * numbers, y, names[number], size, left))
        texts.append(Label(end + outward * 2, y, rank, size, left, colour=style.GREY))
    shapes += _pairs(plot, places, top + _BEND + 1)
    if plot.control is not None:
        shapes += _marks(plot, places, ys)
    _add_key(sketch, plot, bottom + 3)
    if plot.critical_difference is not None:
        _add_ruler(sketch, plot.critical_difference, plot.critical_label, scale)
    sketch.frames.append(
        Frame(_axis(scale, top), PlacedAxis(Scale(top, bottom, 0, 1)), shapes, texts)
    )
    return sketch


def _widest_axis(
    ranks: tuple[float, ...], needs: Floats, on_left: int, width: float
) -> tuple[Scale, Floats]:
    """The longest axis that leaves each name the room it needs, and where the leaders run down."""
    best, worst = rank_limits(ranks)
    lefts, rights = np.array([best, *ranks[:on_left]]), np.array([*ranks[on_left:], worst])
    apart = rights[None, :] - lefts[:, None]
    moved = np.zeros(len(ranks))
    for _ in range(3):
        least = np.append(2 * _LEADER, (needs - moved)[:on_left])
        most = width - np.append((needs + moved)[on_left:], 2 * _LEADER)
        room = most[None, :] - least[:, None]
        unit = max(float((room[apart > 0] / apart[apart > 0]).min()), 30 / (worst - best))
        start = ((least - unit * (lefts - best)).max() + (most - unit * (rights - best)).min()) / 2
        scale = Scale(start, start + unit * (worst - best), best, worst)
        exact = scale.place(ranks)
        moved = spread(exact, min(3.5, 0.25 * width / len(ranks))) - exact
    return scale, exact + moved


def _axis(scale: Scale, top: float) -> PlacedAxis:
    ticks = choose_ticks(scale, whole=True).marks
    if not ticks or ticks[0].position > scale.start + 1e-6:
        ticks = [
            Tick(scale.start, f"{scale.low:g}"),
            *(each for each in ticks if each.position > scale.start + 14),
        ]
    title = axes.title("mean rank", scale, top - axes.TICKS_DEPTH - axes.TITLE_DEPTH + 1)
    return PlacedAxis(scale, ticks, "top", ruled=True, title=title)


def _pairs(plot: RankDiagram, places: Floats, top: float) -> list[Shape]:
    """The bars, then the links and the arrows, each on a level of its own."""
    levels = len(plot.bars) + len(plot.links) + len(plot.upsets)
    spacing = depth_of_bars(plot) / max(levels, 1)
    ys = iter((top + spacing * (np.arange(levels) + 0.5)).tolist())
    shapes = [
        segments(start, y := next(ys), end, y, style.INK, min(1.8, 0.55 * spacing))
        for start, end in bar_ends(places, plot.bars, 2)
    ]
    for one, other in plot.links:
        shapes += _link(places[one], places[other], next(ys))
    for winner, loser in plot.upsets:
        shapes += _arrow(places[loser], places[winner], next(ys))
    return shapes


def _link(start: float, end: float, y: float) -> list[Shape]:
    dotted = segments(start, y, end, y, style.INK, 0.7, (1.0, 1.2))
    return [dotted, *markers([start, end], y, "circle", style.INK, 1.2)]


def _arrow(start: float, end: float, y: float) -> list[Shape]:
    tail = [segments(start, y, end - 1, y, UPSET_COLOUR, 0.9)]
    tail += markers(start, y, "circle", UPSET_COLOUR, 0.9)
    return [*tail, *markers(end - 2, y, "right", UPSET_COLOUR, 1.5)]


def _marks(plot: RankDiagram, places: Floats, ys: Floats) -> list[Shape]:
    """A marker at the corner of each algorithm's line, where equal ranks cannot hide each other."""
    shapes = []
    for number, (series, x, y) in enumerate(zip(plot.series, places, ys, strict=True)):
        control = number == plot.control
        filled = control or number in plot.differs_from_control
        kind = "diamond" if control else "circle"
        shapes += markers(x, y, kind, style.colour(series), 2.1, filled)
    return shapes


def _add_key(sketch: Sketch, plot: RankDiagram, top: float) -> None:
    y, size = top + RANK_KEY_ROW / 2, style.LEGIBLE_SIZE + 0.5
    if plot.control is not None:
        widths = [lettering.width(text, size) + 18 for *_, text in CONTROL_KEY]
        x = (sketch.width - sum(widths) + 12) / 2
        for (kind, filled, text), width in zip(CONTROL_KEY, widths, strict=True):
            sketch.shapes += markers(x, y, kind, style.GREY, 2.1, filled)
            sketch.labels.append(Label(x + 6, y, text, size, align=0))
            x += width
        y += RANK_KEY_ROW
    for pairs, draw, text in ((plot.links, _link, LINK_KEY), (plot.upsets, _arrow, UPSET_KEY)):
        if pairs:
            x = (sketch.width - lettering.width(text, size) - 20) / 2
            sketch.shapes += draw(x, x + 15, y)
            sketch.labels.append(Label(x + 20, y, text, size, align=0))
            y += RANK_KEY_ROW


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
