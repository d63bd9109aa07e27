"""The arithmetic of each test of two algorithms across problems; see `model.methods`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from ecreport.stats import mean_ranks, signed_rank
from ecreport.stats.arrays import Bools, Floats, Ints, Tested
from ecreport.stats.batches import parts
from ecreport.stats.ranks import key_ranks, tie_keys


@dataclass(frozen=True, eq=False)
class CostTable:
    """The one cost that stands for each algorithm (columns) on each problem (rows)."""

    costs: Floats
    """NaN where it rests on a failed run, which ranks last."""

    @cached_property
    def ranks(self) -> Floats:
        return key_ranks(tie_keys(self.costs))

    def lead(self, own: Ints, versus: Ints) -> Floats:
        """By how much the mean rank of `own` is the better one."""
        sums = self.ranks.sum(axis=0)
        return np.asarray((sums[versus] - sums[own]) / len(self.costs))

    def advantages(
        self, own: Ints, versus: Ints, ran: Bools | None = None
    ) -> signed_rank.SignedRanks:
        """The ranked differences in favour of `own`, on the problems that both `ran`."""
        costs = np.where(np.isnan(self.costs), np.inf, self.costs).T
        keys = tie_keys(self.costs).T
        found = []
        for part in parts(max(1, len(own)), len(self.costs)):
            x, y = versus[part], own[part]
            both = True if ran is None else ran.T[x] & ran.T[y]
            signs = np.sign(keys[x] - keys[y]) * both
            found.append(signed_rank.signed_ranks(costs[x], costs[y], signs))
        return signed_rank.SignedRanks(
            np.concatenate([one.signs for one in found]),
            np.concatenate([one.ranks for one in found]),
        )


@dataclass(frozen=True, kw_only=True)
class PostHoc:
    run: Callable[[CostTable, Ints, Ints], Tested]
    """Its statistic and lean are in favour of the first algorithms."""
    least_p: Callable[[Floats, int], Floats]
    """The smallest p from so many problems and algorithms."""
    critical_difference: Callable[[float, int, int], float] = lambda alpha, k, n: np.nan
    """The lead in mean rank that has p = α, for k algorithms on n problems."""


def _on_mean_ranks(
    test: Callable[[Floats, int, Floats | int], Tested],
    critical_difference: Callable[[float, int, int], float],
) -> PostHoc:
    return PostHoc(
        run=lambda table, own, versus: test(table.lead(own, versus), *table.costs.shape[::-1]),
        least_p=lambda n, k: test(np.full(len(n), k - 1.0), k, n).p,
        critical_difference=critical_difference,
    )


def _on_differences(test: Callable[[signed_rank.SignedRanks], Tested]) -> PostHoc:
    return PostHoc(
        run=lambda table, own, versus: test(table.advantages(own, versus)),
        least_p=lambda n, k: 2 * 0.5**n,
    )


POST_HOCS = {
    "nemenyi": _on_mean_ranks(mean_ranks.nemenyi, mean_ranks.nemenyi_difference),
    "mean-ranks": _on_mean_ranks(
        mean_ranks.friedman_z,
        lambda alpha, k, n: float(-special.ndtri(alpha / 2) * mean_ranks.friedman_error(k, n)),
    ),
    "sign": _on_differences(signed_rank.sign_test),
    "wilcoxon": _on_differences(signed_rank.signed_rank),
}
