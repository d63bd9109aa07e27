"""A long text that is one plain table, read by pandas' parser instead of cell by cell."""

import io
import os
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.exact_floats import EXACT_FLOATS
from ecreport.model.limits import MAX_VALUES
from ecreport.readers.context import Context, find_name, named_fields, refuse_too_many_values
from ecreport.readers.fields import joined_cells
from ecreport.readers.formats.frames import cells_of
from ecreport.readers.formats.grid import Grid
from ecreport.readers.labels import Labels, blank, names_in
from ecreport.readers.numbers import (
    PLAIN_NUMBER,
    is_count,
    is_failure,
    is_number,
    read_cell,
    text_of,
)
from ecreport.readers.table import Cells, Table

Split = Callable[[str], tuple[Sequence[int], list[list[str]]]]

_SAMPLE = 4_000
_PIECE = 2**24
_FEWEST_PIECES = 8
_MOST_THREADS = 4
_RECORD_START = re.compile(r"\n(?=\S)")
_KEPT_ROWS = 8


def read_long(text: str, separator: str, grid: Grid, split: Split) -> Table | None:
    """None when the text has anything that needs the careful reading."""
    trial = replace(grid, context=replace(grid.context, skipped=[]))
    top = _top(text, trial, split)
    if top is None or len(separator) > 1:
        return None
    first = int(top.lines[0])
    for as_text in (False, True):
        try:
            columns = _parse(text, separator, top, grid.context, as_text)
        except (ValueError, OverflowError):
            continue
        lines = np.arange(first, first + len(columns[0]), dtype=np.int32)
        if not _starts_alike(top, columns):
            return None
        table = _without_blank_rows(replace(top, columns=columns, lines=lines))
        if table is None or (separator == " " and _ends_blank(table)):
            return None
        grid.context.skipped += trial.context.skipped
        return table
    return None


