"""Fits a table to the width of the page.

In order: one line for each cell, the spread under its centre, then blocks of columns.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

from ecreport.model.errors import InputError
from ecreport.model.table import Cell, Row, Table
from ecreport.model.text import Text
from ecreport.model.venues import Venue
from ecreport.render.fitting import column_blocks, fair_limit
from ecreport.render.latex.cells import CellSetter, Form, Shape, Slots, shape_of
from ecreport.render.latex.fonts import NORMAL_SIZE, SMALL_SIZE, text_font
from ecreport.render.latex.lines import Lines, broken
from ecreport.render.latex.prose import LONGEST_WORD

PADDING = 2.0
"""At each side of a column. TeX lets columns come this close, which forgives a wider font."""
_TIGHT_GAP = 6.0
_FAIR_GAP = 9.0
_EASY_GAP = 14.0
_NARROWEST_TABLE = 210.0


class Squeeze(NamedTuple):
    """How hard names are broken into lines."""

    stub_share: float
    heading_width: float
    longest_word: int = LONGEST_WORD


_EASY, _TIGHT, _DESPERATE = Squeeze(0.5, 110), Squeeze(0.24, 46), Squeeze(0.2, 30, 4)


class MeasuredColumn(NamedTuple):
    slots: Slots | None
    """None where cells are not aligned on a point."""
    head: Lines
    subhead: Lines
    width: float


@dataclass(frozen=True)
class Layout:
    """A table's measurements in one size and form."""

    table: Table
    shapes: Sequence[Shape]
    setter: CellSetter
    squeeze: Squeeze
    room: float

    def lines(self, text: Text, limit: float) -> Lines:
        return broken(text, self.setter.font, limit, self.squeeze.longest_word)

    @cached_property
    def natural_stub_widths(self) -> list[float]:
        return [self._stub_width(index, math.inf) for index in range(len(self.table.stubs))]

    @cached_property
    def stub_limit(self) -> float:
        """The stubs share their room; what a narrow one leaves goes to the wider ones."""
        return fair_limit(self.natural_stub_widths, self.squeeze.stub_share * self.room)

    def _stub_width(self, index: int, limit: float) -> float:
        labels = {row.labels[index] for row in self.table.rows} | {self.table.stubs[index]}
        return max(self.lines(label, limit).width for label in labels)

    def footer_label(self, row: Row) -> Lines:
        return self.lines(row.labels[0], self.squeeze.stub_share * self.room)

    @cached_property
    def stub_widths(self) -> list[float]:
        widths = [
            self._stub_width(index, self.stub_limit) for index in range(len(self.table.stubs))
        ]
        spanning = max((self.footer_label(row).width for row in self.table.footer), default=0)
        widths[-1] += max(spanning - sum(widths) - 2 * PADDING * (len(widths) - 1), 0)
        return widths

    def words(self, cell: Cell, align: str) -> Lines:
        return self.setter.words(cell, align[0], 1.6 * self.squeeze.heading_width)

    @cached_property
    def columns(self) -> list[MeasuredColumn]:
        return [self._measure(index) for index in range(len(self.table.columns))]

    def _measure(self, index: int) -> MeasuredColumn:
        column, slots = self.table.columns[index], None
        if column.align == "decimal":
            slots, width = self.setter.slots(self.shapes[index])
        else:
            cells = {row.cells[index] for row in self.table.rows}
            width = max((self.words(cell, column.align).width for cell in cells), default=0)
        totals = (self.words(row.cells[index], "centre").width for row in self.table.footer)
        width = max(width, max(totals, default=0))
        limit = max(width, self.squeeze.heading_width)
        head = self.lines(column.head, limit)
        small = text_font(self.setter.typeface, SMALL_SIZE).in_style("italic")
        subhead = broken(column.subhead, small, limit, self.squeeze.longest_word)
        return MeasuredColumn(slots, head, subhead, max(width, head.width, subhead.width))

    def width(self, block: Sequence[int], gap: float = _TIGHT_GAP) -> float:
        widths = self.stub_widths + [self.columns[index].width for index in block]
        return sum(widths) + gap * (len(widths) - 1) + 2 * PADDING

    def split(self, repeat_pinned: bool) -> list[list[int]] | None:
        """The fewest blocks that fit, as even as they can be; None if one column is too wide."""
        indices = range(len(self.columns))
        pinned = [i for i in indices if repeat_pinned and self.table.columns[i].pinned]
        free = [i for i in indices if i not in pinned]
        if not free or any(self.width([*pinned, i]) > self.room for i in free):
            return None
        widths = [column.width + _TIGHT_GAP for column in self.columns]
        return column_blocks(widths, [i in pinned for i in indices], self.room - self.width([]))


