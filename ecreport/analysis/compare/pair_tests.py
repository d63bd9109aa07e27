"""The arithmetic of each test of two samples. `model.methods` declares its name and traits."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import special

from ecreport.analysis.compare.pairs import Pairs
from ecreport.stats import hodges_lehmann, mean_ranks, means, proportions, rank_sum, signed_rank
from ecreport.stats.arrays import Floats, Interval, Tested
from ecreport.stats.brunner_munzel import brunner_munzel
from ecreport.stats.means import Contrast
from ecreport.stats.tails import normal_p, t_p


@dataclass(frozen=True, kw_only=True)
class PairTest:
    """What computes one of `PAIR_METHODS` for a batch of pairs."""

    run: Callable[[Pairs], Tested]
    difference: Callable[[Pairs], Interval]
    """The difference between the samples that goes with this test, and its interval."""
    least_p: Callable[[Floats, Floats, Floats], Floats] = lambda n1, n2, width: n1 * 0.0
    """The smallest two-sided p from these sample sizes, among `width` algorithms."""


def _independent_shift(pairs: Pairs) -> Interval:
    x, y = pairs.x.values, pairs.y.values
    return hodges_lehmann.independent_shift(x, y, pairs.overlap, pairs.alpha)


def _paired_shift(pairs: Pairs) -> Interval:
    return hodges_lehmann.paired_shift(pairs.x.values, pairs.y.values, pairs.tied, pairs.alpha)


def _t(contrast: Callable[[Pairs], Contrast]) -> PairTest:
    return PairTest(
        run=lambda pairs: means.t_test(contrast(pairs), pairs.settings.side),
        difference=lambda pairs: means.t_limits(contrast(pairs), pairs.alpha),
    )


def _z(contrast: Callable[[Pairs], Contrast]) -> PairTest:
    return PairTest(
        run=lambda pairs: means.z_test(contrast(pairs), pairs.settings.side),
        difference=lambda pairs: means.z_limits(contrast(pairs), pairs.alpha),
    )


def _known_spread(pairs: Pairs) -> Contrast:
    return means.common_spread(pairs.x.moments, pairs.y.moments, pairs.settings.sigma, np.inf)


def _known_paired_spread(pairs: Pairs) -> Contrast:
    n, mean, _ = pairs.differences
    return Contrast(mean, pairs.settings.sigma / np.sqrt(n), np.inf)


def _after_anova(
    test: Callable[[Contrast, Floats], Tested],
    limits: Callable[[Contrast, Floats, Floats], Interval],
) -> PairTest:
    def among_all(pairs: Pairs) -> tuple[Contrast, Floats]:
        own = pairs.x.samples
        std, df = pairs.blocks.pooled
        contrast = means.common_spread(pairs.x.moments, pairs.y.moments, std[own], df[own])
        return contrast, pairs.blocks.width[own]

    return PairTest(
        run=lambda pairs: test(*among_all(pairs)),
        difference=lambda pairs: limits(*among_all(pairs), pairs.alpha),
    )


def _dunn(pairs: Pairs) -> Tested:
    x, y = pairs.x, pairs.y
    rank, variance = pairs.blocks.joint_ranks
    difference = rank[x.samples] - rank[y.samples]
    return mean_ranks.dunn(
        difference, x.moments.n, y.moments.n, variance[x.samples], pairs.settings.side
    )


def _nemenyi(pairs: Pairs) -> Tested:
    x, y = pairs.x.samples, pairs.y.samples
    rank, subjects = pairs.blocks.subject_ranks
    return mean_ranks.nemenyi(rank[x] - rank[y], pairs.blocks.width[x], subjects[x])


def _least_by_labelling(n1: Floats, n2: Floats, width: Floats) -> Floats:
    """The p of the one labelling that separates the samples, and of its mirror if as likely."""
    return np.asarray((1 + (n1 == n2)) / special.binom(n1 + n2, n1))


def _least_by_signs(n1: Floats, n2: Floats, width: Floats) -> Floats:
    return np.asarray(2 * 0.5**n1)


def _least_ranked_t(n1: Floats, n2: Floats, width: Floats) -> Floats:
    z_squared, df = 3 * n1 * n2 / (n1 + n2 + 1), n1 + n2 - 2
    return t_p(np.sqrt(z_squared * df / (df + 1 - z_squared)), df)


def _least_dunn(n1: Floats, n2: Floats, width: Floats) -> Floats:
    total = width * (n1 + n2) / 2
    error = np.sqrt(total * (total + 1) / 12 * (1 / n1 + 1 / n2))
    return normal_p((total - (n1 + n2) / 2) / error)


PAIR_TESTS = {
    "mann-whitney": PairTest(
        run=lambda pairs: rank_sum.mann_whitney(pairs.overlap, pairs.settings.side),
        difference=_independent_shift,
        least_p=lambda n1, n2, width: 2 / special.binom(n1 + n2, n1),
    ),
    "brunner-munzel": PairTest(
        run=lambda pairs: brunner_munzel(pairs.overlap, pairs.settings.side, pairs.settings.seed),
        difference=_independent_shift,
        least_p=lambda n1, n2, width: 2 / special.binom(n1 + n2, n1),
    ),
    "signed-rank": PairTest(
        run=lambda pairs: signed_rank.signed_rank(pairs.signed_ranks, pairs.settings.side),
        difference=_paired_shift,
        least_p=_least_by_signs,
    ),
    "welch": _t(lambda pairs: means.welch(pairs.x.moments, pairs.y.moments)),
    "student": _t(lambda pairs: means.student(pairs.x.moments, pairs.y.moments)),
    "paired-t": _t(lambda pairs: means.paired(pairs.differences)),
    "corrected-t": _t(lambda pairs: means.paired(pairs.differences, pairs.settings.test_fraction)),
    "ranked-t": PairTest(
        run=lambda pairs: rank_sum.ranked_t(pairs.overlap, pairs.settings.side),
        difference=_independent_shift,
        least_p=_least_ranked_t,
    ),
    "z": _z(_known_spread),
    "paired-z": _z(_known_paired_spread),
    "tukey": _after_anova(means.tukey_test, means.tukey_limits),
    "scheffe": _after_anova(means.scheffe_test, means.scheffe_limits),
    "dunn": PairTest(run=_dunn, difference=_independent_shift, least_p=_least_dunn),
    "nemenyi": PairTest(
        run=_nemenyi,
        difference=_paired_shift,
        least_p=lambda n1, n2, width: mean_ranks.nemenyi(width - 1, width, n1).p,
    ),
    "fisher": PairTest(
        run=lambda pairs: proportions.fisher(pairs.x.values, pairs.y.values, pairs.settings.side),
        difference=lambda pairs: proportions.rate_difference(
            pairs.x.values, pairs.y.values, pairs.alpha
        ),
        least_p=_least_by_labelling,
    ),
    "mcnemar": PairTest(
        run=lambda pairs: signed_rank.sign_test(pairs.signed_ranks, pairs.settings.side),
        difference=lambda pairs: proportions.rate_difference(
            pairs.x.values, pairs.y.values, pairs.alpha, paired=True
        ),
        least_p=_least_by_signs,
    ),
}
