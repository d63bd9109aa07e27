"""The lines of a text, cut into cells at a known separator."""

import csv
import io
import re
from collections.abc import Sequence

from ecreport.model.errors import InputError
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.formats.aligned import aligned_rows
from ecreport.readers.formats.blocks import is_title
from ecreport.readers.formats.separators import (
    ALIGNED,
    COMMENT_SIGN,
    NUMBERS_IN_BRACKETS,
    RULED_TITLE,
)
from ecreport.readers.numbers import is_number

_SHORTEST_LIST = 4
_WORD = re.compile(rf'"([^"]*)"|({NUMBERS_IN_BRACKETS}|\S+)')
_NUMBERED = re.compile(r"(?<!\S)([A-Za-z]{3,}) (\d+)(?::|(?!\S))")
_KEY = re.compile(r"\b([^\W\d]\w*+)'?(?: ?= ?|: )-?\d")
_OPEN_BRACKET = re.compile(r'^[^"\n]*?[(\[{][^][(){}",\n]*+,', re.MULTILINE)


def split_text(
    text: str, separator: str, file: InputFile, context: Context
) -> tuple[Sequence[int], list[list[str]]]:
    """The rows, and the line on which each starts."""
    if separator in (" ", ALIGNED):
        texts = text.removesuffix("\n").split("\n")
        rows = [_words(line, separator, context) for line in texts]
        placed = (
            aligned_rows(texts, rows, lambda line: _stands_apart(line, context))
            if "  " in text and '"' not in text and "\t" not in text
            else {}
        )
        rows = [placed.get(n, row) for n, row in enumerate(rows)]
        _place_short_rows(texts, rows, file)
        _join_titles_of_lists(rows, context)
        lines: Sequence[int] = range(1, len(rows) + 1)
    else:
        lines, rows = _fields(text, separator, file)
        rows = _without_padding(rows) if separator == "\t" and "\t\t" in text else rows
    if "#" in text or "%" in text or "//" in text:
        _mend_comments(rows, separator)
    if rows and rows[0] and rows[0][0].startswith("sep="):
        rows[0] = []
    if len(rows) > 2 and len(rows[0]) > len(rows[1]) > 0:
        first, second = (set(_KEY.findall(" ".join(row))) for row in rows[:2])
        if len(first) > 1 and not second:  # Settings, which would pass for a header.
            rows[0] = ["# " + " ".join(rows[0])]
    if len(rows) > 2 and len(rows[0]) == 1 and is_number("".join(rows[1][-1:])):
        # The header may have been written with another separator than the rows.
        others = (rows[0][0].strip().split(own) for own in (",", ";", "\t", None))
        names = next((own for own in others if len(own) == len(rows[1]) > 1), [])
        rows[0] = (
            names
            if any(map(context.is_heading, names))
            and not any(map(is_number, names))
            and not _stands_apart(rows[0][0], context)
            else rows[0]
        )
    return lines, rows


def _without_padding(rows: list[list[str]]) -> list[list[str]]:
    """Tabs that only line up the columns leave rows of different lengths with as many cells."""
    bare = [[cell for cell in row if cell.strip()] for row in rows]
    ends = {
        max(n for n, cell in enumerate(row) if cell.strip())
        for row, own in zip(rows, bare, strict=True)
        if own[1:]
    }
    is_even = len({len(row) for row in bare if row[1:]}) == 1
    return (
        bare
        if is_even and len(ends) > 1 and len({len(row) for row in rows if row[1:]}) > 1
        else rows
    )


def _stands_apart(line: str, context: Context) -> bool:
    return bool(COMMENT_SIGN.match(line) or RULED_TITLE.fullmatch(line) or is_title(line, context))


def _words(line: str, separator: str, context: Context) -> list[str]:
    if RULED_TITLE.fullmatch(line) or is_title(line, context):
        return [line.strip()]
    if separator == ALIGNED:
        return re.split(r"\s{2,}", line.strip())
    # `Run 1` is one cell in a row of its like, or before a colon.
    runs = [match for match in _NUMBERED.finditer(line) if context.is_heading(match[1])]
    if len({match[1] for match in runs}) == 1 and (len(runs) > 1 or runs[0][0].endswith(":")):
        line = re.sub(rf"\b({runs[0][1]} \d+)\b:?", r'"\1"', line)
    if "±" in line:
        line = re.sub(r"\s*±\s*", "±", line)
    return [a or b for a, b in _WORD.findall(line)] if '"' in line or "[" in line else line.split()


