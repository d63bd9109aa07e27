"""From a p-value and the side that a statistic favours to `better`, `worse` or `inconclusive`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecreport.stats.arrays import SMALLEST_P, Floats, Ints

OUTCOMES = ("better", "inconclusive", "worse")


def verdicts(p: Floats, favour: Floats, alpha: float) -> Ints:
    """1 for better, −1 for worse, else 0. `favour` is positive when the algorithm leads."""
    return np.where(p <= alpha, np.sign(np.nan_to_num(favour)), 0).astype(np.int64)


def outcome_names(verdict: Ints) -> NDArray[Any]:
    return np.array(OUTCOMES, dtype=object)[1 - verdict]


def snapped(p: Floats, alpha: float) -> Floats:
    """Set a p-value that is α but for rounding to α itself, as an exact test can give 1/20."""
    return np.where(np.abs(p - alpha) < 1e-11 * alpha, alpha, p)


def above_zero(p: Floats) -> Floats:
    """Replace a p-value that underflowed to 0 by the smallest float."""
    return np.maximum(p, SMALLEST_P)
