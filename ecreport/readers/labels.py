"""Columns of names, held as Categoricals whose categories stand in the order of the input."""

import math
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

if TYPE_CHECKING:
    Labels = pd.Categorical[Any]
else:
    Labels = pd.Categorical

_MANY_NAMES = 100_000
_LARGEST_KEY = 2**62


def from_codes(codes: np.ndarray, names: Iterable[str] | pd.Index) -> Labels:
    index = names if isinstance(names, pd.Index) else pd.Index(list(names), dtype=str)
    return pd.Categorical.from_codes(codes, dtype=pd.CategoricalDtype(index), validate=False)


def labels_of(names: Sequence[str] | np.ndarray) -> Labels:
    codes, distinct = pd.factorize(np.asarray(names, dtype=object))
    if not "".join(distinct).isascii():
        merged, distinct = pd.factorize(np.array(list(map(_normal, distinct)), object))
        codes = merged[codes]
    return from_codes(codes, distinct)


def _normal(name: str) -> str:
    """One spelling for names that look the same: macOS writes accents as separate characters."""
    valid = name.encode(errors="replace").decode()
    return unicodedata.normalize("NFC", valid).strip("\u200b\ufeff")


def _factorized(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As `pandas.factorize`. For small integers, a table is several times faster than a hash."""
    if (keys[1:] > keys[:-1]).all():
        return np.arange(len(keys), dtype=np.int32), keys
    if len(keys) < 1000 or keys.min() < 0 or keys.max() > 4 * len(keys):
        codes, distinct = pd.factorize(keys)
        return codes.astype(np.int32), distinct
    table = np.full(keys.max() + 1, len(keys), np.int32)
    np.minimum.at(table, keys, np.arange(len(keys), dtype=np.int32))
    distinct = keys[np.sort(table[table < len(keys)], kind="stable")]
    table[distinct] = np.arange(len(distinct), dtype=np.int32)
    return table[keys], distinct


def labels_of_integers(numbers: np.ndarray) -> Labels:
    """The integers may be held as floats."""
    starts = starts_of(numbers)
    is_dense = 2 * np.count_nonzero(starts) > len(numbers)
    codes, distinct = _factorized((numbers if is_dense else numbers[starts]).astype(np.int64))
    # pandas checks a million categories several times faster as objects than as its own strings.
    kind = object if len(distinct) > _MANY_NAMES else str
    labels = from_codes(codes, pd.Index(list(map(str, distinct.tolist())), dtype=kind))
    return (
        labels if is_dense else labels.repeat(np.diff(np.flatnonzero(starts), append=len(starts)))
    )


def constant(name: str, length: int) -> Labels:
    return from_codes(np.zeros(length, np.int8), [name])


def column_of(frame: pd.DataFrame, name: str) -> Labels:
    labels = frame[name].array
    assert isinstance(labels, pd.Categorical)
    return labels


def names_in(labels: Labels) -> list[str]:
    names: list[str] = labels.categories.tolist()
    return names


def renamed(labels: Labels, rename: Callable[[str], str]) -> Labels:
    """Names that become equal merge."""
    names = names_in(labels)
    new = list(map(rename, names))
    return labels if new == names else taken(labels_of(new), labels.codes)


def taken(labels: Labels, positions: np.ndarray) -> Labels:
    return pd.Categorical.from_codes(labels.codes[positions], dtype=labels.dtype, validate=False)


def where(labels: Labels, test: Callable[[str], object]) -> np.ndarray:
    passed: np.ndarray = np.array([bool(test(name)) for name in names_in(labels)], bool)
    return np.ones(len(labels), bool) if passed.all() else passed[labels.codes]


def blank(labels: Labels) -> np.ndarray:
    if "" not in labels.categories:
        return np.zeros(len(labels), bool)
    return np.asarray(labels.codes == labels.categories.get_loc(""))


def used(labels: Labels) -> Labels:
    """Without the names that no row has."""
    present = np.zeros(len(labels.categories), bool)
    present[labels.codes[starts_of(labels.codes)]] = True
    if present.all():
        return labels
    return from_codes((present.cumsum() - 1)[labels.codes], labels.categories[present])


def joined(pieces: Sequence[Labels]) -> Labels:
    """One after the other."""
    if len(pieces) == 1:
        return pieces[0]
    merged = labels_of([name for piece in pieces for name in names_in(piece)])
    starts = np.cumsum([0] + [len(piece.categories) for piece in pieces], dtype=np.int32)
    codes = [piece.codes + start for piece, start in zip(pieces, starts, strict=False)]
    return taken(merged, np.concatenate(codes))


def replaced(labels: Labels, rows: np.ndarray, others: Labels) -> Labels:
    """With the names of `others` on some rows."""
    if rows.all() or not rows.any():
        return used(others) if rows.any() else labels
    return used(taken(joined([labels, others]), np.arange(len(rows)) + rows * len(rows)))


def keys_of(columns: Sequence[Labels | np.ndarray], length: int) -> np.ndarray:
    """An integer for each row that is equal where all the columns are."""
    every = [own.codes if isinstance(own, pd.Categorical) else own for own in columns]
    sizes = [int(codes.max(initial=0)) + 1 for codes in every]
    keys: np.ndarray = np.zeros(length, np.int32 if math.prod(sizes) < 2**31 else np.int64)
    span = 1
    for codes, size in zip(every, sizes, strict=True):
        if span * size > _LARGEST_KEY:
            keys, span = pd.factorize(keys)[0], length
        if size > 1:
            keys *= size
            keys += codes
            span *= size
    return keys


def starts_of(keys: np.ndarray) -> np.ndarray:
    """Whether each row differs from the one before."""
    starts = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=starts[1:])
    return starts


def groups_of(columns: Sequence[Labels | np.ndarray], length: int) -> np.ndarray:
    """Number the combinations of labels from 0, in the order in which they appear."""
    codes = [c.codes if isinstance(c, pd.Categorical) else c for c in columns]
    if not codes:
        return np.zeros(length, np.int32)
    # Equal rows mostly stand together, so hashing the first of each stretch saves most of the work.
    starts = reduce(np.logical_or, map(starts_of, codes))
    if starts.all():
        return _factorized(keys_of(codes, length))[0]
    heads = np.flatnonzero(starts)
    groups = _factorized(keys_of([own[heads] for own in codes], len(heads)))[0]
    return np.repeat(groups, np.diff(heads, append=length))


def count_of(groups: np.ndarray) -> int:
    return int(groups.max(initial=-1)) + 1


def first_rows(groups: np.ndarray) -> np.ndarray:
    """The first row of each group of `groups_of`."""
    return np.flatnonzero(starts_of(np.maximum.accumulate(groups)))


def positions_in(groups: np.ndarray) -> np.ndarray:
    """How many earlier rows each row's group has."""
    order, rows = in_group_order(groups), np.arange(len(groups))
    positions = np.empty_like(rows)
    positions[order] = rows - np.maximum.accumulate(rows * starts_of(groups[order]))
    return positions


def varies_in(groups: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """For each group, whether its rows have different codes."""
    varying = np.zeros(count_of(groups), bool)
    varying[groups[codes != codes[first_rows(groups)][groups]]] = True
    return varying


def composed(parts: Sequence[tuple[str, Labels]], between: str = " ") -> Labels:
    """Names such as `DTLZ2 M=3`, from a prefix and labels for each part. Blanks are left out."""
    if len(parts) == 1 and not parts[0][0]:
        return parts[0][1]
    groups = groups_of([labels for _, labels in parts], len(parts[0][1]))
    firsts = first_rows(groups)
    texts = [
        [name and prefix + name for name in taken(labels, firsts).tolist()]
        for prefix, labels in parts
    ]
    names = [between.join(filter(None, row)) for row in zip(*texts, strict=True)]
    return taken(labels_of(names), groups)


def in_group_order(groups: np.ndarray) -> np.ndarray | slice:
    """The rows of each group together, in the order in which they were written."""
    return slice(None) if (groups[1:] >= groups[:-1]).all() else np.argsort(groups, kind="stable")


def count_distinct(columns: Sequence[Labels | np.ndarray], length: int) -> int:
    """How many combinations of labels occur."""
    keys = keys_of(columns, length)
    if keys.max(initial=0) > 8 * length:
        return len(pd.unique(keys))
    seen = np.zeros(keys.max(initial=0) + 1, bool)
    seen[keys] = True
    return int(np.count_nonzero(seen))
