"""Success rates: their intervals, and Fisher's exact test."""

import numpy as np
from scipy import special

from ecreport.stats.arrays import Floats, Interval, Side, Tested, quiet
from ecreport.stats.tails import log_choose


@quiet
def wilson(rate: Floats, n: Floats | int, alpha: Floats | float) -> Interval:
    pull = special.ndtri(alpha / 2) ** 2 / n

    def lower_limit(share: Floats) -> Floats:
        # The smaller root as a quotient, which is exactly 0 at a rate of 0.
        root = np.sqrt(pull * share * (1 - share) + pull**2 / 4)
        return np.asarray(share**2 / (share + pull / 2 + root))

    return Interval(rate, lower_limit(rate), 1 - lower_limit(1 - rate))


@quiet
def rate_difference(x: Floats, y: Floats, alpha: Floats, paired: bool = False) -> Interval:
    """Newcombe's (1998) method 10, from two Wilson intervals. Each row holds ones and zeros."""
    first, second = (wilson(sample.mean(axis=1), sample.shape[1], alpha) for sample in (x, y))
    correlation = _phi(x, y) if paired else 0.0

    def half_width(one: Floats, other: Floats) -> Floats:
        return np.sqrt(np.maximum(one**2 + other**2 - 2 * correlation * one * other, 0))

    difference = first.estimate - second.estimate
    return Interval(
        difference,
        difference - half_width(first.estimate - first.low, second.high - second.estimate),
        difference + half_width(first.high - first.estimate, second.estimate - second.low),
    )


def _phi(x: Floats, y: Floats) -> Floats:
    """The correlation of paired outcomes, with Newcombe's continuity correction."""
    n = x.shape[1]
    in_x, in_y = x.sum(axis=1), y.sum(axis=1)
    cross = n * (x * y).sum(axis=1) - in_x * in_y
    cross = np.where(cross > 0, np.maximum(cross - n / 2, 0), cross)
    margins = in_x * (n - in_x) * in_y * (n - in_y)
    return np.where(margins > 0, cross / np.sqrt(margins), 0.0)


def fisher(x: Floats, y: Floats, side: Side = 0) -> Tested:
    """The successes in x. Two-sided, p sums the tables that are no likelier, as R's does."""
    n1, n2 = x.shape[1], y.shape[1]
    observed = x.sum(axis=1).astype(np.int64)[:, None]
    total = observed + y.sum(axis=1).astype(np.int64)[:, None]
    possible = np.arange(n1 + 1)
    log_ways = log_choose(n1, possible) + log_choose(n2, total - possible)
    if side:
        extreme = side * (possible - observed) >= 0
    else:
        extreme = log_ways <= np.take_along_axis(log_ways, observed, axis=1) + 1e-7
    ways = np.exp(log_ways - log_ways.max(axis=1, keepdims=True))
    p = (ways * extreme).sum(axis=1) / ways.sum(axis=1)
    return Tested(observed[:, 0] * 1.0, p, x.mean(axis=1) - y.mean(axis=1), "exact")
