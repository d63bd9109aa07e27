"""The heights of a table's parts, and its cuts into floats that each fit a page."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from ecreport.model.text import Text
from ecreport.model.venues import Venue
from ecreport.render.latex.cells import DAGGERS
from ecreport.render.latex.fonts import NORMAL_SIZE, Face, font
from ecreport.render.latex.layout import ColumnLayout
from ecreport.render.latex.lines import WrappedText, line_count

BLOCK_SPACE = 8.0
CONTINUATION_LEADING = 10.0
CONTINUATION_SPACE = 5.0
ROW_SPACES = (2.5, 2.0, 1.5, 1.0, 0.5)
"""Between rows that need it, from the usual to the least."""
_RULES = 14.0
_INNER_RULE = 6.0
_SPARE = 3.0
_ROWS_BETWEEN_SPACES = 5
_FEWEST_ROWS_FOR_SPACES = 16
_SUBSCRIPT_DEPTH = 4.3
"""Of a lowered bracket, in points."""
_DIGIT_HEIGHT = 0.72
_BRACKET_HEIGHT = 0.76
_DAGGER_HEIGHT = 0.95
"""In em above the baseline, where a row's strut reaches 0.7 of the leading."""


def caption_height(caption: Text, venue: Venue, width: float) -> float:
    """What a float loses to its caption."""
    face: Face = "emphasised" if venue.caption_is_emphasised else "normal"
    lettering = font(venue.typeface, face, venue.caption_size)
    lines = line_count(("Table 999: ", *caption), lettering, width) + venue.caption_number_lines
    return lines * venue.caption_leading + venue.caption_space + _SPARE


def continuation_height(caption: Text, venue: Venue, width: float) -> float:
    """What each further float of a table loses to the line that repeats its caption."""
    lettering = font(venue.typeface, "normal", NORMAL_SIZE)
    lines = line_count(("TABLE CXXXVIII (continued): ", *caption), lettering, width)
    return lines * CONTINUATION_LEADING + CONTINUATION_SPACE + _SPARE


class TabularPart(NamedTuple):
    """One tabular: some rows of a block of columns."""

    block: list[int]
    rows: range


