"""The arrays of NumPy and MATLAB files as tables. Names and axes are their fields.

A vector or a matrix has rows and columns, like a file of bare numbers. A larger array has a row
for each value, with a column `axis1`, `axis2`, … for each axis. Structs are read as JSON is.
"""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ecreport.model.limits import refuse_large_arrays
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.formats import delimited, frames, nested
from ecreport.readers.formats.axes import Lists, heading_of, long_table, names_of_axes
from ecreport.readers.numbers import text_of
from ecreport.readers.table import AXIS, Cells, Table, header_of

_WIDEST = 2_000
"""A wider matrix is faster with a row for each value."""


def read(file: InputFile, context: Context) -> list[Table]:
    if file.suffix == ".mat":
        from ecreport.readers.formats.matlab import is_text, variables

        if is_text(file):
            return delimited.read(file, context)
    else:
        from ecreport.readers.formats.numpy_files import variables
    return tables_of(variables(file), file, context)


def tables_of(saved: dict[str, Any], file: InputFile, context: Context) -> list[Table]:
    arrays = _Arrays(file, context)
    simple = arrays.simple(saved)
    document = arrays.document(simple.get("", simple))
    document = [document] if isinstance(document, str) else document
    return [replace(own, marks="point") for own in nested.tables_in(document, file, context)]


def with_matrices_alike(tables: list[Table], context: Context) -> list[Table]:
    """If one matrix is so wide that it has a row for each value, so have the others of its name."""
    wide = {own.titles for own in tables if len(own.shape) == 2 and own.names[0] == f"{AXIS}1"}

    def long(table: Table) -> Table:
        matrix = np.array(table.columns, np.float64).T
        own = long_table(matrix, {}, table.file, context)
        return replace(own, titles=table.titles, stated=table.stated)

    return [
        long(own)
        if own.titles in wide
        and (own.header, own.unit, own.nesting) == (None, "row", "key")
        and len(own.columns) > 1
        else own
        for own in tables
    ]


def _is_numeric(node: Any) -> bool:
    return isinstance(node, np.ndarray) and node.dtype.kind in "fiub"


