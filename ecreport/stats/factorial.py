"""Main effects and interactions in crossed designs, for a batch of problems with one layout.

Values have the shape (problem, subject, cell within a subject). Subjects stand in order of their
cell between subjects. Independent runs are subjects with one cell each.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import special

from ecreport.stats.arrays import SMALLEST_P, Floats, Ints, quiet
from ecreport.stats.describe import moments, unit_of
from ecreport.stats.omnibus import greenhouse_geisser_df
from ecreport.stats.ranks import midranks

Term = tuple[int, ...]
"""Its factors, counted through those between subjects and then those within."""


@dataclass(frozen=True, eq=False)
class CrossedDesign:
    """The factors between and within subjects, and the number of subjects in each cell."""

    between: tuple[int, ...]
    """The number of levels of each factor; the last varies fastest."""
    within: tuple[int, ...]
    sizes: Ints
    """The subjects of each cell between subjects; two at least."""

    def contrasts(self, term: Term) -> tuple[Floats, Floats]:
        """Orthonormal columns over the cells between subjects, and over those within."""
        columns = [
            _helmert(levels) if factor in term else np.full((levels, 1), levels**-0.5)
            for factor, levels in enumerate(self.between + self.within)
        ]
        return _crossed(columns[: len(self.between)]), _crossed(columns[len(self.between) :])

    def cells(self, values: Floats) -> list[Floats]:
        return np.split(values, np.cumsum(self.sizes)[:-1], axis=1)


class Effect(NamedTuple):
    """The test of one main effect or interaction, on each problem."""

    statistic: Floats
    df1: Floats
    df2: Floats
    p: Floats
    partial_eta_squared: Floats


def _crossed(factors: list[Floats]) -> Floats:
    product: Floats = np.ones((1, 1))
    for factor in factors:
        product = np.asarray(np.kron(product, factor))
    return product


def _helmert(levels: int) -> Floats:
    columns = np.triu(np.ones((levels, levels - 1)))
    columns[np.arange(1, levels), np.arange(levels - 1)] = -np.arange(1, levels)
    return np.asarray(columns / np.linalg.norm(columns, axis=0))


def _effect(statistic: Floats, df1: Floats | int, df2: Floats | int, eta: Floats | float) -> Effect:
    p = np.maximum(special.fdtrc(df1, df2, statistic), SMALLEST_P)
    return Effect(*(np.where(np.isnan(p), np.nan, x) for x in (statistic, df1, df2, p, eta)))


@quiet
def anova(values: Floats, layout: CrossedDesign, terms: Sequence[Term]) -> list[Effect]:
    """Type III tests: with HC3 errors if runs are independent, else with Greenhouse-Geisser."""
    values = values / unit_of(values, axis=(1, 2))
    test = _repeated_measures if layout.within else _independent
    return list(test(values, layout, terms))


def _independent(values: Floats, layout: CrossedDesign, terms: Sequence[Term]) -> Iterator[Effect]:
    cells = [moments(cell[..., 0]) for cell in layout.cells(values)]
    means = np.stack([cell.mean for cell in cells], axis=1)
    stds = np.stack([cell.std for cell in cells], axis=1)
    means -= np.take_along_axis(means, stds.argmin(axis=1, keepdims=True), axis=1)
    error = (stds**2 * (layout.sizes - 1)).sum(axis=1)
    # With a parameter for every cell, HC3 puts the variance of a cell's mean at s²/(n − 1).
    robust_errors = stds / np.sqrt(layout.sizes - 1)
    for term in terms:
        contrasts, _ = layout.contrasts(term)
        df = contrasts.shape[1]
        explained = _sum_of_squares(means[..., None], contrasts, layout.sizes)
        statistic = _wald(means, robust_errors, contrasts) / df
        yield _effect(statistic, df, int((layout.sizes - 1).sum()), explained / (explained + error))


def _wald(means: Floats, errors: Floats, contrasts: Floats) -> Floats:
    """(C'm)'(C'VC)⁻¹(C'm), as the part of means/errors that lies in the span of errors · C.

    Cells that converged and cells that stalled differ by many orders of magnitude, and C'VC then
    cannot be inverted. So the contrasts are first rotated until each is exactly 0 on every cell
    that is noisier than its own noisiest, which leaves a well-conditioned basis.
    """
    problems = np.arange(len(means))
    rest = np.tile(contrasts, (len(means), 1, 1))
    columns = []
    for _ in range(contrasts.shape[1]):
        lengths = np.linalg.norm(rest, axis=2)
        rest[lengths < 1e-9] = 0
        noisiest = np.where(lengths < 1e-9, -1, errors).argmax(axis=1)
        direction = rest[problems, noisiest] / lengths[problems, noisiest, None]
        column = np.einsum("pcd,pd->pc", rest, direction)
        rest -= column[..., None] * direction[:, None]
        columns.append(column * errors / errors[problems, noisiest, None])
    basis = np.linalg.qr(np.stack(columns, axis=2)).Q
    return np.asarray(np.square(np.einsum("pcd,pc->pd", basis, means / errors)).sum(axis=1))


def _sum_of_squares(means: Floats, contrasts: Floats, sizes: Ints) -> Floats:
    roots = np.sqrt(sizes)[:, None]
    basis = np.linalg.qr(contrasts / roots).Q
    return np.asarray(np.square(basis.T @ (means * roots)).sum(axis=(1, 2)))


def _repeated_measures(
    values: Floats, layout: CrossedDesign, terms: Sequence[Term]
) -> Iterator[Effect]:
    noise = _rounding_noise(values)
    values = values - values[:, :1, :1]
    for term in terms:
        between, within = layout.contrasts(term)
        means, residuals = _centred(values @ within, layout)
        products = np.asarray(sum(cell.mT @ cell for cell in residuals))
        error = np.trace(products, axis1=1, axis2=2)
        explained = _sum_of_squares(means, between, layout.sizes)
        dimensions = greenhouse_geisser_df(products)
        df1, df2 = between.shape[1] * dimensions, (layout.sizes - 1).sum() * dimensions
        statistic = np.where(error > noise, explained / df1 / (error / df2), np.nan)
        yield _effect(statistic, df1, df2, explained / (explained + error))


def _centred(scores: Floats, layout: CrossedDesign) -> tuple[Floats, list[Floats]]:
    cells = layout.cells(scores)
    means = [cell.mean(axis=1, keepdims=True) for cell in cells]
    residuals = [cell - mean for cell, mean in zip(cells, means, strict=True)]
    return np.concatenate(means, axis=1), residuals


def _rounding_noise(values: Floats) -> Floats:
    """A sum of squares of these values that is 0 but for rounding stays below this."""
    return np.asarray(1e-28 * np.square(values).sum(axis=(1, 2)))


@quiet
def anova_type(values: Floats, layout: CrossedDesign, terms: Sequence[Term]) -> list[Effect]:
    """The rank-based ANOVA-type statistic of Brunner, Dette and Munk (1997). NaN ranks last.

    With V the covariance of the cells' mean ranks m, and T the term's projection, it is
    m'Tm / tr(TV) on tr(TV)² / tr(TVTV) degrees of freedom. Those of the denominator are
    Satterthwaite's, which for independent runs are the paper's.
    """
    ranks = midranks(values.reshape(len(values), -1)).reshape(values.shape)
    noise = _rounding_noise(ranks) / layout.sizes.min()
    effects = []
    for term in terms:
        between, within = layout.contrasts(term)
        means, residuals = _centred(ranks @ within, layout)
        covariances = np.stack([cell.mT @ cell for cell in residuals], axis=1)
        covariances /= (layout.sizes * (layout.sizes - 1))[:, None, None]
        projection = between @ between.T
        spread = np.einsum("c,pcii->p", projection.diagonal(), covariances)
        flat = covariances.reshape(*means.shape[:2], -1)
        squares = projection**2 * (flat @ flat.mT)
        df1 = spread**2 / squares.sum(axis=(1, 2))
        df2 = spread**2 / (squares.diagonal(axis1=1, axis2=2) / (layout.sizes - 1)).sum(axis=1)
        explained = np.square(between.T @ means).sum(axis=(1, 2))
        statistic = np.where(spread > noise, explained / spread, np.nan)
        effect = _effect(statistic, df1, df2, np.nan)
        no_trace_of_effect = (spread <= noise) & (explained <= noise)
        effect.statistic[no_trace_of_effect], effect.p[no_trace_of_effect] = 0, 1
        effects.append(effect)
    return effects
