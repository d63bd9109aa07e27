"""JSON and YAML, and the dicts, lists and arrays of Python: values under nested names."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, repeat, zip_longest
from pathlib import Path
from types import NoneType
from typing import Any

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.readers.context import Context, refuse_too_many_values
from ecreport.readers.files import InputFile
from ecreport.readers.formats import frames
from ecreport.readers.formats.documents import document_of, too_deep
from ecreport.readers.formats.grid import Grid
from ecreport.readers.numbers import counts_up, is_number, marks_of, text_of
from ecreport.readers.table import Cells, Table, header_of

_CONTAINERS = (list, dict, np.ndarray, pd.DataFrame, Table)
_WIDEST_TUPLE = 3


def read(file: InputFile, context: Context) -> list[Table]:
    return tables_in(document_of(file, context), file, context)


def read_data(data: object, name: str, context: Context) -> list[Table]:
    """What a caller gives in Python. A matrix is runs by problems; a third axis counts steps."""
    file = InputFile(Path(name), name)
    try:
        tables = tables_in(_plain(data), file, context)
    except RecursionError:
        raise too_deep(file) from None
    if not tables:
        raise InputError(f"The {name} is empty, or holds no numbers.")
    return tables


def text_of_key(key: object) -> str:
    """The parts of a tuple become the words of one name."""
    return " ".join(map(text_of, key if isinstance(key, tuple) else [key]))


def _plain(node: Any) -> Any:
    """Dicts with keys of text, lists, DataFrames, and arrays of two or three axes."""
    if isinstance(node, pd.Series):
        is_counted = pd.api.types.is_integer_dtype(node.index)
        return _plain(node.tolist()) if is_counted else node.to_frame(node.name or "value")
    if isinstance(node, Mapping):
        return {text_of_key(key): _plain(child) for key, child in node.items()}
    if isinstance(node, np.ndarray) and node.dtype.kind in "fiu" and node.ndim in (2, 3):
        return node
    if isinstance(node, np.ndarray | np.generic):
        return _plain(node.tolist())
    if isinstance(node, list | tuple | range):
        items = [_plain(item) for item in node]
        is_matrix = items and all(
            isinstance(row, list) and row and len(row) == len(items[0]) for row in items
        )
        is_matrix = is_matrix and all(type(x) in (int, float) for row in items for x in row)
        return np.array(items, np.float64) if is_matrix else items
    return node


def tables_in(document: Any, file: InputFile, context: Context) -> list[Table]:
    try:
        tables = list(_Walk(file, context).tables(document, ()))
    except RecursionError:
        raise too_deep(file) from None
    for table in tables:
        texts = [cells for cells in table.columns if isinstance(cells, list)]
        if texts:
            # The commas within a list are no decimal marks.
            commas = any("," in "".join(own) for own in texts)
            cells = (cell for own in texts * commas for cell in own if cell[:1] != "[")
            table.marks = context.settings.decimal or marks_of(cells)
    tables = [table for table in tables if len(table.lines)]
    found = [table for table in tables if any(map(_has_numbers, reversed(table.columns)))]
    # A run that failed may have saved nothing but nulls.
    return found or [t for t in tables if all({*own} <= {"", "null", "NaN"} for own in t.columns)]


def _has_numbers(cells: Cells) -> bool:
    return not isinstance(cells, list) or any(is_number(c) or c[:1] == "[" for c in set(cells))


def _is_cell(node: Any) -> bool:
    return not isinstance(node, _CONTAINERS)


def _is_vector(node: Any) -> bool:
    return isinstance(node, list) and all(map(_is_cell, node))


def _is_row(node: Any) -> bool:
    """Values, among which may stand a list such as a tour."""
    is_mixed = isinstance(node, list) and any(map(_is_cell, node))
    return _is_vector(node) or (is_mixed and all(_is_cell(own) or _is_vector(own) for own in node))


def _as_cell(node: Any) -> str:
    return f"[{', '.join(_items(node))}]" if isinstance(node, list) else text_of(node)


def _is_flat(node: Any) -> bool:
    return isinstance(node, dict) and all(map(_is_cell, node.values()))


def _is_records(node: Any) -> bool:
    return isinstance(node, list) and bool(node) and all(isinstance(item, dict) for item in node)


def holds_tables(node: Any) -> bool:
    """Whether it has records, or several branches with the same names."""
    if not isinstance(node, dict):
        return _is_records(node) or isinstance(node, np.ndarray | pd.DataFrame | Table)
    keys = [frozenset(child) for child in node.values() if isinstance(child, dict) and child]
    return len(set(keys)) < len(keys) or any(map(holds_tables, node.values()))


def _items(vector: list[Any]) -> list[str]:
    return [text_of(cell) or "null" for cell in vector]


@dataclass(frozen=True)
class _Walk:
    file: InputFile
    context: Context

    def _table(self, columns: Mapping[str, Cells], titles: tuple[str, ...]) -> Table:
        cells = list(columns.values())
        lines = range(1, len(cells[0]) + 1 if cells else 1)
        header = header_of(*map(str.strip, columns))
        return Table(self.file, header, cells, lines, titles=titles, unit="record", nesting="key")

    def tables(self, node: Any, titles: tuple[str, ...]) -> Iterator[Table]:
        if isinstance(node, dict):
            yield from self._of_names(node, titles)
        elif isinstance(node, Table):
            yield replace(node, titles=titles)
        elif isinstance(node, pd.DataFrame):
            yield replace(
                frames.table_of(node, self.file, self.context), titles=titles, nesting="key"
            )
        elif isinstance(node, np.ndarray):
            refuse_too_many_values(node.size)
            axes = np.indices(node.shape).reshape(node.ndim, -1) + 1
            columns = dict(zip(("run", "problem", "step"), axes, strict=False))
            table = self._table(columns | {"value": node.astype(np.float64).ravel()}, titles)
            yield replace(table, shape=node.shape)
        elif _is_vector(node):
            yield replace(self._table({"": _items(node)}, titles), header=None)
        elif _is_records(node):
            yield self._of_records(node, titles)
        elif isinstance(node, list) and all(map(_is_row, node)):
            rows = [[_as_cell(item) for item in row] for row in node]
            grid = Grid(self.file, self.context, unit="record")
            for table in grid.tables(range(1, len(rows) + 1), rows):
                yield replace(table, titles=titles, nesting="key")
        elif isinstance(node, list):
            if any(map(_is_cell, node)):
                raise InputError(
                    f"{self.file.name}: the list under '{'/'.join(titles)}' mixes records with "
                    f"other things. Make every item a record, or every item a number"
                    f"{self.file.or_omit}."
                )
            for number, item in enumerate(node, 1):
                yield from self.tables(item, (*titles, str(number)))

    def _of_names(self, node: dict[str, Any], titles: tuple[str, ...]) -> Iterator[Table]:
        node = self._with_histories_as_lists(node)
        if _are_columns_with_records(node):
            node = {key: list(map(text_of, child)) for key, child in node.items()}
        children = list(node.values())
        cells = {key: text_of(child) for key, child in node.items() if _is_cell(child)}
        if all(map(_is_vector, children)):
            columns = zip(*zip_longest(*map(_items, children), fillvalue=""), strict=True)
            yield self._table(dict(zip(node, map(list, columns), strict=False)), titles)
        elif {"columns", "data"} <= node.keys() and _is_vector(node["columns"]):
            yield from self.tables(
                [node["columns"], *node["data"]] if isinstance(node["data"], list) else [], titles
            )
        elif _are_columns_with_lists(children):
            rows = [{key: own.get(row) for key, own in node.items()} for row in children[0]]
            yield self._of_records(rows, titles)
        elif all(map(_is_flat, children)) and _are_columns(children):
            index = list(dict.fromkeys(chain.from_iterable(children)))
            by_name = {key: [text_of(own.get(row)) for row in index] for key, own in node.items()}
            yield self._table({"": index} | by_name, titles)
        elif _is_record(node) or (cells and self._has_only_splits(node)):
            yield self._of_records([node], titles)
        else:
            labels = {key: cell for key, cell in cells.items() if self.context.is_heading(key)}
            if len(labels) < len(cells):
                yield self._of_records([cells], titles)
            for key in (key for key in node if key not in cells):
                for table in self.tables(node[key], (*titles, key)):
                    table.stated = labels | table.stated
                    yield table

    def _has_only_splits(self, node: dict[str, Any]) -> bool:
        """Whether it would be one record, but for like branches such as `val` and `test`."""
        splits = {key: own for key, own in node.items() if self.context.is_split(key)}
        rest = {key: own for key, own in node.items() if key not in splits}
        return not any(map(holds_tables, (rest, *splits.values())))

    def _with_histories_as_lists(self, node: dict[str, Any]) -> dict[str, Any]:
        """Beside a run's own result its history makes lists, so that the run stays one row."""
        for key in [
            key for key, child in node.items() if type(child) is list and _is_records(child)
        ]:
            rest = [node, *(child for child in node.values() if isinstance(child, dict))]
            names = [
                name
                for own in rest
                for name, cell in own.items()
                if _is_cell(cell) and is_number(text_of(cell))
            ]
            steps = node[key]
            # The records of several solvers are results, whatever their list is called.
            labels = filter(self.context.is_heading, steps[0])
            texts = ({s[n] for s in steps if isinstance(s.get(n), str)} for n in labels)
            if any(2 * sum(not is_number(t) for t in own) > len(steps) + 1 for own in texts):
                continue
            if self.context.is_history(key) and any(map(self.context.is_metric, names)):
                kept = [
                    name
                    for name, cell in steps[0].items()
                    if _is_cell(cell) and is_number(text_of(cell))
                ]
                node = node | {key: {name: [step.get(name) for step in steps] for name in kept}}
        return node

    def _of_records(self, records: list[Any], titles: tuple[str, ...]) -> Table:
        # Flat records, as those of JSON Lines mostly are, are rows already.
        kinds = set(map(type, chain.from_iterable(map(dict.values, records))))
        nested = (_rows(self._with_histories_as_lists(record), "") for record in records)
        rows = records if kinds <= {str, bool, NoneType} else list(chain.from_iterable(nested))
        as_text = str.strip if kinds == {str} else text_of
        keys = list(dict.fromkeys(chain.from_iterable(rows)))
        last = [key.rpartition("\0")[2] for key in keys]
        names = [
            n if last.count(n) == 1 else k.replace("\0", ".")
            for k, n in zip(keys, last, strict=True)
        ]
        columns = (list(map(as_text, map(dict.get, rows, repeat(key), repeat("")))) for key in keys)
        return self._table(dict(zip(names, columns, strict=True)), titles)


