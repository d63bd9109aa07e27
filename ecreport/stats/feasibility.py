"""Deb's rules: a feasible run beats an infeasible one, and the smaller violation the larger."""

import numpy as np

from ecreport.stats.arrays import Floats, Ints
from ecreport.stats.ranks import INFINITE_KEY, tie_keys


def deb_keys(costs: Floats, violations: Floats | None) -> Ints:
    """The `tie_keys` of costs. Where the violation is positive, it decides instead.

    Such a key lies behind every cost, infinity too, and before a failed run's.
    """
    keys = tie_keys(costs)
    if violations is not None:
        infeasible = violations > 0
        keys[infeasible] = INFINITE_KEY + tie_keys(violations[infeasible])
    return keys


def sample_order(feasible_share: Floats, mean_violation: Floats) -> Floats:
    """Positive numbers that order samples by their feasible share, then by their violation.

    They stand in for the violation of a median or a mean that rests on an infeasible run.
    """
    keys = np.stack([tie_keys(-feasible_share), tie_keys(mean_violation)], axis=-1)
    order = np.unique(keys.reshape(-1, 2), axis=0, return_inverse=True)[1]
    return np.asarray(order.reshape(feasible_share.shape) + 1.0)
