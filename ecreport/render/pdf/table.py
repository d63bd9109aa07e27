"""Fits a table to the PDF's page and sets it as lines. Lengths are in em unless they say points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import NamedTuple

from ecreport.model.table import Cell, Row, Table, bands
from ecreport.model.text import Text
from ecreport.render.fitting import column_blocks, fair_limit
from ecreport.render.pdf.columns import CellColumn
from ecreport.render.pdf.lines import Line, Phrase, Piece, phrase, piece, width_of, wrapped

_STUB_GAP = 1.0
_EASY_GAP = 2.0
_EDGE = 0.3
_NARROW_SHARE = 0.66
_LONGEST_WORD = 9.0
_ROWS_IN_A_GROUP = 5
_MOST_UNGROUPED = 14


class Shade(NamedTuple):
    start: float
    width: float
    level: int


class Band(NamedTuple):
    """Lines that no page break may part, over the shades that lie behind them all."""

    lines: list[list[Piece]]
    shades: Sequence[Shade] = ()
    continues: bool = False
    is_label: bool = False
    """It names the rows below it, such as a class of problems."""


@dataclass(frozen=True)
class PdfTablePart:
    """A block of a table's columns, as wide as fits the page."""

    size: float
    """The font's, in points."""
    width: float
    """In points."""
    head: list[list[Piece]]
    subhead: list[list[Piece]]
    bands: list[Band]
    footer: list[list[Piece]]
    spanners: list[list[Piece]]
    """The lines of the headings that span columns."""
    spanner_rules: list[tuple[float, float]]
    """The start and the width of the rule under each."""
    is_compact: bool

    @property
    def line_count(self) -> int:
        return sum(len(band.lines) for band in self.bands if not band.is_label)


class _Form(NamedTuple):
    size: float
    stacked: bool
    head_room: float
    """A heading wraps at this width, or at that of its cells if they are wider."""
    stub_share: float
    """The share of the page beyond which labels wrap."""
    compact: bool = False
    gap: float = 1.0


def _forms(stackable: bool) -> Iterator[_Form]:
    """The ways to set a table, from the roomiest to the tightest.

    The sizes are whole pixels, so widths are not rounded.
    """
    for stacked in (False, True) if stackable else (False,):
        yield _Form(8.25, stacked, 20, 0.6)
        yield _Form(8.25, stacked, 8, 0.36)
        yield _Form(7.5, stacked, 5, 0.3)
    yield _Form(7.5, stackable, 4.5, 0.2, compact=True, gap=0.65)
    # The last is for blocks, where cramped headings would gain little.
    yield _Form(7.5, stackable, 7, 0.26, compact=True, gap=0.65)


def table_parts(table: Table, points: float) -> list[PdfTablePart]:
    """The table for a text block of this width: whole in the first form that fits, or in blocks."""
    cells = [[row.cells[index] for row in table.rows] for index in range(len(table.columns))]
    subscripts = table.spread_as_subscript

    @cache
    def columns(compact: bool) -> list[CellColumn]:
        pairs = zip(table.columns, cells, strict=True)
        return [CellColumn(column, own, subscripts, compact) for column, own in pairs]

    labels = [[phrase(label) for label in _labels(row)] for row in table.rows]
    for form in _forms(not subscripts and any(cell.spread for own in cells for cell in own)):
        setting = _Setting(table, columns(form.compact), labels, form, points)
        widths = [width + form.gap for width in setting.widths]
        if sum(widths) <= setting.room:
            return [setting.part(range(len(widths)))]
    pinned = [column.pinned for column in table.columns]
    return [setting.part(block) for block in column_blocks(widths, pinned, setting.room)]


def _labels(row: Row) -> tuple[Text, ...]:
    return ((), *row.labels[1:]) if row.continues else row.labels