def _are_columns_with_records(node: dict[str, Any]) -> bool:
    """Whether lists are the columns of a table, and one of them repeats the others' settings."""
    others = [child for child in node.values() if not _is_vector(child)]
    if len(others) != 1 or len(node) < 4 or not _is_records(others[0]):
        return False
    repeats = all(any(key.endswith(name) for key in node) for name in others[0][0])
    return repeats and len(set(map(len, node.values()))) == 1


def _are_columns_with_lists(children: list[Any]) -> bool:
    """Whether objects are pandas' columns under the index 0, 1, …, and some cells hold lists."""
    if not all(isinstance(own, dict) and counts_up(own) for own in children):
        return False
    return len(set(map(_is_flat, children))) > 1 and not any(map(holds_tables, children))


def _are_columns(children: list[dict[str, Any]]) -> bool:
    """Whether objects are the columns of a table, each under its index, as pandas writes them."""
    kinds = {all(is_number(text_of(cell)) for cell in own.values() if cell) for own in children}
    is_numbered = all(key.isdecimal() for own in children for key in own)
    are_uniform = all(
        len({is_number(text_of(c)) for c in own.values() if c}) < 2 for own in children
    )
    is_shared = len(set(map(frozenset, children))) == 1
    return is_numbered or (is_shared and are_uniform and len(kinds) > 1)


