"""The Mann-Whitney test and its relatives, for a batch of pairs of independent samples."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import numpy as np
from scipy import special

from ecreport.stats.arrays import Bools, Floats, Ints, Side, Tested, quiet
from ecreport.stats.ranks import tie_starts
from ecreport.stats.tails import Tails, log_choose, normal_p, t_p

EXACT_UNTIED_BELOW = 50
"""Each sample, when there are no ties."""
EXACT_TIED_UP_TO = 40
"""Both samples together, with any ties."""
EXACT_DOMINATED_UP_TO = 200
"""Both samples together, when one value makes up over half of them."""
LOPSIDED_ABOVE = 2
"""The ratio of the sizes at which a dominant value makes the null distribution too skewed."""


@dataclass(frozen=True, eq=False)
class Overlap:
    """How two samples interleave. Of their n₁n₂ pairs of values, `above` have x > y."""

    n1: int
    n2: int
    above: Ints
    tied: Ints
    largest_tie: Ints
    rank_variance: Floats
    """The variance of the pooled ranks, with N − 1."""
    starts: Bools
    """Where ties begin in the sorted, pooled values."""
    from_x: Bools
    """Which of those values are x's."""

    @property
    def u(self) -> Floats:
        return self.above + self.tied / 2

    @property
    def excess(self) -> Floats:
        """U less its expectation."""
        return self.u - self.n1 * self.n2 / 2

    @property
    def error(self) -> Floats:
        """The standard deviation of U, given the ties."""
        return np.sqrt(self.rank_variance * (self.n1 * self.n2 / (self.n1 + self.n2)))


def overlap(x: Ints, y: Ints) -> Overlap:
    """Count from the `tie_keys` of two samples, a row for each pair."""
    n1, n2 = x.shape[1], y.shape[1]
    size = n1 + n2
    # The lowest bit says whose value it is, so that a plain sort does the work of an argsort.
    pooled = np.sort(np.concatenate([2 * x + 1, 2 * y], axis=1), axis=1)
    from_x = pooled & 1
    starts = tie_starts(pooled >> 1)
    first = np.flatnonzero(starts)
    ties = np.diff(first, append=starts.size)
    row_starts = np.searchsorted(first, np.arange(len(x)) * size)
    x_in_tie = np.add.reduceat(from_x.ravel(), first)
    tied = np.add.reduceat(x_in_tie * (ties - x_in_tie), row_starts)
    above = from_x @ np.arange(size) - n1 * (n1 - 1) // 2 - tied
    # N³ − Σt³ as a sum of positive terms, which keeps its digits when nearly all values tie.
    scatter = np.add.reduceat(ties * (size - ties) * (size + ties).astype(float), row_starts)
    largest = np.maximum.reduceat(ties, row_starts)
    return Overlap(n1, n2, above, tied, largest, scatter / (12 * (size - 1)), starts, from_x == 1)


@quiet
def mann_whitney(pairs: Overlap, side: Side = 0) -> Tested:
    """U, exact given the ties where that is affordable or needed, decided for each pair."""
    excess = pairs.excess
    p = normal_p((excess - 0.5 * (side or np.sign(excess))) / pairs.error, side)
    exact, mixture = _departures(pairs)
    rows_by_ties: dict[bytes, list[int]] = {}
    for row in np.flatnonzero(exact).tolist():
        rows_by_ties.setdefault(pairs.starts[row].tobytes(), []).append(row)
    doubled = np.rint(2 * excess).astype(np.int64)
    for ties, rows in rows_by_ties.items():
        p[rows] = null_tails(pairs.n1, ties).p(doubled[rows], side)
    for row in np.flatnonzero(mixture).tolist():
        p[row] = _mixture_p(pairs.n1, pairs.starts[row], int(doubled[row]), side)
    return Tested(pairs.u, p, excess, np.select([exact, mixture], ["exact", "mixture"], "normal"))


def _departures(pairs: Overlap) -> tuple[Bools, Bools]:
    """Which pairs get the exact distribution in place of the normal one, and which the mixture."""
    size = pairs.n1 + pairs.n2
    untied = (pairs.largest_tie == 1) & (max(pairs.n1, pairs.n2) < EXACT_UNTIED_BELOW)
    dominated = 2 * pairs.largest_tie > size
    exact = untied | (size <= EXACT_TIED_UP_TO) | (dominated & (size <= EXACT_DOMINATED_UP_TO))
    lopsided = max(pairs.n1, pairs.n2) > LOPSIDED_ABOVE * min(pairs.n1, pairs.n2)
    return exact, dominated & lopsided & ~exact