def _join_titles_of_lists(rows: list[list[str]], context: Context) -> None:
    """Among lines of one number each, `Run 1` is a title, as is a first line `Optimum: 426`."""
    wide = [n for n, row in enumerate(rows) if len(row) > 1]
    if _SHORTEST_LIST * len(wide) > len(rows):
        return
    for n in wide:
        (word, number, *more), below = rows[n], rows[n + 1 : n + 2]
        is_named = context.is_heading(word) or (n == 0 and word.endswith(":"))
        if is_named and not more and is_number(number) and [*map(len, below)] == [1]:
            rows[n] = [f"{word.rstrip(':')}: {number}"]


def _place_short_rows(texts: list[str], rows: list[list[str]], file: InputFile) -> None:
    """Where cells keep to no columns, only two spaces in a row can show a blank one."""
    widths = {len(row) for row in rows if row and is_number(row[-1])}
    if len(widths) < 2:
        return
    width = max(widths)
    full = [n for n, row in enumerate(rows) if len(row) == width and not COMMENT_SIGN.match(row[0])]
    header = rows[full[0]] if full else ["0"]
    is_series = header[-2:-1] and header[-2][-1:].isdigit() and header[-2][:-1] == header[-1][:-1]
    if is_series or any(map(is_number, header)):
        return
    for n in range(full[0], len(rows)):
        if 0 < len(rows[n]) < width and all(map(is_number, rows[n])):
            count, rows[n] = len(rows[n]), texts[n].rstrip("\r").split(" ")
            if len(rows[n]) != width or any("  " in texts[k] for k in full):
                raise InputError(
                    f"{file.name}, line {n + 1} has {count} of {width} cells, and spaces do not "
                    "show which is missing. Write NaN in its place, or separate cells with commas."
                )


def _fields(text: str, separator: str, file: InputFile) -> tuple[list[int], list[list[str]]]:
    stream = io.StringIO(text + "\n\0", newline="")
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True)
    lines, rows = [1], []
    try:
        for row in reader:
            rows.append(row)
            lines.append(reader.line_num + 1)
    except csv.Error:
        rows.append([])
    # The mark added at the end stands alone unless a quote has swallowed it.
    if rows.pop() != ["\0"]:
        raise InputError(
            f"{file.name}, line {lines[len(rows)]}: a quote opens and never closes, or a cell is "
            "too long. The file may be cut short; copy it again, or mend that line."
        )
    if rows and not rows[-1]:
        rows.pop()
    if separator == "," and _OPEN_BRACKET.search(text, 0, 100_000):
        rows = list(map(_with_brackets_whole, rows))
    return lines[: len(rows)], rows


def _with_brackets_whole(row: list[str]) -> list[str]:
    """The commas of an unquoted `PSO(w=0.7, c=2)` or `[4, 1, 3]` part no cells."""
    cells: list[str] = []
    start = depth = 0
    for end, cell in enumerate(row, 1):
        depth += sum(map(cell.count, "([{")) - sum(map(cell.count, ")]}"))
        if depth <= 0:
            cells.append(", ".join(row[start:end]))
            start, depth = end, 0
    return cells + row[start:]


def _mend_comments(rows: list[list[str]], separator: str) -> None:
    """Make each comment one cell, except a header behind a comment sign, as NumPy writes it."""
    has_header = False
    for position, row in enumerate(rows):
        if not row or not (sign := COMMENT_SIGN.match(row[0])):
            has_header = has_header or len(row) > 1
            continue
        below = rows[position + 1] if position + 1 < len(rows) else []
        first = row[0][sign.end() :]
        bare = [first, *row[1:]] if first or separator.strip() else row[1:]
        above_records = not has_header and any(map(is_number, below))
        if above_records and len(bare) == len(below) > 1 and not any(map(is_number, bare)):
            rows[position] = bare if first or not separator.strip() else row
        elif len(row) != len(below) or not first or " " in row[0] or not has_header:
            is_record = first.isdigit() and len(row) > 1
            rows[position] = row if is_record else ["# " + " ".join(bare).strip()]
