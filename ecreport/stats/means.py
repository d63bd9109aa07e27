"""The t and z tests. Each is a difference of means, its standard error and degrees of freedom."""

from typing import NamedTuple

import numpy as np
from scipy import special

from ecreport.stats import studentized_range
from ecreport.stats.arrays import Floats, Interval, Side, Tested, quiet
from ecreport.stats.describe import Moments, t_interval
from ecreport.stats.tails import normal_p, t_p


class Contrast(NamedTuple):
    """A difference of means, with its standard error and degrees of freedom."""

    difference: Floats
    error: Floats
    df: Floats | float

    @property
    @quiet
    def ratio(self) -> Floats:
        """The difference over its error; NaN without spread, as constants show no variation."""
        return np.where(self.error > 0, self.difference / self.error, np.nan)


@quiet
def pooled_std(x: Moments, y: Moments) -> Floats:
    """The pooled standard deviation. It uses hypot, because a variance can overflow."""
    df = x.n + y.n - 2
    x_part, y_part = (np.where(s.n == 1, 0, s.std) * np.sqrt((s.n - 1) / df) for s in (x, y))
    return np.asarray(np.hypot(x_part, y_part))


@quiet
def welch(x: Moments, y: Moments) -> Contrast:
    """The difference of means with Welch's error and Satterthwaite's degrees of freedom."""
    x_error, y_error = x.std / np.sqrt(x.n), y.std / np.sqrt(y.n)
    error = np.hypot(x_error, y_error)
    df = 1 / ((x_error / error) ** 4 / (x.n - 1) + (y_error / error) ** 4 / (y.n - 1))
    return Contrast(x.mean - y.mean, error, df)


@quiet
def common_spread(x: Moments, y: Moments, std: Floats | float, df: Floats | float) -> Contrast:
    """The difference of means under a common standard deviation.

    Both samples have the standard deviation `std`, which rests on `df` degrees of freedom.
    """
    return Contrast(x.mean - y.mean, std * np.sqrt(1 / x.n + 1 / y.n), df)


def student(x: Moments, y: Moments) -> Contrast:
    return common_spread(x, y, pooled_std(x, y), x.n + y.n - 2)


@quiet
def paired(differences: Moments, test_fraction: float = 0.0) -> Contrast:
    """The mean of paired differences.

    With a test fraction, it is Nadeau and Bengio's correction for shared training data.
    """
    n, mean, std = differences
    return Contrast(mean, std / np.sqrt(effective_size(n, test_fraction)), n - 1)


def effective_size(n: Floats, test_fraction: float) -> Floats:
    """How many independent runs n resamples are worth, by Nadeau and Bengio's variance."""
    return n / (1 + n * test_fraction / (1 - test_fraction))


def t_test(contrast: Contrast, side: Side = 0) -> Tested:
    t = contrast.ratio
    return Tested(t, t_p(t, contrast.df, side), t, "t", contrast.df)


def t_limits(contrast: Contrast, alpha: Floats) -> Interval:
    return t_interval(contrast.difference, _error(contrast), contrast.df, alpha)


def z_test(contrast: Contrast, side: Side = 0) -> Tested:
    z = contrast.ratio
    return Tested(z, normal_p(z, side), z, "normal")


def z_limits(contrast: Contrast, alpha: Floats) -> Interval:
    return _limits(contrast, -special.ndtri(alpha / 2))


def tukey_test(contrast: Contrast, groups: Floats) -> Tested:
    """Tukey-Kramer's q, which covers all pairs of the groups."""
    q = contrast.ratio * np.sqrt(2)
    p = studentized_range.survival(np.abs(q), groups, contrast.df)
    return Tested(q, p, q, "studentized-range", contrast.df)


def tukey_limits(contrast: Contrast, groups: Floats, alpha: Floats) -> Interval:
    return _limits(contrast, studentized_range.critical(alpha, groups, contrast.df) / np.sqrt(2))


@quiet
def scheffe_test(contrast: Contrast, groups: Floats) -> Tested:
    """Scheffé's F, which covers all contrasts of the groups."""
    f = contrast.ratio**2 / (groups - 1)
    p = np.asarray(special.fdtrc(groups - 1, contrast.df, f), float)
    return Tested(f, p, contrast.ratio, "f", contrast.df)


@quiet
def scheffe_limits(contrast: Contrast, groups: Floats, alpha: Floats) -> Interval:
    share = special.betaincinv(contrast.df / 2, (groups - 1) / 2, alpha)
    return _limits(contrast, np.sqrt(contrast.df * (1 - share) / share))


def _error(contrast: Contrast) -> Floats:
    return np.where(contrast.error > 0, contrast.error, np.nan)


@quiet
def _limits(contrast: Contrast, critical: Floats) -> Interval:
    half_width = critical * _error(contrast)
    return Interval(
        contrast.difference, contrast.difference - half_width, contrast.difference + half_width
    )
