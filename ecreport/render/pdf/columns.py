"""Where each part of a cell stands within its column of a PDF table. Lengths are in em."""

from collections.abc import Sequence
from typing import NamedTuple

from ecreport.model.table import Cell, Column
from ecreport.render.html.text import whole_part
from ecreport.render.pdf.lines import Line, Piece, piece

_SPACE = 0.25


class _Number(NamedTuple):
    piece: Piece
    whole: float
    """The width before the point that it is aligned on; 0 if it has none."""


def _number(text: str, tag: str, align: str) -> _Number:
    whole = whole_part(text) if align in ("decimal", "right") else ""
    if whole and align == "right":
        whole = text.removesuffix(")")
    return _Number(piece(text, tag), piece(whole, tag).width if whole else 0)


class _Stack:
    """Texts under one another: numbers are aligned on a point, and the rest is centred."""

    def __init__(self, texts: list[tuple[str, str]], align: str) -> None:
        self._left = align == "left"
        self.numbers = [_number(text, tag, align) for text, tag in texts]
        before = max((number.whole for number in self.numbers), default=0)
        after = max((n.piece.width - n.whole for n in self.numbers if n.whole), default=0)
        self.width = max([before + after, *(number.piece.width for number in self.numbers)])
        self.point = before + (self.width - before - after) / 2 if before else self.width / 2

    def put(self, line: Line, start: float, row: int) -> None:
        text, whole = self.numbers[row]
        if whole:
            start += self.point - whole
        elif not self._left:
            start += (self.width - text.width) / 2
        line.put(start, text)


class CellColumn:
    """The cells of one column, with each spread either beside its value or under it.

    A `compact` column aligns its numbers on their last digit, and starts a spread right under
    its value, which saves room.
    """

    def __init__(
        self, column: Column, cells: Sequence[Cell], subscripts: bool, compact: bool
    ) -> None:
        align = "right" if compact and column.align == "decimal" else column.align
        self._values = _Stack([(c.text, "b" if c.bold else "") for c in cells], align)
        spreads = [(cell.spread, "sub" if subscripts else "") for cell in cells]
        self._spreads = _Stack(spreads, align) if any(c.spread for c in cells) else None
        self._marks = [piece(cell.mark) if cell.mark else None for cell in cells]
        self._mark_width = max((_SPACE + mark.width for mark in self._marks if mark), default=0)
        self._subscripts, self._compact = subscripts, compact

    def width(self, stacked: bool) -> float:
        _, spread, mark = self._starts(stacked)
        return max(mark + self._mark_width, spread + self._spreads.width if self._spreads else 0)

    def _starts(self, stacked: bool) -> tuple[float, float, float]:
        """Where the value, the spread and the mark begin."""
        values, spreads = self._values, self._spreads
        if spreads is None:
            return 0, 0, values.width
        if not stacked:
            spread = values.width + _SPACE * (not self._subscripts)
            return 0, spread, spread + spreads.width
        if self._compact:
            shift = 0.0
        elif any(number.whole for number in spreads.numbers):
            shift = spreads.point - values.point
        else:
            shift = (spreads.width - values.width) / 2
        return max(shift, 0), max(-shift, 0), max(shift, 0) + values.width

    def put(self, upper: Sequence[Line], lower: Sequence[Line] | None, start: float) -> None:
        """Set every row's cell; spreads go in the `lower` lines if there are any."""
        value, spread, mark = (start + offset for offset in self._starts(lower is not None))
        for row, line in enumerate(upper):
            self._values.put(line, value, row)
            if self._spreads and self._subscripts:
                line.put(0, self._spreads.numbers[row].piece)
            elif self._spreads:
                self._spreads.put(lower[row] if lower else line, spread, row)
            if sign := self._marks[row]:
                line.put(mark + _SPACE, sign)
