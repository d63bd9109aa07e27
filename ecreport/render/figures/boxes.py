"""Box plots and histograms, a row for each sample."""

import math
from collections.abc import Sequence

import numpy as np

from ecreport.model.grid import Box, Floats, Histogram
from ecreport.render.figures import style
from ecreport.render.figures.contents import JITTER, box_parts, finite_runs
from ecreport.render.figures.scales import ConstantScale, LogScale, Scale
from ecreport.render.figures.shapes import Shape, area, boxes, dots, segments


def box_shapes(layers: Sequence[Box], values: Scale, rows: Scale) -> list[Shape]:
    parts = [box_parts(box) for box in layers]
    drawn = [(*p.whiskers, *p.quartiles, p.median, *p.median_interval) for p in parts]
    least, most, q1, q3, median, low, high = values.place(drawn).T
    with_runs = any(box.every_run for box in layers)
    pitch = rows.length / (rows.high - rows.low)
    half = min((0.29 if with_runs else 0.36) * pitch, 6.5)
    middles = rows.place([box.position for box in layers]) - 0.7 * with_runs
    caps, twice = np.concatenate([least, most]), np.tile(middles, 2)
    shapes = [
        segments(least, middles, most, middles, style.GREY),
        segments(caps, twice - half / 2, caps, twice + half / 2, style.GREY),
    ]
    diameter = min(1.05 + half / 8, 1.9)
    runs = values.place_each([part.dots for part in parts])
    for row, (box, x, y) in enumerate(zip(layers, runs, middles.tolist(), strict=True)):
        colour = style.colour(box.series)
        shapes.append(boxes(q1[row], y - half, q3[row], y + half, style.tint(box.series), colour))
        if x.size:
            spread = JITTER[: x.size] * (half - 0.9) * (1 if box.every_run else 0.4)
            size = diameter if x.size <= 60 else 0.7 * diameter
            shapes.append(dots(x, y + spread, style.mix(colour, style.INK, 0.2), size))
        # A box of no height is only its median, which then has to show the colour.
        flat = abs(q3[row] - q1[row]) < 2
        shade = colour if flat else style.mix(colour, style.INK, 0.6)
        shapes.append(segments(median[row], y - half, median[row], y + half, shade, 1.1))
    under = middles + half + 1.4
    return [*shapes, segments(low, under, high, under, style.INK, 1.0)]


def histogram_shapes(layers: Sequence[Histogram], values: Scale, rows: Scale) -> list[Shape]:
    """The bars of a histogram in each row.

    Each row's tallest bar has the same height, so that one spike does not flatten the rest.
    """
    runs = [finite_runs(each.values) for each in layers]
    pitch = rows.length / (rows.high - rows.low)
    bases = rows.place([each.position for each in layers]) + 0.4 * pitch
    edges = bin_edges(runs, values)
    shapes = [segments(values.start, bases, values.end, bases, "#c4c4c4", style.HAIRLINE)]
    for each, ordered, base in zip(layers, runs, bases, strict=True):
        if ordered.size:
            counts = bin_counts(ordered, edges, values)
            heights = np.maximum(0.78 * pitch * counts / counts.max(), 0.4 * (counts > 0))
            colour = style.mix(style.colour(each.series), style.WHITE, 0.25)
            shapes.append(_bars(edges, base, heights, colour))
    return shapes


def _bars(edges: Floats, base: float, heights: Floats, colour: str) -> Shape:
    levels = base - np.concatenate([[0], heights, [0]])
    steps = np.flatnonzero(levels[1:] != levels[:-1])
    ys = np.column_stack([levels[steps], levels[steps + 1]]).ravel()
    return area(np.repeat(edges[steps], 2), ys, colour)


def bin_counts(ordered: Floats, edges: Floats, scale: Scale) -> Floats:
    limits = scale.unwarp(scale.warped_at(edges[1:-1]))
    below = np.concatenate([[0], np.searchsorted(ordered, limits), [ordered.size]])
    return np.diff(below).astype(float)


def bin_edges(runs: Sequence[Floats], scale: Scale) -> Floats:
    """The edges of the histograms' bins, in points.

    Whole numbers get bins that each hold equally many, and an exact zero gets its own.
    """
    filled = [each for each in runs if each.size]
    middle = (scale.start + scale.end) / 2
    if not filled or isinstance(scale, ConstantScale):
        return np.array([middle - 2.5, middle + 2.5])
    least, most = min(each[0] for each in filled), max(each[-1] for each in filled)
    first, last = scale.place([least, most])
    largest = max(each.size for each in filled)
    step = max(scale.length / np.clip(4 * math.sqrt(largest), 16, 60), 2.0)
    if isinstance(scale, LogScale) and scale.has_zero:
        zero = float(scale.place(0))
        bins = np.arange(round((first - zero) / step), round((last - zero) / step) + 2)
        edges = zero + step * (bins - 0.5)
    elif (
        not isinstance(scale, LogScale)
        and 0 < most / 2 - least / 2 < 500
        and not any((each % 1).any() for each in filled)
    ):
        unit = (last - first) / (most - least)
        step = unit * math.ceil(step / unit)
        edges = first - unit / 2 + step * np.arange((last - first) / step + 2)
    else:
        edges = np.linspace(first, max(last, first + 2), max(round((last - first) / step), 1) + 1)
    return np.clip(edges, scale.start, scale.end)
