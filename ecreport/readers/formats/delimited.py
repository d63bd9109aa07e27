"""Any text file. It goes to the format that it turns out to have, and is a table by default."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from ecreport.model.errors import InputError
from ecreport.readers.context import Context, refuse_too_many_values
from ecreport.readers.files import InputFile
from ecreport.readers.formats import documents, logs, nested
from ecreport.readers.formats.cells import split_text
from ecreport.readers.formats.console import as_log, without_colours, without_console_marks
from ecreport.readers.formats.grid import Grid
from ecreport.readers.formats.line_templates import read_lines
from ecreport.readers.formats.long_text import Split, read_long, read_tall
from ecreport.readers.formats.printed_lists import LIST_START, PRINTED_LIST, printed_lists
from ecreport.readers.formats.separators import has_colons_between_cells, separator_of
from ecreport.readers.numbers import PLAIN_NUMBER, is_failure, is_number
from ecreport.readers.table import Table, header_of

_PLAIN_HEADER = re.compile(r"[A-Za-z]\w*(?:,[A-Za-z]\w*)*\r?\n")
_QUOTED_LINES = re.compile(r'"[A-Za-z][^"\n]*,[^"\n]*"\r?\n(?:"[^"\n]*"\r?(?:\n|\Z))++')
_NAMED_VALUES = re.compile(r"""[\s\[]*+\{\s*+["']""")
_DASHES_BETWEEN = re.compile(r"\d ?-{3,} ?\d")
_WORD = re.compile(r"(?<![\w.])[^\W\d_]+")
_COST_OVER_LONG_TOUR = re.compile(r"-?[\d.]++ *+\r?\n\[?(?:\d++[ ,]++){1000}[^\n]*+\s*+\Z")
_SHORT_TEXT, _LONG_TEXT = 6_000, 100_000
_SAMPLE_LINES, _MOST_WORDS = 40, 1_000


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
    text = without_colours(text.removesuffix("\x1a"))
    if context.settings.line and (tables := read_lines(as_log(text), file, context)):
        return tables
    if tables := _with_own_syntax(text, file, context):
        return tables
    text = without_console_marks(text, file)
    _refuse_run_on(text, file, context)
    may_be_records = len(text) < _LONG_TEXT and not has_colons_between_cells(text)
    records = logs.read_records(text, file, context) if may_be_records else []
    if records or logs.is_log(text, context):
        if context.settings.line:
            raise logs.log_error(file, context)  # It may be that of a run that crashed.
        return records or logs.read_pairs(text, file, context)
    try:
        tables = _tables(text, file, context)
    except InputError as error:
        raise logs.LogError(str(error)) from None
    if not tables and (context.settings.line or logs.states_results(text, context)):
        raise logs.log_error(file, context)
    return tables


def _refuse_run_on(text: str, file: InputFile, context: Context) -> None:
    """A long tour, or a log without line breaks, would make a table of thousands of columns."""
    if _COST_OVER_LONG_TOUR.match(text):
        raise logs.log_error(file, context)
    tail = text[-_SHORT_TEXT:]  # To strip the whole text would copy it.
    end = len(text) - len(tail) + len(tail.rstrip())
    start = text.rfind("\n", 0, end) + 1
    line = re.sub(r'"[^"]*"?', "", text[start : min(start + _LONG_TEXT, end)])
    if len(line) <= 2 * _MOST_WORDS:
        return
    head = text[:_SHORT_TEXT].partition("\n")[0] if start else ""
    if any(0 < head.count(own) == line.count(own) for own in ",;\t"):
        return  # A row of a table, with a long cell.
    if sum(not (is_number(own) or is_failure(own)) for own in _WORD.findall(line)) > _MOST_WORDS:
        number = text.count("\n", 0, start) + 1
        raise logs.LogError(
            f"{file.name}, line {number} has over {_MOST_WORDS:,} words, and is no row of a table. "
            f'Pick its results, as in --line "cost: {{value}}"{file.or_omit}.'
        )


def _with_own_syntax(text: str, file: InputFile, context: Context) -> list[Table]:
    """Whatever its ending, a text may be JSON, Python, LaTeX or Markdown."""
    is_list = LIST_START.search(text, 0, 4) and PRINTED_LIST.match(text)
    if not is_list and (document := documents.document_in(text, file)) is not None:
        return nested.tables_in(document, file, context)
    if _NAMED_VALUES.match(text) and text.count("{") > text.count("}"):
        raise file.damaged("JSON file")
    has_borders = file.suffix == ".tex" or re.search("[&|│┃║┆]", text[:_LONG_TEXT])
    if not has_borders or len(text) > 10 * _LONG_TEXT:
        return []
    from ecreport.readers.formats.drawn import parts_of

    return Grid(file, context).tables_of(
        parts_of(text, file.suffix, logs.settings_end(text, context))
    )


def _tables(text: str, file: InputFile, context: Context) -> list[Table]:
    if LIST_START.search(text, 0, _LONG_TEXT) and (printed := printed_lists(text, file, context)):
        return Grid(file, context).tables(*printed)
    if _QUOTED_LINES.fullmatch(text):
        text = text.replace('"', "")  # A spreadsheet has taken each line for one cell.
    if _DASHES_BETWEEN.search(text, 0, _SHORT_TEXT):
        text = re.sub(r"(?<=[^\s-]) ?-{3,} ?(?=[^\s-])", "\t", text)
    separator = separator_of(text, context.settings.decimal == "point")
    grid = Grid(file, context, row_names=separator != "," or text.startswith('"'))

    def split(part: str) -> tuple[Sequence[int], list[list[str]]]:
        return split_text(part, separator, file, context)

    is_long = len(text) >= _LONG_TEXT and text.count("\n", 0, 20 * _LONG_TEXT) > _SAMPLE_LINES
    if is_long and (table := read_long(text, separator, grid, split)):
        return [table]
    if len(text) >= _SHORT_TEXT:
        refuse_too_many_values(text.count("\n") - 1)
        if tables := read_tall(text, separator, grid, split):
            return tables
    if len(text) >= 10 * _LONG_TEXT:
        _refuse_patchwork(text, grid, split)
    lines, rows = split(text)
    tables = grid.tables(lines, rows) or _failed_runs(lines, rows, file)
    if tables and not text.endswith("\n"):
        _refuse_cut_line(tables[-1], lines, rows)
    return tables


def _failed_runs(lines: Sequence[int], rows: list[list[str]], file: InputFile) -> list[Table]:
    """A table without a number is still one if each of its rows says NaN, or all say `timeout`."""
    filled = {line: row for line, row in zip(lines, rows, strict=True) if any(row)}
    failed = {line: row for line, row in filled.items() if "nan" in map(str.casefold, row)}
    if len(filled) > 1 and all(c.isalpha() and is_failure(c) for r in filled.values() for c in r):
        failed = filled
    others = [line for line in filled if line not in failed]
    if not failed or others not in ([], [min(filled)]) or len({*map(len, filled.values())}) > 1:
        return []
    header = header_of(*filled[others[0]]) if others else None
    return [Table(file, header, [*zip(*failed.values(), strict=True)], [*failed])]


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
    return re.compile(rf"(?:{PLAIN_NUMBER}(?:,{PLAIN_NUMBER}){{{width - 1}}}(?:\r?\n|\Z))++")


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


def _refuse_cut_line(table: Table, lines: Sequence[int], rows: Sequence[Sequence[str]]) -> None:
    is_record = len(table.lines) > 1 and table.lines[-1] == lines[-1]
    if is_record and len(rows[-1]) < len(rows[-2]) and any(rows[-2][len(rows[-1]) :]):
        raise InputError(
            f"{table.place(lines[-1])} has {len(rows[-1])} of {len(rows[-2])} cells, so the file "
            "looks cut short. Copy it again, or remove that line."
        )
