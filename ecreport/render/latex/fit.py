"""Chooses how a table is set, so that it fits the venue's page in as few floats as is sensible.

A table that fits one float takes the first of these that does: a line for each row, in the column
and then across the page; then each spread under its centre. Any other table takes the setting that
costs least, among those with tighter rows, blocks of columns, or a turned page.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from ecreport.model.errors import InputError
from ecreport.model.table import Table
from ecreport.model.venues import Venue
from ecreport.render.latex.cells import Form
from ecreport.render.latex.fonts import NORMAL_SIZE, SMALL_SIZE, text_font
from ecreport.render.latex.layout import SPARE, ColumnLayout, MeasuredTable, Wrapping
from ecreport.render.latex.lines import line_count
from ecreport.render.latex.pages import (
    ROW_SPACES,
    Heights,
    TabularPart,
    caption_height,
    continuation_height,
)

NOTE_LEADING = 8.0
NOTE_SPACE = 3.0
_FAIR_GAP = 9.0
_EASY_GAP = 14.0
_NARROWEST_NOTE = 210.0
_EASY = Wrapping(0.5, 110)
_TIGHT = Wrapping(0.24, 36, at_joints=True)
_LONGEST_NAMES = Wrapping(0.3, 60, at_joints=True)
_NARROW_HEADINGS = Wrapping(0.35, 18)
"""For columns of marks or short numbers, whose headings would otherwise set their width."""
_DESPERATE = Wrapping(0.2, 30, 4, at_joints=True)

# What each remedy must save, as a factor on the number of pages.
_COST_OF_SMALL_TYPE = 1.1
_COST_OF_TIGHT_ROWS = 1.15
_COST_OF_TURNING = 1.45
_COST_OF_BLOCKS = 1.2
_COST_OF_BROKEN_NAMES = 1.02


class Fit(NamedTuple):
    """How a table is set: its layout, and the parts in each of its floats."""

    heights: Heights
    floats: list[list[TabularPart]]
    width: float
    """What the table is spread to, with the spare of each column."""
    note_width: int
    is_turned: bool
    note_floats: bool
    """False for a note so long that it follows the table as a paragraph."""


class _Candidate(NamedTuple):
    layout: ColumnLayout
    blocks: list[list[int]]
    is_turned: bool = False
    is_tight: bool = False
    row_space: float | None = None


def fit(table: Table, venue: Venue) -> Fit:
    """The best way to set the table on the venue's page."""
    contents = MeasuredTable(table)
    every = list(range(len(table.columns)))
    candidates = []
    rooms = sorted({venue.column_width, venue.text_width})
    for layout in _layouts(
        contents, venue, rooms, (_EASY, _LONGEST_NAMES, _TIGHT, _NARROW_HEADINGS)
    ):
        if layout.fits_whole():
            candidates.append(whole := _Candidate(layout, [every]))
            could_fit = _least_pages(whole, venue) == 1
            if could_fit and (fitted := _paged(whole, venue)) and len(fitted.floats) == 1:
                return fitted
    # Where a row fits on one line, nothing is gained by cutting it or turning the page.
    if not candidates or candidates[0].layout.form == "stacked":
        candidates += _in_blocks(contents, venue, (_EASY, _TIGHT), repeat_pinned=True)
    for wrapping in (_TIGHT, _DESPERATE):
        candidates = candidates or _in_blocks(contents, venue, (wrapping,), repeat_pinned=False)
    if not candidates:
        raise InputError(
            f"Table {table.key} has a column too wide for the page of --venue. "
            "Give fewer --digits, or shorter display names in the settings file."
        )
    # Smaller type with space between the rows reads better than larger type without.
    smallest = min(one.layout.font.size for one in candidates)
    tight = [one._replace(is_tight=True) for one in candidates if one.layout.font.size == smallest]
    return _respaced(*_cheapest(candidates + tight, venue), venue)


def _layouts(
    contents: MeasuredTable, venue: Venue, rooms: Sequence[float], wrappings: Sequence[Wrapping]
) -> Iterator[ColumnLayout]:
    """The layouts to try, from the best looking to the most compact."""
    forms: list[Form] = ["inline"]
    if contents.has_spreads:
        forms = ["subscript"] if contents.table.spread_as_subscript else ["inline", "stacked"]
    # A subscript is in the small size, so its centre cannot be.
    sizes = [NORMAL_SIZE] if forms == ["subscript"] else [NORMAL_SIZE, SMALL_SIZE]
    for form, room, size, wrapping in product(forms, rooms, sizes, wrappings):
        yield ColumnLayout(contents, text_font(venue.typeface, size), form, wrapping, room)


