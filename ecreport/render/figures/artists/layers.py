"""The layers of one panel as lines, patches and texts."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import PathPatch, Polygon
from matplotlib.path import Path

from ecreport.model.grid import (
    Box,
    Curve,
    Floats,
    Histogram,
    IntervalBar,
    Lines,
    Note,
    Panel,
    Points,
    ReferenceLine,
    Region,
)
from ecreport.render.figures import style
from ecreport.render.figures.artists import look
from ecreport.render.figures.boxes import bin_counts, bin_edges
from ecreport.render.figures.contents import (
    JITTER,
    Range,
    box_parts,
    finite_runs,
    in_drawing_order,
    lies_level,
    unplaced_runs,
)
from ecreport.render.figures.scales import scale_for

_MARKERS_PER_CURVE = 4
_HALF_BOX = 0.3
_NOTE_PLACES = {
    "centre": ((0, 0), "center", "center"),
    "left": ((-4, 0), "right", "center"),
    "right": ((4, 0), "left", "center"),
    "above": ((0, 4), "center", "bottom"),
    "below": ((0, -4), "center", "top"),
}


def draw_layers(panel: Panel, ax: Axes, x: Range, y: Range) -> None:
    categories = _Categories(ax, lies_level(panel), x if lies_level(panel) else y)
    for stretch in in_drawing_order(panel):
        layers: list[Any] = stretch
        match layers[0]:
            case Curve() if panel.x.names:
                _level_curves(ax, layers)
            case Curve():
                _curves(ax, layers)
            case Histogram():
                categories.histograms(layers)
            case Box():
                categories.boxes(layers)
            case IntervalBar():
                categories.intervals(layers)
            case _:
                for layer in layers:
                    _plain_layer(ax, layer)
    categories.counts(unplaced_runs(panel))


def _plain_layer(ax: Axes, layer: Lines | Points | Region | ReferenceLine | Note) -> None:
    if isinstance(layer, Note):
        offset, across, up = _NOTE_PLACES[layer.side]
        place = (layer.x, layer.y)
        ax.annotate(look.text(layer.text), place, offset, "data", "offset points", ha=across, va=up)
    elif isinstance(layer, ReferenceLine) and layer.to is None:
        rule = ax.axvline if layer.axis == "x" else ax.axhline
        rule(layer.value, color=style.GREY, linestyle="--", linewidth=look.line_width(0.6))
    elif isinstance(layer, ReferenceLine):
        strip: Any = ax.axvspan if layer.axis == "x" else ax.axhspan
        strip(layer.value, layer.to, color=style.GREY, alpha=0.12, linewidth=0)
    else:
        shared: dict[str, Any] = {"color": look.colour(layer.series)}
        shared["label"] = look.label(layer.series)
        if isinstance(layer, Lines):
            dash, width = "--" if layer.dashed else "-", look.line_width(0.6)
            ax.plot(layer.x, layer.y, dash, linewidth=width, alpha=layer.opacity, **shared)
        elif isinstance(layer, Region):
            corners = np.stack(np.atleast_2d(layer.x, layer.y), axis=-1)
            outline = Path.make_compound_path_from_polys(corners)
            ax.add_patch(PathPatch(outline, alpha=0.18, linewidth=0, **shared))
            ax.autoscale_view()
        elif layer.look == "faint":
            size = look.marker_size(0.25)
            ax.scatter(layer.x, layer.y, size**2, alpha=style.FAINT_OPACITY, linewidths=0, **shared)
        else:
            size = look.marker_size(float(np.clip(7 / np.sqrt(max(layer.x.size, 1)), 0.3, 0.9)))
            hollow: dict[str, Any] = {} if layer.filled else {"facecolors": "none"}
            marker = "o" if layer.look == "dots" else look.MARKERS[style.marker(layer.series)]
            ax.scatter(layer.x, layer.y, size**2, marker=marker, zorder=2, **shared, **hollow)


def _curves(ax: Axes, curves: Sequence[Curve]) -> None:
    opacity = style.band_opacity(sum(curve.low is not None for curve in curves))
    for number, curve in enumerate(curves):
        shares = (np.arange(_MARKERS_PER_CURVE) + (number + 0.5) / len(curves)) / _MARKERS_PER_CURVE
        last = np.flatnonzero(np.isfinite(curve.y))[-1:]
        marked = np.union1d((shares * curve.x.size).astype(int), last) if last.size else last
        steps = "steps-post" if curve.steps else "default"
        ax.plot(
            curve.x, curve.y, drawstyle=steps, markevery=marked.tolist(), **look.line(curve.series)
        )
        if curve.low is not None and curve.high is not None:
            band = {"color": look.colour(curve.series), "alpha": opacity, "linewidth": 0}
            step: Any = "post" if curve.steps else None
            ax.fill_between(curve.x, curve.low, curve.high, step=step, **band)


def _level_curves(ax: Axes, curves: Sequence[Curve]) -> None:
    """Points with error bars, each curve's a little aside from the others'."""
    aside = min(0.06, 0.5 / len(curves))
    for number, curve in enumerate(curves):
        x = curve.x + aside * (number - (len(curves) - 1) / 2)
        ax.plot(x, curve.y, **look.line(curve.series))
        if curve.low is not None and curve.high is not None:
            colour = look.colour(curve.series)
            ax.vlines(x, curve.low, curve.high, color=colour, linewidth=look.line_width(0.7))


class _Categories:
    """Draws the layers that stand at a position, level or upright."""

    def __init__(self, ax: Axes, level: bool, shown: Range) -> None:
        self.ax, self.level, self.shown = ax, level, shown
        finite = shown.values
        self.ends = (finite.min(), finite.max()) if finite.size else (np.nan, np.nan)

    def _xy(self, values: Any, positions: Any) -> tuple[Floats, Floats]:
        """Values and positions as x and y.

        An infinite value lies at the most extreme finite one.
        """
        along, across = np.broadcast_arrays(np.clip(values, *self.ends), positions)
        return (along, across) if self.level else (across, along)

    def boxes(self, layers: Sequence[Box]) -> None:
        thin = {"color": look.ink(), "linewidth": look.line_width(0.6)}
        for box in layers:
            parts, at, colour = box_parts(box), box.position, look.colour(box.series)
            sides = np.array([at - _HALF_BOX, at + _HALF_BOX])
            for end, quartile in zip(parts.whiskers, parts.quartiles, strict=True):
                self.ax.plot(*self._xy([end, quartile], at), **thin)
                self.ax.plot(*self._xy(end, (sides + at) / 2), **thin)
            corners = self._xy(np.repeat(parts.quartiles, 2), [*sides, *sides[::-1]])
            patch = Polygon(np.column_stack(corners), label=look.label(box.series))
            patch.set(facecolor=to_rgba(colour, 0.3), edgecolor=colour)
            self.ax.add_patch(patch)
            self.ax.plot(*self._xy(parts.median, sides), color=colour, solid_capstyle="butt")
            spread = JITTER[: parts.dots.size] * _HALF_BOX * (0.8 if box.every_run else 0.3)
            dots = self._xy(parts.dots, at + spread)
            self.ax.plot(*dots, ".", color=colour, markersize=look.marker_size(0.6))
            if not np.isnan(parts.median_interval).any():
                under = self._xy(parts.median_interval, at + _HALF_BOX + 0.1)
                self.ax.plot(*under, color=look.ink())

    def intervals(self, layers: Sequence[IntervalBar]) -> None:
        for each in layers:
            colour, at = look.colour(each.series), each.position
            self.ax.plot(*self._xy([each.low, each.high], at), color=colour)
            face = colour if each.filled else self.ax.get_facecolor()
            estimate = each.estimate if np.isfinite(each.estimate) else np.nan
            label = look.label(each.series)
            self.ax.plot(*self._xy([estimate], at), "o", color=colour, mfc=face, label=label)
            for infinity, arrows in ((-np.inf, "v<"), (np.inf, "^>")):
                if infinity in (each.low, each.estimate, each.high):
                    self.ax.plot(*self._xy([infinity], at), arrows[self.level], color=colour)

    def histograms(self, layers: Sequence[Histogram]) -> None:
        """Draw histograms, with the bins of a panel that is as wide as the report's."""
        scale = scale_for(self.shown.values, self.shown.logarithmic, 0, 150)
        runs = [finite_runs(each.values) for each in layers]
        places = bin_edges(runs, scale)
        edges = scale.unwarp(scale.warped_at(places))
        for each, ordered in zip(layers, runs, strict=True):
            if ordered.size:
                counts, base = bin_counts(ordered, places, scale), each.position + 0.4
                tops = base - 0.78 * counts / counts.max()
                colour = look.colour(each.series)
                self.ax.stairs(tops, edges, baseline=base, fill=True, color=colour, alpha=0.75)

    def counts(self, unplaced: dict[str, dict[float, int]]) -> None:
        """The runs that have no place on the axis, at its far end."""
        texts: dict[float, list[str]] = {}
        for heading, column in unplaced.items():
            for position, count in column.items():
                texts.setdefault(position, []).append(f"{count:,} {heading}")
        for position, lines in texts.items():
            text = look.text("\n".join(lines))
            if self.level:
                place = self.ax.get_yaxis_transform()
                self.ax.text(0.99, position, text, transform=place, ha="right", va="center")
            else:
                place = self.ax.get_xaxis_transform()
                self.ax.text(position, 0.99, text, transform=place, ha="center", va="top")
