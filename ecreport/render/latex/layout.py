"""The widths of a table's columns in one type size and form, with long names broken into lines."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from typing import NamedTuple

from ecreport.model.table import Cell, Row, Table
from ecreport.model.text import Text
from ecreport.render.fitting import column_blocks, fair_limit
from ecreport.render.latex.cells import Form, NumberColumn, alignments, shape_of
from ecreport.render.latex.fonts import Font
from ecreport.render.latex.lines import WrappedText, broken, unbroken
from ecreport.render.latex.prose import LONGEST_WORD

SPARE = 1.0
"""For each column, in case the paper's font is a little wider than those that were measured."""
TIGHT_GAP = 6.0
"""Between columns, with the spare. Any less, and a mark passes for the next number's sign."""


class Wrapping(NamedTuple):
    """How readily names are broken into lines."""

    stub_share: float
    """The share of the width beyond which the labels of rows wrap."""
    heading_width: float
    """A heading wraps at this width, or at that of its cells if they are wider."""
    longest_word: int = LONGEST_WORD
    at_joints: bool = False
    """Break a heading's short words too, as in LSHADE_|SPACMA."""


class MeasuredColumn(NamedTuple):
    numbers: NumberColumn | None
    """None where cells are not aligned on a point."""
    align: str
    head: WrappedText
    subhead: WrappedText
    width: float
    cells_wrap: bool

    @property
    def is_paragraph(self) -> bool:
        """Whether TeX must break lines in it, and so needs its width."""
        return self.cells_wrap or max(self.head.rows, self.subhead.rows) > 1


class ColumnSpan(NamedTuple):
    """Neighbouring columns of a block under one spanning heading, which may be empty."""

    heading: WrappedText
    columns: list[int]
    is_set_off: bool
    """An empty column parts it from the span before, so that their rules do not touch."""


class MeasuredTable:
    """A table's distinct labels and cells, and their measurements, which all layouts share."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.has_spanners = any(column.spanner for column in table.columns)
        cells = list(zip(*(row.cells for row in table.rows), strict=False))
        self.cells = cells or [() for _ in table.columns]
        self._shapes = {
            index: set(map(shape_of, self.cells[index]))
            for index, column in enumerate(table.columns)
            if column.align == "decimal"
        }
        shapes = [shape for column in self._shapes.values() for shape in column]
        self.has_spreads = any(shape[1] for shape in shapes)
        texts = (text for shape in shapes for text in shape[:2])
        self.has_brackets = len(self._shapes) < len(table.columns) or any(
            bracket in text for text in texts for bracket in "([/"
        )
        self._has_marks = any(shape[2] for shape in shapes)
        self.numbers = cache(self._numbers)
        self.labels = cache(self._labels)

    def _numbers(self, font: Font, form: Form) -> dict[int, tuple[NumberColumn, str]]:
        """Each column of numbers, with its alignment."""
        columns = [NumberColumn(shapes, font, form) for shapes in self._shapes.values()]
        aligns = alignments(columns, alike=self.has_spreads or self._has_marks)
        if form == "stacked" and "r" in aligns:
            aligns = ["l"] * len(aligns)
        return dict(zip(self._shapes, zip(columns, aligns, strict=True), strict=True))

    def _labels(self, font: Font) -> list[dict[Text, WrappedText]]:
        """Each stub's heading and labels, on one line each."""
        rows = self.table.rows
        return [
            {
                label: unbroken(label, font)
                for label in {stub, (), *(row.labels[index] for row in rows)}
            }
            for index, stub in enumerate(self.table.stubs)
        ]