def _in_blocks(
    contents: MeasuredTable, venue: Venue, wrappings: Sequence[Wrapping], repeat_pinned: bool
) -> list[_Candidate]:
    """Each layout in its fewest blocks of columns, on an upright page and on a turned one."""
    return [
        _Candidate(layout, blocks, is_turned)
        for is_turned, room in ((False, venue.text_width), (True, venue.text_height))
        for layout in _layouts(contents, venue, [room], wrappings)
        if (blocks := layout.split(repeat_pinned))
    ]


def _cheapest(candidates: list[_Candidate], venue: Venue) -> tuple[_Candidate, Fit]:
    """The candidate of least cost, with its floats.

    Cutting a table into pages is slow, so those that cannot win are not cut.
    """
    best, least = None, math.inf
    bounds = [_cost(one, _least_pages(one, venue), venue) for one in candidates]
    for bound, one in sorted(zip(bounds, candidates, strict=True), key=lambda pair: pair[0]):
        if bound >= least:
            break
        if (fitted := _paged(one, venue)) and (
            cost := _cost(one, len(fitted.floats), venue)
        ) < least:
            best, least = (one, fitted), cost
    if best is None:
        raise InputError(
            f"The caption, the headings and one row of table {candidates[0].layout.table.key} are "
            "taller than a page. Give a shorter caption, or shorter display names, in the "
            "settings file."
        )
    return best


def _respaced(candidate: _Candidate, fitted: Fit, venue: Venue) -> Fit:
    """Give tight rows as much of their usual space as takes no further float."""
    for space in ROW_SPACES[:-1] if candidate.is_tight else ():
        spaced = _paged(candidate._replace(row_space=space), venue)
        if spaced and len(spaced.floats) <= len(fitted.floats):
            return spaced
    return fitted


def _cost(candidate: _Candidate, pages: int, venue: Venue) -> float:
    layout = candidate.layout
    remedies = (
        (_COST_OF_SMALL_TYPE, layout.font.size == SMALL_SIZE),
        (_COST_OF_TIGHT_ROWS, candidate.is_tight),
        (_COST_OF_TURNING, candidate.is_turned),
        (_COST_OF_BLOCKS, len(candidate.blocks) > 1),
        (_COST_OF_BROKEN_NAMES, layout.wrapping != _EASY),
        # Among equals, the fewest blocks win.
        (1 + len(candidate.blocks) / 1000, True),
    )
    share = min(layout.room / venue.text_width, 1)
    return pages * share * math.prod(cost for cost, is_used in remedies if is_used)


def _rooms(candidate: _Candidate, venue: Venue) -> tuple[float, float]:
    """The heights of the first float and of each further one, under their captions."""
    height = venue.text_width if candidate.is_turned else venue.text_height
    place = (candidate.layout.table.caption, venue, candidate.layout.room)
    return height - caption_height(*place), height - continuation_height(*place)


def _least_pages(candidate: _Candidate, venue: Venue) -> int:
    layout = candidate.layout
    lines = len(layout.table.rows) * (2 if layout.form == "stacked" else 1)
    height = lines * Heights(layout, candidate.is_tight).leading * len(candidate.blocks)
    return max(math.ceil(height / max(*_rooms(candidate, venue), 1)), 1)


def _paged(candidate: _Candidate, venue: Venue) -> Fit | None:
    """The candidate cut into floats; None if a page cannot hold one row of it."""
    layout, blocks = _relaxed(candidate.layout, candidate.blocks), candidate.blocks
    heights = Heights(layout, candidate.is_tight, candidate.row_space)
    rooms = _rooms(candidate, venue)
    room, needed = min(rooms), max(map(heights.least, blocks))
    if room < needed:
        return None
    width = max(_NARROWEST_NOTE, *(layout.width(block, _EASY_GAP) for block in blocks))
    width = layout.room if width > 0.8 * layout.room else math.ceil(width)
    note_width = int(width - SPARE * layout.filled(blocks[-1])[1])
    note_lines = line_count(layout.table.note, text_font(venue.typeface, SMALL_SIZE), note_width)
    note = NOTE_SPACE + 1 + note_lines * NOTE_LEADING if layout.table.note else 0
    note_floats = note <= min(room / 2, room - needed)
    floats = heights.paginate(blocks, rooms, note * note_floats)
    return Fit(heights, floats, width, note_width, candidate.is_turned, note_floats)


def _relaxed(layout: ColumnLayout, blocks: list[list[int]]) -> ColumnLayout:
    """Give the room that is left over to labels that had to be broken."""
    if sum(layout.stub_widths) >= sum(layout.natural_stub_widths):
        return layout
    spare = layout.room - max(layout.width(block, _FAIR_GAP) for block in blocks)
    share = (sum(layout.stub_widths) + spare) / layout.room
    wider = replace(layout, wrapping=layout.wrapping._replace(stub_share=share))
    fits = spare > 0 and all(wider.width(block) <= layout.room for block in blocks)
    return wider if fits else layout
