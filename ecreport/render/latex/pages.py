"""Fits a table to the height of the page, by continuing it in further floats."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ecreport.model.text import Text
from ecreport.model.venues import Venue
from ecreport.render.latex.fonts import font
from ecreport.render.latex.grids import Grid, Line
from ecreport.render.latex.lines import line_count

BLOCK_SPACE = 8.0
_RULES = 14.0
_FOOTER_RULE = 6.0
_CAPTION_SPACE = 24.0
"""What the classes put above and below a caption, and between its number and its text."""
_SPARE = 6.0


def room_under(caption: Text, venue: Venue, width: float) -> float:
    """The height of a float's contents, given its caption."""
    lettering = font(venue.typeface, "emphasised", venue.caption_size)
    lines = line_count(("Table CXXXVIII: (continued) ", *caption), lettering, width)
    lines += venue.caption_number_lines
    return venue.text_height - lines * venue.caption_leading - _CAPTION_SPACE - _SPARE


def _frame(grid: Grid) -> float:
    footer = sum(line.height for line in grid.footer) + _FOOTER_RULE * bool(grid.footer)
    return _RULES + sum(line.height for line in grid.head) + footer


def _body(rows: Iterable[Line]) -> float:
    return sum(row.height + row.space for row in rows)


def least_height(grid: Grid) -> float:
    """What the tallest row needs with the headings and the totals."""
    return _frame(grid) + max((row.height + row.space for row in grid.rows), default=0)


def paginate(grids: Iterable[Grid], room: float) -> list[list[Grid]]:
    """The blocks of each float. A block is cut only if it is taller than a page."""
    floats: list[list[Grid]] = []
    left = -math.inf
    for grid in grids:
        for part in _cut(grid, room):
            height = _frame(part) + _body(part.rows)
            if height > left:
                floats.append([])
                left = room
            floats[-1].append(part)
            left -= height + BLOCK_SPACE
    return floats


def _cut(grid: Grid, room: float) -> Iterator[Grid]:
    """Parts of about equal height, of which the last has the totals."""
    limit = room - _frame(grid)
    groups = list(_groups(grid.rows, limit))
    parts = _filled(groups, limit)
    if len(parts) > 1:
        tallest = max(map(_body, groups))
        for slack in (0, tallest / 2, tallest):
            even = _filled(groups, min(_body(grid.rows) / len(parts) + slack, limit))
            if len(even) == len(parts):
                parts = even
                break
    for rows in parts:
        if rows:
            top = rows[0]
            cells = [*top.labels_on_top, *top.cells[len(top.labels_on_top) :]]
            rows[0] = top._replace(cells=cells, space=0)
        yield replace(grid, rows=rows, footer=grid.footer if rows is parts[-1] else [])


def _groups(rows: list[Line], limit: float) -> Iterator[list[Line]]:
    """Rows that stay together, as far as a page allows."""
    group: list[Line] = []
    height = 0.0
    for row in rows:
        height += row.height + row.space
        if group and (not row.continues or height > limit):
            yield group
            # A row that is cut off from its group prints the group's label again.
            group, height = [], row.height + row.space + group[0].height * row.continues
        group.append(row)
    yield group


def _filled(groups: list[list[Line]], limit: float) -> list[list[Line]]:
    parts: list[list[Line]] = [[]]
    left = limit
    for group in groups:
        if parts[-1] and _body(group) > left:
            parts.append([])
            left = limit
        parts[-1] += group
        left -= _body(group)
    return parts