def read_tall(text: str, separator: str, grid: Grid, split: Split) -> list[Table]:
    """The tables of a text whose bulk is one block of plain numbers; none if it is not.

    The text is read with that block cut short, and then the block's other rows are put back.
    """
    middle = text.find("\n", len(text) // 2) + 1
    gap = r"[ \t]++" if separator.isspace() else re.escape(separator)
    width = len(re.findall(PLAIN_NUMBER, text[middle : text.find("\n", middle)]))
    row = rf"[ \t]*+{PLAIN_NUMBER}(?:{gap} *+{PLAIN_NUMBER}){{{max(width - 1, 0)}}}[ \t]*+\r?\n"
    blocks = re.finditer(rf"^(?:{row}){{{_KEPT_ROWS}}}((?:{row})++)", text, re.MULTILINE)
    block = next((own for own in blocks if own.end() > middle), None)
    if block is None or block.start(1) > middle or '"' in text[: block.start()].partition("\n")[2]:
        return []
    start, end = block.start(1), block.end() - 1
    for _ in range(_KEPT_ROWS):
        end = max(text.rfind("\n", start, end), start - 1)
    bulk = text[start : end + 1]
    before, count = text.count("\n", 0, start), bulk.count("\n")
    lines, rows = split(text[:start] + text[end + 1 :])
    trial = replace(grid, context=replace(grid.context, skipped=[]))
    tables = trial.tables([line + count * (line > before) for line in lines], rows)
    table = next((own for own in tables if before in own.lines), None)
    if table is None or not count or len(table.columns) != width or table.marks != "point":
        return []
    # In a table of some thousand rows the labels stay as typed, such as 0.10.
    kind = object if width > 1 and count < _SAMPLE else float
    numbers = np.loadtxt(io.StringIO(bulk), kind, delimiter=separator.strip() or None, ndmin=2)
    at = list(table.lines).index(before) + 1
    table.columns = [
        np.concatenate([np.array(own[:at], float), more, np.array(own[at:], float)])
        if kind is float and all(re.fullmatch(PLAIN_NUMBER, cell) for cell in own)
        else [*own[:at], *map(text_of, more.tolist()), *own[at:]]
        for own, more in zip(table.columns, numbers.T, strict=True)
    ]
    table.is_plain = (
        table.header is None and width == 1 and isinstance(table.columns[0], np.ndarray)
    )
    table.lines = np.insert(table.lines, at, np.arange(count) + before + 1)
    grid.context.skipped += trial.context.skipped
    return tables


def _ends_blank(table: Table) -> bool:
    """Between spaces, a blank cell anywhere in a row shows as a blank at its end."""
    last = table.columns[-1]
    return bool((blank(last) if isinstance(last, pd.Categorical) else np.isnan(last)).any())


def _starts_alike(top: Table, columns: Sequence[Cells]) -> bool:
    """Whether pandas, which counts lines in its own way, began at the first record."""
    firsts = zip(top.columns, columns, strict=True)
    return all(
        own[0] == cells[0] or not cells[0] or own[0] == read_cell(str(cells[0]), top.marks)[0]
        for cells, own in firsts
    )


def _top(text: str, grid: Grid, split: Split) -> Table | None:
    """The table that the start and the end of the text make, if they make just one."""
    head = text[: text.find("\n", max(_SAMPLE, 3 * text.find("\n"))) + 1]
    tail = text[text.rfind("\n", 0, -_SAMPLE // 8) + 1 :]
    if not head or len(tail) > len(text) // 2 or head.count('"') % 2 or tail.count('"') % 2:
        return None
    try:
        lines, rows = split(head + tail)
        tables = grid.tables(lines, rows)
    except InputError:
        return None  # Only the whole text has the evidence, and the right line.
    if len(tables) != 1 or tables[0].marks == "unclear":
        return None
    table = tables[0]
    records = [row for line, row in zip(lines, rows, strict=True) if line >= table.lines[0] and row]
    if len(records) != len(table.lines) or len(set(map(len, records))) > 1:
        return None
    if head.count("\n") * len(text) > len(head) * MAX_VALUES // 2:
        refuse_too_many_values(text.count("\n") - int(table.lines[0]) + 1)
    return table


def _parse(
    text: str, separator: str, top: Table, context: Context, as_text: bool
) -> list[np.ndarray | Labels]:
    """The columns. pandas' parser frees the interpreter, so pieces are read side by side."""
    names = top.names or [""] * len(top.columns)
    types = {
        position: _type(name, cells, context, as_text)
        for position, (name, cells) in enumerate(zip(names, top.columns, strict=True))
    }

    def columns_of(piece: slice) -> list[np.ndarray | Labels]:
        frame: pd.DataFrame = pd.read_csv(  # type: ignore[call-overload]
            _Stretch(text, piece.start, piece.stop),
            sep=r"\s+" if separator == " " else separator,
            header=None,
            skiprows=0 if piece.start else int(top.lines[0]) - 1,
            dtype=types,
            decimal="." if top.marks == "point" else ",",
            keep_default_na=False,
            na_values={position: [""] for position, kind in types.items() if kind == "float64"},
            skip_blank_lines=False,
            skipinitialspace=True,
            **EXACT_FLOATS,
        )
        beyond = frame.iloc[:, len(types) :].replace("", None)
        if frame.shape[1] < len(types) or beyond.notna().any(axis=None):
            raise ValueError("the rows are not as wide as the header")
        for name in frame.select_dtypes("category"):
            if frame[name].cat.categories.inferred_type != "string":
                raise ValueError("names were taken for numbers")
        return [cells_of(frame[position]) for position in types]

    # Each thread keeps memory for good, which only a very long file repays.
    if len(text) < _FEWEST_PIECES * _PIECE:
        return columns_of(slice(0, len(text)))
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        pieces = list(pool.map(columns_of, _pieces(text)))
    return [joined_cells(own) for own in zip(*pieces, strict=True)]


class _Stretch(io.TextIOBase):
    """Part of a text as a file. StringIO and BytesIO would first copy all of it."""

    def __init__(self, text: str, start: int, stop: int) -> None:
        self._text, self._start, self._stop = text, start, stop

    def read(self, size: int | None = -1, /) -> str:
        start = self._start
        self._start = self._stop if size is None or size < 0 else min(start + size, self._stop)
        return self._text[start : self._start]


def _pieces(text: str) -> Iterator[slice]:
    """Stretches of whole records: none starts on a blank line or within quotes."""
    start, is_quoted = 0, '"' in text
    while cut := _RECORD_START.search(text, start + _PIECE):
        if is_quoted and text.count('"', start, cut.end()) % 2:
            break
        yield slice(start, cut.end())
        start = cut.end()
    yield slice(start, len(text))


def _type(name: str, cells: Cells, context: Context, as_text: bool) -> str:
    """Names stay text, so that `001` and `1.10` stay as typed."""
    distinct = set(cells) - {""}
    words = [cell for cell in distinct if not is_number(cell) and not is_failure(cell)]
    if words:
        # pandas turns categories into numbers when it can, so only words may ask for them.
        return "category" if 2 * len(distinct) < len(cells) and not as_text else "object"
    is_name = 2 * len(distinct) < len(cells) and any(
        text_of(read_cell(cell, "point")[0]) != cell.removesuffix(".0") for cell in distinct
    )
    if context.is_heading(name) or any(
        find_name(n, [name]) for n in named_fields(context.settings)
    ):
        is_name = not all(map(is_count, distinct))
    is_truth = any(cell.lower() in ("true", "false") for cell in distinct)
    return "object" if is_name or is_truth or as_text else "float64"


def _without_blank_rows(table: Table) -> Table | None:
    """None if a title, a comment or a repeated header stands among the records."""
    empty = [blank(c) if isinstance(c, pd.Categorical) else np.isnan(c) for c in table.columns]
    texts = {n: own for n, own in enumerate(table.columns) if isinstance(own, pd.Categorical)}
    for n, labels in texts.items():
        name = table.names[n] if table.header else ""
        if any(text == name != "" or text[:1] == "#" for text in names_in(labels)):
            return None
    rest_empty = np.logical_and.reduce(empty[1:] or empty)
    if not rest_empty.any():
        return table
    if (rest_empty & ~empty[0]).any():
        return None
    kept = np.flatnonzero(~rest_empty)
    columns = [cells[kept] for cells in table.columns]  # type: ignore[call-overload]
    return replace(table, columns=columns, lines=np.asarray(table.lines)[kept])
