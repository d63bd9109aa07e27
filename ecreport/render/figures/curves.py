"""The lines, bands and error bars of curves."""

from collections.abc import Sequence

import numpy as np

from ecreport.model.grid import Curve, Floats
from ecreport.render.figures import style
from ecreport.render.figures.legend import series_line, series_markers
from ecreport.render.figures.scales import PADDING, Scale
from ecreport.render.figures.shapes import Shape, area, markers, segments

_LINE_RESOLUTION = 0.75
_BAND_RESOLUTION = 1.5
_MARKER_SPACING = 70


def level_shapes(curves: Sequence[Curve], across: Scale, up: Scale) -> list[Shape]:
    """Points with error bars, each curve's a little aside from the others'."""
    aside = min(3.5, 0.55 * across.length / (across.high - across.low) / max(len(curves), 1))
    lines, points = [], []
    for number, curve in _prominent_last(curves):
        x = across.place(curve.x) + aside * (number - (len(curves) - 1) / 2)
        y = up.place(_finite(curve.y))
        lines.append(series_line(x, y, curve.series))
        if curve.low is not None and curve.high is not None:
            colour = style.colour(curve.series)
            lines.append(segments(x, up.place(curve.low), x, up.place(curve.high), colour, 0.7))
        points += series_markers(x, y, curve.series) + _infinities(curve, x, curve.y, up)
    return lines + points


def curve_shapes(curves: Sequence[Curve], across: Scale, up: Scale) -> list[Shape]:
    """Lines over their bands. Markers show where each ends, and tell them apart in grey."""
    bands, lines, ends = [], [], []
    opacity = style.band_opacity(sum(curve.low is not None for curve in curves))
    count = max(round(across.length / _MARKER_SPACING), 1)
    xs = across.place_each([curve.x for curve in curves])
    ys = up.place_each([_finite(curve.y) for curve in curves])
    for number, curve in _prominent_last(curves):
        x, y = xs[number], ys[number]
        if not x.size:
            continue
        # Steps are thinned, and look like a line where the points are denser than print.
        steps = curve.steps or x.size > 2 * across.length
        if curve.low is not None and curve.high is not None:
            outlines = _band(x, up.place(curve.low), up.place(curve.high), steps)
            bands += [area(*outline, style.colour(curve.series), opacity) for outline in outlines]
        lines.append(
            series_line(*(_steps(*_held(x, y, across)) if steps else (x, y)), curve.series)
        )
        shares = (np.arange(count) + (number + 0.5) / len(curves)) / (count + 0.3)
        spots = x[0] + shares * (x[-1] - x[0])
        before = np.searchsorted(x, spots, side="right") - 1
        heights = y[before] if steps else np.interp(spots, x, y)
        lines += series_markers(spots, heights, curve.series, 1.3)
        last = np.flatnonzero(~np.isnan(y))[-1:]
        ends += series_markers(x[last], y[last], curve.series)
        if np.isinf(curve.y).any():
            ends += _infinities(curve, np.append(spots, x[-1]), curve.y[[*before, -1]], up)
    return bands + lines + ends


def _prominent_last(curves: Sequence[Curve]) -> list[tuple[int, Curve]]:
    return sorted(enumerate(curves), key=lambda entry: entry[1].series.prominent)


def _held(x: Floats, y: Floats, across: Scale) -> tuple[Floats, Floats]:
    """The curve with its last step run on to the panel's edge, if that step has no width."""
    if abs(across.end - x[-1]) > PADDING + 0.1:
        return x, y
    return np.append(x, across.end), np.append(y, y[-1])


def _finite(values: Floats) -> Floats:
    return np.where(np.isfinite(values), values, np.nan)


def _infinities(curve: Curve, x: Floats, values: Floats, up: Scale) -> list[Shape]:
    """Open arrowheads at the edge that the values lie beyond."""
    shapes = []
    for infinity in set(values[np.isinf(values)].tolist()):
        y = float(up.place(infinity))
        kind, inward = ("up", 2) if y < (up.start + up.end) / 2 else ("down", -2)
        colour = style.colour(curve.series)
        shapes += markers(x[values == infinity], y + inward, kind, colour, 1.6, filled=False)
    return shapes


def _strips(x: Floats, resolution: float) -> tuple[np.ndarray, np.ndarray]:
    """The first and last index of the points in each narrow strip of the panel."""
    first = np.flatnonzero(np.diff(np.floor(x / resolution), prepend=-1))
    return first, np.append(first[1:], x.size) - 1


def _steps(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The corners of a step line. Points too close to tell apart become one upright stroke."""
    first, last = _strips(x, _LINE_RESOLUTION)
    after = y[last]
    before = np.concatenate([y[:1], after[:-1]])
    heights = np.column_stack(
        [before, np.fmin.reduceat(y, first), np.fmax.reduceat(y, first), after]
    )
    # A strip's extremes matter only where they stick out from the step across it.
    between = (heights >= np.fmin(before, after)[:, None]) & (
        heights <= np.fmax(before, after)[:, None]
    )
    between[:, [0, 3]] = False
    return _corners(np.repeat(x[first], 4)[~between.ravel()], heights[~between])


def _corners(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Without the points in the middle of a level stretch."""
    y = np.round(4 * y) / 4
    keep = np.ones(x.size, dtype=bool)
    keep[1:-1] = (y[1:-1] != y[:-2]) | (y[1:-1] != y[2:])
    return x[keep], y[keep]


def _band(x: Floats, low: Floats, high: Floats, steps: bool) -> list[tuple[Floats, Floats]]:
    """An outline for each stretch in which both limits are defined."""
    defined = ~np.isnan(low + high)
    outlines = []
    for start, stop in np.flatnonzero(np.diff(defined, prepend=False, append=False)).reshape(-1, 2):
        if not steps:
            xs, lows, highs = x[start:stop], low[start:stop], high[start:stop]
            outlines.append((np.append(xs, xs[::-1]), np.append(lows, highs[::-1])))
            continue
        _, last = _strips(x[start:stop], _BAND_RESOLUTION)
        held = start + np.union1d([0], last)
        xs = np.append(np.repeat(x[held], 2)[1:], x[min(stop, x.size - 1)])
        there, back = (_corners(xs, np.repeat(limit[held], 2)) for limit in (low, high))
        outlines.append((np.append(there[0], back[0][::-1]), np.append(there[1], back[1][::-1])))
    return outlines
