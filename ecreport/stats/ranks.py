"""Ranks, with values that agree to 12 significant digits tied."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecreport.stats.arrays import Bools, Floats, Ints, quiet

TIE_DIGITS = 12

_LOWEST_EXPONENT = -325
_EXPONENTS = np.arange(_LOWEST_EXPONENT, 310)
# The power that brings 12 digits before the point can overflow, so it is applied in two halves.
_SHIFTS = TIE_DIGITS - 1 - _EXPONENTS
_HALVES = 10.0 ** (_SHIFTS // 2), 10.0 ** (_SHIFTS - _SHIFTS // 2)
_KEYS_PER_DECADE = 9 * 10 ** (TIE_DIGITS - 1)
INFINITE_KEY = (len(_EXPONENTS) + 1) * _KEYS_PER_DECADE
# Infeasible runs have the keys between these two.
FAILED_KEY = 2 * INFINITE_KEY + 1


@quiet
def tie_keys(values: Floats) -> Ints:
    """Integers in the order of the values, equal where those round to the same 12 digits.

    Negating a value negates its key. NaN comes last, behind infinity.
    """
    size = np.abs(values)
    ordinary = np.isfinite(values) & (size > 0)
    size = np.where(ordinary, size, 1.0)
    decade = np.floor(np.log10(size)).astype(np.int64) - _LOWEST_EXPONENT
    digits = np.rint(size * _HALVES[0][decade] * _HALVES[1][decade])
    keys = np.where(ordinary, decade * _KEYS_PER_DECADE + digits, INFINITE_KEY)
    keys = np.where(np.isnan(values), FAILED_KEY, np.sign(values) * keys)
    return np.asarray(keys, dtype=np.int64)


def tie_starts(ordered: NDArray[Any]) -> Bools:
    """Where each run of equal values begins, along the sorted last axis."""
    starts = np.ones(ordered.shape, dtype=bool)
    starts[..., 1:] = ordered[..., 1:] != ordered[..., :-1]
    return starts


def sorted_ranks(starts: Bools) -> Floats:
    """The midranks of sorted values along the last axis, given where their ties begin."""
    first = np.flatnonzero(starts)
    sizes = np.diff(first, append=starts.size)
    return np.repeat(first % starts.shape[-1] + (sizes + 1) / 2, sizes).reshape(starts.shape)


def key_ranks(keys: Ints) -> Floats:
    """Midranks of `tie_keys` along the last axis, from 1 for the smallest."""
    order = np.argsort(keys, axis=-1)
    ranks = np.empty(keys.shape)
    starts = tie_starts(np.take_along_axis(keys, order, axis=-1))
    np.put_along_axis(ranks, order, sorted_ranks(starts), axis=-1)
    return ranks


def midranks(values: Floats) -> Floats:
    """Ranks along the last axis, from 1 for the smallest. Ties share their mean; NaN is last."""
    return key_ranks(tie_keys(values))


def places(values: Floats, groups: Ints) -> Floats:
    """1 for the smallest value of each group, 2 for the next distinct one; NaN for NaN."""
    return np.where(np.isnan(values), np.nan, key_places(tie_keys(values), groups))


def key_places(keys: Ints, groups: Ints) -> Floats:
    """The same for `tie_keys`."""
    order = np.lexsort((keys, groups))
    opens = tie_starts(groups[order])
    distinct = np.cumsum(opens | tie_starts(keys[order]))
    result = np.empty(len(keys))
    result[order] = distinct - np.maximum.accumulate(np.where(opens, distinct, 0)) + 1
    return result