@dataclass(frozen=True)
class _Arrays:
    file: InputFile
    context: Context

    def simple(self, node: Any) -> Any:
        """Without axes of length 1, and with cells of numbers merged. What is empty is None."""
        if isinstance(node, dict):
            return {key: self.simple(own) for key, own in node.items()}
        if not isinstance(node, np.ndarray):
            return node
        if not node.size:
            return None
        if node.dtype.names:
            return self.simple({name: node[name] for name in node.dtype.names})
        node = node.squeeze()
        if node.dtype != object:
            return node if _is_numeric(node) else self._text(node)
        items = [self.simple(item) for item in node.flat]
        filled = [item for item in items if item is not None]
        if not (node.ndim and filled):
            return items[0]
        if all(map(_is_numeric, filled)) and len({item.ndim for item in filled} - {0}) < 2:
            return self._merged(items, node.shape)
        return np.fromiter(items, object, len(items)).reshape(node.shape)

    def _text(self, node: np.ndarray) -> Any:
        texts = np.strings.decode(node, errors="replace") if node.dtype.kind == "S" else node
        texts = np.asarray(texts).astype(str).astype(object)
        return texts if texts.ndim else texts.item()

    def _merged(self, items: list[Any], outer: tuple[int, ...]) -> Any:
        """The axes of the cells, then those of their content. What shorter ones lack is masked."""
        shapes = {item.shape for item in items if item is not None}
        inner = tuple(map(max, zip(*shapes - {()}, strict=True)))
        refuse_large_arrays(self.file.name, values=len(items) * math.prod(inner))
        merged: Any = np.ma.MaskedArray(np.zeros((len(items), *inner)), mask=True)
        for n, item in enumerate(items):
            if item is not None:
                merged[(n, *map(slice, item.shape or (1,) * len(inner)))] = item
        if not (inner and merged.mask.any()):
            merged = merged.filled(np.nan)
        return merged.reshape(*outer, *inner)

    def document(self, node: Any, is_listed: bool = False) -> Any:
        """Dicts, lists and text as in JSON, with a table in place of each matrix."""
        if isinstance(node, dict):
            return self._of_names(node)
        if not isinstance(node, np.ndarray):
            return node
        if node.dtype == object:
            return self._of_cells(node)
        if not node.ndim:
            return _texts(node.reshape(1))[0]
        if is_listed and node.ndim == 1:
            self.context.count_values(node.size)
            return _texts(node)
        return self.table(node, {})

    def _of_names(self, node: dict[str, Any]) -> Any:
        arrays = {key: own for key, own in node.items() if _is_numeric(own) and own.ndim}
        vectors = {
            k: own for k, own in node.items() if isinstance(own, np.ndarray) and own.ndim == 1
        }
        lengths = [len(own) for own in vectors.values() if _is_numeric(own) or _is_text(own)]
        if len(lengths) == len(node) > 1 and len(set(lengths)) == 1:
            self.context.count_values(sum(lengths))
            return self._made(header_of(*vectors), list(map(_cells, vectors.values())))
        matrices = {key: own for key, own in arrays.items() if own.ndim > 1}
        lists = {
            key: own.tolist()
            for key, own in vectors.items()
            if matrices and (_is_text(own) or (_is_numeric(own) and heading_of(key, self.context)))
        }
        axes = (names_of_axes(own.shape, lists) for own in matrices.values())
        used = {key for own in axes for names in own.values() for key in names}
        # Beside single values, a vector is a list in their record.
        is_listed = not matrices and any(node[key] is not None for key in node.keys() - arrays)
        return {
            key: self.table(own, lists) if key in matrices else self.document(own, is_listed)
            for key, own in node.items()
            if key not in used and own is not None
        }

    def _of_cells(self, cells: np.ndarray) -> Any:
        items = [self.document(item, is_listed=True) for item in cells.flat]
        places = [[str(n + 1) for n in at] for at in np.ndindex(cells.shape)]
        if all(isinstance(item, str | None) for item in items) and cells.ndim < 3:
            return np.array(items, object).reshape(cells.shape).tolist()
        filled = [(at, item) for at, item in zip(places, items, strict=True) if item]
        if all(isinstance(item, dict) and not nested.holds_tables(item) for _, item in filled):
            names = [f"{AXIS}{n}" for n in range(1, cells.ndim + 1)] * (cells.ndim > 1)
            return [dict(zip(names, at, strict=False)) | item for at, item in filled]
        tree: dict[str, Any] = {}
        for (*outer, last), item in filled:
            branch = tree
            for number in outer:
                branch = branch.setdefault(number, {})
            branch[last] = item
        return tree

    def table(self, array: np.ndarray, lists: Lists) -> Table:
        self.context.count_values(array.size)
        is_bare = not (np.ma.is_masked(array) or names_of_axes(array.shape, lists))
        if array.ndim < 3 and array[0].size <= _WIDEST and is_bare:
            return self._made(None, list(map(_cells, array.reshape(len(array), -1).T)))
        return long_table(array, lists, self.file, self.context)

    def _made(self, header: tuple[tuple[str, ...], ...] | None, columns: list[Cells]) -> Table:
        lines = np.arange(1, len(columns[0]) + 1, dtype=np.int32)
        return Table(self.file, header, columns, lines, unit="row", nesting="key")


def _is_text(node: np.ndarray) -> bool:
    return node.dtype == object and all(isinstance(item, str) for item in node.flat)


def _texts(vector: np.ndarray) -> list[str]:
    return [text_of(value) or "nan" for value in vector.astype(np.float64).tolist()]


def _cells(vector: np.ndarray) -> Cells:
    """In a column of numbers NaN is a blank, and here it is a run that failed."""
    if vector.dtype == object:
        return frames.cells_of(pd.Series(vector))
    numbers = vector.astype(np.float64)
    return _texts(numbers) if np.isnan(numbers).any() else numbers
