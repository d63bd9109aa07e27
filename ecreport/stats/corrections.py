"""Adjusted p-values for many comparisons, as R gives them, for many families at once."""

from collections.abc import Callable
from functools import cache
from math import comb, isqrt
from typing import NamedTuple

import numpy as np

from ecreport.stats.arrays import Floats, Ints, quiet
from ecreport.stats.batches import Ragged


class Correction(NamedTuple):
    scale: Callable[[Floats, Ints, Ints], Floats]
    """Of the p-value, its place from 1 among the sorted ones, and the family's size."""
    steps_up: bool = False


CORRECTIONS = {
    "holm": Correction(lambda p, place, size: p * (size - place + 1)),
    "bonferroni": Correction(lambda p, place, size: p * size),
    "sidak": Correction(lambda p, place, size: -np.expm1(size * np.log1p(-p))),
    "hochberg": Correction(lambda p, place, size: p * (size - place + 1), steps_up=True),
    "bh": Correction(lambda p, place, size: p * (size / place), steps_up=True),
    "finner": Correction(lambda p, place, size: -np.expm1(size / place * np.log1p(-p))),
    "shaffer": Correction(lambda p, place, size: p * (size - place + 1)),
    "none": Correction(lambda p, place, size: p),
}


@quiet
def adjust(
    p: Floats, method: str, families: Ints | None = None, all_pairs: Ints | None = None
) -> Floats:
    """Correct within each numbered family, or all as one. A NaN stays, and is not counted.

    `all_pairs` numbers the sets of p-values that each test all pairs of some algorithms for
    equality. Shaffer's correction gains from those; without them it is Holm's.
    """
    scale, steps_up = CORRECTIONS[method]
    defined = np.flatnonzero(~np.isnan(p))
    defined = defined[np.argsort(p[defined])]
    owners = np.zeros_like(defined) if families is None else families[defined]
    adjusted = np.full(len(p), np.nan)
    for _, members in Ragged.collect(defined, owners).matrices():
        size = members.shape[1]
        places = np.arange(1, size + 1)
        if method == "shaffer" and all_pairs is not None:
            whole = np.bincount(all_pairs)
            places = np.array([size + 1 - _most_true(all_pairs[row], whole) for row in members])
        scaled = scale(p[members], places, np.array(size))
        if steps_up:
            adjusted[members] = np.minimum.accumulate(scaled[:, ::-1], axis=1)[:, ::-1]
        else:
            adjusted[members] = np.maximum.accumulate(scaled, axis=1)
    return adjusted.clip(max=1.0)


def _most_true(sets: Ints, whole: Ints) -> Ints:
    """How many of a family's hypotheses can be true once 0, 1, 2, … are false (Shaffer, 1986).

    `sets` has the set of each hypothesis, and `whole` each set's size before any was left out.
    """
    possible = 1
    for number, size in zip(*np.unique(sets, return_counts=True), strict=True):
        algorithms = (1 + isqrt(1 + 8 * int(size))) // 2
        complete = size == whole[number] == comb(algorithms, 2)
        own = _equal_pairs(algorithms) if complete else (2 << int(size)) - 1
        possible = _sums(possible, own)
    counts = np.array(_bits(possible))
    return counts[np.searchsorted(counts, np.arange(len(sets), 0, -1), side="right") - 1]


@cache
def _equal_pairs(algorithms: int) -> int:
    """Bit i is set if the algorithms can fall into groups of equals that hold i pairs."""
    possible = [1]
    for total in range(1, algorithms + 1):
        possible.append(0)
        for group in range(1, total + 1):
            possible[total] |= possible[total - group] << comb(group, 2)
    return possible[-1]


def _sums(first: int, second: int) -> int:
    """The sums of a number from each of two sets, all three held as bits."""
    sums = 0
    for number in _bits(second):
        sums |= first << number
    return sums


def _bits(numbers: int) -> list[int]:
    return [place for place, bit in enumerate(reversed(f"{numbers:b}")) if bit == "1"]


@quiet
def least_adjusted(p: Floats, method: str, size: Ints) -> Floats:
    """The adjusted p-value at best, in a family of `size` in which none can be below `p`."""
    scale, steps_up = CORRECTIONS[method]
    return np.minimum(scale(p, size if steps_up else np.ones_like(size), size), 1.0)


def single_step_level(alpha: float, method: str, size: int) -> float:
    """The one p-value that parts significant from not; NaN where it depends on the others."""
    if method == "none" or size <= 1:
        return alpha
    levels = {"bonferroni": alpha / size, "sidak": 1 - (1 - alpha) ** (1 / size)}
    return float(levels.get(method, np.nan))
