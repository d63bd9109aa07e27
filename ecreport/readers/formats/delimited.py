"""Text whose cells are separated by commas, semicolons, tabs, bars, colons or spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from ecreport.model.errors import InputError
from ecreport.readers.context import Context, refuse_too_many_values
from ecreport.readers.files import InputFile
from ecreport.readers.formats import documents, logs, nested
from ecreport.readers.formats.aligned import aligned_rows
from ecreport.readers.formats.blocks import stated_label
from ecreport.readers.formats.grid import Grid
from ecreport.readers.formats.long_text import Split, read_long, read_tall
from ecreport.readers.numbers import counts_up, is_failure, is_number
from ecreport.readers.table import Table, header_of

_NUMBER = r"-?\d++(?:\.\d++)?+(?:[eE][-+]?\d++)?+"
_PLAIN_HEADER = re.compile(r"[A-Za-z]\w*(?:,[A-Za-z]\w*)*\r?\n")
_COMMA_NUMBER = re.compile(r"[-+−]?\d[\d.]*,\d+(?:[eE][-+]?\d+)?%?")
_NUMBERS_IN_BRACKETS = r"\[[-+\d.e ]++,[-+\d.e, ]*+\]"
_WORD = re.compile(rf'"([^"]*)"|({_NUMBERS_IN_BRACKETS}|\S+)')
_QUOTED_LINES = re.compile(r'"[A-Za-z][^"\n]*,[^"\n]*"\r?\n(?:"[^"\n]*"\r?(?:\n|\Z))++')
_QUOTED_CELL = re.compile(r'(?<![^,;\t|\n])"[^"]*"')
_COMMENT = re.compile(r"\s*(?:#|%|//)\s*")
_TITLE = re.compile(r"\s*([=*-])\1+ .* \1{2,}\s*")
_WORD_AND_NAME = re.compile(r"\s*([A-Za-z]{4,}) ([A-Za-z]+\d+)\s*")
_NUMBERED = re.compile(r"(?<!\S)([A-Za-z]{3,}) (\d+)(?::|(?!\S))")
_LIST = r"(?:array\()?\[+([^][]*)\]+\)?"
_LIST_START = re.compile(r'(?<!")\[\s*(?:[-+.\d]|n[ap]|inf)', re.IGNORECASE)
_PRINTED_LIST = re.compile(rf'^([^][\n"]*?){_LIST},?[^\S\n]*$', re.MULTILINE)
_NAMED_VALUES = re.compile(r"""[\s\[]*+\{\s*+["']""")
_R_VECTOR = re.compile(r"^ *\[1\] (.*(?:\n *\[(?!1\])\d+\] .*)*)", re.MULTILINE)
_R_INDEX = re.compile(r"(?<!\S)\[(?:(\d+),|,(\d+))\](?!\S)")
_MATLAB_DISPLAY = re.compile(r"^ +(1\.0e[-+]\d+ \*|Columns \d+ through \d+)\s*$", re.MULTILINE)
_OPEN_BRACKET = re.compile(r'^[^"\n]*?[(\[{][^][(){}",\n]*+,', re.MULTILINE)
_ALIGNED = "  "
_SHORT_TEXT, _LONG_TEXT = 6_000, 100_000
_DASHES_BETWEEN = re.compile(r"\d ?-{3,} ?\d")
_SAMPLE_LINES = 40


def read(file: InputFile, context: Context) -> list[Table]:
    if file.suffix in documents.YAML:
        return nested.read(file, context)
    text = file.read_text(context.settings.encoding)
    if not text or text.isspace():
        raise InputError(f"{file.name} is empty. Save the results again{file.or_omit}.")
    if "\0" in text:
        raise file.damaged("text file")
    if (
        len(text) < _SHORT_TEXT
        and not context.settings.line
        and (table := _plain(text, file, context))
    ):
        return [table]
    if "\n" not in text:
        text = text.replace("\r", "\n")
    text = text.removesuffix("\x1a")
    if context.settings.line and (tables := logs.read_lines(text, file, context)):
        return tables
    if tables := _with_own_syntax(text, file, context):
        return tables
    text = _without_console_marks(text, file)
    if (
        len(text) < _LONG_TEXT
        and (":" in text or "=" in text)
        and not logs.has_colons_between_cells(text)
        and (tables := logs.read_records(text, file, context))
    ):
        return tables
    if logs.is_log(text, context):
        return logs.read_pairs(text, file, context)
    try:
        return _tables(text, file, context)
    except InputError as error:
        raise logs.LogError(str(error), file, context) from None


def _with_own_syntax(text: str, file: InputFile, context: Context) -> list[Table]:
    """Whatever its ending, a text may be JSON, Python, LaTeX or Markdown."""
    is_list = _LIST_START.search(text, 0, 4) and _PRINTED_LIST.match(text)
    if not is_list and (document := documents.document_in(text, file)) is not None:
        return nested.tables_in(document, file, context)
    if _NAMED_VALUES.match(text) and text.count("{") > text.count("}"):
        raise file.damaged("JSON file")
    has_borders = file.suffix == ".tex" or re.search("[&|│┃║┆]", text[:_LONG_TEXT])
    if not has_borders or len(text) > 10 * _LONG_TEXT:
        return []
    from ecreport.readers.formats.drawn import parts_of

    return Grid(file, context).tables_of(parts_of(text, file.suffix))


def _without_console_marks(text: str, file: InputFile) -> str:
    """R numbers what it prints, as `[1]` and `[2,]`, and MATLAB puts names in `{'…'}`."""
    head = text[:_SHORT_TEXT]
    if ("*" in head or "through" in head) and (mark := _MATLAB_DISPLAY.search(head)):
        raise InputError(
            f"{file.name} has MATLAB's '{mark[1]}', so its numbers are scaled or wrapped for the "
            f"screen. Save them with writematrix or save{file.or_omit}."
        )

    def vector(match: re.Match[str]) -> str:
        items = re.sub(r"\[\d+\]", "", match[1]).strip()
        return items.strip('"') if '"' in items or len(items.split()) < 2 else f"[{items}]"

    if "[1" in head and (_R_INDEX.search(head) or 2 * head.count("] ") > head.count("\n")):
        text = _R_INDEX.sub(lambda own: (own[1] or own[2]).rjust(len(own[0])), text)
        text = _R_VECTOR.sub(vector, text)
    if "___" in head:
        text = re.sub(r"\{'([^'\n]*)' *\}", lambda own: own[1].center(len(own[0])), text)
    return text


def _tables(text: str, file: InputFile, context: Context) -> list[Table]:
    if _LIST_START.search(text, 0, _LONG_TEXT) and (printed := _printed_lists(text, file, context)):
        return Grid(file, context).tables(*printed)
    if _QUOTED_LINES.fullmatch(text):
        text = text.replace('"', "")  # A spreadsheet has taken each line for one cell.
    if _DASHES_BETWEEN.search(text, 0, _SHORT_TEXT):
        text = re.sub(r"(?<=[^\s-]) ?-{3,} ?(?=[^\s-])", "\t", text)
    separator = _separator(
        "\n".join(text[:_LONG_TEXT].split("\n", 5 * _SAMPLE_LINES)[: 5 * _SAMPLE_LINES])
    )
    grid = Grid(file, context, row_names=separator != "," or text.startswith('"'))

    def split(part: str) -> tuple[Sequence[int], list[list[str]]]:
        return _split(part, separator, file, context)

    if len(text) >= _LONG_TEXT and (table := read_long(text, separator, grid, split)):
        return [table]
    if len(text) >= _SHORT_TEXT:
        refuse_too_many_values(text.count("\n") - 1)
        if tables := read_tall(text, separator, grid, split):
            return tables
    if len(text) >= 10 * _LONG_TEXT:
        _refuse_patchwork(text, grid, split)
    lines, rows = split(text)
    tables = grid.tables(lines, rows)
    if tables and not text.endswith("\n"):
        _refuse_cut_line(tables[-1], lines, rows)
    return tables


def _refuse_patchwork(text: str, grid: Grid, split: Split) -> None:
    """Cell by cell a long text takes minutes, so its start must show that it is worth them."""
    head = text[: text.rfind("\n", 0, _LONG_TEXT // 2) + 1]
    if head.count('"') % 2:
        return
    lines, rows = split(head)
    tables = replace(grid, context=replace(grid.context, skipped=[])).tables(lines, rows)
    if 4 * len(tables) > len(rows) > _SAMPLE_LINES or (len(rows) > _SAMPLE_LINES and not tables):
        raise InputError(
            f"{grid.file.name} is no table, but words and numbers in turn. Say which lines hold "
            f'the results, as in --line "Best cost: {{value}}"{grid.file.or_omit}.'
        )


@cache
def _plain_rows(width: int) -> re.Pattern[str]:
    return re.compile(rf"(?:{_NUMBER}(?:,{_NUMBER}){{{width - 1}}}(?:\r?\n|\Z))++")


def _plain(text: str, file: InputFile, context: Context) -> Table | None:
    """The short way through the files that come in thousands: simple names over simple numbers."""
    header = _PLAIN_HEADER.match(text)
    names, start = (header[0].strip().split(","), header.end()) if header else ([], 0)
    width = len(names) or 1
    if (
        not _plain_rows(width).fullmatch(text, start)
        or (names and is_failure(names[0]))
        or len(set(names)) < len(names)
    ):
        return None
    cells = text[start:].replace(",", " ").split()
    columns = [cells[n::width] for n in range(width)]
    first = 1 + bool(header)
    lines = range(first, first + len(columns[0]))
    marks = context.settings.decimal or "point"
    return Table(file, header_of(*names) or None, columns, lines, marks=marks, is_plain=True)


def _items(inside: str) -> list[str] | None:
    """The values of a list as Python, NumPy or Java print it."""
    items = inside.replace(",", " ").split()
    return items if len(items) > 1 and 2 * sum(map(is_number, items)) >= len(items) else None


def _is_title(line: str, context: Context) -> bool:
    """Whether a line such as `Algorithm: DE` or `Dimension: 30` labels those below it."""
    label = (":" in line or "=" in line) and stated_label(line.strip())
    return bool(label and (context.is_heading(label[0]) or not is_number(label[1])))


def _ends_in_number(line: str, context: Context) -> bool:
    words = re.split(r"[\s,;]+", line)
    return is_number(words[-1]) and not (_is_title(line, context) or _COMMENT.match(line))


def _printed_lists(
    text: str, file: InputFile, context: Context
) -> tuple[list[int], list[list[str]]] | None:
    """The rows of a text of lines such as `DE: [1.5, 2.5]`, which may run over several lines."""
    if any("\n" in cell and "[" in cell for cell in _QUOTED_CELL.findall(text, 0, _LONG_TEXT)):
        return None  # A table with a printed matrix in a cell.
    covered: set[int] = set()
    lists: dict[int, list[str]] = {}
    line, position = 1, 0
    for match in _PRINTED_LIST.finditer(text):
        line, position = line + text.count("\n", position, match.start()), match.start()
        labels = [word for cell in re.split("[,;:=\t]", match[1]) if (word := cell.strip())]
        if any(map(is_number, labels)):
            return None  # A table of results, with a solution beside each.
        if not (items := _items(match[2])):
            continue
        if labels and " " in labels[-1] and context.is_name(labels[-1].split()[-1]):
            labels[-1:] = labels[-1].rsplit(maxsplit=1)
        if odd := next((i for i in items if not is_number(i) and not is_failure(i)), None):
            raise InputError(
                f"{file.name}, line {line}: '{odd[:60]}' is not a number. Print the whole list, "
                "with NaN for a run that failed."
            )
        lists[line] = labels + items
        covered.update(range(line, line + match[0].count("\n") + 1))
    if not lists:
        return None
    rows = {n: [] if n in covered else [own] for n, own in enumerate(text.split("\n"), 1)}
    outside = {n: row[0].strip() for n, row in rows.items() if row}
    if loose := [n for n, own in outside.items() if _ends_in_number(own, context)]:
        are_settings = max(lists) < loose[0] and not any(
            is_number(own[0]) for own in lists.values()
        )
        if are_settings and not re.search("[:=]", outside[loose[-1]]):
            return None  # Such as `Bounds: [-100, 100]` above a table.
        raise InputError(
            f"{file.name}, line {loose[0]} has a number outside the printed lists. Keep only the "
            f"lists of runs{file.or_omit}."
        )
    line, first = next(iter(lists.items()))
    if len(lists) == 1 and all(map(is_number, first[:1])):
        return [line] * len(first), [[item] for item in first]
    return list(rows), list((rows | lists).values())


def _refuse_cut_line(table: Table, lines: Sequence[int], rows: Sequence[Sequence[str]]) -> None:
    is_record = len(table.lines) > 1 and table.lines[-1] == lines[-1]
    if is_record and len(rows[-1]) < len(rows[-2]) and any(rows[-2][len(rows[-1]) :]):
        raise InputError(
            f"{table.place(lines[-1])} has {len(rows[-1])} of {len(rows[-2])} cells, so the file "
            "looks cut short. Copy it again, or remove that line."
        )


def _separator(head: str) -> str:
    if stated := re.match(r'"?sep=(.)', head):
        return stated[1]
    if ":" in head and logs.has_colons_between_cells(head):
        return ":"
    head = re.sub(_NUMBERS_IN_BRACKETS, "0", head)
    if '"' in head:
        head = _QUOTED_CELL.sub(lambda cell: " ".join(cell[0].splitlines()), head)
    lines = [line for line in head.splitlines() if line.strip() and not _COMMENT.match(line)]
    # Titles and notes say nothing of the separator, and rarely hold digits.
    sample = lines[:_SAMPLE_LINES]
    records = [
        line for line in sample if re.search(r"\d", line) and not _TITLE.fullmatch(line)
    ] or sample
    unquoted = [re.sub(r'"[^"]*"?', '""', line) for line in records] if '"' in head else records
    commas = {re.sub(r'"[^"]*"', "", line).count(",") for line in sample}
    for separator in "\t;|":
        # Bars or semicolons within the cells of a plain CSV are missing from its header.
        if (
            separator not in "".join(sample[:1])
            and len(commas) == 1
            and min(commas) > 1
            and not re.search(r"\d,\d", sample[0])
        ):
            continue
        if 2 * sum(separator in line.strip(" ") for line in unquoted) > len(records):
            if separator == "\t" and all(",\t" in line for line in unquoted):
                return ","
            return separator
    if any("," in line for line in unquoted) and not _has_decimal_commas(sample, unquoted):
        return "," if '"' in head or _commas_separate(unquoted) else " "
    widths = {len(line.split()) for line in sample}
    aligned = Counter(len(re.split(r"\s{2,}", line.strip())) for line in sample)
    width, count = aligned.most_common(1)[0] if sample else (0, 0)
    return _ALIGNED if len(widths) > 1 and width > 1 and count == len(sample) else " "


def _commas_separate(records: list[str]) -> bool:
    with_commas = sum("," in line for line in records)
    return 2 * with_commas >= len(records) or not any(" " in line.strip() for line in records)


def _has_decimal_commas(sample: list[str], records: list[str]) -> bool:
    """Whether the commas of lines such as `0,53` or `1 0,53` stand within numbers."""
    words = [word for line in records for word in line.split() if "," in word]
    if not all(_COMMA_NUMBER.fullmatch(word) for word in words):
        return False
    if any("," in line for line in sample if not re.match(r"[-+−]?\d", line.split()[-1])):
        return False
    if any("." in word and not is_number(word) for word in words):
        return False
    return len(words) < 3 or not counts_up(word.split(",")[0] for word in words)


def _split(
    text: str, separator: str, file: InputFile, context: Context
) -> tuple[Sequence[int], list[list[str]]]:
    """The rows, and the line on which each starts."""
    if separator in (" ", _ALIGNED):
        texts = text.removesuffix("\n").split("\n")
        rows = [_words(line, separator, context) for line in texts]
        placed = (
            aligned_rows(texts, rows, lambda line: _stands_apart(line, context))
            if "  " in text and '"' not in text and "\t" not in text
            else {}
        )
        rows = [placed.get(n, row) for n, row in enumerate(rows)]
        _place_short_rows(texts, rows, file)
        lines: Sequence[int] = range(1, len(rows) + 1)
    else:
        lines, rows = _fields(text, separator, file)
        rows = _without_padding(rows) if separator == "\t" and "\t\t" in text else rows
    if "#" in text or "%" in text or "//" in text:
        _mend_comments(rows, separator)
    if rows and rows[0] and rows[0][0].startswith("sep="):
        rows[0] = []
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
    return bool(_COMMENT.match(line) or _TITLE.fullmatch(line) or _is_title(line, context))


def _words(line: str, separator: str, context: Context) -> list[str]:
    if _TITLE.fullmatch(line) or _is_title(line, context):
        return [line.strip()]
    if (
        (title := _WORD_AND_NAME.fullmatch(line))
        and context.is_heading(title[1])
        and context.is_name(title[2])
    ):
        return [f"{title[1]}: {title[2]}"]
    if separator == _ALIGNED:
        return re.split(r"\s{2,}", line.strip())
    # `Run 1` is one cell in a row of its like, or before a colon.
    runs = [match for match in _NUMBERED.finditer(line) if context.is_heading(match[1])]
    if len({match[1] for match in runs}) == 1 and (len(runs) > 1 or runs[0][0].endswith(":")):
        line = re.sub(rf"\b({runs[0][1]} \d+)\b:?", r'"\1"', line)
    if "±" in line:
        line = re.sub(r"\s*±\s*", "±", line)
    return [a or b for a, b in _WORD.findall(line)] if '"' in line or "[" in line else line.split()


def _place_short_rows(texts: list[str], rows: list[list[str]], file: InputFile) -> None:
    """Where cells keep to no columns, only two spaces in a row can show a blank one."""
    widths = {len(row) for row in rows if row and is_number(row[-1])}
    if len(widths) < 2:
        return
    width = max(widths)
    full = [n for n, row in enumerate(rows) if len(row) == width and not _COMMENT.match(row[0])]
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
    if separator == "," and _OPEN_BRACKET.search(text, 0, _LONG_TEXT):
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
        if not row or not (sign := _COMMENT.match(row[0])):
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
