"""Estimates with their intervals, a row for each."""

from collections.abc import Sequence

import numpy as np

from ecreport.model.grid import IntervalBar
from ecreport.render.figures import style
from ecreport.render.figures.lettering import Label
from ecreport.render.figures.scales import Scale
from ecreport.render.figures.shapes import Shape, markers, segments


def interval_shapes(intervals: Sequence[IntervalBar], values: Scale, rows: Scale) -> list[Shape]:
    """A line and a marker for each interval.

    An arrowhead at the end of the axis stands for infinity.
    """
    places = values.place([(each.low, each.estimate, each.high) for each in intervals]).tolist()
    ys = rows.place([each.position for each in intervals]).tolist()
    shapes = []
    for each, (low, estimate, high), y in zip(intervals, places, ys, strict=True):
        colour = style.colour(each.series)
        shapes.append(segments(low, y, high, y, colour, style.weight(each.series)))
        for infinity in {-np.inf, np.inf} & {each.low, each.estimate, each.high}:
            end = float(values.place(infinity))
            kind, x = (
                ("left", end + 2) if end < max(values.start, values.end) else ("right", end - 2)
            )
            shapes += markers(x, y, kind, colour, 1.6, each.filled or each.estimate != infinity)
        if np.isfinite(each.estimate):
            shapes += markers(estimate, y, "circle", colour, filled=each.filled)
    return shapes


def undefined_notes(intervals: Sequence[IntervalBar], values: Scale, rows: Scale) -> list[Label]:
    """A word in each row that has nothing to draw."""
    x, size = (values.start + values.end) / 2, style.LEGIBLE_SIZE
    return [
        Label(x, float(rows.place(each.position)), "undefined", size, colour=style.GREY)
        for each in intervals
        if np.isnan([each.low, each.estimate, each.high]).all()
    ]
