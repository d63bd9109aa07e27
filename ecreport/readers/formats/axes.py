"""Arrays as tables with a row for each value, and the lists of names that label their axes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np

from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.formats.records import is_cell, is_vector
from ecreport.readers.labels import labels_of, taken
from ecreport.readers.numbers import is_number, text_of
from ecreport.readers.ranks import go_up_and_down
from ecreport.readers.table import AXIS, Cells, Table, header_of

Lists = Mapping[str, Sequence[Any]]
"""Labels, under the name of their variable or key."""

_SAMPLED, _WHOLE = 20, r"(?<![^\W_]){}(?![^\W_])"
_PLURALS = ("s", "es", "_list", "_values", "_names")


def heading_of(name: str, context: Context) -> str | None:
    """`seed` for `seeds`, if that is a word for a field."""
    forms = (name, *map(name.removesuffix, _PLURALS))
    return next((own for own in forms if context.is_heading(own) or context.is_size(own)), None)


def names_of_axes(shape: tuple[int, ...], lists: Lists) -> dict[int, dict[str, Sequence[Any]]]:
    """Each list of different labels names the only axis that has its length."""
    found: dict[int, dict[str, Sequence[Any]]] = {}
    for key, own in lists.items():
        if shape.count(len(own)) == 1 and len(set(own)) == len(own):
            found.setdefault(shape.index(len(own)), {})[key] = own
    return found


def long_table(array: np.ndarray, lists: Lists, file: InputFile, context: Context) -> Table:
    """With a column for each axis. Masked values have no row."""
    named, is_ragged = names_of_axes(array.shape, lists), np.ma.is_masked(array)
    kept = ~np.ma.getmaskarray(array).ravel() if is_ragged else slice(None)
    columns: dict[str, Cells] = {}
    for axis, length in enumerate(array.shape):
        grid = np.arange(length, dtype=np.int32).reshape(-1, *[1] * (array.ndim - axis - 1))
        positions = np.broadcast_to(grid, array.shape).ravel()[kept]
        for name, labels in named.get(axis, {f"{AXIS}{axis + 1}": range(1, length + 1)}).items():
            names = labels_of(list(map(text_of, labels)))
            columns[heading_of(name, context) or name] = taken(names, positions)
    columns["value"] = values = np.asarray(array, np.float64).ravel()[kept]
    return Table(
        file,
        header_of(*columns),
        list(columns.values()),
        np.arange(1, len(values) + 1, dtype=np.int32),
        unit="row",
        nesting="key",
        design=tuple(name for name in columns if not context.is_heading(name))[:-1],
        shape=() if is_ragged or named else array.shape,
    )


def with_named_axes(node: dict[str, Any], file: InputFile, context: Context) -> dict[str, Any]:
    """In `{"problems": [...], "errors": {"DE": [...]}}`, the first list labels the others."""
    lists = {key: own for key, own in node.items() if _is_labels(key, own, context)}
    if not lists:
        return node
    # Lists beside the labels themselves are columns or traces already.
    branches = (key for key, own in node.items() if not (is_cell(own) or is_vector(own)))
    changed, used = {}, set[str]()
    around = [file.name, *node, *map(text_of, filter(is_cell, node.values()))]
    for key in branches:
        if (branch := _as_arrays(node[key])) is None:
            continue
        levels, arrays = list(_levels_of(branch)), list(_arrays_in(branch))
        names = " ".join({*around, *chain.from_iterable(levels)})
        # A list may only repeat what the keys say, and be as long as the lists of runs by chance.
        free = {
            name: own
            for name, own in lists.items()
            if len(own) not in map(len, levels) and not _occurs_in(names, own)
            if not (is_number(text_of(own[0])) and _are_curves(arrays, name, context))
        }
        axes = [names_of_axes(own.shape, free) for own in arrays]
        if all(axes):
            changed[key] = _as_tables(branch, free, file, context)
            used |= {name for own in axes for found in own.values() for name in found}
    return {key: changed.get(key, own) for key, own in node.items() if key not in used}


def _occurs_in(text: str, labels: list[Any]) -> bool:
    sought = [re.escape(own) for own in map(text_of, labels[:_SAMPLED]) if len(own) > 1]
    pattern = "|".join(rf"(?<!\d){n}(?!\d)" if n.isdecimal() else _WHOLE.format(n) for n in sought)
    return bool(sought and re.search(pattern, text, re.IGNORECASE))


def _are_curves(arrays: list[np.ndarray], name: str, context: Context) -> bool:
    """Whether lists only fall or only rise, and so are not those of seeds."""
    if context.is_size(heading := heading_of(name, context) or "") or context.is_history(heading):
        return False
    return not go_up_and_down(np.concatenate([np.diff(own).ravel() for own in arrays]))


def _is_labels(key: str, node: Any, context: Context) -> bool:
    if not (is_vector(node) and len(node) > 1):
        return False
    texts = list(map(text_of, node[:_SAMPLED]))
    if any(map(is_number, texts)):
        return heading_of(key, context) is not None and all(map(str.isdecimal, texts))
    return heading_of(key, context) is not None or all(map(context.is_name, texts))


def _as_arrays(node: Any) -> Any:
    """With an array for each list of numbers, or None if it holds anything else."""
    if isinstance(node, dict):
        children = {}
        for key, child in node.items():
            if (own := _as_arrays(child)) is None:
                return None
            children[key] = own
        return children or None
    with suppress(ValueError, TypeError, OverflowError):
        if isinstance(node, list | np.ndarray) and len(node):
            return np.asarray(node, np.float64)
    return None


def _arrays_in(node: Any) -> Iterator[np.ndarray]:
    if isinstance(node, dict):
        for child in node.values():
            yield from _arrays_in(child)
    else:
        yield node


def _levels_of(node: Any) -> Iterator[list[str]]:
    if isinstance(node, dict):
        yield list(node)
        for child in node.values():
            yield from _levels_of(child)


def _as_tables(node: Any, lists: Lists, file: InputFile, context: Context) -> Any:
    if isinstance(node, dict):
        return {key: _as_tables(child, lists, file, context) for key, child in node.items()}
    context.count_values(node.size)
    return long_table(node, lists, file, context)