def _is_record(node: dict[str, Any]) -> bool:
    """Whether an object describes one thing, rather than listing several by name."""
    children = list(node.values())
    if holds_tables(node):
        return False
    if any(map(_is_cell, children)):
        return True
    keys = list(chain.from_iterable(child for child in children if isinstance(child, dict)))
    return len(children) > 1 and all(map(_is_flat, children)) and len(set(keys)) == len(keys)


def _rows(record: dict[str, Any], prefix: str) -> list[dict[str, str]]:
    """A record's cells under their nested names. A list of numbers stays one cell."""
    rows: list[dict[str, str]] = [{}]
    for key, value in record.items():
        name = prefix + key
        value = value.tolist() if isinstance(value, np.ndarray) else value
        if _is_cell(value) or _is_vector(value):
            parts = [{name: _as_cell(value)}]
        elif isinstance(value, dict) and key.casefold() != "variables":  # Those are a solution.
            parts = _rows(value, name + "\0")
        elif columns := _as_columns(value):
            parts = _rows(columns, name + "\0")
        elif _is_records(value) and len(rows) == 1:
            parts = [row for item in value for row in _rows(item, name + "\0")]
        elif isinstance(value, list) and all(map(_is_vector, value)):
            parts = [{name: f"[{', '.join(map(_as_cell, value))}]"}]
        else:
            parts = [{name: "[…]"}]
        if len(parts) == 1:
            for row in rows:
                row |= parts[0]
        else:
            rows = [rows[0] | part for part in parts] if len(rows) == 1 else rows
    return rows


def _is_partition(items: list[list[Any]]) -> bool:
    """Whether lists share out the numbers from 1 on, or are ragged, as the routes of a fleet do."""
    if len({*map(len, items)}) > 1:
        return True
    if len(items) < 2 or not all(text_of(cell).isdecimal() for own in items for cell in own):
        return False
    cells = map(text_of, chain.from_iterable(items))
    return counts_up(sorted(cells, key=lambda own: (len(own), own)))


def _as_columns(items: Any) -> dict[str, list[Any]]:
    """A list of pairs, or of records of nothing but numbers, as a list under each name."""
    if isinstance(items, list) and all(_is_vector(i) and len(i) <= _WIDEST_TUPLE for i in items):
        if _is_partition(items):
            return {}
        items = [dict(zip("123", item, strict=False)) for item in items]
    if not (_is_records(items) and all(map(_is_flat, items))):
        return {}
    if not all(is_number(text_of(cell)) for cell in items[0].values() if cell is not None):
        return {}
    keys = dict.fromkeys(chain.from_iterable(items))
    return {key: [item.get(key) for item in items] for key in keys}
