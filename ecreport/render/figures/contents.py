"""What a grid's layers put on its axes and in its legend, however the grid is then drawn."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np

from ecreport.model.grid import (
    Axis,
    Box,
    Curve,
    Floats,
    Grid,
    Histogram,
    IntervalBar,
    Layer,
    Note,
    Panel,
    ReferenceLine,
    Series,
)
from ecreport.render.figures.scales import is_squashed

Direction = Literal["x", "y"]

MOST_DOTS = 200

JITTER = (np.arange(MOST_DOTS) * (math.sqrt(5) - 1) / 2 + 0.5) % 1 * 2 - 1
"""Offsets from -1 to 1. Steps of the golden ratio put runs of nearly equal value far apart."""


class Range(NamedTuple):
    """The finite values that an axis must show."""

    values: Floats
    logarithmic: bool


class BoxParts(NamedTuple):
    """What is drawn of a box plot. A part that is not drawn is NaN."""

    whiskers: tuple[float, float]
    quartiles: tuple[float, float]
    median: float
    median_interval: tuple[float, float]
    dots: Floats


def axis_of(panel: Panel, direction: Direction) -> Axis:
    return panel.x if direction == "x" else panel.y


def lies_level(panel: Panel) -> bool:
    """Whether its boxes and intervals have their values on the x axis."""
    return bool(panel.y.names)


def in_drawing_order(panel: Panel) -> Iterator[list[Layer]]:
    """The layers in stretches of one kind."""
    return (list(stretch) for _, stretch in groupby(panel.layers, type))


def legend_entries(grid: Grid) -> dict[Series, Layer]:
    """Each labelled series, with the layer whose look stands for it."""
    entries: dict[Series, Layer] = {}
    for layer in (layer for panel in grid.panels for layer in panel.layers):
        if not isinstance(layer, ReferenceLine | Note) and layer.series.label:
            entries.setdefault(layer.series, layer)
    return entries


def ranges(panels: Sequence[Panel], direction: Direction) -> list[Range]:
    """The range of each panel's axis. Panels that share their axis get the same object."""
    owners = [
        axis if (axis := axis_of(panel, direction)).shared else number
        for number, panel in enumerate(panels)
    ]
    members: dict[Axis | int, list[Panel]] = {}
    for owner, panel in zip(owners, panels, strict=True):
        members.setdefault(owner, []).append(panel)
    found = {owner: _range(group, direction) for owner, group in members.items()}
    return [found[owner] for owner in owners]


def _range(panels: list[Panel], direction: Direction) -> Range:
    axis = axis_of(panels[0], direction)
    if axis.names:
        return Range(np.empty(0), False)
    groups = [np.array(axis.include, dtype=float)]
    for panel in panels:
        for layer in panel.layers:
            groups += _values(layer, direction, lies_level(panel))
    values = np.concatenate(groups)
    values = _without_residues(values[np.isfinite(values)])
    if axis.hidden or axis.scale != "auto":
        return Range(values, axis.scale == "log" and not axis.hidden)
    if not any(isinstance(layer, Curve) for layer in panels[0].layers):
        return Range(values, is_squashed(groups, 25, 50))
    if direction == "y":
        # Curves are compared where they end, which a high start would press onto the axis.
        return Range(values, is_squashed(groups, 8, 10))
    # Budgets that were chosen in even ratios crowd the start of a linear axis.
    budgets = np.unique(values[values > 0])
    crowded = budgets.size and budgets[-1] > max(100 * budgets[0], 4 * np.median(budgets))
    return Range(values, bool(crowded))


def _without_residues(values: Floats) -> Floats:
    """Values that fall below 0 only by rounding error are 0, and so are those as small above it.

    One run of −7E−15 among scores in the thousands would otherwise take most of a logarithmic axis.
    """
    residue = -values.min(initial=0)
    if 0 < residue < 1e-12 * values.max(initial=0):
        return np.where(values <= 10 * residue, 0.0, values)
    return values


def _values(layer: Layer, direction: Direction, level: bool) -> list[Floats]:
    """Its values on one axis, in groups of which none should be squashed."""
    if isinstance(layer, ReferenceLine):
        ends = [layer.value] if layer.to is None else [layer.value, layer.to]
        return [np.array(ends, dtype=float)] if layer.axis == direction else []
    if isinstance(layer, IntervalBar | Box | Histogram):
        if level != (direction == "x"):
            return [np.array([layer.position], dtype=float)]
        if isinstance(layer, IntervalBar):
            return [np.array([layer.low, layer.estimate, layer.high], dtype=float)]
        return [_outline(finite_runs(layer.values))]
    if isinstance(layer, Curve) and direction == "y":
        band = [limit for limit in (layer.low, layer.high) if limit is not None]
        return [layer.y, *band, layer.y[-1:]]
    return [np.asarray(getattr(layer, direction), dtype=float).ravel()]


def finite_runs(values: Floats) -> Floats:
    """The finite values, in ascending order."""
    return np.sort(values[np.isfinite(values)])


def _outline(ordered: Floats) -> Floats:
    """The few values that decide the scale."""
    if ordered.size <= MOST_DOTS:
        return ordered
    below, above = np.searchsorted(ordered, 0), np.searchsorted(ordered, 0, side="right")
    return np.append(_thinned(ordered), ordered.take([below - 1, below, above], mode="clip"))


def _thinned(ordered: Floats) -> Floats:
    """Evenly spaced order statistics, which keep the sample's shape and its extremes."""
    if ordered.size <= MOST_DOTS:
        return ordered
    return ordered[np.arange(MOST_DOTS) * (ordered.size - 1) // (MOST_DOTS - 1)]


def box_parts(box: Box) -> BoxParts:
    runs, quartiles = finite_runs(box.values), _limits(box.q1, box.q3)
    inside = dots = runs
    if not box.every_run:
        reach = 1.5 * (quartiles[1] - quartiles[0])
        beyond = (runs < quartiles[0] - reach) | (runs > quartiles[1] + reach)
        inside, dots = runs[~beyond], runs[beyond]
    whiskers = (float(inside[0]), float(inside[-1])) if inside.size else (math.nan, math.nan)
    median = box.median if math.isfinite(box.median) else math.nan
    return BoxParts(whiskers, quartiles, median, _limits(*box.median_interval), _thinned(dots))


def _limits(low: float, high: float) -> tuple[float, float]:
    # One end is undefined when it falls on a failed run, which lies beyond all the others.
    if math.isnan(low) != math.isnan(high):
        low, high = (-math.inf, high) if math.isnan(low) else (low, math.inf)
    return (math.nan, math.nan) if low == high and math.isinf(low) else (float(low), float(high))


def unplaced_runs(panel: Panel) -> dict[str, dict[float, int]]:
    """How many runs of each box have no place on an axis, by heading and by the box's position."""
    counts: dict[str, dict[float, int]] = {"−∞": {}, "∞": {}, "infeasible": {}, "failed": {}}
    for box in panel.layers:
        if isinstance(box, Box) and not np.isfinite(box.values).all():
            infinite = (box.values == -np.inf).sum(), (box.values == np.inf).sum()
            kinds = *infinite, box.infeasible, np.isnan(box.values).sum() - box.infeasible
            for column, count in zip(counts.values(), kinds, strict=True):
                if count:
                    column[box.position] = int(count)
    return {heading: column for heading, column in counts.items() if column}
