"""Rows of cells to blocks: the records, and the titles and headers that stand above them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise, zip_longest
from typing import NamedTuple

from ecreport.readers.context import Context
from ecreport.readers.numbers import UNSAVED_FORMULA, counts_up, is_failure, is_number

RULE = re.compile(r"[-=_*+|:~# ]{3,}|\.{10,}|```\w*")
_KIND = re.compile(r"<\w+>|str|cat|bool|[iuf](?:32|64)|mean ?± ?std", re.IGNORECASE)
"""What R, Polars or a script prints under each heading."""
_LIST_OR_TIME = re.compile(
    r"(?:array\()?\[+\s*(?:np\.\w+\()?[-+]?\.?\d|\d+\.\d\d+ ?(?:[mµn]?s|sec\w*)$"
)
"""Cells that hold results without being numbers."""
DECORATION = "#%=-*[]: "
COMMENT = ("#", "%", "//")
_LONGEST_PREAMBLE = 40
_MOST_LEVELS = 3


Part = tuple[list[int], list[list[str]]]
"""The line on which each row starts, and the rows."""


class Row(NamedTuple):
    line: int
    cells: list[str]
    """Stripped, and without the blanks at the end."""
    after_gap: bool
    width: int
    """How many cells were written, blank or not."""
    has_headings: bool = False
    """It is near the top, and has a word that only a header would."""


@dataclass
class Block:
    above: list[Row] = field(default_factory=list)
    """Titles and headers."""
    records: list[Row] = field(default_factory=list)


def stated_label(text: str) -> tuple[str, str] | None:
    """The two parts of a title such as `Algorithm: DE`."""
    match = re.fullmatch(r"([^\d:=]+?) ?[:=] *([^:=]+)", text.strip(DECORATION))
    if not match or any(map(is_number, match[2].split()[1:])):
        return None
    return match[1], match[2]


def assigned_labels(text: str, context: Context) -> dict[str, str]:
    """The names in a comment such as `algorithm=DE seed=3`."""
    pairs = dict(re.findall(r"(?<![^\s,;])(\w+)=([^\s,;=]+)", text[:1000]))
    return {key: own for key, own in pairs.items() if len(pairs) > 1 and context.is_heading(key)}


def is_title(line: str, context: Context) -> bool:
    """Whether a line such as `Algorithm: DE` or `Dimension: 30` labels those below it."""
    label = (":" in line or "=" in line) and stated_label(line.strip())
    return bool(label and (context.is_heading(label[0]) or not is_number(label[1])))


def columns_of(rows: Sequence[Row]) -> list[tuple[str, ...]]:
    return list(zip_longest(*(row.cells for row in rows), fillvalue=""))


def side_by_side(
    table: Sequence[Sequence[str]], is_heading: Callable[[str], bool]
) -> list[Sequence[Sequence[str]]]:
    """The cells, cut at each blank column after which the rows have labels of their own."""
    if not any("" in row[1:-2] for row in table[:_LONGEST_PREAMBLE]):
        return [table]
    columns = [[cell for cell in cells if cell] for cells in zip_longest(*table, fillvalue="")]
    starts = [n for n, cells in enumerate(columns) if cells and not (n and columns[n - 1])]
    # The numbers of a small table beside a long one may stand far from its labels.
    reach = {
        n: None if 4 * max(map(len, columns[n:])) < len(columns[starts[0]]) else n + 3
        for n in starts
    }
    cuts = [
        n
        for n in starts[1:]
        if any(map(is_number, (cell for cells in columns[n + 1 : reach[n]] for cell in cells)))
        and (
            2 * sum(map(is_text, columns[n])) > len(columns[n])
            or any(map(is_heading, columns[n][:3]))
            or (reach[n] is None and sum(map(is_text, columns[n])) > 2)
        )
    ]
    return [[row[a:b] for row in table] for a, b in pairwise([0, *cuts, None])] if cuts else [table]


def filled_rows(
    lines: Sequence[int], table: Sequence[Sequence[str]], context: Context
) -> list[Row]:
    rows, gap = list[Row](), False
    for line, raw in zip(lines, table, strict=True):
        cells = list(map(str.strip, raw))
        while cells and not cells[-1]:
            cells.pop()
        if (
            len(cells) > 1
            and rows
            and all(_KIND.fullmatch(cell) for cell in cells if cell)
            and filled(rows[-1]) >= len(cells) - cells.count("")
        ):
            continue
        if cells and not all(RULE.fullmatch(cell) for cell in cells if cell):
            if rows and not gap and (joined := _with_spreads(rows[-1].cells, cells)):
                rows[-1] = rows[-1]._replace(cells=joined)
                continue
            has_headings = len(rows) < _LONGEST_PREAMBLE and any(
                context.is_heading(cell) for cell in cells if cell[:1] > "9" or cell[:1] == "#"
            )
            rows.append(Row(line, cells, gap, len(raw), has_headings))
        gap = not rows or rows[-1].line != line
    return rows


def _with_spreads(means: list[str], below: list[str]) -> list[str] | None:
    """A row of means, joined with a row of nothing but `(0.4)` or `±0.4` under it."""
    if not below[-1].startswith(("(", "±")) or len(below) > len(means):
        return None
    # Between spaces, the blank under the row's name leaves no cell.
    pairs = list(zip_longest(means, [""] * (len(means) - len(below)) * bool(below[0]) + below))
    cells = [f"{mean} {spread}" if spread else mean for mean, spread in pairs]
    fits = all(is_number(cell) for cell, pair in zip(cells, pairs, strict=True) if pair[1])
    return cells if fits and all(cell[0] in "(±" for cell in below if cell) else None


def filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def is_text(cell: str) -> bool:
    if not cell or cell == UNSAVED_FORMULA or is_number(cell) or _LIST_OR_TIME.match(cell):
        return False
    return not is_failure(cell) or cell.lower() in ("err", "error")


def _has_number(row: Row) -> bool:
    return any(map(is_number, reversed(row.cells))) or any(map(_LIST_OR_TIME.match, row.cells))


def _is_numbered_header(row: Row, following: Sequence[Row], header: Row | None) -> bool:
    """Whether a row with numbers in it names the columns. `header` is a row above that could."""
    if not following or len(following[0].cells) > len(row.cells) + 1:
        return False
    numbers = [cell for cell in row.cells if is_number(cell)]
    pairs = zip(row.cells, following[0].cells, strict=False)
    over_numbers = [cell for cell, below in pairs if cell and is_number(below)]
    if row.has_headings and not (header and header.has_headings):
        is_name = row.cells[0] in (other.cells[0] for other in following)
        return not is_name or any(map(is_text, over_numbers))
    if header:
        # Under merged cells, the runs of each algorithm are counted anew.
        counts = len(set(numbers)) < len(numbers) and counts_up(dict.fromkeys(numbers))
        return counts and not row.cells[0] and "" in header.cells[1:]
    if not row.cells[0] and all(is_text(other.cells[0]) for other in following):
        return True  # Only a header has no name of its own.
    if _are_levels(numbers, following):
        return True
    if counts_up(cell.lstrip("0") or "0" for cell in numbers):
        return len(numbers) > (4 if is_text(row.cells[0]) else 2)
    return bool(over_numbers) and 2 * sum(map(is_text, over_numbers)) >= len(over_numbers)


def _are_levels(numbers: list[str], following: Sequence[Row]) -> bool:
    """Whether whole numbers such as 500, 1000, 1500 or 10, 30, 50, 100 stand over fractions."""
    if len(numbers) < 3 or not all(own.isdecimal() and len(own) < 15 for own in numbers):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(numbers)}
    is_chosen = (len(steps) == 1 and min(steps) > 1) or all(own[-1] in "05" for own in numbers)
    below = (cell for row in following for cell in row.cells[-len(numbers) :])
    return is_chosen and min(steps) > 0 and all(re.search(r"[.,]0*[1-9]", own) for own in below)


def _first_record(rows: list[Row]) -> int:
    """The position of the first row below the titles and the header."""
    widths = Counter(filled(row) for row in rows[:_LONGEST_PREAMBLE] if _has_number(row))
    width = max(widths, key=lambda n: (widths[n], n), default=0)
    start, header = 0, None
    for position, row in enumerate(rows[:_LONGEST_PREAMBLE]):
        is_wide = filled(row) >= max(2, width - 1)
        if _has_number(row):
            if is_wide and _is_numbered_header(row, rows[position + 1 : position + 4], header):
                return position + 1
            is_setting = row.cells[0].endswith((":", "=")) or row.cells[0].startswith(COMMENT)
            # A lone run under its header may stand above a wider table of one row, or a like one.
            is_headed = position == start > 0 and filled(rows[start - 1]) == filled(row) > 2
            later = rows[position + 1 : position + 4] if is_headed else ()
            recurs = any(own.cells[:2] == rows[start - 1].cells[:2] for own in later)
            is_table = recurs or (is_headed and widths[width] == 1)
            if (filled(row) >= width or header or is_table) and not is_setting:
                break
        elif position == start or (is_wide and is_text(row.cells[-1])):
            start = position + 1
            header = row if filled(row) > 1 and len(row.cells) >= width - 1 else header
    return next((n for n in range(start, len(rows)) if _has_number(rows[n])), len(rows))


def pivot_header(rows: list[Row]) -> tuple[list[str], list[list[str]]] | None:
    """As pandas saves a pivot: the names of the index, and above them a row for each level.

    A level is its name, and then its labels with merged cells filled in.
    """
    for count in range(1, min(len(rows) - 1, _MOST_LEVELS + 1)):
        index, above = rows[count].cells, rows[:count]
        size = len(index)
        if _has_number(rows[count]) or not all(index) or not rows[count].has_headings:
            continue
        if count == 1 and any(above[0].cells[:size]):
            continue
        if all(any(r.cells[size : size + 1]) and sum(map(bool, r.cells[:size])) < 2 for r in above):
            if len(above[-1].cells) < len(rows[count + 1].cells) or not _has_number(
                rows[count + 1]
            ):
                return None
            blanks = [""] * len(above[-1].cells)
            labels = ((row.cells + blanks)[size : len(blanks)] for row in above)
            return index, [
                ["".join(row.cells[:size]), *accumulate(own, latest)]
                for row, own in zip(above, labels, strict=True)
            ]
    return None


def latest(last: str, cell: str) -> str:
    return cell or last


def blocks_of(rows: list[Row], context: Context) -> list[Block]:
    start = _first_record(rows)
    if start == len(rows):
        return []
    sample = columns_of(rows[start : start + 5])
    numeric = [n for n, cells in enumerate(sample) if any(map(is_number, cells))]
    # Failed runs at the top have no numbers either.
    names = {row.cells[0] for row in rows[start:] if len(row.cells) > 1}
    while start and _is_early_record(rows[start - 1], rows[: start - 1], numeric, names):
        start -= 1
    blocks, waiting = [Block(rows[:start])], list[Row]()
    headers = [row.cells for row in rows[:start] if filled(row) > 1]
    for row in rows[start:]:
        if row.cells in headers or not _has_number(row):
            waiting.append(row)
            continue
        if waiting:
            _place(waiting, blocks, numeric, context, at_end=False)
            waiting = []
        blocks[-1].records.append(row)
    _place(waiting, blocks, numeric, context, at_end=True)
    return blocks


def _texts_among(row: Row, numeric: list[int]) -> int:
    return sum(is_text(row.cells[n]) for n in numeric if n < len(row.cells))


def _is_early_record(row: Row, above: list[Row], numeric: list[int], names: set[str]) -> bool:
    if _has_number(row):
        return False
    if above and above[-1].has_headings and set(row.cells) <= {"", "-", "–"}:
        return False  # A row of units.
    if not any(map(is_text, row.cells)) or (above and set(row.cells) <= names):
        return True
    if filled(row) < 2 or not above or filled(above[-1]) < filled(row):
        return False
    unreadable = above[-1].has_headings and not row.has_headings and len(numeric) == 1
    return not _texts_among(row, numeric) or (unreadable and is_text(row.cells[0]))


def _place(
    waiting: list[Row], blocks: list[Block], numeric: list[int], context: Context, at_end: bool
) -> None:
    """Rows without numbers are records of failed runs until one of them starts a new block."""
    block = blocks[-1]
    for position, row in enumerate(waiting):
        if _starts_block(
            row, waiting[position + 1 : position + 3], block, numeric, context, at_end
        ):
            blocks.append(Block(waiting[position:]))
            return
        block.records.append(row)


def _starts_block(
    row: Row, following: list[Row], block: Block, numeric: list[int], context: Context, at_end: bool
) -> bool:
    def is_header(row: Row) -> bool:
        repeated = any(row.cells == other.cells for other in block.above)
        return repeated or (filled(row) > 1 and _texts_among(row, numeric) >= max(len(numeric), 2))

    first = next(cell for cell in row.cells if cell)
    if filled(row) == 1 and (stated_label(first) or first.startswith(("==", "**", "---"))):
        return True
    if is_header(row) or (first.startswith(COMMENT) and not is_failure(first)):
        return True
    if filled(row) > 1:
        return row.after_gap and _texts_among(row, numeric) > 0
    is_known = any(first == other.cells[0] for other in block.records[-200:] if other.cells[1:])
    if is_known or not is_text(first):
        return False
    if at_end:
        return row.after_gap or " " in first or first.endswith(":")
    if any(map(is_header, following)):
        return True
    under_a_title = bool(block.above) and filled(block.above[-1]) == 1
    if len(block.records[0].cells if block.records else ()) > 1:
        return under_a_title or row.after_gap or first.endswith(":")
    # In a plain list a word is more likely an unreadable value than a title.
    return under_a_title and (row.after_gap or context.is_name(first))
