"""Quade's test and Friedman's aligned ranks, which weigh how far apart the algorithms are."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ecreport.analysis.prepare import PreparedStudy
from ecreport.analysis.rank.costs import CostTable
from ecreport.model.errors import InputError
from ecreport.model.methods import RankingTest
from ecreport.stats import weighted_ranks
from ecreport.stats.arrays import Floats, Ints, Omnibus, Tested


@dataclass(frozen=True)
class WeightedRanks:
    """A kind of ranks with its tests. A function's cost is the mean over its dimensions."""

    column: str
    """Where the table `ranks` has their mean."""
    ranks: Callable[[Floats], Floats]
    test: Callable[[Floats], Omnibus]
    error: Callable[[int, Floats | int], Floats]
    largest_lead: Callable[[int, Floats], Floats]
    """In mean rank, among k algorithms on n functions."""

    def mean_ranks(self, table: CostTable) -> Floats:
        return np.asarray(self.ranks(table.by_function(table.costs)).mean(axis=0))

    def omnibus(self, table: CostTable) -> Omnibus:
        return self.test(table.by_function(table.costs))

    def pairs(self, table: CostTable, own: Ints, versus: Ints) -> Tested:
        means, (functions, algorithms) = self.mean_ranks(table), table.ranks.shape
        return weighted_ranks.z_test(means[versus] - means[own], self.error(algorithms, functions))

    def least_p(self, functions: Floats, algorithms: int) -> Floats:
        lead = self.largest_lead(algorithms, functions)
        return weighted_ranks.z_test(lead, self.error(algorithms, functions)).p


WEIGHTED_RANKS: dict[RankingTest, WeightedRanks] = {
    "quade": WeightedRanks(
        "mean_quade_rank",
        weighted_ranks.quade_ranks,
        weighted_ranks.quade_test,
        weighted_ranks.quade_error,
        lambda k, n: np.full(len(n), k - 1.0),
    ),
    "aligned-ranks": WeightedRanks(
        "mean_aligned_rank",
        weighted_ranks.aligned_ranks,
        lambda costs: weighted_ranks.aligned_ranks_test(weighted_ranks.aligned_ranks(costs)),
        weighted_ranks.aligned_ranks_error,
        lambda k, n: (k - 1) * n,
    ),
}


def check_weighted_ranks(table: CostTable, prepared: PreparedStudy) -> None:
    option = f"--ranking-test {prepared.design.ranking_test}"
    if len(table.algorithms) < 3:
        raise InputError(
            f"{option} is for three algorithms or more, and names false winners among two. Use "
            "--ranking-test wilcoxon."
        )
    if len(table.ranks) < 2:
        raise InputError(
            f"{option} needs two functions or more, and the dimensions of one count once. Leave "
            "it out."
        )
    if not np.isfinite(table.costs).all():
        column = np.flatnonzero(~np.isfinite(table.costs).all(axis=0))[0]
        metric = prepared.samples.labels["metric"].iloc[table.sample]
        raise InputError(
            f"{option} needs finite values, and on some problem the '{metric}' of "
            f"{prepared.study.algorithms[table.algorithms[column]]} is infinite or rests on a "
            "failed run. Use --ranking-test sign or nemenyi, which rank such values last."
        )
