"""Lines up the digits of an HTML table, which CSS cannot do by itself, and estimates its width.

Margins are in `ch`, the width of a digit, so they hold in whichever serif font the reader has.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ecreport.model.table import Cell, Column, Row, Table
from ecreport.model.text import Text, plain
from ecreport.render.times import PointAlignment, width

# In ems, as style.css sets them.
_ROOM = 55
_PADDING = 0.7
_MARK = 0.95
_DAGGER = 0.5
_WIDEST_LABEL = 17
_SUBSCRIPT_SCALE = 0.75
PRINTED_ROOM = 68
"""The width of A4 and of letter paper between their margins, in ems of 7.5 points."""

Form = Literal["inline", "stacked"]
"""Spreads beside their values, or under them."""


class AlignedCell(NamedTuple):
    cell: Cell
    flush_left: bool
    margins: str
    """The CSS margin that makes the value as wide as the others of its column, or nothing."""
    spread_margins: str
    marked: bool
    """Whether any cell of the column has a mark, for which all then leave room."""


@dataclass(frozen=True)
class AlignedTable:
    form: Form
    rows: list[tuple[Row, tuple[AlignedCell, ...]]]
    label_ems: float
    column_ems: list[float]
    """Estimated widths, from which the page picks a size of type and splits a printed table."""

    @property
    def ems(self) -> int:
        return round(self.label_ems + sum(self.column_ems) + 1)


def aligned(table: Table, may_gain_marks: bool = False) -> AlignedTable:
    """The table's rows, each cell with the margins that line it up."""
    columns = [[row.cells[index] for row in table.rows] for index in range(len(table.columns))]
    labels = sum(
        min(max(width(plain(text)) for text in texts), _WIDEST_LABEL) + _PADDING
        for texts in zip(table.stubs, *(row.labels for row in table.rows), strict=True)
    )
    labels = max([labels, *(width(plain(row.labels[0])) + _PADDING for row in table.footer)])
    measured = [
        _Measured(column, own, table.spread_as_subscript, may_gain_marks)
        for column, own in zip(table.columns, columns, strict=True)
    ]
    can_stack = not table.spread_as_subscript and any(each.spreads.width for each in measured)
    fits = labels + sum(each.ems("inline") for each in measured) <= _ROOM
    form: Form = "stacked" if can_stack and not fits else "inline"
    cells = [each.cells(form) for each in measured]
    rows = [(row, tuple(each[index] for each in cells)) for index, row in enumerate(table.rows)]
    return AlignedTable(form, rows, labels, [each.ems(form) for each in measured])


class _Measured:
    """One column."""

    def __init__(
        self, column: Column, cells: Sequence[Cell], subscripts: bool, may_gain_marks: bool
    ) -> None:
        self.column, self.own, self.subscripts = column, cells, subscripts
        self.values = PointAlignment(cell.text for cell in cells)
        self.spreads = PointAlignment(cell.spread for cell in cells)
        longest_mark = max((len(cell.mark) for cell in cells), default=0)
        self.marked = longest_mark > 0
        longest_mark = max(longest_mark, may_gain_marks)
        self.mark_ems = longest_mark and _MARK + _DAGGER * max(longest_mark - 2, 0)

    def ems(self, form: Form) -> float:
        value = self.values.width
        spread = self.spreads.width * (_SUBSCRIPT_SCALE if self.subscripts else 1)
        cells = max(value, spread) if form == "stacked" else value + spread + 0.25 * bool(spread)
        heads = map(_longest_word, (self.column.head, self.column.subhead))
        return max(cells + self.mark_ems, *heads) + _PADDING

    def cells(self, form: Form) -> list[AlignedCell]:
        if self.column.align != "decimal":
            flush = self.column.align == "left"
            return [AlignedCell(cell, flush, "", "", self.marked) for cell in self.own]
        widest = max((width(cell.spread) for cell in self.own), default=0)

        def spread_margins(spread: str) -> str:
            if form == "stacked":
                return _margins(*self.spreads.padding(spread))
            return _margins(0, widest - width(spread))

        return [
            AlignedCell(
                cell,
                False,
                _margins(*self.values.padding(cell.text)),
                spread_margins(cell.spread),
                self.marked,
            )
            for cell in self.own
        ]


def _longest_word(text: Text) -> float:
    words = plain(text).replace("-", "- ").split()
    return min(max(map(width, words), default=0), _WIDEST_LABEL)


def _margins(left: float, right: float) -> str:
    """A CSS margin in `ch`, from lengths in ems; a digit is half an em wide."""
    return f"0 {round(2 * right, 2):g}ch 0 {round(2 * left, 2):g}ch" if left + right > 0.01 else ""