@quiet
def ranked_t(pairs: Overlap, side: Side = 0) -> Tested:
    """The pooled t test on the joint ranks, which is a function of U and the ties."""
    df = pairs.n1 + pairs.n2 - 2
    z = pairs.excess / pairs.error
    within = df + 1 - z**2
    t = np.where(within > 1e-9, z * np.sqrt(df / within), np.nan)
    return Tested(t, t_p(t, df, side), t, "t", df)


@lru_cache(maxsize=512)
def null_tails(n1: int, starts: bytes) -> Tails:
    """The distribution of 2(U − EU) when any n₁ of the pooled values may be the first sample."""
    size = len(starts)
    # The largest tie has one score, so only how many come from it matters: it needs no table.
    common, others = _scores(np.frombuffer(starts, dtype=bool))
    # The second sample's sum is the first's negated, and the smaller sample is the cheaper one.
    drawn = min(n1, size - n1)
    lowest = others[0] if len(others) else 0
    step = max(1, np.gcd.reduce(others - lowest, initial=0))
    tie = size - len(others)
    fewest, most = max(0, drawn - tie), min(drawn, len(others))
    ways = _subset_sums(((others - lowest) // step).tolist(), fewest, most)
    count = np.arange(fewest, most + 1)[:, None]
    sums = count * lowest + np.arange(ways.shape[1]) * step + (drawn - count) * common
    ways *= special.binom(tie, drawn - count)
    return Tails.of(sums.ravel() if drawn == n1 else -sums.ravel(), ways.ravel())


def _mixture_p(n1: int, starts: Bools, observed: int, side: Side) -> float:
    """For 2(U − EU): exact in how many runs are outside the largest tie, normal in their ranks.

    With 10 runs against 200 that are mostly zeros, the plain normal approximation gives a
    family of ten tests three times its α.
    """
    common, others = _scores(starts)
    if not (rest := len(others)):
        return 1.0
    count = np.arange(min(n1, rest) + 1)
    log_ways = log_choose(rest, count) + log_choose(len(starts) - rest, n1 - count)
    weights = special.softmax(log_ways)
    mean = count * others.mean() + (n1 - count) * common
    spread = np.sqrt(count * (rest - count) / max(rest - 1, 1) * others.var())

    def tail(sign: int) -> float:
        edge = side * observed if side else abs(observed)
        return float(weights @ special.ndtr((sign * mean - edge + 0.5) / spread))

    return tail(side) if side else min(tail(1) + tail(-1), 1.0)


def _scores(starts: Bools) -> tuple[int, Ints]:
    """Twice the centred midrank of the largest tie, and of each value outside it."""
    first = np.flatnonzero(starts)
    ties = np.diff(first, append=len(starts))
    scores = 2 * first + ties - len(starts)
    largest = np.argmax(ties)
    return int(scores[largest]), np.repeat(np.delete(scores, largest), np.delete(ties, largest))


def _subset_sums(scores: list[int], fewest: int, most: int) -> Floats:
    """[k − fewest, s] counts the subsets of k of the ascending scores ≥ 0 whose sum is s."""
    before = list(accumulate(scores, initial=0))
    ways = np.zeros((most + 1, before[-1] - before[len(scores) - most] + 1))
    ways[0, 0] = 1
    for taken, score in enumerate(scores):
        # Only the sizes that can still grow to `fewest`, and the sums that those can have.
        low, high = max(0, fewest - len(scores) + taken), min(taken, most - 1)
        start, stop = before[low], before[taken] - before[taken - high] + 1
        ways[low + 1 : high + 2, start + score : stop + score] += ways[low : high + 1, start:stop]
    return ways[fewest:]


def shift_depth(n1: int, n2: int, alpha: Floats) -> Ints:
    """How far in from each end of the n₁n₂ sorted differences the limits of the shift lie."""
    if max(n1, n2) < EXACT_UNTIED_BELOW:
        return null_tails(n1, b"\1" * (n1 + n2)).depth(alpha)
    return Tails.normal_depth(n1 * n2, n1 * n2 * (n1 + n2 + 1) / 12, alpha)
