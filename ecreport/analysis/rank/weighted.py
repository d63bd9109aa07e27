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
from ecreport.stats.tails import normal_p


@dataclass(frozen=True)
class WeightedRanks:
    """A kind of ranks with its tests. A function's cost is the mean over its dimensions."""

    ranks: Callable[[Floats], Floats]
    test: Callable[[Floats], Omnibus]
    error: Callable[[Floats], float]
    largest_z: Callable[[int, Floats], Floats]
    """Among k algorithms on n functions."""

    def mean_ranks(self, table: CostTable) -> Floats:
        return np.asarray(self.ranks(table.by_function(table.costs)).mean(axis=0))

    def omnibus(self, table: CostTable) -> Omnibus:
        return self.test(table.by_function(table.costs))

    def pairs(self, table: CostTable, own: Ints, versus: Ints) -> Tested:
        ranks = self.ranks(table.by_function(table.costs))
        means = ranks.mean(axis=0)
        return weighted_ranks.z_test(means[versus] - means[own], self.error(ranks))

    def least_p(self, functions: Floats, algorithms: int) -> Floats:
        return normal_p(self.largest_z(algorithms, functions))


WEIGHTED_RANKS: dict[RankingTest, WeightedRanks] = {
    "quade": WeightedRanks(
        weighted_ranks.quade_ranks,
        weighted_ranks.quade_test,
        weighted_ranks.quade_error,
        weighted_ranks.largest_quade_z,
    ),
    "aligned-ranks": WeightedRanks(
        weighted_ranks.aligned_ranks,
        lambda costs: weighted_ranks.aligned_ranks_test(weighted_ranks.aligned_ranks(costs)),
        weighted_ranks.aligned_ranks_error,
        weighted_ranks.largest_aligned_z,
    ),
}


def check_weighted_ranks(table: CostTable, prepared: PreparedStudy) -> None:
    option = f"--ranking-test {prepared.design.ranking_test}"
    if len(table.algorithms) < 3:
        raise InputError(
            f"{option} is for three algorithms or more. For two, use --ranking-test wilcoxon."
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
