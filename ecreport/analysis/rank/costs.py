"""The one value that stands for each algorithm on each problem, and how two of them compare."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ecreport.analysis.compare.pairs import compared_columns
from ecreport.analysis.grouping import numbered
from ecreport.analysis.prepare import PreparedStudy
from ecreport.stats import signed_rank
from ecreport.stats.arrays import Bools, Floats, Ints
from ecreport.stats.batches import batches, parts
from ecreport.stats.describe import mean_to_rank_by
from ecreport.stats.feasibility import deb_keys
from ecreport.stats.ranks import key_ranks, tie_keys


@dataclass(frozen=True, eq=False)
class CostTable:
    """The cost of each algorithm (columns) on each problem (rows) of one scope; lower is better.

    The dimensions of one function are no independent evidence, so all that is computed here has
    one entry for each function.
    """

    sample: int
    """One of the scope's samples."""
    algorithms: Ints
    costs: Floats
    """NaN where it rests on a failed run, which ranks last."""
    ran: Bools
    functions: Ints
    """The number of each problem's function, ascending."""
    violations: Floats | None = None
    """Positive where a cost is NaN for infeasible runs; these then order it."""

    @cached_property
    def complete(self) -> "CostTable":
        """The problems that all algorithms ran."""
        return self.of_problems(np.flatnonzero(self.ran.all(axis=1)))

    def of_problems(self, rows: Ints) -> "CostTable":
        return replace(
            self,
            costs=self.costs[rows],
            ran=self.ran[rows],
            functions=self.functions[rows],
            violations=None if self.violations is None else self.violations[rows],
        )

    @cached_property
    def ranks(self) -> Floats:
        """Each algorithm's rank on each function: the mean over its dimensions."""
        return self.by_function(key_ranks(deb_keys(self.costs, self.violations)))

    def by_function(self, values: Floats) -> Floats:
        """The mean of each function's rows."""
        return np.asarray(self._sum(values) / self._sum(np.ones((len(values), 1))))

    def lead(self, own: Ints, versus: Ints) -> Floats:
        """By how much the mean rank of `own` is the better one."""
        sums = self.ranks.sum(axis=0)
        return np.asarray((sums[versus] - sums[own]) / len(self.ranks))

    def record(self, own: Ints, versus: Ints, handicap: float = 0.0) -> Ints:
        """The functions that `own` has won, tied and lost, as three rows.

        It wins a function if it wins more of its dimensions than it loses. `handicap` is added to
        its costs first.
        """
        counts = []
        for _, _, signs, both in self._pairs(own, versus, handicap):
            net, shared = self._sum(signs), self._sum(both) > 0
            counts.append([case.sum(axis=0) for case in (net > 0, shared & (net == 0), net < 0)])
        return np.concatenate(counts, axis=1)

    def advantages(self, own: Ints, versus: Ints, handicap: float = 0.0) -> signed_rank.SignedRanks:
        """The ranked differences in favour of `own`: a function's mean over its dimensions."""
        found = [
            signed_rank.signed_ranks(theirs.T, mine.T, signs.T)
            for mine, theirs, signs, _ in self.costs_by_function(own, versus, handicap)
        ]
        return signed_rank.SignedRanks(
            np.concatenate([one.signs for one in found]),
            np.concatenate([one.ranks for one in found]),
        )

    def costs_by_function(
        self, own: Ints, versus: Ints, handicap: float = 0.0
    ) -> Iterator[tuple[Floats, Floats, Ints, Bools]]:
        """Some pairs at a time, a column each: both costs, who leads, and where both ran."""
        for mine, theirs, signs, both in self._pairs(own, versus, handicap):
            if len(self._starts) < len(self.costs):
                mine, theirs, signs = self._mean_costs(mine, theirs, signs, both)
            yield mine, theirs, signs, self._sum(both) > 0

    def pairs_that_met(self, control: int | None) -> tuple[Ints, Ints]:
        """The columns of each compared pair that has two problems or more in common."""
        _, own, versus = compared_columns(self.algorithms[None], control)
        met = (self.ran.T.astype(float) @ self.ran)[own, versus] >= 2
        return own[met], versus[met]

    @cached_property
    def _starts(self) -> Ints:
        return np.flatnonzero(np.diff(self.functions, prepend=-1))

    def _sum(self, values: Floats | Ints) -> Floats:
        alone = len(self._starts) == len(values)
        return np.asarray(values if alone else np.add.reduceat(values, self._starts))

    def _pairs(
        self, own: Ints, versus: Ints, handicap: float
    ) -> Iterator[tuple[Floats, Floats, Ints, Ints]]:
        """Some pairs at a time, a column each: both costs, who leads, and where both ran."""
        costs = np.where(np.isnan(self.costs), np.inf, self.costs)
        keys = deb_keys(self.costs, self.violations)
        own_keys = deb_keys(self.costs + handicap, self.violations) if handicap else keys
        for part in parts(max(1, len(own)), len(costs)):
            x, y = own[part], versus[part]
            both = (self.ran[:, x] & self.ran[:, y]).astype(np.int64)
            signs = np.sign(keys[:, y] - own_keys[:, x]) * both
            yield costs[:, x] + handicap, costs[:, y], signs, both

    def _mean_costs(
        self, mine: Floats, theirs: Floats, signs: Ints, both: Ints
    ) -> tuple[Floats, Floats, Ints]:
        """Both costs on each function. Infinite differences outweigh the rest, and can cancel."""
        finite = np.isfinite(mine) & np.isfinite(theirs)
        shares = np.maximum(self._sum(both), 1)
        mine, theirs = (
            self._sum(np.where(finite & (signs != 0), costs, 0.0)) / shares
            for costs in (mine, theirs)
        )
        unbounded = self._sum(signs * ~finite)
        theirs = np.where(unbounded != 0, np.copysign(np.inf, unbounded), theirs)
        return mine, theirs, np.sign(tie_keys(theirs) - tie_keys(mine))


