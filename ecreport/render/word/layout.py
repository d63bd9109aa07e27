"""Fits a table to a Word page: its type size, its columns' widths and, at last, its parts."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from ecreport.model.table import Cell, Column, Table
from ecreport.model.text import Text, plain
from ecreport.render.fitting import column_blocks, fair_limit
from ecreport.render.times import PointAlignment, width

CELL_MARGIN = 2.0
"""In points, at either side of a cell."""

# A line that is a hair too wide wraps, so each column has room for bold type and a wider Times.
_SPARE_EMS = 0.35
_WIDEST_LABEL_EMS = 18
_WIDEST_WORD_EMS = 9
_MOST_STRETCH = 30
_SUBSCRIPT_SCALE = 0.67
_LEAST_ROWS_TO_TURN = 8

Stacking = Literal["inline", "stacked", "tight"]
"""Spreads beside their values; under them, point under point; or under them and centred."""

# The type size and the stacking, in order of preference.
_FORMS: tuple[tuple[int, Stacking], ...] = (
    (9, "inline"),
    (8, "inline"),
    (8, "stacked"),
    (8, "tight"),
    (7, "inline"),
    (7, "stacked"),
    (7, "tight"),
)
_SIZE_OF_PARTS = 8


@dataclass(frozen=True)
class WordTablePart:
    """Some of a table's columns, set as one Word table. Widths are in points."""

    columns: list[int]
    stub_widths: list[float]
    widths: list[float]


@dataclass(frozen=True)
class TableLayout:
    size: int
    stacked: bool
    turned: bool
    """It stands on landscape pages."""
    alignments: list[tuple[PointAlignment, ...]]
    """For each column, of its cells' first and second lines."""
    parts: list[WordTablePart]


def cell_lines(cell: Cell, stacked: bool) -> tuple[str, ...]:
    """The lines that a cell prints. A mark follows the value if the spread is under it."""
    if stacked and cell.spread:
        return f"{cell.text} {cell.mark}".rstrip(), cell.spread
    return (" ".join(filter(None, (cell.text, cell.spread, cell.mark))),)


def lay_out(table: Table, room: float, turned_room: float) -> TableLayout:
    """The largest form that fits upright; else turned; else split, with the control repeated."""

    stub_ems = _stub_ems(table)

    @cache
    def alignments(stacking: Stacking) -> list[tuple[PointAlignment, ...]]:
        return [_alignments(table, index, stacking) for index in range(len(table.columns))]

    def needed(size: int, stacking: Stacking) -> tuple[list[float], list[float]]:
        ems = [
            _column_ems(table, index, max(each.width for each in own))
            for index, own in enumerate(alignments(stacking))
        ]
        return [_points(em, size) for em in stub_ems], [_points(em, size) for em in ems]

    forms = [form for form in _FORMS if form[1] == "inline" or not table.spread_as_subscript]
    rooms = {False: room} | ({True: turned_room} if len(table.rows) >= _LEAST_ROWS_TO_TURN else {})
    everything = list(range(len(table.columns)))
    for turned, available in rooms.items():
        for size, stacking in forms:
            stubs, widths = needed(size, stacking)
            if sum(stubs) + sum(widths) <= available:
                part = _part(table, everything, stubs, widths, size, available)
                return TableLayout(size, stacking != "inline", turned, alignments(stacking), [part])

    size, stacking = _SIZE_OF_PARTS, forms[-1][1]
    stubs, widths = needed(size, stacking)
    stubs = [min(each, fair_limit(stubs, 0.4 * room)) for each in stubs]
    widths = [min(each, room - sum(stubs)) for each in widths]
    blocks = column_blocks(widths, [column.pinned for column in table.columns], room - sum(stubs))
    parts = [_part(table, block, stubs, widths, size, room) for block in blocks]
    return TableLayout(size, stacking != "inline", False, alignments(stacking), parts)


def _alignments(table: Table, index: int, stacking: Stacking) -> tuple[PointAlignment, ...]:
    cells = [cell_lines(row.cells[index], stacking != "inline") for row in table.rows]
    if stacking == "tight":
        return tuple(PointAlignment(own[n] for own in cells if len(own) > n) for n in (0, 1))
    return (PointAlignment(line for own in cells for line in own),) * 2


def _points(ems: float, size: int) -> float:
    return (ems + _SPARE_EMS) * size + 2 * CELL_MARGIN


def _stub_ems(table: Table) -> list[float]:
    ems = [
        max(width(plain(text)) for text in (stub, *(row.labels[index] for row in table.rows)))
        for index, stub in enumerate(table.stubs)
    ]
    totals = max((width(plain(row.labels[0])) for row in table.footer), default=0)
    if ems:
        ems[0] += max(totals - sum(ems), 0)
    return [min(each, _WIDEST_LABEL_EMS) for each in ems]


def _column_ems(table: Table, index: int, cells: float) -> float:
    column = table.columns[index]
    if table.spread_as_subscript:
        spreads = min((width(row.cells[index].spread) for row in table.rows), default=0)
        cells -= (1 - _SUBSCRIPT_SCALE) * spreads
    totals = (width(cell_lines(row.cells[index], False)[0]) for row in table.footer)
    return max(cells, *totals, _longest_word(column.head), _longest_word(column.subhead))


def _longest_word(text: Text) -> float:
    """The width of a heading's longest word. Word breaks a heading at spaces and after hyphens."""
    words = plain(text).replace("-", "- ").split()
    return min(max(map(width, words), default=0), _WIDEST_WORD_EMS)


def _part(
    table: Table,
    columns: list[int],
    stubs: list[float],
    widths: list[float],
    size: int,
    room: float,
) -> WordTablePart:
    """Some columns with their widths.

    Spare room goes first to headings that would wrap, then to all columns alike.
    """
    own = [widths[index] for index in columns]
    wishes = [max(_unwrapped(table.columns[i], size) - widths[i], 0) for i in columns]
    spare = max(room - sum(stubs) - sum(own), 0)
    for place in sorted(range(len(own)), key=wishes.__getitem__):
        if wishes[place] <= spare:
            own[place] += wishes[place]
            spare -= wishes[place]
    extra = min(spare / (len(stubs) + len(own)), _MOST_STRETCH)
    return WordTablePart(columns, [each + extra for each in stubs], [each + extra for each in own])


def _unwrapped(column: Column, size: int) -> float:
    return _points(max(width(plain(column.head)), width(plain(column.subhead))), size)