@dataclass(frozen=True)
class ColumnLayout:
    """The widths of a table's columns in one font and form, within a given room."""

    contents: MeasuredTable
    font: Font
    form: Form
    wrapping: Wrapping
    room: float

    @property
    def table(self) -> Table:
        return self.contents.table

    def lines(
        self, text: Text, limit: float, style: str = "", at_joints: bool = False
    ) -> WrappedText:
        font = self.font.in_style(style) if style else self.font
        if (whole := unbroken(text, font)).width <= limit:
            return whole
        return broken(text, font, limit, self.wrapping.longest_word, at_joints)

    @cached_property
    def natural_stub_widths(self) -> list[float]:
        return [_widest(stub) for stub in self.contents.labels(self.font)]

    @cached_property
    def labels(self) -> list[dict[Text, WrappedText]]:
        """Each stub's labels, broken into lines.

        The stubs share their room; what a narrow one leaves goes to the wider ones.
        """
        limit = fair_limit(self.natural_stub_widths, self.wrapping.stub_share * self.room)
        if limit == math.inf:
            return self.contents.labels(self.font)
        return [
            {
                label: lines if lines.width <= limit else self.lines(label, limit)
                for label, lines in stub.items()
            }
            for stub in self.contents.labels(self.font)
        ]

    def footer_label(self, row: Row) -> WrappedText:
        return self.lines(row.labels[0], self.wrapping.stub_share * self.room)

    @cached_property
    def stub_widths(self) -> list[float]:
        widths = [_widest(stub) for stub in self.labels]
        spanning = max((self.footer_label(row).width for row in self.table.footer), default=0)
        widths[-1] += max(spanning - sum(widths) - (TIGHT_GAP - SPARE) * (len(widths) - 1), 0)
        return widths

    def words(self, cell: Cell) -> WrappedText:
        """A cell that is not aligned on a point."""
        text = " ".join(filter(None, (cell.text, cell.spread, cell.mark)))
        limit = max(1.6 * self.wrapping.heading_width, 0.3 * self.wrapping.stub_share * self.room)
        return self.lines((text,), limit, "bold" if cell.bold else "")

    @cached_property
    def columns(self) -> list[MeasuredColumn]:
        return [self._measure(index) for index in range(len(self.table.columns))]

    def _measure(self, index: int) -> MeasuredColumn:
        column = self.table.columns[index]
        unaligned = (None, column.align[0])
        numbers, align = self.contents.numbers(self.font, self.form).get(index, unaligned)
        cells = {row.cells[index] for row in self.table.footer}
        words = [
            self.words(c) for c in (cells if numbers else {*cells, *self.contents.cells[index]})
        ]
        width = max([numbers.width if numbers else 0, *(lines.width for lines in words)])
        limit = max(width, self.wrapping.heading_width)
        head = self.lines(column.head, limit, at_joints=self.wrapping.at_joints)
        subhead = self.lines(column.subhead, limit, "italic")
        width = max(width, head.width, subhead.width)
        cells_wrap = any(lines.rows > 1 for lines in words)
        return MeasuredColumn(numbers, align, head, subhead, width, cells_wrap)

    def spans(self, block: Sequence[int]) -> Iterator[ColumnSpan]:
        follows_heading = False
        for heading, run in groupby(block, lambda index: self.table.columns[index].spanner):
            columns = list(run)
            limit = max(self._across(columns), self.wrapping.heading_width)
            yield ColumnSpan(self.lines(heading, limit), columns, follows_heading and bool(heading))
            follows_heading = bool(heading)

    def _across(self, columns: Sequence[int]) -> float:
        gaps = (TIGHT_GAP - SPARE) * (len(columns) - 1)
        return sum(self.columns[index].width for index in columns) + gaps

    def filled(self, block: Sequence[int]) -> tuple[float, int]:
        """The width of a block without its gaps, and its number of columns in LaTeX."""
        width, count = sum(self.stub_widths), len(self.stub_widths) + len(block)
        width += sum(self.columns[index].width for index in block)
        for span in self.spans(block) if self.contents.has_spanners else ():
            width += max(span.heading.width - self._across(span.columns), 0)
            count += span.is_set_off
        return width, count

    def width(self, block: Sequence[int], gap: float = TIGHT_GAP) -> float:
        width, count = self.filled(block)
        return width + gap * count

    def fits_whole(self) -> bool:
        """Whether all columns fit side by side. The numbers alone often show that they do not."""
        every = range(len(self.table.columns))
        numbers = self.contents.numbers(self.font, self.form).values()
        least = sum(column.width for column, _ in numbers) + TIGHT_GAP * len(every)
        return least + sum(self.stub_widths) <= self.room and self.width(every) <= self.room

    def split(self, repeat_pinned: bool) -> list[list[int]] | None:
        """The fewest blocks that fit, as even as they can be; None if one column is too wide."""
        columns = self.table.columns
        every = list(range(len(columns)))
        if self.fits_whole():
            return [every]
        pinned = [repeat_pinned and column.pinned for column in columns]
        stubs = self.width([])
        widths = [self.width([i]) - stubs + TIGHT_GAP * bool(columns[i].spanner) for i in every]
        repeated = sum(widths[index] for index in every if pinned[index])
        free = [widths[index] for index in every if not pinned[index]]
        if not free or stubs + repeated + max(free) > self.room:
            return None
        return column_blocks(widths, pinned, self.room - stubs)


def _widest(labels: dict[Text, WrappedText]) -> float:
    return max(lines.width for lines in labels.values())
