"""How a grid's panels are arranged, and how much room they need. It opens no font."""

from math import ceil
from typing import Literal, NamedTuple

from ecreport.model.grid import Grid, Layer, Panel, Series, columns_for, narrowest_panel
from ecreport.render.figures.contents import Direction, axis_of, legend_entries
from ecreport.render.figures.estimates import (
    COLUMN_WIDTH,
    LEGEND_KEY,
    LEGEND_ROW,
    TWO_LINES,
    extra_for_names,
    longest,
)

_TICK_LABELS = 27
_TALLEST_PANEL = 135
_NARROWEST_SHAPE = 72
"""A narrower panel of a group keeps the height that it has at this width."""


class GridPlan(NamedTuple):
    """The rows, columns and legend of a grid."""

    columns: int
    rows: int
    legend: dict[Series, Layer]
    names_as_markers: bool
    """The x axes have no room for their names, and show each one's marker from the legend."""
    head: float
    """The room over each panel: for no title, or for one line or two."""


def plan_of(grid: Grid, width: float) -> GridPlan:
    count = len(grid.panels)
    fitting = max(int((width - _row_names(grid, width)) // _narrowest(grid)), 1)
    most = grid.columns or min(fitting, 4 if count <= 12 else 5)
    rows = ceil(count / most)
    columns = min(grid.columns, count) if grid.columns else ceil(count / rows)
    if grid.together > 1 and not grid.columns:
        columns = columns_for(grid.together, count, width)
        rows = ceil(count / columns)
    legend = legend_entries(grid)
    labels = {series.label for series in legend}
    room = width / columns - _TICK_LABELS
    as_markers = count > 1 and any(
        {*names} <= labels and longest(names) > room / len(names)
        for panel in grid.panels
        if (names := panel.x.names)
    )
    printed = {name for panel in grid.panels for name in panel.y.names}
    printed |= {name for panel in grid.panels for name in panel.x.names if not as_markers}
    title = longest(panel.title for panel in grid.panels)
    head = 4 if not title else 12 if 0.8 * title <= room + 12 else TWO_LINES
    return GridPlan(columns, rows, {} if labels <= printed else legend, as_markers, head)


def common_label(grid: Grid, direction: Direction) -> str | None:
    """The label of the axes in this direction, if they all have the same."""
    axes = [axis_of(panel, direction) for panel in grid.panels]
    labels = {"" if axis.hidden else axis.label for axis in axes}
    return labels.pop() if len(labels) == 1 else None


def prints_ticks(grid: Grid, columns: int, number: int, direction: Direction) -> bool:
    """Whether a panel labels the ticks of this axis.

    A shared axis leaves its labels to the panel below it, or to the left of it.
    """
    axis = axis_of(grid.panels[number], direction)
    if direction == "x":
        outer = grid.panels[number + columns : number + columns + 1]
    else:
        outer = grid.panels[number - 1 : number] if number % columns else ()
    covered = axis.shared and any(axis_of(panel, direction) == axis for panel in outer)
    return not (axis.hidden or covered)


def grid_size(grid: Grid, page: float, column: float) -> tuple[float, float]:
    """The width and the height that suit it, given the widths of the page and of a column."""
    width = _width(grid, page, column, grid.width)
    plan = plan_of(grid, width)
    across = (width - _row_names(grid, width) - 12) / plan.columns - _TICK_LABELS
    height = _legend_height(grid, plan, width) + (12 if common_label(grid, "x") else 0) + 4
    panel = max(_panel_height(grid, panel, across, width) for panel in grid.panels)
    for first in range(0, len(grid.panels), plan.columns):
        feet = [
            _foot(grid, plan, number, across)
            for number in range(first, min(first + plan.columns, len(grid.panels)))
        ]
        height += (
            plan.head + panel + (max if first == (plan.rows - 1) * plan.columns else min)(feet)
        )
    return width, height


def _width(
    grid: Grid, page: float, column: float, wish: Literal["auto", "column", "page"]
) -> float:
    if wish != "auto":
        return column if wish == "column" else page
    count = len(grid.panels)
    least = _row_names(grid, page) + _narrowest(grid) * (grid.columns or min(count, 4))
    entries = legend_entries(grid)
    entry = longest(series.label for series in entries) + LEGEND_KEY
    names = max(len(panel.x.names) for panel in grid.panels)
    crowded = not grid.panels[0].y.names and len(entries) > 6 * max(column // entry, 1)
    if least > column or crowded or names * 10 > column:
        return page
    roomy = count > 1 or names > 8 or (len(entries) > 4 and not grid.panels[0].y.names)
    natural = 100 * (count + 2.5) if roomy else _row_names(grid, page) + 160
    return min(max(ceil(natural), COLUMN_WIDTH if column == page else column), column)


def _narrowest(grid: Grid) -> float:
    return max(narrowest_panel(len(panel.x.names), len(panel.title)) for panel in grid.panels)


def _row_names(grid: Grid, width: float) -> float:
    names = longest((name for panel in grid.panels for name in panel.y.names), 90)
    return min(names, (0.6 if len(grid.panels) == 1 else 0.35) * width)


def _panel_height(grid: Grid, panel: Panel, across: float, width: float) -> float:
    if names := panel.y.names:
        least = TWO_LINES if longest(names) > 0.3 * width else 12 if len(grid.panels) < 4 else 9
        return len(names) * min(max(90 / len(names), least), 26)
    if grid.aspect and grid.together > 1:
        return grid.aspect * min(max(across, _NARROWEST_SHAPE), _TALLEST_PANEL)
    if grid.aspect:
        return grid.aspect * across
    return min(
        max(0.62 * across, 88 if len(grid.panels) <= 4 else 72),
        _TALLEST_PANEL + 35 * (len(panel.layers) > 12),
    )


def _foot(grid: Grid, plan: GridPlan, number: int, across: float) -> float:
    axis = grid.panels[number].x
    if not prints_ticks(grid, plan.columns, number, "x"):
        return 4
    title = 12 if common_label(grid, "x") is None else 0
    if axis.names and plan.names_as_markers:
        return 9 + title
    turned = extra_for_names(longest(axis.names), across / max(len(axis.names), 1))
    return 13 + title + turned


def _legend_height(grid: Grid, plan: GridPlan, width: float) -> float:
    if not plan.legend:
        return 0
    entry = 0.9 * longest(series.label for series in plan.legend) + LEGEND_KEY
    rows = ceil(len(plan.legend) / max(width // entry, 1))
    return LEGEND_ROW * (rows + bool(grid.legend_title)) + 2
