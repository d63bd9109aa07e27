"""Pairs the rows of two versions of a table by what they are about, whatever their order."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_RELATIVE_ROUNDING = 1e-8
_UNITLESS_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class Matched:
    """`old` and `new` hold the rows that both versions have, side by side."""

    keys: list[str]
    old: pd.DataFrame
    new: pd.DataFrame
    removed: pd.DataFrame
    added: pd.DataFrame

    def differing(self, *, exactly: bool = False, unitless: Collection[str] = ()) -> pd.DataFrame:
        """For each pair of rows, whether each shared column differs."""
        names = [name for name in self.old.columns if name in self.new and name not in self.keys]
        return pd.DataFrame(
            {
                name: _differs(self.old[name], self.new[name], exactly, name in unitless)
                for name in names
            },
            index=self.old.index,
            dtype=bool,
        )


def match(old: pd.DataFrame, new: pd.DataFrame, keys: Iterable[str]) -> Matched:
    """Pair the rows that agree in those of the `keys` that either table has."""
    keys = [key for key in keys if key in old or key in new]
    old_ids, new_ids = _numbered_duplicates(_row_ids(old, new, keys))
    partners = pd.Index(new_ids).get_indexer(pd.Index(old_ids))
    kept = partners >= 0
    is_added = np.ones(len(new), dtype=bool)
    is_added[partners[kept]] = False
    return Matched(
        keys,
        old[kept].reset_index(drop=True),
        new.iloc[partners[kept]].reset_index(drop=True),
        old[~kept],
        new[is_added],
    )


def _row_ids(old: pd.DataFrame, new: pd.DataFrame, keys: Iterable[str]) -> list[NDArray[np.intp]]:
    """A number for each row of either table, equal where the keys are."""
    ids = np.zeros(len(old) + len(new), dtype=np.intp)
    for key in keys:
        (old_codes, old_names), (new_codes, new_names) = _coded(old, key), _coded(new, key)
        shared, names = pd.factorize(np.concatenate([old_names, new_names]))
        codes = np.concatenate([shared[old_codes], shared[len(old_names) + new_codes]])
        ids = pd.factorize(ids * (len(names) + 1) + codes + 1)[0]
    return np.split(ids, [len(old)])


def _coded(frame: pd.DataFrame, key: str) -> tuple[NDArray[np.intp], NDArray[np.object_]]:
    if key not in frame:
        return np.zeros(len(frame), dtype=np.intp), np.array([None])
    codes, names = pd.factorize(frame[key], use_na_sentinel=False)
    return codes, np.asarray(names, dtype=object)


def _numbered_duplicates(ids: Sequence[NDArray[np.intp]]) -> list[NDArray[np.intp]]:
    """Make the ids unique, so that rows with equal keys are paired in their order."""
    if all(pd.Index(side).is_unique for side in ids):
        return list(ids)
    count = sum(map(len, ids))
    return [side + count * pd.Series(side).groupby(side).cumcount().to_numpy() for side in ids]


def _differs(old: pd.Series, new: pd.Series, exactly: bool, unitless: bool) -> NDArray[np.bool_]:
    if old.dtype.kind == new.dtype.kind == "f":
        with np.errstate(all="ignore"):
            return ~np.isclose(
                old.to_numpy(float),
                new.to_numpy(float),
                rtol=0 if exactly else _RELATIVE_ROUNDING,
                atol=_UNITLESS_ROUNDING if unitless and not exactly else 0,
                equal_nan=True,
            )
    before, after = (side.astype(object).where(side.notna(), "") for side in (old, new))
    return np.asarray(before != after, dtype=bool)
