"""Records with nested parts as rows, in which no result stands twice."""

from collections.abc import Callable
from itertools import chain, groupby
from typing import Any

import numpy as np
import pandas as pd

from ecreport.readers.numbers import counts_up, is_number, text_of
from ecreport.readers.table import Table

Row = dict[str, str]
"""Cells under their paths, which have a mark behind each name and one more behind each list."""

Test = Callable[[str], bool]

KEY = "key"
_NAME, _LIST = "\0", "\1"
_CONTAINERS = (list, dict, np.ndarray, pd.DataFrame, Table)
_WIDEST_TUPLE = 3


def is_cell(node: Any) -> bool:
    return not isinstance(node, _CONTAINERS)


def is_vector(node: Any) -> bool:
    return isinstance(node, list) and all(map(is_cell, node))


def as_cell(node: Any) -> str:
    return f"[{', '.join(items_of(node))}]" if isinstance(node, list) else text_of(node)


def is_flat(node: Any) -> bool:
    return isinstance(node, dict) and all(map(is_cell, node.values()))


def is_records(node: Any) -> bool:
    return isinstance(node, list) and bool(node) and all(isinstance(item, dict) for item in node)


def items_of(vector: list[Any]) -> list[str]:
    return [text_of(cell) or "null" for cell in vector]


def rows_of(record: dict[str, Any], is_heading: Test) -> list[Row]:
    """A row for each record that it lists, or else one. A list of numbers stays one cell.

    Like lists under names, such as `DE` and `GA`, are one list with the label `key`. Of unlike
    lists only the first has rows, and the others stay a cell that is listed as left out.
    """
    branches = {key: _branch(key, value, is_heading) for key, value in record.items()}
    lists = [key for key, rows in branches.items() if any(_LIST in path for path in rows[0])]
    alike = [key for key in lists if _are_alike(branches[key], branches[lists[0]])]
    alike *= not any(map(is_heading, alike))  # What stands beside `runs` is something else.
    rows: list[Row] = [{}]
    for key, parts in branches.items():
        if key in alike[1:]:
            continue
        if len(alike) > 1 and key == alike[0]:
            label = {own: {_NAME + KEY: own} for own in alike}
            parts = [_under(_LIST, label[own] | row) for own in alike for row in branches[own]]
        elif key in lists[1:] and len(parts) > 1 and len(rows) > 1:
            parts = [{key: "[…]"}]
        else:
            parts = [_under(key, row) for row in parts]
        if len(parts) == 1:  # To copy the rows for each key would take quadratic time.
            for row in rows:
                row |= parts[0]
        else:
            rows = [row | part for row in rows for part in parts]
    return rows


def _branch(key: str, value: Any, is_heading: Test) -> list[Row]:
    """With the paths from behind its key."""
    value = value.tolist() if isinstance(value, np.ndarray) else value
    if is_cell(value) or is_vector(value):
        return [{"": as_cell(value)}]
    if isinstance(value, dict) and key.casefold() != "variables":  # Those are a solution.
        return [_under(_NAME, row) for row in rows_of(value, is_heading)]
    if columns := _as_columns(value):
        return _branch("", columns, is_heading)
    if is_records(value):
        return [_under(_LIST + _NAME, row) for item in value for row in rows_of(item, is_heading)]
    if isinstance(value, list) and all(map(is_vector, value)):
        return [{"": f"[{', '.join(map(as_cell, value))}]"}]
    return [{"": "[…]"}]


def is_key_of_lists(path: str) -> bool:
    return path.split(_NAME)[-2:] == [_LIST, KEY]


def _under(start: str, row: Row) -> Row:
    return {start + path: cell for path, cell in row.items()}


def _are_alike(one: list[Row], other: list[Row]) -> bool:
    return 2 * len(one[0].keys() & other[0].keys()) > min(len(one[0]), len(other[0]))


def by_level(rows: list[Row], is_result: Test) -> list[list[Row]]:
    """The rows, and apart from them the results that stand beside a list and not in it."""
    depths = {path: path.count(_LIST) for path in dict.fromkeys(chain.from_iterable(rows))}
    deepest = max(depths.values(), default=0)
    outer = [path for path, depth in depths.items() if depth < deepest]
    results = {path for path in outer if is_result(path.rpartition(_NAME)[2])}
    results = {path for path in results if any(is_number(row.get(path, "")) for row in rows[:100])}
    if not results:
        return [rows]
    levels = []
    for depth in sorted({deepest, *map(depths.__getitem__, results)}, reverse=True):
        own = {p for p in depths if depths[p] == depth and (p in results or depth == deepest)}
        paths = [p for p in depths if p in own or (depths[p] <= depth and p not in results)]
        found = [{p: row[p] for p in paths if p in row} for row in rows if not own.isdisjoint(row)]
        levels.append(found if depth == deepest else [row for row, _ in groupby(found)])
    return levels


def names_of(paths: list[str]) -> list[str]:
    """The last name of each path, or all its names where that is not enough."""
    last = [path.rpartition(_NAME)[2] for path in paths]
    whole = (path.replace(_LIST, "").replace(_NAME, ".").lstrip(".") for path in paths)
    found = [own if last.count(own) == 1 else long for own, long in zip(last, whole, strict=True)]
    # A name with a dot may equal a longer path, and no column may hide another.
    return [own + "." * found[:n].count(own) for n, own in enumerate(found)]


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
    if isinstance(items, list) and all(is_vector(i) and len(i) <= _WIDEST_TUPLE for i in items):
        if _is_partition(items):
            return {}
        items = [dict(zip("123", item, strict=False)) for item in items]
    if not (is_records(items) and all(map(is_flat, items))):
        return {}
    if not all(is_number(text_of(cell)) for cell in items[0].values() if cell is not None):
        return {}
    keys = dict.fromkeys(chain.from_iterable(items))
    return {key: [item.get(key) for item in items] for key in keys}
