"""From a statistic to its p-value."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from ecreport.stats.arrays import Floats, Ints, Side


def normal_p(z: Floats, side: Side = 0) -> Floats:
    return np.asarray(special.ndtr(-side * z) if side else 2 * special.ndtr(-np.abs(z)))


def t_p(t: Floats, df: Floats | float, side: Side = 0) -> Floats:
    return np.asarray(special.stdtr(df, -side * t) if side else 2 * special.stdtr(df, -np.abs(t)))


def coin_p(heads: Ints, tails: Ints, side: Side = 0) -> Floats:
    """The exact binomial test of a fair coin, on which the sign and McNemar tests rest."""
    few = {0: np.minimum(heads, tails), 1: tails, -1: heads}[side]
    many = heads + tails - few
    tail = np.where(many > 0, special.betainc(np.maximum(many, 1), few + 1, 0.5), 1.0)
    return tail if side else np.minimum(2 * tail, 1.0)


def log_choose(n: int, k: Ints) -> Floats:
    """The logarithm of the binomial coefficient; −inf where k is not in 0…n."""
    return np.asarray(special.gammaln(n + 1) - special.gammaln(k + 1) - special.gammaln(n - k + 1))


@dataclass(frozen=True, eq=False)
class Tails:
    """The exact null distribution of a whole-numbered statistic with expectation 0."""

    support: Ints
    below: Floats
    """The probability of the values before each place in the support, with 1 at the end."""
    above: Floats
    """The probability of the values from each place on, with 0 at the end."""

    @classmethod
    def of(cls, values: Ints, ways: Floats) -> "Tails":
        """From the number of ways to each value. Values may repeat."""
        lowest = values.min()
        merged = np.bincount(values - lowest, ways)
        support = np.flatnonzero(merged)
        # Each tail is summed from its own end, so that a tiny one keeps its digits.
        below = np.cumsum(np.append(0, merged[support]))
        above = np.cumsum(np.append(merged[support], 0)[::-1])[::-1]
        return cls(support + lowest, below / below[-1], above / above[0])

    def p(self, value: Ints | int, side: Side) -> Floats:
        """The p-value of a statistic t. Two-sided, it is P(|T| ≥ |t|)."""
        low, high = (value, value) if side else (-np.abs(value), np.abs(value))
        lower = self.below[self.support.searchsorted(low, "right")] if side <= 0 else 0.0
        upper = self.above[self.support.searchsorted(high)] if side >= 0 else 0.0
        return np.asarray(np.minimum(lower + upper, 1.0))

    def depth(self, alpha: Floats) -> Ints:
        """How many of the lowest values a two-sided test at α rejects."""
        return np.searchsorted(self.below, alpha / 2, "right") - 1

    @staticmethod
    def normal_depth(largest: int, variance: float, alpha: Floats) -> Ints:
        """`depth` by the normal approximation, for a symmetric count from 0 to `largest`."""
        depth = np.floor(largest / 2 + special.ndtri(alpha / 2) * np.sqrt(variance) + 0.5)
        return np.asarray(np.maximum(depth, 0), dtype=np.int64)
