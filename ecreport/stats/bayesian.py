"""The Bayesian comparisons of two algorithms in Benavoli, Corani, Demšar and Zaffalon (2017).

A difference is in favour of the first algorithm. The margin is the half-width of the region of
practical equivalence. Probabilities come in the order better, equivalent, worse.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import special

from ecreport.model.methods import POSTERIOR_DRAWS, PRIORS
from ecreport.stats.arrays import Floats, Ints, quiet
from ecreport.stats.batches import parts
from ecreport.stats.means import Contrast
from ecreport.stats.ranks import TIE_DIGITS

KEPT_DRAWS = 1_000

_NOISE = 10.0**-TIE_DIGITS
_BEYOND_ALL = 1e300


class Posterior(NamedTuple):
    probabilities: Floats
    """[pair, outcome]: the share of the draws in which that outcome is the likeliest."""
    draws: Floats
    """[pair, outcome, draw]: the outcomes' chances in the first `KEPT_DRAWS`, to be plotted."""


@quiet
def differences(x: Floats, y: Floats, signs: Ints) -> Floats:
    """x − y, rounded to the twelfth digit of the two. `signs` compares their `tie_keys`."""
    size = np.maximum(np.abs(x), np.abs(y))
    unit = 10.0 ** np.maximum(np.floor(np.log10(size)) + 1 - TIE_DIGITS, -300)
    rounded = np.rint((x - y) / unit) * unit
    return np.asarray(np.where(np.isfinite(rounded), rounded * np.abs(signs), signs * _BEYOND_ALL))


def signed_rank(pairs: Sequence[Floats], margin: float, seed: int) -> Posterior:
    """The signed-rank test, from each pair's `differences` on the problems that both ran."""
    result = Posterior(np.zeros((len(pairs), 3)), np.zeros((len(pairs), 3, KEPT_DRAWS)))
    ordered = [_oriented(np.sort(pair)) for pair in pairs]
    sizes = np.array([len(pair) for pair in pairs])
    for size in np.unique(sizes).tolist():
        members = np.flatnonzero(sizes == size)
        regions = [_regions(ordered[member][0], margin) for member in members]
        rng = np.random.default_rng([seed, size])
        for part in parts(POSTERIOR_DRAWS, 4 * size):
            weights = _Weights.drawn(rng, size, len(range(POSTERIOR_DRAWS)[part]))
            kept = len(range(KEPT_DRAWS)[part])
            for member, (not_better, worse) in zip(members, regions, strict=True):
                chances = _chances(1 - weights.of(not_better), weights.of(worse))
                result.probabilities[member] += _wins(chances)
                result.draws[member, :, part] = chances[:, :kept]
    rows = np.flatnonzero([flipped for _, flipped in ordered])
    for each in result:
        each[rows] = each[rows, ::-1]
    return result._replace(probabilities=result.probabilities / POSTERIOR_DRAWS)


def sign(won: Ints, tied: Ints, lost: Ints, seed: int) -> Floats:
    """[pair, outcome] by the sign test, from numbers of problems. Only a tie is equivalent."""
    counts = np.stack([np.maximum(won, lost), tied, np.minimum(won, lost)], axis=1)
    distinct, which = np.unique(counts, axis=0, return_inverse=True)
    wins = np.empty(distinct.shape)
    for row, (more, ties, fewer) in enumerate(distinct.tolist()):
        rng = np.random.default_rng([seed, more, ties, fewer])
        wins[row] = _wins(rng.dirichlet([more, ties + PRIORS["sign"], fewer], POSTERIOR_DRAWS).T)
    shares, lead = wins[which.ravel()] / POSTERIOR_DRAWS, (won - lost)[:, None]
    return np.select(
        [lead > 0, lead < 0], [shares, shares[:, ::-1]], (shares + shares[:, ::-1]) / 2
    )


