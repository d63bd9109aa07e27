"""The probability of improvement: the mean Â₁₂ of two algorithms over a suite of problems."""

from typing import NamedTuple

import numpy as np
from scipy import special

from ecreport.stats.arrays import Floats, Interval, Ints, quiet


class Superiority(NamedTuple):
    """Of two samples on one problem, for each pair of a batch."""

    a12: Floats
    variance: Floats
    """NaN if a sample has a single run."""
    step: Floats
    """By how much Â₁₂ moves when two neighbouring runs change places."""


@quiet
def superiority(x: Ints, y: Ints) -> Superiority:
    """The chance that x > y, with DeLong's variance, from `tie_keys` with a row for each pair."""
    n1, n2 = x.shape[1], y.shape[1]
    # Twice the number of the other sample's runs that are below each run, ties counting half.
    x_first, y_first = _runs_before(2 * x, 2 * y + 1), _runs_before(2 * y, 2 * x + 1)
    x_beats, y_beats = x_first[0] + y_first[1], x_first[1] + y_first[0]
    variance = _variance_of_mean(x_beats) / (2 * n2) ** 2
    variance += _variance_of_mean(y_beats) / (2 * n1) ** 2
    step = np.full(len(x), 1 / (n1 * n2))
    # Samples that do not overlap show no variance, but the next ones might overlap. They get the
    # variance that they would have if two runs changed places.
    return Superiority(x_beats.sum(axis=1) * step / 2, np.maximum(variance, 2 * step**2), step)


def _runs_before(even: Ints, odd: Ints) -> tuple[Ints, Ints]:
    """For the sorted even values, how many odd ones come before each; and the reverse."""
    pooled = np.concatenate([even, odd], axis=1)
    pooled.sort(axis=1)
    is_odd = (pooled & 1).astype(bool)
    row_starts = np.arange(len(pooled))[:, None] * pooled.shape[1]
    before_even, before_odd = (
        np.flatnonzero(own).reshape(len(pooled), -1) - row_starts - np.arange(size)
        for own, size in ((~is_odd, even.shape[1]), (is_odd, odd.shape[1]))
    )
    return before_even, before_odd


def _variance_of_mean(counts: Ints) -> Floats:
    n = counts.shape[1]
    values = counts.astype(float)
    scatter = np.einsum("ij,ij->i", values, values) - values.sum(axis=1) ** 2 / n
    return np.asarray(scatter / (n * (n - 1)))


@quiet
def improvement(
    on_problems: Superiority, pairs: Ints, alpha: Floats, weights: Floats | float = 1.0
) -> Interval:
    """The weighted mean over the problems of each pair; `pairs` says whose each entry is.

    The interval, at each pair's `alpha`, is Wilson's for the number of trials that has the mean's
    variance. It speaks of these problems alone.
    """
    count = len(alpha)
    weights = np.broadcast_to(weights, pairs.shape)
    total = np.bincount(pairs, weights, count)
    mean, step, variance = (
        np.bincount(pairs, part * weights, count) / total
        for part in (on_problems.a12, on_problems.step, on_problems.variance * weights)
    )
    inside = mean.clip(step, 1 - step)
    spread = special.ndtri(alpha / 2) ** 2 * variance / total / (inside * (1 - inside))
    centre = (mean + spread / 2) / (1 + spread)
    reach = np.sqrt(spread * mean * (1 - mean) + spread**2 / 4) / (1 + spread)
    return Interval(mean, (centre - reach).clip(0, mean), (centre + reach).clip(mean, 1))
