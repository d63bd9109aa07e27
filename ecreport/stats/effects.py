"""Effect sizes without a unit."""

import numpy as np
from numpy.typing import NDArray
from scipy import special

from ecreport.stats.arrays import Floats, Interval, quiet
from ecreport.stats.describe import Moments
from ecreport.stats.means import pooled_std

MAGNITUDES = ("negligible", "small", "medium", "large")
MAGNITUDE_FROM = (0.56, 0.64, 0.71)
"""The Â₁₂ at which each magnitude after the first begins (Vargha and Delaney, 2000)."""


def magnitude(a12: Floats) -> NDArray[np.object_]:
    """The name of each Â₁₂'s size, or "" for NaN."""
    # Rounded, so that 0.44 is small just as 0.56 is.
    level = np.searchsorted(MAGNITUDE_FROM, np.round(np.maximum(a12, 1 - a12), 14), "right")
    return np.array([*MAGNITUDES, ""], dtype=object)[np.where(np.isnan(a12), -1, level)]


def a12_interval(a12: Floats, n1: Floats, n2: Floats, alpha: Floats | float) -> Interval:
    """Newcombe's (2006) method 5, a score interval that keeps a width at 0 and 1."""
    scale = special.ndtri(alpha / 2) ** 2 / (n1 * n2)
    k = (n1 + n2) / 2 - 1

    def lower_limit(estimate: Floats) -> Floats:
        limit, step = np.zeros_like(estimate), estimate
        for _ in range(48):
            step = step / 2
            theta = limit + step
            rest = 1 - theta
            variance = theta * rest * (1 + k * (rest / (1 + rest) + theta / (1 + theta)))
            limit = limit + step * ((estimate - theta) ** 2 > scale * variance)
        return limit

    return Interval(a12, lower_limit(a12), 1 - lower_limit(1 - a12))


@quiet
def standardised(difference: Floats, std: Floats) -> Floats:
    """A difference in standard deviations; NaN without any spread."""
    return np.where(std > 0, difference / std, np.nan)


@quiet
def cohens_d(x: Moments, y: Moments) -> Floats:
    return standardised(x.mean - y.mean, pooled_std(x, y))


@quiet
def glass_delta(x: Moments, y: Moments) -> Floats:
    return standardised(x.mean - y.mean, y.std)
