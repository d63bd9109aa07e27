"""JSON and YAML, and the dicts, lists and arrays of Python: values under nested names."""

import re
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
from ecreport.readers.formats.axes import with_named_axes
from ecreport.readers.formats.documents import document_of, too_deep
from ecreport.readers.formats.grid import Grid
from ecreport.readers.formats.records import (
    KEY,
    as_cell,
    by_level,
    is_cell,
    is_flat,
    is_key_of_lists,
    is_records,
    is_vector,
    items_of,
    names_of,
    rows_of,
)
from ecreport.readers.numbers import counts_up, is_number, marks_of, text_of
from ecreport.readers.ranks import ranks_in, trend_in
from ecreport.readers.table import AXIS, Cells, Table, header_of

_FEWEST_STEPS, _MOST_LINES, _TREND, _BEYOND_CHANCE = 10, 100, 0.6, 4
_TUPLE = re.compile(r"\((?:(?:'[^']*'|[-\d.]+)(?:, ?|(?=\)))){2,}\)")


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


def _may_be_runs_by_problems(array: np.ndarray) -> bool:
    """Not if its values follow a trend along an axis, or it pairs seeds with results."""
    if array.ndim > 2 or not np.isfinite(array).all():
        return True
    if array.shape[1] == 2 and (array % 1 > 0).any(axis=0).tolist() == [False, True]:
        return False
    for own in (array, array.T):
        own = own[:_MOST_LINES, :: 1 + own.shape[1] // _MOST_LINES]
        lines = np.arange(len(own)).repeat(own.shape[1])
        trend, z = trend_in(lines, ranks_in(lines, own.ravel()))
        if own.shape[1] >= _FEWEST_STEPS and trend > _TREND and z > _BEYOND_CHANCE:
            return False
    return True


def _is_row(node: Any) -> bool:
    """Values, among which may stand a list such as a tour."""
    is_mixed = isinstance(node, list) and any(map(is_cell, node))
    return is_vector(node) or (is_mixed and all(is_cell(own) or is_vector(own) for own in node))


def holds_tables(node: Any) -> bool:
    """Whether it has records, or several branches with the same names."""
    if not isinstance(node, dict):
        return is_records(node) or isinstance(node, np.ndarray | pd.DataFrame | Table)
    keys = [frozenset(child) for child in node.values() if isinstance(child, dict) and child]
    return len(set(keys)) < len(keys) or any(map(holds_tables, node.values()))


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
            yield from self._of_array(node, titles)
        elif is_vector(node):
            yield replace(self._table({"": items_of(node)}, titles), header=None)
        elif is_records(node):
            yield from self._of_records(node, titles)
        elif isinstance(node, list) and all(map(_is_row, node)):
            rows = [[as_cell(item) for item in row] for row in node]
            grid = Grid(self.file, self.context, unit="record")
            for table in grid.tables(range(1, len(rows) + 1), rows):
                yield replace(table, titles=titles, nesting="key")
        elif isinstance(node, list):
            if any(map(is_cell, node)):
                raise InputError(
                    f"{self.file.name}: the list under '{'/'.join(titles)}' mixes records with "
                    f"other things. Make every item a record, or every item a number"
                    f"{self.file.or_omit}."
                )
            for number, item in enumerate(node, 1):
                yield from self.tables(item, (*titles, str(number)))

    def _of_array(self, node: np.ndarray, titles: tuple[str, ...]) -> Iterator[Table]:
        refuse_too_many_values(node.size)
        if not _may_be_runs_by_problems(node):
            yield from self.tables(node.tolist(), titles)
            return
        axes = np.indices(node.shape).reshape(node.ndim, -1) + 1
        # Under two names, one is as likely that of the problem.
        is_open = sum(not self.context.is_metric(own) for own in titles) > 1
        names = (f"{AXIS}{n}" for n in (1, 2, 3)) if is_open else ("run", "problem", "step")
        columns = dict(zip(names, axes, strict=False))
        table = self._table(columns | {"value": node.astype(np.float64).ravel()}, titles)
        yield replace(table, shape=node.shape)

    def _of_names(self, node: dict[str, Any], titles: tuple[str, ...]) -> Iterator[Table]:
        node = self._with_histories_as_lists(_with_plain_keys(node))
        node = with_named_axes(node, self.file, self.context)
        if _are_columns_with_records(node):
            node = {key: list(map(text_of, child)) for key, child in node.items()}
        children = list(node.values())
        cells = {key: text_of(child) for key, child in node.items() if is_cell(child)}
        if not titles and self._is_setup(node):
            yield from self._of_records([node], titles)
        elif all(map(is_vector, children)):
            columns = zip(*zip_longest(*map(items_of, children), fillvalue=""), strict=True)
            yield self._table(dict(zip(node, map(list, columns), strict=False)), titles)
        elif {"columns", "data"} <= node.keys() and is_vector(node["columns"]):
            yield from self.tables(_rows_of_split(node), titles)
        elif _are_columns_with_lists(children):
            rows = [{key: own.get(row) for key, own in node.items()} for row in children[0]]
            yield from self._of_records(rows, titles)
        elif all(map(is_flat, children)) and _are_columns(children):
            index = list(dict.fromkeys(chain.from_iterable(children)))
            by_name = {key: [text_of(own.get(row)) for row in index] for key, own in node.items()}
            yield self._table({"": index} | by_name, titles)
        elif _is_record(node) or (cells and self._has_only_splits(node)):
            yield from self._of_records([node], titles)
        else:
            labels = {key: cell for key, cell in cells.items() if self.context.is_heading(key)}
            if len(labels) < len(cells):
                yield from self._of_records([cells], titles)
            for key in (key for key in node if key not in cells):
                for table in self.tables(node[key], (*titles, key)):
                    table.stated = labels | table.stated
                    yield table

    def _is_setup(self, node: dict[str, Any]) -> bool:
        """The settings of a run are one record, however alike their branches are."""
        is_named = not self.file.given and self.context.is_setup(self.file.stem)
        return is_named and any(map(is_cell, node.values()))

    def _has_only_splits(self, node: dict[str, Any]) -> bool:
        """Whether it would be one record, but for like branches such as `val` and `test`."""
        splits = {key: own for key, own in node.items() if self.context.is_split(key)}
        rest = {key: own for key, own in node.items() if key not in splits}
        return not any(map(holds_tables, (rest, *splits.values())))

    def _with_histories_as_lists(self, node: dict[str, Any]) -> dict[str, Any]:
        """Beside a run's own result its history makes lists, so that the run stays one row."""
        for key in [
            key for key, child in node.items() if type(child) is list and is_records(child)
        ]:
            rest = [node, *(child for child in node.values() if isinstance(child, dict))]
            names = [
                name
                for own in rest
                for name, cell in own.items()
                if is_cell(cell) and is_number(text_of(cell))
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
                    if is_cell(cell) and is_number(text_of(cell))
                ]
                node = node | {key: {name: [step.get(name) for step in steps] for name in kept}}
        return node

    def _of_records(self, records: list[Any], titles: tuple[str, ...]) -> Iterator[Table]:
        # Flat records, as those of JSON Lines mostly are, are rows already.
        kinds = set(map(type, chain.from_iterable(map(dict.values, records))))
        levels = [records]
        if not kinds <= {str, bool, NoneType}:
            found = (self._with_histories_as_lists(own) for own in records)
            rows = [row for own in found for row in rows_of(own, self.context.is_heading)]
            levels = by_level(rows, self.context.is_result)
        as_text = str.strip if kinds == {str} else text_of
        tables = []
        for rows in levels:
            keys = list(dict.fromkeys(chain.from_iterable(rows)))
            cells = (list(map(as_text, map(dict.get, rows, repeat(k), repeat("")))) for k in keys)
            tables.append(self._table(dict(zip(names_of(keys), cells, strict=True)), titles))
            tables[-1].design = (KEY,) * any(map(is_key_of_lists, keys))
        yield tables[0]
        yield from (own for own in tables[1:] if self._may_add_results(own, tables[0]))

    def _may_add_results(self, outer: Table, inner: Table) -> bool:
        """Beside labelled results, a record's own numbers only sum them up, or are a baseline's."""
        context = self.context
        own = [name for name in outer.names if context.is_result(name)]
        has_results = any(context.is_result(n) and not context.is_effort(n) for n in inner.names)
        has_labels = any(map(context.is_heading, {*inner.names} - {*outer.names}))
        is_baseline = any(map(context.is_name, own)) or not {*own}.isdisjoint(inner.names)
        if is_baseline or not (has_results and has_labels):
            return True
        for name in own:
            context.skip(f"{outer.place()}, column '{name}'", "stands beside a list of results")
        return False


def _rows_of_split(node: dict[str, Any]) -> list[Any]:
    """Those of a table that pandas saved as its `columns`, its `index` and its `data`."""
    rows = [node["columns"], *node["data"]] if isinstance(node["data"], list) else []
    index = node.get("index")
    if not (isinstance(index, list) and len(index) + 1 == len(rows) and all(map(_is_row, rows))):
        return rows
    labels = [own if isinstance(own, list) else [own] for own in index]
    if not labels or all(len(own) == 1 and text_of(own[0]).isdecimal() for own in labels):
        return rows
    return [[*own, *row] for own, row in zip([[""] * len(labels[0]), *labels], rows, strict=True)]


def _with_plain_keys(node: dict[str, Any]) -> dict[str, Any]:
    """pandas saves the labels of several levels as the text of a tuple."""
    if not all("'" in key and _TUPLE.fullmatch(key) for key in node):
        return node
    plain = {" ".join(re.findall(r"(?<=[( ]')[^']*|[-\d.]+", k)): own for k, own in node.items()}
    return plain if len(plain) == len(node) else node


def _are_columns_with_records(node: dict[str, Any]) -> bool:
    """Whether lists are the columns of a table, and one of them repeats the others' settings."""
    others = [child for child in node.values() if not is_vector(child)]
    if len(others) != 1 or len(node) < 4 or not is_records(others[0]):
        return False
    repeats = all(any(key.endswith(name) for key in node) for name in others[0][0])
    return repeats and len(set(map(len, node.values()))) == 1


def _are_columns_with_lists(children: list[Any]) -> bool:
    """Whether objects are pandas' columns under the index 0, 1, …, and some cells hold lists."""
    if not all(isinstance(own, dict) and counts_up(own) for own in children):
        return False
    return len(set(map(is_flat, children))) > 1 and not any(map(holds_tables, children))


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
    if any(map(is_cell, children)):
        return True
    keys = list(chain.from_iterable(child for child in children if isinstance(child, dict)))
    return len(children) > 1 and all(map(is_flat, children)) and len(set(keys)) == len(keys)
