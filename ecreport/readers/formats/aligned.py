"""Tables that are printed in columns, where a name may hold spaces and a cell may be blank."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from ecreport.readers.formats.blocks import RULE, is_text
from ecreport.readers.numbers import is_number

_MOST_HEADER_ROWS = 4
_WIDEST = 5_000


def aligned_rows(
    texts: list[str], rows: list[list[str]], is_title: Callable[[str], bool]
) -> dict[int, list[str]]:
    """By their positions, the cells of the lines that stand in columns. `rows` are their words."""
    found: dict[int, list[str]] = {}
    for above, records in _blocks(texts, rows, is_title):
        lines = [texts[n] for n in (*above, *records)]
        if not any("  " in line for line in lines) or max(map(len, lines)) > _WIDEST:
            continue
        last_gap = max((k for k, (a, b) in enumerate(pairwise(records), 1) if b > a + 1), default=0)
        # Titles above the header and notes under the last gap keep to no columns.
        trials = (
            (above[skipped:], own)
            for own in (records, records[:last_gap])
            for skipped in range(len(above) + 1)
            if own and len(above[skipped:] + own) > 1
        )
        for header, own in trials:
            is_even = len({len(rows[n]) for n in (*header[-1:], *own)}) == 1
            if (
                is_even
                and not any(re.search(r"\S \S", texts[n]) for n in header)
                and len(header) < 2
            ):
                break
            if cells := _cut([texts[n] for n in header], [texts[n] for n in own]):
                # Where words already give every row the same cells, only the header can be off.
                if not is_even or cells[len(header) :] == [rows[n] for n in own]:
                    found |= zip((*header, *own), cells, strict=True)
                notes = (n for n in records[len(own) :] if re.search(r"\D[:=] ", texts[n]))
                found |= {n: [texts[n].strip()] for n in notes if len(rows[n]) > len(cells[0])}
                break
    return found


def _blocks(
    texts: list[str], rows: list[list[str]], is_title: Callable[[str], bool]
) -> Iterator[tuple[list[int], list[int]]]:
    """The positions of each run of records, and of the lines of words above it."""
    above: list[int] = []
    records: list[int] = []
    for n, (text, row) in enumerate(zip(texts, rows, strict=True)):
        if not row or RULE.fullmatch(text.strip()):
            continue
        is_apart = is_title(text)
        if not is_apart and (not is_text(row[-1]) or any(map(is_number, row))):
            records.append(n)
            continue
        if records:
            yield above[-_MOST_HEADER_ROWS:], records
            above, records = [], []
        above = [] if is_apart else [*above[-_MOST_HEADER_ROWS:], n]
    if records:
        yield above[-_MOST_HEADER_ROWS:], records


def _cut(header: list[str], records: list[str]) -> list[list[str]] | None:
    """The lines, cut where all are blank. None if that leaves two values in one cell."""
    lines = [*header, *records]
    ink = bytearray(b" " * max(map(len, lines)))
    for start, end in {word.span() for line in lines for word in re.finditer(r"\S+", line)}:
        ink[start:end] = b"x" * (end - start)
    spans = [column.span() for column in re.finditer(b"x+", ink)]

    def are_one(left: tuple[int, int], right: tuple[int, int]) -> bool:
        """One space parts the words of a heading, of a name, or of `1.5 ± 0.2`."""
        if right[0] - left[1] > 1:
            return False
        sides = [[own for r in records if (own := r[a:b].strip())] for a, b in (left, right)]
        if not all(sides) or sides[0][0].endswith("±") or sides[1][0].startswith(("±", "(")):
            return not sides[0] or len(sides[0]) < len(records) or bool(sides[1]) or is_last(right)
        is_headed = all(any(line[a:b].strip() for line in header) for a, b in (left, right))
        are_names = all(is_text(own[0]) for own in sides)
        is_full = len(sides[0]) == len(sides[1]) == len(records)
        return are_names and not is_headed and not is_full

    def is_last(word: tuple[int, int]) -> bool:
        return not ink[word[1] : word[1] + 2].strip()

    columns = spans[:1]
    for span in spans[1:]:
        columns[-1:] = (
            [(columns[-1][0], span[1])] if are_one(columns[-1], span) else [columns[-1], span]
        )
    cells = [[line[a:b].strip() for a, b in columns] for line in lines]
    joined = {cell for row in cells[len(header) :] for cell in row if " " in cell}
    is_split = any("  " in cell for row in cells[: len(header)] for cell in row)
    return None if is_split or len(columns) < 2 or not all(map(_is_one, joined)) else cells


def _is_one(cell: str) -> bool:
    """Whether words are one name, such as `Data set 2`, or one value with its deviation."""
    numbers = [word for word in cell.split() if is_number(word)]
    if is_number(cell):
        return len(numbers) < 2 or "±" in cell or "+/-" in cell
    return "  " not in cell and len(numbers) < 2 and all(map(str.isdecimal, numbers))