class _Setting:
    """A table in one form: its wrapped headings and labels, and the widths that follow."""

    def __init__(
        self,
        table: Table,
        columns: list[CellColumn],
        labels: list[list[Phrase]],
        form: _Form,
        points: float,
    ) -> None:
        self._table, self._columns, self._form = table, columns, form
        self._measure = points / form.size
        stub_room = self._measure * form.stub_share
        stubs = [phrase(stub) for stub in table.stubs]
        limit = fair_limit(
            [max(map(width_of, stub)) for stub in zip(stubs, *labels, strict=True)], stub_room
        )
        self._stubs, *self._labels = [
            [wrapped(label, limit, limit) for label in row] for row in (stubs, *labels)
        ]
        self._stub_widths = [
            _widest(*stub) for stub in zip(self._stubs, *self._labels, strict=True)
        ]
        self._footer_labels = [
            wrapped(phrase(row.labels[0]), stub_room, stub_room) for row in table.footer
        ]
        taken = sum(self._stub_widths) + _STUB_GAP * (len(stubs) - 1)
        self._stub_span = max(taken, _widest(*self._footer_labels))
        self.room = self._measure - 2 * _EDGE - self._stub_span

        self._heads: list[list[Phrase]] = []
        self._subheads: list[list[Phrase]] = []
        self._totals = [[_whole(cell) for cell in row.cells] for row in table.footer]
        self.widths: list[float] = []
        for index, (column, cells) in enumerate(zip(table.columns, columns, strict=True)):
            body = max([cells.width(form.stacked), *(row[index].width for row in self._totals)])
            room = max(body, form.head_room)
            self._heads.append(wrapped(phrase(column.head), room, _LONGEST_WORD))
            self._subheads.append(wrapped(phrase(column.subhead), room, _LONGEST_WORD))
            self.widths.append(max(body, _widest(self._heads[-1], self._subheads[-1])))

    def part(self, chosen: Sequence[int]) -> PdfTablePart:
        gap = self._form.gap
        filled = self._stub_span + 2 * _EDGE + sum(self.widths[index] for index in chosen)
        narrow = _NARROW_SHARE * self._measure
        width = narrow if filled + _EASY_GAP * len(chosen) <= narrow else self._measure
        width = max(width, filled + gap * len(chosen))
        # Spare room goes to both sides of each column, so that the last does not hug the edge.
        spare = (width - filled) / max(len(chosen), 1) - gap
        slots, start = {}, _EDGE + self._stub_span
        for index in chosen:
            slots[index] = start + gap + spare / 2
            start += gap + spare + self.widths[index]
        # Only a single column that is wider than the page makes the type smaller than its form's.
        size = self._form.size * min(self._measure / width, 1)
        depth = max(map(len, (*self._stubs, *(self._heads[index] for index in chosen))), default=0)
        return PdfTablePart(
            size,
            width * size,
            self._heading(self._stubs, self._heads, slots, depth),
            self._heading([], self._subheads, slots, 0),
            list(self._under_labels(self._bands(slots, gap + spare), width - 2 * _EDGE)),
            list(self._footer(slots)),
            *self._spanners(slots),
            self._form.compact,
        )

    def _under_labels(self, rows: list[Band], room: float) -> Iterator[Band]:
        start = 0
        for label, members in bands(self._table.rows):
            if lines := wrapped(phrase(label), room, room):
                texts = [[piece(each.text, each.tag or "i") for each in line] for line in lines]
                yield Band([_placed(_EDGE, text) for text in texts], is_label=True)
            yield from _grouped(rows[start : start + len(members)])
            start += len(members)

    def _spanners(
        self, slots: dict[int, float]
    ) -> tuple[list[list[Piece]], list[tuple[float, float]]]:
        spans = []
        for heading, run in groupby(slots, lambda index: self._table.columns[index].spanner):
            first, *rest = run
            last = rest[-1] if rest else first
            width = slots[last] + self.widths[last] - slots[first]
            if heading:
                spans.append((slots[first], width, wrapped(phrase(heading), width, width)))
        lines = [Line() for _ in range(max((len(texts) for *_, texts in spans), default=0))]
        for start, width, texts in spans:
            for line, text in zip(lines[len(lines) - len(texts) :], texts, strict=True):
                line.put(start + (width - width_of(text)) / 2, *text)
        return [line.close() for line in lines], [(start, width) for start, width, _ in spans]

    def _labelled(self, labels: list[list[Phrase]], least: int) -> list[Line]:
        lines = [Line() for _ in range(max([least, *map(len, labels)]))]
        start = _EDGE
        for label, width in zip(labels, self._stub_widths, strict=False):
            for line, text in zip(lines, label, strict=False):
                line.put(start, *text)
            start += width + _STUB_GAP
        return lines

    def _start(self, index: int, slot: float, width: float) -> float:
        flush = self._table.columns[index].align == "left"
        return slot if flush else slot + (self.widths[index] - width) / 2

    def _heading(
        self,
        stubs: list[list[Phrase]],
        heads: list[list[Phrase]],
        slots: dict[int, float],
        depth: int,
    ) -> list[list[Piece]]:
        """The lines of the headings. Headings of fewer lines than `depth` stand at the bottom."""

        def lowered(head: list[Phrase]) -> list[Phrase]:
            return [()] * (depth - len(head)) + head

        count = max((len(heads[index]) for index in slots), default=0)
        lines = self._labelled([lowered(stub) for stub in stubs], count)
        for index, slot in slots.items():
            for line, text in zip(lines, lowered(heads[index]), strict=False):
                line.put(self._start(index, slot, width_of(text)), *text)
        return [line.close() for line in lines]

    def _bands(self, slots: dict[int, float], gap: float) -> list[Band]:
        stacked = self._form.stacked
        rows = [self._labelled(labels, 1 + stacked) for labels in self._labels]
        upper = [lines[0] for lines in rows]
        lower = [lines[1] for lines in rows] if stacked else None
        for index, slot in slots.items():
            column = self._columns[index]
            column.put(upper, lower, self._start(index, slot, column.width(stacked)))
        reach = min((gap - self._form.gap) / 2 + 0.25, 1)
        return [
            Band(
                [line.close() for place, line in enumerate(lines) if line.close() or not place],
                [
                    Shade(slot - reach, self.widths[index] + 2 * reach, row.cells[index].shade)
                    for index, slot in slots.items()
                    if row.cells[index].shade
                ],
                row.continues,
            )
            for row, lines in zip(self._table.rows, rows, strict=True)
        ]

    def _footer(self, slots: dict[int, float]) -> Iterator[list[Piece]]:
        for label, totals in zip(self._footer_labels, self._totals, strict=True):
            lines = self._labelled([label], 1)
            for index, slot in slots.items():
                lines[0].put(self._start(index, slot, totals[index].width), totals[index])
            yield from (line.close() for line in lines)


def _placed(start: float, pieces: Sequence[Piece]) -> list[Piece]:
    line = Line()
    line.put(start, *pieces)
    return line.close()


def _whole(cell: Cell) -> Piece:
    return piece(" ".join(filter(None, cell[:3])), "b" if cell.bold else "")


def _widest(*texts: list[Phrase]) -> float:
    return max((width_of(line) for text in texts for line in text), default=0)


def _grouped(rows: list[Band]) -> Iterator[Band]:
    """The rows in bands of five if each is one plain line: that guides the eye, in fewer boxes."""
    if any(row.shades or row.continues or len(row.lines) > 1 for row in rows):
        yield from rows
        return
    count = len(rows) if len(rows) <= _MOST_UNGROUPED else _ROWS_IN_A_GROUP
    for start in range(0, len(rows), max(count, 1)):
        yield Band([row.lines[0] for row in rows[start : start + count]])
