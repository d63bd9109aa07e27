"""How large each figure is, in big points.

Pages are laid out while the figures are still being drawn, so this opens no font: it estimates the
room that names need, and each layout fits its text to the size that it is given.
"""

from math import ceil
from typing import NamedTuple

from ecreport.model.grid import Grid
from ecreport.model.plots import HeatMap, Plot, RankDiagram
from ecreport.render.figures.estimates import AXIS_HEIGHT, TWO_LINES, extra_for_names, longest
from ecreport.render.figures.estimates import COLUMN_WIDTH as COLUMN_WIDTH
from ecreport.render.figures.grid_plan import grid_size

Size = tuple[float, float]


class Room(NamedTuple):
    """The largest figure that a page holds, and the width of a column if the page has two."""

    width: float
    height: float
    column: float | None = None


REPORT_WIDTH = 480
REPORT_HEIGHT = 600
REPORT = Room(REPORT_WIDTH, REPORT_HEIGHT)

RANK_KEY_ROW = 10
HEAT_MAP_KEY = 34
WIDEST_CELL = 72

_MOST_RANKED_LOOSELY = 30


def figure_size(
    plot: Plot, max_width: float, max_height: float, column_width: float | None = None
) -> Size:
    """The width and height of the plot's figure. It is no wider than a column if it can be."""
    column = min(column_width or max_width, max_width)
    match plot:
        case Grid():
            width, height = grid_size(plot, max_width, column)
        case RankDiagram():
            width, height = _rank_diagram(plot, max_width, column)
        case HeatMap():
            width, height = _heat_map(plot, max_width, column)
    return float(width), float(min(ceil(height), max_height))


def _width(least: float, natural: float, page: float, column: float) -> float:
    """The natural width as far as a column allows, unless even the `least` needs the page."""
    if column == page:
        return min(max(ceil(natural), COLUMN_WIDTH), page)
    return column if least <= column else min(max(ceil(natural), 0.75 * page // 1), page)


def _rank_diagram(plot: RankDiagram, page: float, column: float) -> Size:
    count = len(plot.series)
    names = longest(series.label for series in plot.series)
    # In a column, a long name takes two lines.
    least = 2 * min(names, max(0.55 * names, 60)) + 60 + 3 * count
    width = _width(least, 2 * names + 80 + 11 * count, page, column)
    # A tight diagram of many algorithms still fits on the report's first page.
    row = 10.5 if count <= _MOST_RANKED_LOOSELY else 8.5
    row = TWO_LINES if names > 0.33 * width - 8 else row
    ruler = 0 if plot.critical_difference is None else 12
    rows = row * ceil(count / 2)
    return width, ruler + AXIS_HEIGHT + 12 + depth_of_bars(plot) + rows + depth_of_key(plot)


def depth_of_key(plot: RankDiagram) -> float:
    """The room for the lines that explain a rank diagram's marks."""
    lines = (plot.control is not None) + bool(plot.links) + bool(plot.upsets)
    return RANK_KEY_ROW * lines + 3 * bool(lines)


def depth_of_bars(plot: RankDiagram) -> float:
    """The room for a rank diagram's bars, which close up when there are many."""
    depth = 4.0 * len(plot.bars) + 5.0 * (len(plot.links) + len(plot.upsets))
    count = len(plot.series)
    return (
        depth if count <= _MOST_RANKED_LOOSELY else min(depth, 1.3 * count + 5 * len(plot.upsets))
    )


def _heat_map(plot: HeatMap, page: float, column: float) -> Size:
    count = max(len(plot.columns), 1)
    names, headings = longest(plot.rows) + 8, longest(plot.columns)
    cell = min(max(headings + 4, 28), 48)
    narrowest = 25 if plot.scale == "probability" else 16
    width = _width(names + narrowest * count, names + cell * count, page, column)
    names = min(names, 0.4 * width)
    cell = min((width - names) / count, WIDEST_CELL)
    head = 12 + extra_for_names(headings, cell)
    row = TWO_LINES if longest(plot.rows) > names else 14 if len(plot.rows) <= 15 else 11
    return width, head + row * len(plot.rows) + HEAT_MAP_KEY
