"""Quade's test and Friedman's aligned ranks, as in Derrac, García, Molina and Herrera (2011).

Both take finite costs with a row for each problem and a column for each algorithm. They compare
differences between problems, so the problems must share a scale.
"""

import numpy as np
from scipy import special

from ecreport.stats.arrays import Floats, Omnibus, Tested, quiet
from ecreport.stats.ranks import TIE_DIGITS, midranks, sorted_ranks
from ecreport.stats.tails import normal_p


def aligned_ranks(costs: Floats) -> Floats:
    """The ranks among all cells of each cost less its problem's mean, from 1 for the smallest."""
    aligned = costs - costs.mean(axis=1, keepdims=True)
    behind = np.broadcast_to(np.abs(costs).max(axis=1, keepdims=True), costs.shape)
    return _ranks_of_differences(aligned.ravel(), behind.ravel()).reshape(costs.shape)


@quiet
def aligned_ranks_test(ranks: Floats) -> Omnibus:
    """Hodges and Lehmann's T from the `aligned_ranks`, as published: without a tie correction."""
    k, cells = ranks.shape[1], ranks.size
    between = np.square((ranks - (cells + 1) / 2).sum(axis=0)).sum()
    within = cells * (cells + 1) * (2 * cells + 1) / 6 - np.square(ranks.sum(axis=1)).sum() / k
    statistic = np.atleast_1d((k - 1) * between / within)
    return Omnibus(statistic, k - 1, np.nan, np.asarray(special.chdtrc(k - 1, statistic), float))


def aligned_ranks_error(ranks: Floats) -> float:
    """The standard error of a difference between two means of the `aligned_ranks`.

    It is exact when the algorithms are exchangeable within each problem, as T assumes. Derrac et
    al. shuffle all cells instead, which leaves their variance short by about 1/k of itself.
    """
    return float(np.sqrt(2 * ranks.var(axis=1, ddof=1).sum()) / len(ranks))


def largest_aligned_z(groups: int, blocks: Floats) -> Floats:
    """A bound: two ranks that lie d apart give their problem a sum of squares of d²/2 or more."""
    return np.asarray(np.sqrt((groups - 1) * blocks))


def quade_ranks(costs: Floats) -> Floats:
    """The ranks within each problem, weighted by the rank of its range; the weights average 1."""
    weights = _range_ranks(costs)
    return np.asarray(midranks(costs) * weights / weights.mean())


@quiet
def quade_test(costs: Floats) -> Omnibus:
    """Quade's F, as R's quade.test has it."""
    n, k = costs.shape
    scores = (midranks(costs) - (k + 1) / 2) * _range_ranks(costs)
    total, between = np.square(scores).sum(), np.square(scores.sum(axis=0)).sum() / n
    f = np.atleast_1d((n - 1) * between / (total - between) if total else 0.0)
    p = np.asarray(special.fdtrc(k - 1, (k - 1) * (n - 1), f), float)
    # F is infinite when all problems agree, and the chance of that is known exactly.
    unanimous = np.exp(-(n - 1) * special.gammaln(k + 1))
    return Omnibus(f, k - 1, (k - 1) * (n - 1), np.where(np.isinf(f), unanimous, p))


def quade_error(ranks: Floats) -> float:
    """The published standard error of a difference between two means of the `quade_ranks`."""
    return float(_quade_error(ranks.shape[1], len(ranks)))


def largest_quade_z(groups: int, blocks: Floats) -> Floats:
    """The z of Quade's post-hoc test for the best against the worst, if all problems agree."""
    return (groups - 1) / _quade_error(groups, blocks)


def _quade_error(groups: int, blocks: Floats | int) -> Floats:
    variance = groups * (groups**2 - 1) * (2 * blocks + 1) / (18 * blocks * (blocks + 1))
    return np.asarray(np.sqrt(variance))


def z_test(difference: Floats, error: float) -> Tested:
    """Without any error, all algorithms tie on every problem."""
    z = difference / error if error else np.zeros_like(difference)
    return Tested(z, normal_p(z), z, "normal")


def _range_ranks(costs: Floats) -> Floats:
    return _ranks_of_differences(np.ptp(costs, axis=1), np.abs(costs).max(axis=1))[:, None]


def _ranks_of_differences(differences: Floats, behind: Floats) -> Floats:
    """Midranks, where two differences tie if they agree to 12 digits of the values `behind`."""
    order = np.lexsort((behind, differences))
    noise = behind[order] * 5 * 10.0 ** -(TIE_DIGITS + 1)
    apart = np.diff(differences[order]) > np.maximum(noise[1:], noise[:-1])
    ranks = np.empty(len(order))
    ranks[order] = sorted_ranks(np.append(True, apart))
    return ranks