def cost_tables(
    prepared: PreparedStudy,
    summary: pd.DataFrame,
    scopes: Ints,
    fewest_problems: int = 2,
    *,
    over_groups: bool = False,
) -> Iterator[CostTable]:
    """A table for each of the numbered `scopes` that has two algorithms and enough problems.

    With `over_groups`, a function counts once across its groups too.
    """
    samples = prepared.samples
    costs, functions = _costs(prepared, summary), function_numbers(prepared, over_groups)
    violations = samples.centre_violations(costs)
    present = np.flatnonzero(samples.present)
    for part in batches(scopes[present]):
        members = present[part]
        _, first, rows = np.unique(samples.block[members], return_index=True, return_inverse=True)
        algorithms, columns = np.unique(samples.algorithm[members], return_inverse=True)
        table = np.zeros((len(first), len(algorithms)))
        ran = np.zeros(table.shape, dtype=bool)
        table[rows, columns], ran[rows, columns] = costs[members], True
        numbers = functions[members[first]]
        own = None if violations is None else np.zeros(table.shape)
        if own is not None and violations is not None:
            own[rows, columns] = violations[members]
        if len(algorithms) >= 2 and len(table) >= fewest_problems:
            unsorted = CostTable(members[0], algorithms, table, ran, numbers, own)
            yield unsorted.of_problems(np.argsort(numbers, kind="stable"))


def _costs(prepared: PreparedStudy, summary: pd.DataFrame) -> Floats:
    """Each sample's median or mean, negated where higher is better."""
    median, mean, best, worst = summary[["median", "mean", "best", "worst"]].to_numpy(float).T
    mean = mean_to_rank_by(mean, best, worst)
    by_mean = np.array([measure.rank_by == "mean" for measure in prepared.measures])
    return np.asarray(
        np.where(by_mean[prepared.samples.measure], mean, median) * prepared.samples.sign
    )


def function_numbers(prepared: PreparedStudy, over_groups: bool = False) -> Ints:
    """A number for each sample's function in its scope, or in all groups of it."""
    samples = prepared.samples
    if prepared.settings.count_dimensions:
        return samples.block
    labels = samples.labels.assign(function=prepared.functions)
    scope = [name for name in samples.scope_names if not (over_groups and name == "group")]
    return numbered(labels, [*scope, "function"])[0]