class Heights:
    """The heights of a layout's rows, at the usual spacing or set `tight` to save a page."""

    def __init__(self, layout: ColumnLayout, tight: bool, row_space: float | None = None) -> None:
        self.layout = layout
        # The two lines of a stacked cell sit closer than rows do, and subscripts need depth.
        usual, least = {"inline": (2, 1), "stacked": (1, 0.25), "subscript": (4, 3)}[layout.form]
        self.leading = layout.font.size + (least if tight else usual)
        self.row_space = row_space or ROW_SPACES[-1 if tight else 0]
        self.band_space = 2.0 if tight else 4.0
        tallest = _BRACKET_HEIGHT if layout.contents.has_brackets else _DIGIT_HEIGHT
        self._line = self.leading + self._above_strut(tallest)
        if layout.form == "subscript" and layout.contents.has_brackets:
            self._line += max(_SUBSCRIPT_DEPTH - 0.3 * self.leading, 0)

    def _above_strut(self, height: float) -> float:
        return max(height * self.layout.font.size - 0.7 * self.leading, 0)

    def _of(self, cells: Sequence[WrappedText]) -> float:
        return max([self._line, *(lines.height(self._line) for lines in cells)])

    def band_label(self, label: Text) -> WrappedText:
        return self.layout.lines(label, 0.7 * self.layout.room, "italic")

    @cached_property
    def spaces(self) -> list[float]:
        """The space above each row, which guides the eye: in fives, or between tall rows."""
        layout, rows = self.layout, self.layout.table.rows
        is_stacked = layout.form == "stacked"
        is_tall = any(lines.rows > 1 for lines in layout.labels[0].values())
        if is_stacked or is_tall or any(row.continues for row in rows):
            return [self.row_space * (is_stacked or not row.continues) for row in rows]
        if len(rows) < _FEWEST_ROWS_FOR_SPACES or any(row.band for row in rows):
            return [0.0] * len(rows)
        return [self.row_space * (index % _ROWS_BETWEEN_SPACES == 0) for index in range(len(rows))]

    @cached_property
    def rows(self) -> list[float]:
        """Each row with the space above it, but without the label of its band."""
        layout = self.layout
        least = self._line * (2 if layout.form == "stacked" else 1)
        dagger = self._above_strut(_DAGGER_HEIGHT)
        worded = [index for index, column in enumerate(layout.columns) if not column.numbers]
        heights = []
        for row, space in zip(layout.table.rows, self.spaces, strict=True):
            labels = [stub[label] for stub, label in zip(layout.labels, row.labels, strict=True)]
            excess = max(lines.excess for lines in labels)
            height = max(least, self._line * max(lines.rows for lines in labels)) + excess
            if worded:
                words = self._of([layout.words(row.cells[index]) for index in worded])
                height += words - self._line
            if any(cell.mark[-1:] in DAGGERS for cell in row.cells):
                height += dagger
            heights.append(height + space)
        return heights

    def _opening(self, index: int, is_on_top: bool) -> float:
        """What stands above a row that opens a band, or that a page cuts off from its own."""
        rows = self.layout.table.rows
        row, height = rows[index], 0.0
        if row.band and (is_on_top or row.band != rows[index - 1].band):
            height = self._of([self.band_label(row.band)]) + self.band_space * (not is_on_top)
        elif not is_on_top and row.band != rows[index - 1].band:
            height = self.band_space
        if is_on_top and row.continues:
            height += self.rows[opening_row(self.layout, index)] - self._line
        return height

    def _head(self, block: list[int]) -> float:
        layout = self.layout
        columns = [layout.columns[index] for index in block]
        stubs = [own[stub] for own, stub in zip(layout.labels, layout.table.stubs, strict=True)]
        # A heading in a column whose cells wrap hangs down, and the others rise.
        hanging = [*stubs, *(column.head for column in columns if column.cells_wrap)]
        rising = [column.head for column in columns if not column.cells_wrap]
        height = _RULES + self._of(hanging) + self._of(rising) - self._line
        if subheads := [column.subhead for column in columns if column.subhead.latex]:
            height += self._of(subheads) * (1 + any(lines.rows > 1 for lines in subheads))
        if spanners := [span.heading for span in layout.spans(block) if span.heading.latex]:
            height += self._of(spanners) + _INNER_RULE
        return height

    def _footer(self, block: list[int]) -> float:
        layout, height = self.layout, 0.0
        for row in layout.table.footer:
            totals = self._of([layout.words(row.cells[index]) for index in block])
            height += self._of([layout.footer_label(row)]) + 2 * (totals - self._line)
        return height + _INNER_RULE * bool(layout.table.footer)

    def _body(self, rows: range) -> float:
        if not rows:
            return 0
        below = self._ends[rows.stop - 1] - self._ends[rows.start]
        return self._opening(rows.start, True) + self.rows[rows.start] + below

    @cached_property
    def _ends(self) -> list[float]:
        """Where each row would end if no page cut the table."""
        return list(accumulate(own + self._opening(i, False) for i, own in enumerate(self.rows)))

    def least(self, block: list[int]) -> float:
        """What the tallest row needs with the headings and the totals."""
        indices = range(len(self.rows))
        tallest = max((self.rows[i] + self._opening(i, True) for i in indices), default=0)
        return self._head(block) + tallest + self._footer(block)

    def paginate(
        self, blocks: list[list[int]], rooms: tuple[float, float], note: float
    ) -> list[list[TabularPart]]:
        """The parts of each float. A block is cut only if it is taller than a page.

        `rooms` are the heights of the first float and of each further one.
        """
        floats: list[list[TabularPart]] = []
        left = -math.inf
        whole = range(len(self.rows))
        body = self._body(whole)
        for block in blocks:
            head = self._head(block)
            closing = self._footer(block) + note * (block is blocks[-1])
            first, further = rooms[bool(floats)] - head, rooms[1] - head
            fits = body + closing <= first
            for rows in [whole] if fits else self._cut(body, (first, further), closing):
                height = head + (body if fits else self._body(rows))
                height += closing * (rows.stop == whole.stop)
                if height > left:
                    left = rooms[bool(floats)]
                    floats.append([])
                floats[-1].append(TabularPart(block, rows))
                left -= height + BLOCK_SPACE
        return floats

    def _cut(self, body: float, limits: tuple[float, float], closing: float) -> list[range]:
        """The fewest stretches of rows, of about equal height; the last leaves `closing` free."""
        groups = []
        for rows in self._groups(min(limits) - closing):
            on_top = self._body(rows) + closing * (rows.stop == len(self.rows))
            saved = self._opening(rows.start, True) - self._opening(rows.start, False)
            groups.append((rows.start, on_top, on_top - saved))
        fewest = self._filled(groups, math.inf, limits)
        for slack in (0, 0.03, 0.06, 0.12):
            target = (body + closing) / len(fewest) + slack * limits[1]
            if len(even := self._filled(groups, target, limits)) == len(fewest):
                return even
        return fewest

    def _filled(
        self, groups: list[tuple[int, float, float]], target: float, limits: tuple[float, float]
    ) -> list[range]:
        """The rows of each page, when pages are filled up to the `target` height.

        A group is its first row, and its heights at the top of a page and further down.
        """
        starts, used = [0], 0.0
        for start, on_top, height in groups:
            if used and used + height > min(target, limits[len(starts) > 1]):
                starts.append(start)
                used = 0
            used += height if used else on_top
        return [range(*ends) for ends in pairwise([*starts, len(self.rows)])]

    def _groups(self, limit: float) -> Iterator[range]:
        """Rows that stay together, as far as a page allows."""
        start, height = 0, 0.0
        for index, row in enumerate(self.layout.table.rows):
            if index and (not row.continues or height + self.rows[index] > limit):
                yield range(start, index)
                start = index
            height = (self._opening(index, True) if start == index else height) + self.rows[index]
        yield range(start, len(self.rows))


def opening_row(layout: ColumnLayout, index: int) -> int:
    """The row that a row continues; itself if it continues none."""
    while index and layout.table.rows[index].continues:
        index -= 1
    return index
