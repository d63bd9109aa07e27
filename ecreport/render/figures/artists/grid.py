"""A grid's panels in Axes: their scales, titles and legend."""

import math
from collections.abc import Sequence
from typing import Any, Final

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, ScalarFormatter, SymmetricalLogLocator

from ecreport.model.grid import Grid
from ecreport.render.figures.artists import look
from ecreport.render.figures.artists.layers import draw_layers
from ecreport.render.figures.contents import Direction, Range, axis_of, legend_entries, ranges
from ecreport.render.figures.grid_plan import common_label

_LETTERS_IN_A_ROW = 90
_MOST_LEVEL_LETTERS = 45
_MOST_INSIDE = 5


def draw_grid(grid: Grid, axes: Sequence[Axes], owns_figure: bool) -> None:
    """Draw each panel into its Axes.

    In a figure of its own, several panels have one legend above them and common titles.
    """
    outside = owns_figure and len(axes) > 1
    across, up = ranges(grid.panels, "x"), ranges(grid.panels, "y")
    for panel, ax, x, y in zip(grid.panels, axes, across, up, strict=True):
        _set_scale(ax, "x", x)
        _set_scale(ax, "y", y)
        draw_layers(panel, ax, x, y)
        if panel.title:
            ax.set_title(look.text(panel.title))
        if panel.equal_units:
            ax.set_aspect("equal")
        elif grid.aspect and owns_figure:
            ax.set_box_aspect(grid.aspect)
    _set_up_axes(grid, axes, "x", across, outside)
    _set_up_axes(grid, axes, "y", up, outside)
    _add_legend(grid, axes, outside)
    look.add_fallback_fonts(axes[0])
    for ax in axes:
        # The margins are worked out when first needed, so they suit a scale that the user sets.
        ax.autoscale(enable=None)  # type: ignore[arg-type]


class _SparseDecades(SymmetricalLogLocator):
    """Zero, and as many powers of ten as have room. Matplotlib's own locator ignores the room."""

    def __call__(self) -> Sequence[float]:
        ticks = np.asarray(super().__call__())
        axis: Any = self.axis
        stride = math.ceil(len(ticks) / max(axis.get_tick_space(), 2))
        powers = np.round(np.log10(np.abs(np.where(ticks == 0, 1, ticks))))
        clear_of_zero = powers >= math.log10(axis.get_transform().linthresh) + stride // 2
        return list(ticks[(ticks == 0) | ((powers % stride == 0) & clear_of_zero)])


def _set_scale(ax: Axes, direction: Direction, shown: Range) -> None:
    set_scale, axis = getattr(ax, f"set_{direction}scale"), getattr(ax, f"{direction}axis")
    if not (shown.logarithmic and shown.values.any()):
        return
    if shown.values.min() > 0:
        set_scale("log")
        return
    magnitudes = np.log10(np.abs(shown.values[shown.values != 0]))
    floor = max(math.floor(magnitudes.min()), -280)
    set_scale("symlog", linthresh=10.0**floor, linscale=max((magnitudes.max() - floor) / 12, 0.5))
    decades = _SparseDecades(axis.get_transform())
    decades.set_params(numticks=1000)
    axis.set_major_locator(decades)


def _set_up_axes(
    grid: Grid, axes: Sequence[Axes], direction: Direction, shown: list[Range], outside: bool
) -> None:
    common = common_label(grid, direction) if outside else None
    if common:
        titled = getattr(axes[0].figure, f"sup{direction}label")
        titled(look.text(common), fontsize=axes[0].xaxis.label.get_fontsize())
    for panel, ax, values in zip(grid.panels, axes, shown, strict=True):
        wanted, real = axis_of(panel, direction), getattr(ax, f"{direction}axis")
        if wanted.hidden:
            real.set_visible(False)
            for side in ("top", "bottom") if direction == "x" else ("left", "right"):
                ax.spines[side].set_visible(False)
        elif wanted.label and not common:
            real.set_label_text(look.text(wanted.label))
        if wanted.names:
            _name_ticks(ax, direction, wanted.names, outside and wanted.shared, len(axes))
            continue
        if values.values.size:
            ends = np.array([[values.values.min()] * 2, [values.values.max()] * 2])
            ax.update_datalim(ends, updatex=direction == "x", updatey=direction == "y")
            ax.autoscale(axis=direction)
        if wanted.whole:
            real.set_major_locator(MaxNLocator("auto", integer=True))
        if direction == "x":
            _shorten_labels(ax)
        if wanted.reverse:
            real.set_inverted(True)


def _shorten_labels(ax: Axes) -> None:
    """Matplotlib spaces ticks for labels of a few digits, and budgets often have six."""
    limits: Final = "axes.formatter.limits"
    is_default = list(matplotlib.rcParams[limits]) == list(matplotlib.rcParamsDefault[limits])
    if is_default and isinstance(formatter := ax.xaxis.get_major_formatter(), ScalarFormatter):
        formatter.set_powerlimits((-4, 4))


def _name_ticks(
    ax: Axes, direction: Direction, names: tuple[str, ...], shared: bool, panels: int
) -> None:
    labels, ends = [look.text(name) for name in names], (-0.5, len(names) - 0.5)
    if direction == "y":
        ax.set_yticks(range(len(names)), labels)
        ax.set_ylim(ends[::-1])
        place = ax.get_subplotspec()
        if shared and place is not None and not place.is_first_col():
            ax.tick_params(labelleft=False)
        return
    ax.set_xticks(range(len(names)), labels)
    ax.set_xlim(ends)
    if len(names) * (max(map(len, names)) + 1) > _MOST_LEVEL_LETTERS / min(panels, 3):
        for label in ax.get_xticklabels():
            label.set(rotation=45, horizontalalignment="right", rotation_mode="anchor")


def _add_legend(grid: Grid, axes: Sequence[Axes], outside: bool) -> None:
    """Add a legend of the series, if it is needed.

    Names on an axis need none, unless they crowd several panels and so give way to it.
    """
    labels = [look.label(series) for series in legend_entries(grid)]
    on_y = {look.text(name) for panel in grid.panels for name in panel.y.names}
    on_x = {look.text(name) for panel in grid.panels for name in panel.x.names}
    named = {label.strip() for label in labels}
    if named <= on_y or (named <= on_x and not outside):
        return
    found = {
        label: handle
        for ax in reversed(axes)
        for handle, label in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    labels = [label for label in dict.fromkeys(labels) if label in found]
    handles, title = [found[label] for label in labels], look.text(grid.legend_title) or None
    if not outside:
        # A long legend would hide the curves, but only a layout engine makes room beside them.
        has_room = axes[0].figure.canvas.figure.get_layout_engine() is not None
        beside: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1)}
        place = beside if has_room and len(labels) > _MOST_INSIDE else {}
        axes[0].legend(handles, labels, title=title, ncols=math.ceil(len(labels) / 18), **place)
        return
    for ax in axes if named <= on_x else ():
        ax.set_xticks([])
    rows = math.ceil(len(labels) / max(_LETTERS_IN_A_ROW // (max(map(len, labels)) + 6), 1))
    columns = math.ceil(len(labels) / rows)
    axes[0].figure.legend(handles, labels, title=title, ncols=columns, loc="outside upper center")
