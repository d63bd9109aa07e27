"""The scores of the CEC competitions on bound-constrained single-objective optimisation.

Tables of errors have a row for each function in each dimension, and a column for each algorithm.
"""

import numpy as np

from ecreport.stats.arrays import Floats, Ints, quiet
from ecreport.stats.batches import Ragged
from ecreport.stats.ranks import key_ranks, midranks

SOLVED_BELOW = 1e-8
"""Every year's rules take a smaller error as 0."""


@quiet
def half_score(table: Floats, weights: Floats) -> Floats:
    """50 points times the least weighted sum of a column, over each column's own."""
    sums = weights @ table
    return np.asarray(50 * np.where((sums == sums.min()) & np.isfinite(sums), 1, sums.min() / sums))


def rank_score(mean_errors: Floats, weights: Floats) -> Floats:
    """The `half_score` of the ranks of the mean errors. Ties share their mean rank."""
    return half_score(midranks(mean_errors), weights)


@quiet
def normalised_errors(best_errors: Floats) -> Floats:
    """Each algorithm's best error over the largest of those on that function; 0 if all are 0."""
    largest = best_errors.max(axis=1, keepdims=True)
    return np.asarray(np.where(best_errors == largest, largest > 0, best_errors / largest))


def trials_won(errors: Ints, evaluations: Floats, sizes: Ints) -> Floats:
    """The score of 2022 on one function: how many runs of all rivals each algorithm's runs beat.

    The runs lie end to end, with `sizes` of them for each algorithm. They are ordered by the
    `tie_keys` of their errors, and equal ones by their evaluations. A tie counts half.
    """
    _, order = np.unique(np.stack([errors, evaluations], axis=1), axis=0, return_inverse=True)
    ranks = Ragged(key_ranks(-order.ravel()), sizes)
    return np.asarray(np.bincount(ranks.owners, ranks.values) - sizes * (sizes + 1) / 2)
