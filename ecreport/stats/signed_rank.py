"""Wilcoxon's signed-rank test and the sign test, for a batch of paired samples."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ecreport.stats.arrays import Bools, Floats, Ints, Side, Tested, quiet
from ecreport.stats.ranks import TIE_DIGITS, sorted_ranks
from ecreport.stats.tails import Tails, coin_p, normal_p

EXACT_BELOW = 50
"""The number of pairs that differ."""

_TOLERANCE = 5 * 10.0 ** -(TIE_DIGITS + 1)


@dataclass(frozen=True, eq=False)
class SignedRanks:
    """The differences x − y of each row, ordered by size. Zeros come first, with rank 0."""

    signs: Ints
    ranks: Floats

    @property
    def above(self) -> Ints:
        return np.asarray(np.count_nonzero(self.signs > 0, axis=1))

    @property
    def below(self) -> Ints:
        return np.asarray(np.count_nonzero(self.signs < 0, axis=1))

    def rank_sum(self, sign: int) -> Floats:
        return np.asarray(np.sum(self.ranks, axis=1, where=self.signs == sign))

    @property
    def constant(self) -> Bools:
        """Whether all differences of each row are the same."""
        signed = self.signs * self.ranks
        return np.asarray(np.all(signed == signed[:, :1], axis=1))


@quiet
def signed_ranks(x: Floats, y: Floats, signs: Ints) -> SignedRanks:
    """Rank |x − y|. `signs` compares their `tie_keys`, and a pair with sign 0 is left out.

    A difference is only as precise as the values it came from, so two tie when they agree to
    the twelfth digit of those: 0.3 − 0.2 ties with 1000.3 − 1000.2.
    """
    sizes = np.where(signs == 0, -1.0, np.abs(x / 2 - y / 2))
    sizes[np.isnan(sizes)] = np.inf
    noise = np.maximum(np.abs(x), np.abs(y)) * (_TOLERANCE / 2)
    noise[(signs == 0) | np.isinf(sizes)] = 0
    order = np.argsort(sizes, axis=1)
    sizes, noise = (np.take_along_axis(column, order, axis=1) for column in (sizes, noise))
    signs = np.take_along_axis(signs, order, axis=1)
    starts = np.ones(sizes.shape, dtype=bool)
    apart = np.diff(sizes, axis=1) > np.maximum(noise[:, 1:], noise[:, :-1])
    starts[:, 1:] = apart | ((signs[:, :-1] == 0) & (signs[:, 1:] != 0))
    zeros = np.count_nonzero(signs == 0, axis=1, keepdims=True)
    return SignedRanks(signs, np.where(signs == 0, 0.0, sorted_ranks(starts) - zeros))


@quiet
def signed_rank(pairs: SignedRanks, side: Side = 0) -> Tested:
    """V, the sum of the ranks of the positive differences."""
    v = pairs.rank_sum(1)
    excess = (v - pairs.rank_sum(-1)) / 2
    error = np.sqrt(np.square(pairs.ranks).sum(axis=1)) / 2
    p = normal_p((excess - 0.5 * (side or np.sign(excess))) / error, side)
    differing = np.count_nonzero(pairs.signs, axis=1)
    exact = differing < EXACT_BELOW
    for row in np.flatnonzero(exact):
        ranks = pairs.ranks[row, pairs.ranks.shape[1] - differing[row] :]
        p[row] = _null_tails(ranks.tobytes()).p(round(4 * excess[row]), side)
    return Tested(v, p, excess, np.where(exact, "exact", "normal"))


def sign_test(pairs: SignedRanks, side: Side = 0) -> Tested:
    """The number of positive differences. On true/false values it is McNemar's exact test."""
    above, below = pairs.above, pairs.below
    return Tested(
        above.astype(float), coin_p(above, below, side), (above - below).astype(float), "exact"
    )


@lru_cache(maxsize=512)
def _null_tails(ranks: bytes) -> Tails:
    """The distribution of 4(V − EV) when each rank is as likely positive as negative."""
    doubled = (2 * np.frombuffer(ranks)).astype(np.int64)
    total = int(doubled.sum())
    ways = np.zeros(total + 1)
    ways[0] = 1
    for rank in doubled.tolist():
        ways[rank:] += ways[:-rank]
    return Tails.of(2 * np.arange(total + 1) - total, ways)


def shift_depth(n: int, alpha: Floats) -> Ints:
    """How far in from each end of the sorted Walsh averages the limits of the shift lie."""
    if n < EXACT_BELOW:
        return _null_tails(np.arange(1.0, n + 1).tobytes()).depth(alpha)
    return Tails.normal_depth(n * (n + 1) // 2, n * (n + 1) * (2 * n + 1) / 24, alpha)
