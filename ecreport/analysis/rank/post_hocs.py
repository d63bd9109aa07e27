"""The arithmetic of each test of two algorithms across problems; see `model.methods`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import special

from ecreport.analysis.rank.costs import CostTable
from ecreport.analysis.rank.weighted import WEIGHTED_RANKS
from ecreport.model.methods import RankingTest
from ecreport.stats import mean_ranks, signed_rank
from ecreport.stats.arrays import Floats, Ints, Side, Tested
from ecreport.stats.tails import coin_p


def _sign(
    table: CostTable, own: Ints, versus: Ints, handicap: float = 0.0, side: Side = 0
) -> Tested:
    won, _, lost = table.record(own, versus, handicap)
    return Tested(won * 1.0, coin_p(won, lost, side), (won - lost) * 1.0, "exact")


def _signed_rank(
    table: CostTable, own: Ints, versus: Ints, handicap: float = 0.0, side: Side = 0
) -> Tested:
    return signed_rank.signed_rank(table.advantages(own, versus, handicap), side)


@dataclass(frozen=True, kw_only=True)
class PostHoc:
    """What computes one of `POST_HOC_METHODS`."""

    run: Callable[[CostTable, Ints, Ints], Tested]
    """Its statistic and lean are in favour of the first algorithms."""
    least_p: Callable[[Floats, int], Floats] = lambda n, k: 2 * 0.5**n
    """The smallest p from n functions and k algorithms."""
    critical_difference: Callable[[float, int, int], float] = lambda alpha, k, n: np.nan
    """The lead in mean rank that has p = α, for k algorithms on n functions."""
    one_sided: Callable[[CostTable, Ints, Ints, float, Side], Tested] = _sign
    """The test of costs shifted by a margin, for equivalence."""

    def equivalence_p(self, table: CostTable, own: Ints, versus: Ints, margin: float) -> Floats:
        """Two one-sided tests: `own` loses when set back by the margin, and wins when given it."""
        set_back = self.one_sided(table, own, versus, margin, -1)
        return np.maximum(set_back.p, self.one_sided(table, own, versus, -margin, 1).p)


def _on_mean_ranks(
    test: Callable[[Floats, int, Floats | int], Tested],
    critical_difference: Callable[[float, int, int], float],
) -> PostHoc:
    return PostHoc(
        run=lambda table, own, versus: test(table.lead(own, versus), *table.ranks.shape[::-1]),
        least_p=lambda n, k: test(np.full(len(n), k - 1.0), k, n).p,
        critical_difference=critical_difference,
    )


POST_HOCS: dict[RankingTest, PostHoc] = {
    **{
        name: PostHoc(run=each.pairs, least_p=each.least_p) for name, each in WEIGHTED_RANKS.items()
    },
    "sign": PostHoc(run=_sign),
    "wilcoxon": PostHoc(run=_signed_rank, one_sided=_signed_rank),
    "nemenyi": _on_mean_ranks(mean_ranks.nemenyi, mean_ranks.nemenyi_difference),
    "mean-ranks": _on_mean_ranks(
        mean_ranks.friedman_z,
        lambda alpha, k, n: float(-special.ndtri(alpha / 2) * mean_ranks.friedman_error(k, n)),
    ),
}
