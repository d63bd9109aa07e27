"""The runs of each of two algorithms that a two-sided test needs, and the effect that runs show."""

import math
from bisect import bisect_left

from scipy import special


def rank_test_runs(a12: float, alpha: float, power: float) -> float:
    """Noether's (1987) formula for the Mann-Whitney test, before rounding up."""
    return (_normal_span(alpha, power) / (a12 - 0.5)) ** 2 / 6


def rank_test_effect(runs: int, alpha: float, power: float) -> float:
    """The same formula solved for Â₁₂; above 1 when no effect is large enough."""
    return 0.5 + _normal_span(alpha, power) / math.sqrt(6 * runs)


def _normal_span(alpha: float, power: float) -> float:
    return float(special.ndtri(power) - special.ndtri(alpha / 2))


def t_test_runs(cohens_d: float, alpha: float, power: float, most: int) -> int:
    """The fewest runs that give the pooled t test its power; `most` + 1 if those do not."""
    return 2 + bisect_left(range(2, most + 1), power, key=lambda n: _t_power(n, cohens_d, alpha))


def t_test_effect(runs: int, alpha: float, power: float) -> float:
    """The Cohen's d at which the pooled t test has its power."""
    from scipy.optimize import brentq

    high = 1.0
    while _t_power(runs, high, alpha) < power:
        high *= 2
    return float(brentq(lambda d: _t_power(runs, d, alpha) - power, 0, high, xtol=1e-14))


def _t_power(runs: int, cohens_d: float, alpha: float) -> float:
    """The power of the pooled t test.

    A significant result in the wrong direction does not count, as in R's power.t.test.
    """
    from scipy.stats import nct

    df = 2 * runs - 2
    # Far beyond the critical value the power is 1, and the noncentral t gives NaN.
    critical = -float(special.stdtrit(df, alpha / 2))
    return float(nct.sf(critical, df, min(abs(cohens_d) * math.sqrt(runs / 2), 10 * critical + 40)))
