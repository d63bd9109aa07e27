"""The centre and spread of samples, a row for each, with their intervals."""

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import special

from ecreport.stats.arrays import Floats, Interval, Ints, quiet


class Moments(NamedTuple):
    """The size, mean and standard deviation of each sample."""

    n: Floats
    mean: Floats
    std: Floats

    def take(self, samples: Ints) -> "Moments":
        return Moments(self.n[samples], self.mean[samples], self.std[samples])


def unit_of(values: Floats, axis: int | tuple[int, ...] = -1) -> Floats:
    """A power of two near the largest finite magnitude. Dividing by it makes squares safe."""
    largest = np.max(np.abs(values), axis=axis, keepdims=True, where=np.isfinite(values), initial=0)
    return np.asarray(np.ldexp(1.0, np.frexp(largest)[1] - 1))


@quiet
def moments(values: Floats) -> Moments:
    """Mean and standard deviation (n − 1) along the last axis; NaN unless all values are finite."""
    n = values.shape[-1]
    unit = unit_of(values)
    scaled = values / unit
    # Measured from one of its own values, a constant sample has exactly that mean and no spread.
    origin = scaled[..., n // 2, None]
    offsets = scaled - origin
    centre = offsets.mean(axis=-1, keepdims=True)
    std = np.sqrt(np.square(offsets - centre).sum(axis=-1) / (n - 1)) * unit[..., 0]
    mean = np.where(np.isfinite(centre), (origin + centre) * unit, np.nan)[..., 0]
    return Moments(np.full(mean.shape, float(n)), mean, std)


@quiet
def mean_to_rank_by(mean: Floats, best: Floats, worst: Floats) -> Floats:
    """The mean or, where an infinite or failed run leaves none, `best + worst`.

    That is infinite or NaN like the run, so such a sample is still ranked.
    """
    return np.where(np.isnan(mean), best + worst, mean)


@quiet
def quantile(ordered: Floats, share: float) -> Floats:
    """R's type 7 along the sorted last axis. Beside an infinity it is that infinity."""
    position = share * (ordered.shape[-1] - 1)
    weight = position % 1
    below, above = ordered[..., int(position)], ordered[..., int(np.ceil(position))]
    return np.where(below == above, below, (1 - weight) * below + weight * above)


@quiet
def spread_between(low: Floats, high: Floats) -> Floats:
    """`high` minus `low`, where equal infinities differ by 0."""
    return np.where(low == high, 0.0, high - low)


@quiet
def t_interval(
    estimate: Floats, error: Floats, df: Floats | float, alpha: Floats | float
) -> Interval:
    half_width = -special.stdtrit(df, alpha / 2) * error
    return Interval(estimate, estimate - half_width, estimate + half_width)


@quiet
def mean_interval(sample: Moments, alpha: Floats | float) -> Interval:
    """Student's t interval."""
    return t_interval(sample.mean, sample.std / np.sqrt(sample.n), sample.n - 1, alpha)


def median_interval(ordered: Floats, alpha: float) -> tuple[Interval, float]:
    """The narrowest symmetric pair of order statistics that covers 1 − α, and its coverage."""
    median = quantile(ordered, 0.5)
    depth, coverage = _median_depth(ordered.shape[-1], alpha)
    if not depth:
        nothing = np.full(median.shape, np.nan)
        return Interval(median, nothing, nothing), np.nan
    return Interval(median, ordered[..., depth - 1], ordered[..., -depth]), coverage


@lru_cache(maxsize=1024)
def _median_depth(n: int, alpha: float) -> tuple[int, float]:
    def miss(depth: int) -> float:
        return 2 * float(special.betainc(n - depth + 1, depth, 0.5))

    depth = bisect_right(range(1, n // 2 + 1), alpha, key=miss)
    return depth, 1 - miss(depth) if depth else np.nan