class Fit(NamedTuple):
    layout: Layout
    blocks: list[list[int]]
    """The columns of each block."""

    def relaxed(self) -> "Fit":
        """Give the room that is left over to labels that had to be broken."""
        layout = self.layout
        if sum(layout.stub_widths) >= sum(layout.natural_stub_widths):
            return self
        spare = layout.room - max(layout.width(block, _FAIR_GAP) for block in self.blocks)
        share = (sum(layout.stub_widths) + spare) / layout.room
        wider = replace(layout, squeeze=layout.squeeze._replace(stub_share=share))
        fits = spare > 0 and all(wider.width(block) <= layout.room for block in self.blocks)
        return Fit(wider, self.blocks) if fits else self

    def set_width(self) -> float:
        """The width to set the table in: with easy gaps, and all the room if that is near."""
        easy = max(self.layout.width(block, _EASY_GAP) for block in self.blocks)
        width = max(easy, _NARROWEST_TABLE)
        return self.layout.room if width > 0.8 * self.layout.room else math.ceil(width)


def fit(table: Table, venue: Venue) -> Fit:
    shapes = [
        shape_of([row.cells[index] for row in table.rows]) for index in range(len(table.columns))
    ]

    def layout(form: Form, room: float, size: int, squeeze: Squeeze) -> Layout:
        setter = CellSetter(text_font(venue.typeface, size), form)
        return Layout(table, shapes, setter, squeeze, room)

    forms = _forms(table, shapes)
    # A subscript is in the small size, so its centre cannot be.
    sizes = [NORMAL_SIZE] if table.spread_as_subscript else [NORMAL_SIZE, SMALL_SIZE]
    rooms = sorted({venue.column_width, venue.text_width})
    every = list(range(len(table.columns)))
    for form, room, size, squeeze in product(forms, rooms, sizes, (_EASY, _TIGHT)):
        whole = layout(form, room, size, squeeze)
        if whole.width(every) <= room:
            return Fit(whole, [every]).relaxed()

    for squeezes, repeat_pinned in (
        ((_EASY, _TIGHT), True),
        ((_TIGHT,), False),
        ((_DESPERATE,), False),
    ):
        layouts = (layout(f, rooms[-1], s, q) for f, s, q in product(forms, sizes, squeezes))
        fits = [Fit(one, blocks) for one in layouts if (blocks := one.split(repeat_pinned))]
        if fits:
            return min(fits, key=lambda one: _cost(one, venue)).relaxed()
    raise InputError(
        f"Table {table.key} has a column too wide for the page of --venue. "
        "Give fewer --digits, or shorter display names in the settings file."
    )


def _cost(fit: Fit, venue: Venue) -> float:
    """Few blocks matter most, but small type, or blocks cut across pages, must save many."""
    setter, rows = fit.layout.setter, len(fit.layout.table.rows)
    is_cut = setter.is_stacked and rows * 3 * setter.font.size > venue.text_height
    return len(fit.blocks) * (1.3 if setter.font.size == SMALL_SIZE else 1) * (1.6 if is_cut else 1)


def _forms(table: Table, shapes: Sequence[Shape]) -> list[Form]:
    spreads = [
        spread
        for column, shape in zip(table.columns, shapes, strict=True)
        if column.align == "decimal"
        for spread in shape.spreads
    ]
    if not spreads:
        return ["inline"]
    if table.spread_as_subscript:
        return ["subscript"]
    is_one_number = not any(", " in spread or "/" in spread for spread in spreads)
    return ["inline", "stacked" if is_one_number else "interval"]
