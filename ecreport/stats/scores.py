"""One algorithm's scores over a suite of problems, with a bootstrap within each problem.

The scores are those of Agarwal et al. (2021). They come as a sample of runs for each problem,
higher is better, and a failed run is −inf. Each problem weighs the same, whatever its number of
runs. A resample is a count for each run, so the runs are sorted once and not once a resample.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import special

from ecreport.stats.arrays import Floats, Interval, Ints, quiet
from ecreport.stats.batches import Ragged, parts

STATISTICS = ("iqm", "mean", "median", "optimality_gap")
_RUNS_AT_ONCE = 16
"""So many runs' counts in 10,000 resamples stay in the processor's cache."""


class Bootstrap(NamedTuple):
    draws: int
    alpha: float
    seed: int
    fewer: int = 1
    """A resample has n − `fewer` of a problem's n runs. With 0 its variance is (n − 1)/n of the
    true one, which makes the intervals too narrow for few runs (McCarthy and Snowden, 1985)."""
    widened: bool = True
    """Whether the intervals of the mean and the median allow for their few degrees of freedom."""


def aggregates(scores: Ragged, bootstrap: Bootstrap | None) -> Interval:
    """The `STATISTICS`, with percentile intervals if every problem has two runs or more."""
    estimate = _aggregates(_Resamples(scores, None))[0][:, 0]
    if bootstrap is None or scores.sizes.min() < 2:
        return _without_limits(estimate)
    resampled, weights, variances = _aggregates(_Resamples(scores, bootstrap))
    found = _with_limits(estimate, resampled, bootstrap.alpha)
    for row, own in ((1, 1.0), (2, weights)) if bootstrap.widened else ():
        factor = _t_over_z(own**2 * variances, scores.sizes, bootstrap.alpha)
        for limits in (found.low, found.high) if np.isfinite(estimate[row]) else ():
            limits[row] = estimate[row] + factor * (limits[row] - estimate[row])
    return found


def _t_over_z(variances: Floats, sizes: Ints, alpha: float) -> float:
    """By how much Student's interval of a sum of means is wider than the normal one.

    A bootstrap takes the spread of the runs as known. The mean rests mostly on the problems with
    the widest spread and the median on those in the middle, so with few runs it is far from known.
    The degrees of freedom are Satterthwaite's, from each problem's part of the variance.
    """
    if not variances.any():
        return 1.0
    shares = variances / variances.sum()
    df = 1 / (shares**2 / (sizes - 1)).sum()
    return float(special.stdtrit(df, alpha / 2) / special.ndtri(alpha / 2))


def interquartile_mean(scores: Ragged, bootstrap: Bootstrap | None) -> Interval:
    """The first of the `aggregates` alone, for the many budgets of a learning curve."""
    estimate = _interquartile_mean(_Resamples(scores, None))
    if bootstrap is None or scores.sizes.min() < 2:
        return _without_limits(estimate)
    resampled = _interquartile_mean(_Resamples(scores, bootstrap))
    return _with_limits(estimate, resampled[None], bootstrap.alpha)


def profile(scores: Ragged, thresholds: Floats, bootstrap: Bootstrap | None) -> Interval:
    """The share of the runs that score above each of the rising thresholds, with a band."""
    estimate = _shares_above(_Resamples(scores, None), thresholds)[:, 0]
    if bootstrap is None or scores.sizes.min() < 2:
        return _without_limits(estimate)
    resampled = _shares_above(_Resamples(scores, bootstrap), thresholds)
    return _with_limits(estimate, resampled, bootstrap.alpha)


def _without_limits(estimate: Floats) -> Interval:
    return Interval(estimate, np.full_like(estimate, np.nan), np.full_like(estimate, np.nan))


def _with_limits(estimate: Floats, resampled: Floats, alpha: float) -> Interval:
    ordered = np.sort(resampled, axis=1)
    depth = int(alpha / 2 * (ordered.shape[1] - 1))
    return Interval(estimate, ordered[:, depth], ordered[:, -1 - depth])


@dataclass(frozen=True, eq=False)
class _Resamples:
    """How often each run is drawn in each resample. Without a bootstrap, each is drawn once.

    Drawing runs is the slow part of a bootstrap. So the problems with n runs share one long list
    of independent draws from n runs, and resample r takes entry r + p of it for problem p. The
    problems of a resample are then independent, as they must be. Each problem has its runs in a
    random order of its own, so that neighbouring resamples are unrelated too.
    """

    scores: Ragged
    bootstrap: Bootstrap | None

    @property
    def draws(self) -> int:
        return self.bootstrap.draws if self.bootstrap else 1

    @cached_property
    def problem(self) -> Ints:
        return self.scores.owners

    @cached_property
    def values(self) -> Floats:
        """Sorted within each problem, so that the order of the input changes no draw."""
        return np.asarray(self.scores.values[np.lexsort((self.scores.values, self.problem))])

    @cached_property
    def weights(self) -> Floats:
        """The share of a resample that one draw of each run makes up."""
        drawn = self.scores.sizes - (self.bootstrap.fewer if self.bootstrap else 0)
        return np.asarray(1 / (drawn * len(drawn)))[self.problem]

    @cached_property
    def _lists(self) -> tuple[NDArray[np.uint8], Ints]:
        """The counts as [row, problem, resample], and the row of each run."""
        assert self.bootstrap
        draws, _, seed, fewer, _ = self.bootstrap
        sizes, size_of = np.unique(self.scores.sizes, return_inverse=True)
        length = draws + len(size_of) - 1
        counts = np.concatenate([_counts(n, n - fewer, length, seed) for n in sizes.tolist()])
        shuffled = np.lexsort((np.random.default_rng(seed).random(len(self.problem)), self.problem))
        first_row = (np.cumsum(sizes) - sizes)[size_of]
        rows = shuffled + (first_row - self.scores.starts)[self.problem]
        return sliding_window_view(counts, draws, axis=1), rows

    def counts(self, runs: Ints) -> Floats:
        """A row for each of the runs, and a column for each resample."""
        if not self.bootstrap:
            return np.ones((len(runs), 1))
        counts, rows = self._lists
        return np.asarray(counts[rows[runs], self.problem[runs]], dtype=np.float64)

    def in_parts(self, runs: Ints) -> Iterator[tuple[Ints, Floats]]:
        """The runs a few at a time, each time with their `counts`."""
        step = _RUNS_AT_ONCE if self.bootstrap else 256
        for start in range(0, len(runs), step):
            yield runs[start : start + step], self.counts(runs[start : start + step])

    def share(self, runs: Ints) -> Floats:
        """How much of each resample these runs make up."""
        shares = (self.weights[part] @ counts for part, counts in self.in_parts(runs))
        return sum(shares, np.zeros(self.draws))


@lru_cache(maxsize=8)
def _counts(n: int, drawn: int, length: int, seed: int) -> NDArray[np.uint8]:
    """For `length` resamples (columns) of `drawn` out of n runs, how often each run is drawn."""
    rng = np.random.default_rng([seed, n])
    counts = np.empty((length, n), dtype=np.uint8)
    for part in parts(length, n):
        rows = len(counts[part])
        picks = rng.integers(n, size=(rows, drawn)) + n * np.arange(rows)[:, None]
        counts[part] = np.bincount(picks.ravel(), minlength=rows * n).reshape(rows, n)
    return np.ascontiguousarray(counts.T)


@quiet
def _aggregates(resamples: _Resamples) -> tuple[Floats, Floats, Floats]:
    """A row for each of the `STATISTICS`, and a column for each resample.

    Then, for each problem, its average weight in the median and the variance of its mean.
    """
    values, problems = resamples.values, len(resamples.scores.sizes)
    means, gap = np.zeros((problems, resamples.draws)), np.zeros(resamples.draws)
    finite = np.isfinite(values)
    terms = np.stack([values * problems, np.maximum(1 - values, 0)]) * resamples.weights
    for problem, runs in enumerate(np.split(np.arange(len(values)), resamples.scores.starts[1:])):
        for part, counts in resamples.in_parts(runs[finite[runs]]):
            mean_part, gap_part = terms[:, part] @ counts
            means[problem] += mean_part
            gap += gap_part
        # A mean that has an infinite run stays infinite in the resamples that miss that run.
        if not finite[runs].all():
            means[problem] = -np.inf if values[runs[0]] == -np.inf else np.inf
    gap += np.inf if values.min() == -np.inf else 0
    ordered = np.sort(means.T, axis=1)
    lower, upper = ordered[:, (problems - 1) // 2], ordered[:, problems // 2]
    found = [_interquartile_mean(resamples), means.mean(axis=0), lower / 2 + upper / 2, gap]
    weights = sum(np.count_nonzero(means == middle, axis=1) for middle in (lower, upper))
    variances = np.nan_to_num(means.var(axis=1), posinf=0)
    return np.stack(found), np.asarray(weights / (2 * resamples.draws)), variances


@quiet
def _interquartile_mean(resamples: _Resamples) -> Floats:
    """The mean between two quantiles, which leave out ⌊N/4⌋ of N equally weighted runs each."""
    values, weights = resamples.values, resamples.weights
    bottom = len(values) // 4 / len(values)
    top = 1 - bottom
    order = np.argsort(values, kind="stable")
    below = resamples.share(order[values[order] == -np.inf])
    # The shares are sums of floats: a run that just reaches a quantile is not beyond it.
    slack = 1e-12
    total = np.where(below > bottom + slack, -np.inf, 0.0)
    for runs, counts in resamples.in_parts(order[np.isfinite(values[order])]):
        if (least := below.min()) >= top - slack:
            break
        share, weighted = np.stack([weights[runs], weights[runs] * values[runs]]) @ counts
        most = (after := below + share).max()
        if least >= bottom and most <= top:
            total += weighted
        elif most > bottom + slack:
            reached = np.tri(len(runs) + 1, len(runs), -1) * weights[runs] @ counts + below
            kept = np.diff(reached.clip(bottom, top), axis=0)
            total += values[runs] @ np.where(kept > slack, kept, 0)
        below = after
    if values.max() == np.inf:
        total += np.where(below < top - slack, np.inf, 0.0)
    return np.asarray(total / (top - bottom))


def _shares_above(resamples: _Resamples, thresholds: Floats) -> Floats:
    order = np.argsort(resamples.values, kind="stable")
    ends = np.searchsorted(resamples.values[order], thresholds, side="right")
    between = [resamples.share(runs) for runs in np.split(order, ends)[1:]]
    return np.asarray(np.cumsum(between[::-1], axis=0)[::-1].round(12))