@quiet
def correlated_t(contrast: Contrast, margin: Floats | float) -> Floats:
    """[pair, outcome] from the corrected contrast of cross-validation, whose posterior is t."""
    mean, error, df = contrast
    beyond = []
    for excess in (mean - margin, -mean - margin):
        # Without any spread the posterior is a point, which may lie on the edge of the region.
        on_edge = np.abs(excess) <= _NOISE * margin
        certain = np.where(on_edge, np.where(margin == 0, 0.5, 0.0), excess > 0)
        beyond.append(np.where(error == 0, certain, special.stdtr(df, excess / error)))
    better, worse = beyond
    # From the two tails on one side, so that a tiny probability keeps its digits.
    near = special.stdtr(df, (margin - np.abs(mean)) / error)
    within = np.where(error == 0, 1 - better - worse, near - np.minimum(better, worse))
    return np.stack([better, np.maximum(within, 0), worse], axis=1)


def _oriented(ordered: Floats) -> tuple[Floats, bool]:
    """The differences or their negatives, so that A against B mirrors B against A exactly."""
    negated = -ordered[::-1]
    flipped = negated.tolist() > ordered.tolist()
    return (negated if flipped else ordered), flipped


class _Region(NamedTuple):
    """The pairs of problems whose two differences sum to less than a bound.

    With the differences sorted, the partners of each are the first so many. The prior's
    difference of 0 comes last in `under` and `up_to`.
    """

    under: Ints
    up_to: Ints
    """As `under`, with the partners that just meet the bound. Those count half."""
    holds_zero: float
    """Whether the prior with itself is in the region; 0.5 if it is on the bound."""


def _regions(ordered: Floats, margin: float) -> list[_Region]:
    """The pairs whose mean difference is below the margin, and those below its negative."""
    own = np.append(ordered, 0.0)
    regions = []
    for bound in (2 * margin, -2 * margin):
        noise = _NOISE * (np.abs(own) + abs(bound))
        under = np.searchsorted(ordered, bound - own - noise, side="left")
        up_to = np.searchsorted(ordered, bound - own + noise, side="right")
        regions.append(_Region(under, up_to, (1 + np.sign(bound)) / 2))
    return regions


class _Weights(NamedTuple):
    """Dirichlet weights, a column for each draw.

    The problems' weights are exchangeable, so the i-th can go to the i-th smallest difference of
    any pair of algorithms. All pairs thus share the draws and their running sums, and a draw costs
    one step for each problem rather than one for each two problems.
    """

    problems: Floats
    running: Floats
    """The sum of the first 0, 1, 2, … rows of `problems`."""
    prior: Floats

    @classmethod
    def drawn(cls, rng: np.random.Generator, problems: int, draws: int) -> "_Weights":
        weights = rng.standard_exponential((problems, draws))
        prior = rng.standard_gamma(PRIORS["signed-rank"], draws)
        running = np.concatenate([np.zeros((1, draws)), weights.cumsum(axis=0)])
        total = running[-1] + prior
        return cls(weights / total, running / total, prior / total)

    def of(self, region: _Region) -> Floats:
        """The chance, in each draw, that two problems picked by their weights are in the region."""
        partners = self.running[region.under]
        if not np.array_equal(region.under, region.up_to):
            partners = (partners + self.running[region.up_to]) / 2
        among_problems = np.einsum("pd,pd->d", self.problems, partners[:-1])
        with_prior = self.prior * (2 * partners[-1] + self.prior * region.holds_zero)
        return np.asarray(among_problems + with_prior)


def _chances(better: Floats, worse: Floats) -> Floats:
    return np.stack([better, 1 - better - worse, worse]).clip(0, 1)


def _wins(chances: Floats) -> Floats:
    """In how many draws each outcome is the likeliest. Outcomes that tie share the draw."""
    best = chances >= chances.max(axis=0) - _NOISE
    return np.asarray(best @ (1 / best.sum(axis=0)))
