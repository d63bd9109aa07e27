"""Tests of whether several samples differ at all. The first axis is always the batch."""

import numpy as np
from scipy import special

from ecreport.stats.arrays import Floats, Omnibus, quiet
from ecreport.stats.describe import Moments, unit_of


@quiet
def kruskal_wallis(mean_ranks: Floats, sizes: Floats, rank_variance: Floats) -> Omnibus:
    """H from each sample's mean of the joint ranks, whose variance allows for the ties."""
    centre = (sizes.sum(axis=1, keepdims=True) + 1) / 2
    between = (sizes * (mean_ranks - centre) ** 2).sum(axis=1)
    return _chi_squared(between, rank_variance, sizes.shape[1] - 1)


@quiet
def friedman(ranks: Floats) -> Omnibus:
    """χ² with the tie correction, from ranks of shape (batch, blocks, treatments)."""
    _, n, k = ranks.shape
    centred = ranks - (k + 1) / 2
    between = np.square(centred.sum(axis=1)).sum(axis=1) / n
    return _chi_squared(between, np.square(centred).sum(axis=(1, 2)) / (n * (k - 1)), k - 1)


@quiet
def iman_davenport(ranks: Floats) -> Omnibus:
    """F as published and as R's scmamp has it: from Friedman's χ² without the tie correction."""
    _, n, k = ranks.shape
    between = np.square(ranks.mean(axis=1) - (k + 1) / 2).sum(axis=1)
    concordance = 12 * between / (k * (k * k - 1))
    result = _f((n - 1) * concordance / (1 - concordance), k - 1, (k - 1) * (n - 1))
    # F is infinite when all blocks agree, and the chance of that is known exactly.
    unanimous = np.exp(-(n - 1) * special.gammaln(k + 1))
    return result._replace(p=np.where(concordance == 1, unanimous, result.p))


@quiet
def within_std(samples: Moments) -> Floats:
    """The standard deviation pooled over the samples along the last axis."""
    std = np.where((samples.n == 1) & np.isfinite(samples.mean), 0.0, samples.std)
    unit = unit_of(std)
    df = samples.n - 1
    return np.asarray(np.sqrt((df * (std / unit) ** 2).sum(axis=1) / df.sum(axis=1)) * unit[:, 0])


@quiet
def anova(samples: Moments) -> Omnibus:
    k, total = samples.n.shape[1], samples.n.sum(axis=1)
    std = within_std(samples)
    between = _weighted_scatter(samples.mean, std[:, None] / np.sqrt(samples.n))
    return _f(between / (k - 1), k - 1, total - k)


@quiet
def welch_anova(samples: Moments) -> Omnibus:
    k = samples.n.shape[1]
    errors = samples.std / np.sqrt(samples.n)
    unevenness = ((1 - _shares(errors)) ** 2 / (samples.n - 1)).sum(axis=1) / (k * k - 1)
    f = _weighted_scatter(samples.mean, errors) / ((k - 1) * (1 + 2 * (k - 2) * unevenness))
    return _f(f, k - 1, 1 / (3 * unevenness))


@quiet
def repeated_measures(values: Floats) -> Omnibus:
    """F for (batch, subjects, treatments), with Greenhouse and Geisser's degrees of freedom."""
    n = values.shape[1]
    values = values / unit_of(values, axis=(1, 2))
    within = values - values[:, :, :1]
    within -= within.mean(axis=2, keepdims=True)
    effects = within.mean(axis=1, keepdims=True)
    residuals = within - effects
    scatter = np.einsum("bsi,bsj->bij", residuals, residuals)
    # Residuals in the thirteenth digit are rounding: the treatments differ by constants.
    varies = np.abs(residuals).max(axis=(1, 2)) > 1e-13
    error = np.where(varies, np.trace(scatter, axis1=1, axis2=2), np.nan)
    df = np.where(varies, greenhouse_geisser_df(scatter), np.nan)
    return _f(n * (n - 1) * np.square(effects).sum(axis=(1, 2)) / error, df, df * (n - 1))


def greenhouse_geisser_df(scatter: Floats) -> Floats:
    """The number of contrasts within a subject, times Greenhouse and Geisser's ε.

    `scatter` has a matrix for each member of the batch: the residuals' sums of products.
    """
    trace = np.trace(scatter, axis1=1, axis2=2)
    return np.asarray(trace**2 / np.square(scatter).sum(axis=(1, 2)))


def _shares(errors: Floats) -> Floats:
    """Weights by precision that sum to 1; NaN if a sample has no spread."""
    weights = (errors.min(axis=1, keepdims=True) / errors) ** 2
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _weighted_scatter(means: Floats, errors: Floats) -> Floats:
    offsets = means - means[:, :1]
    centre = (_shares(errors) * offsets).sum(axis=1, keepdims=True)
    return np.asarray(np.square((offsets - centre) / errors).sum(axis=1))


def _chi_squared(between: Floats, variance: Floats, df: int) -> Omnibus:
    statistic = np.where(variance > 0, between / variance, 0.0)
    return Omnibus(statistic, df, np.nan, np.asarray(special.chdtrc(df, statistic), float))


def _f(statistic: Floats, df1: Floats | float, df2: Floats | float) -> Omnibus:
    return Omnibus(statistic, df1, df2, np.asarray(special.fdtrc(df1, df2, statistic), float))
