"""A table as a sheet. A printed column takes one column for each number, and one for its marks."""

from dataclasses import dataclass
from math import ceil
from typing import Any

from ecreport.model.table import Cell, Row, Table, bands, spanners
from ecreport.model.text import Text, plain
from ecreport.render.excel.cells import LINE_HEIGHT, Look, Looks, write_number, write_text
from ecreport.render.excel.numbers import CellContent, pieces
from ecreport.render.times import width

_THIN, _THICK = 1, 2
_WIDEST_LABEL = 40
_NARROWEST_CAPTION = 60
_WIDEST_CAPTION = 150
_WIDEST_UPRIGHT = 100


@dataclass
class _Columns:
    """The sheet's columns under one heading. Widths are in digits, as Excel counts them."""

    first: int
    widths: list[float]
    has_marks: bool

    @property
    def last(self) -> int:
        return self.first + len(self.widths) - 1


class SheetWriter:
    def __init__(self, sheet: Any, table: Table, looks: Looks) -> None:
        self.sheet, self.table, self.looks = sheet, table, looks
        self.pieces = {
            (index, cell): pieces(cell, is_name=table.columns[index].align == "left")
            for row in (*table.rows, *table.footer)
            for index, cell in enumerate(row.cells)
        }
        self.widths = [self._stub_width(index) for index in range(len(table.stubs))]
        self.columns: list[_Columns] = []
        for index in range(len(table.columns)):
            self.columns.append(self._measure(index))
            self.widths += self.columns[-1].widths
        self.last = len(self.widths) - 1
        self.row = 0

    def write(self) -> None:
        table, sheet = self.table, self.sheet
        for place, each in enumerate(self.widths):
            sheet.set_column(place, place, each)
        self._prose(f"Table {table.number}. {plain(table.caption)}", Look(bold=True))
        self._head()
        sheet.freeze_panes(self.row, len(table.stubs))
        sheet.repeat_rows(1, self.row - 1)
        done = 0
        for label, rows in bands(table.rows):
            if label:
                self._text(0, self.last, plain(label), Look(italic=True))
                self.row += 1
            for row in rows:
                done += 1
                is_last = done == len(table.rows)
                self._body_row(row, (_THIN if table.footer else _THICK) if is_last else 0)
        for number, row in enumerate(table.footer, 1):
            self._footer_row(row, _THICK if number == len(table.footer) else 0)
        if table.note:
            self._prose(plain(table.note), Look())
        if sum(self.widths) > _WIDEST_UPRIGHT:
            sheet.set_landscape()

    def _stub_width(self, index: int) -> float:
        labels = [self.table.stubs[index], *(row.labels[index] for row in self.table.rows)]
        labels += [row.labels[0] for row in self.table.footer if index == 0]
        return min(max(_digits(plain(label)) for label in labels), _WIDEST_LABEL)

    def _measure(self, index: int) -> _Columns:
        column, cells = self.table.columns[index], [row.cells[index] for row in self.table.rows]
        widths = [1.0] * max([1, *(len(self.pieces[index, cell]) for cell in cells)])
        for cell in cells:
            for place, piece in enumerate(self.pieces[index, cell]):
                widths[place] = max(widths[place], _digits(piece.text))
        if has_marks := any(cell.mark for cell in cells):
            widths.append(max(_digits(cell.mark) for cell in cells))
        # A wider gap before each heading's columns shows which of them belong together.
        widths[0] += 1.5
        totals = (_digits(_joined(row.cells[index])) for row in self.table.footer)
        heads = (min(_digits(plain(text)), _WIDEST_LABEL) for text in (column.head, column.subhead))
        widths[0] += max(max(*heads, *totals) - sum(widths), 0)
        return _Columns(len(self.widths), widths, has_marks)

    def _head(self) -> None:
        columns, top = self.table.columns, _THICK
        if spans := spanners(columns):
            self._text(0, len(self.table.stubs) - 1, "", Look(top=top))
            start = 0
            for heading, count in spans:
                look = Look("center", bold=True, top=top, bottom=_THIN if heading else 0)
                own = self.columns[start : start + count]
                self._text(own[0].first, own[-1].last, plain(heading), look)
                start += count
            self.row, top = self.row + 1, 0
        has_subheads = any(column.subhead for column in columns)
        look = Look(bold=True, top=top, bottom=0 if has_subheads else _THIN)
        self._headings(self.table.stubs, [column.head for column in columns], look)
        if has_subheads:
            blank = ((),) * len(self.table.stubs)
            self._headings(blank, [c.subhead for c in columns], Look(italic=True, bottom=_THIN))

    def _headings(self, stubs: tuple[Text, ...], heads: list[Text], look: Look) -> None:
        for place, stub in enumerate(stubs):
            self._text(place, place, plain(stub), look)
        for column, own, head in zip(self.table.columns, self.columns, heads, strict=True):
            align = "center" if len(own.widths) > 1 else self._align(column.align)
            self._text(own.first, own.last, plain(head), look._replace(align=align))
        self.row += 1

    @staticmethod
    def _align(align: str) -> str:
        return "left" if align == "left" else "right"

    def _body_row(self, row: Row, rule: int) -> None:
        for place, label in enumerate(row.labels):
            text = "" if row.continues and place == 0 else plain(label)
            self._text(place, place, text, Look(bottom=rule))
        for index, cell in enumerate(row.cells):
            column, own = self.table.columns[index], self.columns[index]
            found = self.pieces[index, cell]
            for place in range(len(own.widths) - own.has_marks):
                piece = found[place] if place < len(found) else CellContent("")
                align = "left" if place and piece.text[:1] not in "[" else self._align(column.align)
                bold = cell.bold and place == 0
                self._piece(own.first + place, piece, Look(align, bold, False, cell.shade, 0, rule))
            if own.has_marks:
                self._text(own.last, own.last, cell.mark, Look(shade=cell.shade, bottom=rule))
        self.row += 1

    def _footer_row(self, row: Row, rule: int) -> None:
        self._text(0, len(self.table.stubs) - 1, plain(row.labels[0]), Look(bottom=rule))
        for index, (own, cell) in enumerate(zip(self.columns, row.cells, strict=True)):
            align = "center" if len(own.widths) > 1 else "right"
            look = Look(align, cell.bold, shade=cell.shade, bottom=rule)
            found = self.pieces[index, cell]
            self._text(own.first, own.last, _joined(cell), look)
            if len(found) == 1 and not cell.mark:
                self._piece(own.first, found[0], look)
        self.row += 1

    def _prose(self, text: str, look: Look) -> None:
        """A caption or a note, wrapped to the table's width or to about a screen's."""
        last, room = -1, 0.0
        while room < (_WIDEST_CAPTION if last < self.last else _NARROWEST_CAPTION):
            last += 1
            room += self.widths[last] if last <= self.last else 8.43
        self._text(0, last, text, look._replace(wraps=True))
        # Excel does not fit a row to merged cells.
        self.sheet.set_row(self.row, LINE_HEIGHT * ceil(1.1 * _digits(text) / room) + 5)
        self.row += 1

    def _piece(self, column: int, piece: CellContent, look: Look) -> None:
        if piece.number is None:
            self._text(column, column, piece.text, look)
        else:
            style = self.looks.of(look, piece.number_format)
            write_number(self.sheet, self.row, column, piece.number, style)

    def _text(self, first: int, last: int, text: str, look: Look) -> None:
        if last > first:
            self.sheet.merge_range(self.row, first, self.row, last, "", self.looks.of(look))
        write_text(self.sheet, self.row, first, text, look, self.looks)


def _joined(cell: Cell) -> str:
    return " ".join(filter(None, (cell.text, cell.spread, cell.mark)))


def _digits(text: str) -> float:
    """The width of a column that holds this text, with room for bold type and the margins."""
    return round(2.15 * width(text) + 1, 1)
