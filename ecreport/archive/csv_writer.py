"""Columns to CSV, exact for the archive and harmless for a spreadsheet."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ecreport.archive.columns import ColumnValues
from ecreport.model.content import Content, content_of, scratch_file

_ROWS_AT_ONCE = 20_000
_SAMPLE = 500
_SPECIAL = ',"\r\n'
_NEEDS_QUOTES = re.compile(f"[{_SPECIAL}]")
_FORMULA_STARTS = "=+-@＝＋－＠"
_FORMULA = re.compile(rf"[\t\r]|\s*[{re.escape(_FORMULA_STARTS)}]")
_SIGNED_NUMBER = re.compile(r"[+-]([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")


Rows = slice | NDArray[np.intp]
Cells = Callable[[Rows], list[bytes]]
"""Gives the cells of a column in some rows."""


def format_csv(
    columns: Sequence[ColumnValues],
    shown: Sequence[str] = (),
    order: NDArray[np.intp] | None = None,
    count_cells: Callable[[int], None] = lambda cells: None,
) -> tuple[Content, Content]:
    """The exact CSV, and that of the `shown` columns in this `order` for a spreadsheet.

    They are one object when they do not differ, and no number is ever formatted twice.
    `count_cells` is told of the exact one's cells as they are written.
    """
    count = len(columns[0].values)
    parts = [slice(start, start + _ROWS_AT_ONCE) for start in range(0, count, _ROWS_AT_ONCE)]
    inert = {
        column.name: _texts(labels, column.values)
        for column in columns
        if column.name in shown and (labels := _escaped_formulas(column.labels)) != column.labels
    }
    is_whole = list(shown) == [column.name for column in columns] and order is None
    differs = bool(shown) and (bool(inert) or not is_whole)
    cells = {
        column.name: _texts(column.labels, column.values)
        if column.is_text
        else _numbers(column.values, parts, keep=differs)
        for column in columns
    }
    by_cell = differs or any(column.is_text for column in columns)

    def exact_lines() -> Iterator[bytes]:
        for rows in parts:
            yield _lines(cells.values(), rows) if by_cell else _number_lines(columns, rows)
            count_cells(len(columns) * len(range(count)[rows]))

    exact = _table(list(cells), exact_lines())
    if not differs:
        return exact, exact
    shown_cells = [inert.get(name, cells[name]) for name in shown]
    ordered = parts if order is None else [order[part] for part in parts]
    return exact, _table(list(shown), (_lines(shown_cells, rows) for rows in ordered))


def _table(names: list[str], parts: Iterable[bytes]) -> Content:
    with scratch_file() as file:
        file.write(b",".join(_text_cells(names)) + b"\n")
        for lines in parts:
            file.writelines((lines, b"\n"))
        return content_of(file)


def _lines(columns: Iterable[Cells], rows: Rows) -> bytes:
    return b"\n".join(map(b",".join, zip(*(column(rows) for column in columns), strict=True)))


def _number_lines(columns: Sequence[ColumnValues], rows: slice) -> bytes:
    """Rows of numbers alone, as traces have, are formatted as one list, which is twice as fast."""
    width = len(columns)
    numbers: list[float] = [0] * (width * len(columns[0].values[rows]))
    for position, column in enumerate(columns):
        numbers[position::width] = column.values[rows].tolist()
    text = np.frombuffer(_with_commas(numbers), np.uint8).copy()
    text[np.flatnonzero(text == ord(","))[width - 1 :: width]] = ord("\n")
    return text.tobytes()


def _numbers(values: NDArray[Any], parts: Sequence[Rows], *, keep: bool) -> Cells:
    """What formats some rows of a column of numbers.

    With `keep`, the cells are held in a compact array for a second use.
    """
    if not keep or not parts:
        return lambda rows: _number_cells(values[rows])
    kept = np.concatenate([np.array(_number_cells(values[rows])) for rows in parts])
    return lambda rows: kept[rows].tolist()


def _texts(labels: list[str], positions: NDArray[Any]) -> Cells:
    # The position -1 picks the empty cell at the end.
    cells = np.array([*_text_cells(labels), b""], dtype=object)
    return lambda rows: cells[positions[rows]].tolist()


def _number_cells(values: NDArray[Any]) -> list[bytes]:
    """Where values repeat, as budgets and counts do, each is formatted once."""
    if values.dtype.kind in "fi" and len(values) > _SAMPLE:
        # By their bits, 0 and −0 stay apart.
        bits = values.view(f"i{values.itemsize}")
        if len(pd.unique(bits[:_SAMPLE])) < _SAMPLE / 2:
            codes, distinct = pd.factorize(bits)
            cells = np.array(_formatted(distinct.view(values.dtype)), dtype=object)
            return list(cells[codes].tolist())
    return _formatted(values)


def _formatted(values: NDArray[Any]) -> list[bytes]:
    return _with_commas(values.tolist()).split(b",")


def _with_commas(numbers: list[float]) -> bytes:
    from pydantic_core import to_json

    # Pydantic's encoder gives the shortest digits that read back exactly, three times faster
    # than repr().
    text = to_json(numbers, inf_nan_mode="constants")[1:-1]
    if b"N" in text or b"I" in text:  # One letter is found much faster than a word.
        text = text.replace(b"NaN", b"").replace(b"Infinity", b"inf")
    return text


def _text_cells(labels: list[str]) -> list[bytes]:
    if _contains_any(labels, _SPECIAL):
        labels = [_quoted(label) if _NEEDS_QUOTES.search(label) else label for label in labels]
    return list(map(str.encode, labels))


def _quoted(label: str) -> str:
    return '"' + label.replace('"', '""') + '"'


def _escaped_formulas(labels: list[str]) -> list[str]:
    """The labels, with an apostrophe before each that a spreadsheet would run as a formula."""
    if not _contains_any(labels, _FORMULA_STARTS + "\t\r"):
        return labels
    return [
        f"'{label}" if _FORMULA.match(label) and not _SIGNED_NUMBER.fullmatch(label) else label
        for label in labels
    ]


def _contains_any(labels: list[str], characters: str) -> bool:
    """Whether any label has one of the characters; one search, as there may be millions."""
    text = "".join(labels)
    return any(character in text for character in characters)
