"""The axes that several kinds of plot have: one of values, and one of names."""

from collections.abc import Sequence
from typing import Literal

from ecreport.render.figures import lettering
from ecreport.render.figures.lettering import Label
from ecreport.render.figures.scales import Scale, counting_scale
from ecreport.render.figures.shapes import Shape, segments
from ecreport.render.figures.sketch import LABEL_GAP, PlacedAxis
from ecreport.render.figures.style import (
    EDGE,
    FAINT,
    HAIRLINE,
    LEGIBLE_SIZE,
    SMALLEST_SIZE,
    TEXT_SIZE,
)
from ecreport.render.figures.ticks import OVERHANG, Tick

TICKS_DEPTH = 13.0
TITLE_DEPTH = 12.2
"""Enough for one line of ordinary type or two of the smallest."""


def title(text: str, scale: Scale, top: float, turned: bool = False) -> Label:
    """A title centred on an axis, in the strip that begins at `top`."""
    (fitted,), size = lettering.fit((text,), scale.length + 2 * OVERHANG - 1, TITLE_DEPTH)
    along, across = (scale.start + scale.end) / 2, top + TITLE_DEPTH / 2
    if turned:
        return Label(across, along, fitted, size, turned=True)
    return Label(along, across, fitted, size)


def name_axis(
    names: Sequence[str], top: float, bottom: float, width: float, most: float = 0.5
) -> tuple[PlacedAxis, float]:
    """A row for each name, in at `most` this share of the width, and where the rows can begin."""
    scale = counting_scale(len(names), top, bottom)
    row = scale.length / max(len(names), 1)
    # Long names take more of the width before they become hard to read.
    for share, least in ((0.6, LEGIBLE_SIZE), (0.8, LEGIBLE_SIZE), (1, 0)):
        texts, size = lettering.fit(tuple(names), share * most * width, row - 0.5)
        if size >= least:
            break
    ticks = list(map(Tick, scale.place(range(len(names))).tolist(), texts))
    return PlacedAxis(scale, ticks, size=size), EDGE + lettering.widest(texts, size) + LABEL_GAP


def grid(axis: PlacedAxis, start: float, end: float) -> Shape:
    """A faint line across the panel at each labelled tick."""
    places = [tick.position for tick in axis.ticks if tick.text]
    if axis.side == "left":
        return segments(start, places, end, places, FAINT, HAIRLINE)
    return segments(places, start, places, end, FAINT, HAIRLINE)


def level_axis(
    names: Sequence[str], scale: Scale, side: Literal["top", "bottom"], most: float
) -> PlacedAxis:
    """A column for each name. Names are turned, up to `most` long, if level ones would be tiny."""
    column = scale.length / max(len(names), 1)
    whole = tuple(map(lettering.one_line, names))
    texts, size = lettering.fit(whole, column - 2.5, min(most, 18), TEXT_SIZE)
    upright, upright_size = lettering.fit(whole, most, column - 0.3, TEXT_SIZE)
    turned = size <= SMALLEST_SIZE or size < min(upright_size, LEGIBLE_SIZE)
    if turned:
        texts, size = upright, upright_size
    ticks = list(map(Tick, scale.place(range(len(names))).tolist(), texts))
    return PlacedAxis(scale, ticks, side, ruled=side == "bottom", size=size, turned=turned)


def depth(axis: PlacedAxis) -> float:
    """How far the labels of its ticks reach from an axis."""
    texts = [tick.text for tick in axis.ticks]
    lengthwise = axis.turned or axis.side == "left"
    return LABEL_GAP + (lettering.widest if lengthwise else lettering.height)(texts, axis.size)
