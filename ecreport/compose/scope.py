"""The results of one metric in one group at one budget, arranged for look-up."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ecreport.model.analysis import Analysis, Measure
from ecreport.model.fronts import INDICATORS
from ecreport.model.results.compare import (
    COMPARISONS,
    SUMMARY,
    WINS,
    Comparison,
    SampleSummary,
)
from ecreport.model.results.declaration import ResultTable, TypedRow
from ecreport.model.results.feasibility import FEASIBILITY, OF_FEASIBLE_RUNS, Feasibility
from ecreport.model.results.fronts import FRONT_PROBLEMS
from ecreport.model.results.prepare import RUNS
from ecreport.model.results.rank import RANKING_TESTS, RANKS


@dataclass(frozen=True)
class Tally:
    """Outcomes counted over problems."""

    better: int = 0
    inconclusive: int = 0
    worse: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.better + other.better,
            self.inconclusive + other.inconclusive,
            self.worse + other.worse,
        )

    @property
    def turned(self) -> "Tally":
        """The same outcomes, said of the opponent."""
        return Tally(self.worse, self.inconclusive, self.better)

    @property
    def total(self) -> int:
        return self.better + self.inconclusive + self.worse

    def __str__(self) -> str:
        """In the order of the main table's `+/−/≈`."""
        return f"{self.better}/{self.worse}/{self.inconclusive}"


@dataclass(frozen=True, eq=False)
class Scope:
    """One metric in one group at one budget, which is one main table of the report."""

    analysis: Analysis
    measure: Measure
    group: str | None
    budget: float | None
    _parts: dict[tuple[str, str], pd.DataFrame] = field(default_factory=dict)

    def table(self, declared: ResultTable[Any], metric: str | None = None) -> pd.DataFrame:
        """This scope's part of a result table; empty if the analysis has no such table."""
        key = declared.name, metric or self.measure.name
        if (part := self._parts.get(key)) is None:
            part = self._parts[key] = self._select(declared, key[1])
        return part

    def rows(self, declared: ResultTable[TypedRow], metric: str | None = None) -> list[TypedRow]:
        """This scope's part of a result table, as typed rows."""
        return declared.rows(self.table(declared, metric))

    def _select(self, declared: ResultTable[Any], metric: str) -> pd.DataFrame:
        table = self.analysis.table(declared)
        if "metric" not in table:
            return table
        keep = table["metric"] == metric
        for column, value in (("group", self.group), ("budget", self.budget)):
            if column in declared.scope and column in table:
                keep &= table[column] == value
        return table if keep.all() else table[keep]

    @property
    def control(self) -> str | None:
        control = self.analysis.design.control
        return control if control in self.algorithms else None

    @property
    def is_derived(self) -> bool:
        """Whether a target made this metric from one of the study's own."""
        return self.measure.name != self.measure.source

    @property
    def is_estimated(self) -> bool:
        """Whether some of its values are hypervolumes that were approximated."""
        problems = self.analysis.table(FRONT_PROBLEMS)
        if problems.empty or self.measure.source != INDICATORS["hv"].metric:
            return False
        own = problems[problems["group"] == self.group] if "group" in problems else problems
        return bool((own["hypervolume"] == "estimated").any())

    @cached_property
    def samples(self) -> dict[str, dict[str, SampleSummary]]:
        """The summary by problem and algorithm."""
        samples: dict[str, dict[str, SampleSummary]] = {}
        for row in self.rows(SUMMARY):
            samples.setdefault(row.problem, {})[row.algorithm] = row
        return samples

    @cached_property
    def feasibility(self) -> dict[tuple[str, str], Feasibility]:
        """The counts and statistics of feasible runs by problem and algorithm, if there are any."""
        return {(row.problem, row.algorithm): row for row in self.rows(FEASIBILITY)}

    @cached_property
    def has_infeasible_runs(self) -> bool:
        return any(row.mean_violation > 0 for row in self.feasibility.values())

    @cached_property
    def infeasible_counts(self) -> dict[tuple[str, str], int]:
        """By problem and algorithm, the runs that have a value and are infeasible."""
        if not self.has_infeasible_runs:
            return {}
        table = self.table(RUNS)
        table = table[(table["violation"] > 0) & table["value"].notna()]
        return Counter(zip(table["problem"], table["algorithm"], strict=True))

    @cached_property
    def printed_samples(self) -> dict[str, dict[str, SampleSummary]]:
        """`samples` as tables print them: if some runs are infeasible, of the feasible ones.

        Their places remain those by Deb's rules.
        """
        if not self.has_infeasible_runs:
            return self.samples
        printed = {problem: dict(row) for problem, row in self.samples.items()}
        for (problem, name), row in self.feasibility.items():
            statistics = {own: getattr(row, column) for own, column in OF_FEASIBLE_RUNS.items()}
            printed[problem][name] = printed[problem][name]._replace(failed=0, **statistics)
        return printed

    @cached_property
    def problems(self) -> list[str]:
        return list(self.samples)

    @cached_property
    def algorithms(self) -> list[str]:
        present = {algorithm for row in self.samples.values() for algorithm in row}
        return [name for name in self.analysis.study.algorithms if name in present]

    @cached_property
    def rivals(self) -> list[str]:
        return [name for name in self.algorithms if name != self.control]

    @property
    def control_last(self) -> list[str]:
        return self.algorithms if self.control is None else [*self.rivals, self.control]

    @property
    def is_compared(self) -> bool:
        return not self.table(COMPARISONS).empty

    @cached_property
    def against_control(self) -> dict[tuple[str, str], Comparison]:
        """The comparisons by problem and algorithm; none without a control."""
        if self.control is None:
            return {}
        return {(row.problem, row.algorithm): row for row in self.rows(COMPARISONS)}

    @cached_property
    def decided(self) -> dict[str, list[tuple[str, str]]]:
        """The winner and loser of each significant comparison, by problem."""
        table = self.table(COMPARISONS)
        decided = self._wins_where(table["outcome"] != "inconclusive")
        return {problem: decided.get(problem, []) for problem in self.problems}

    @cached_property
    def unconfirmed(self) -> dict[str, list[tuple[str, str]]]:
        """Those of `decided` that the Brunner-Munzel test does not support, where there are any."""
        table = self.table(COMPARISONS)
        return self._wins_where(table["unconfirmed"]) if "unconfirmed" in table else {}

    def _wins_where(self, chosen: "pd.Series[bool]") -> dict[str, list[tuple[str, str]]]:
        table = self.table(COMPARISONS).loc[chosen, ["problem", "algorithm", "versus", "outcome"]]
        if table.empty:
            return {}
        names = self.analysis.study.algorithms
        own, versus = (pd.Categorical(table[key], names).codes for key in ("algorithm", "versus"))
        winner, loser = np.where(table["outcome"] == "better", (own, versus), (versus, own))
        # There may be millions of wins, so equal pairs are one object.
        every_pair = np.fromiter(product(names, repeat=2), object)
        pairs = every_pair[winner.astype(np.int64) * len(names) + loser]
        rows = table.groupby("problem", observed=True).indices
        return {str(problem): pairs[own_rows].tolist() for problem, own_rows in rows.items()}

    @cached_property
    def wins(self) -> dict[str, dict[str, dict[str, Tally]]]:
        """Outcomes counted over problems, by family, algorithm and opponent."""
        wins: dict[str, dict[str, dict[str, Tally]]] = {}
        for row in self.rows(WINS):
            tally = Tally(row.better, row.inconclusive, row.worse)
            wins.setdefault(row.family, {}).setdefault(row.algorithm, {})[row.versus] = tally
        return wins

    def tally(self, algorithm: str, family: str = "reported") -> Tally:
        """An algorithm's outcomes against everyone whom it met."""
        return sum(self.wins.get(family, {}).get(algorithm, {}).values(), Tally())

    def unbeaten(self, algorithm: str) -> int:
        """The number of problems on which no other algorithm is significantly better."""
        return sum(algorithm in row and row[algorithm].unbeaten for row in self.samples.values())

    @cached_property
    def ranks(self) -> dict[str, float]:
        """Mean ranks, best first."""
        rows = sorted(self.rows(RANKS), key=lambda row: row.mean_rank)
        return {row.algorithm: row.mean_rank for row in rows}

    @property
    def ranked_problems(self) -> int:
        return int(self.table(RANKS)["problems"].iloc[0])

    @cached_property
    def ranked_functions(self) -> int:
        """The number of ranked functions, each counted once for all its dimensions."""
        return self.rows(RANKS)[0].functions or self.ranked_problems

    @cached_property
    def is_tested_across_problems(self) -> bool:
        """Whether pairs were tested across problems, which they can be even without mean ranks."""
        return not self.table(RANKING_TESTS).empty

    @cached_property
    def runs(self) -> dict[tuple[str, str], NDArray[np.float64]]:
        """The analysed values by problem and algorithm; NaN for a failed or infeasible run."""
        table = self.table(RUNS)
        if "violation" in table:
            table = table.assign(value=table["value"].where(table["violation"] == 0))
        problems, algorithms = table["problem"].cat, table["algorithm"].cat
        width = len(algorithms.categories)
        cells = problems.codes.to_numpy(np.int64) * width + algorithms.codes.to_numpy()
        order = np.argsort(cells, kind="stable")
        present, starts = np.unique(cells[order], return_index=True)
        values = np.split(table["value"].to_numpy(np.float64)[order], starts[1:])
        problem_names, algorithm_names = list(problems.categories), list(algorithms.categories)
        return {
            (problem_names[cell // width], algorithm_names[cell % width]): sample
            for cell, sample in zip(present.tolist(), values, strict=False)
        }


def scopes_of(analysis: Analysis) -> Iterator[Scope]:
    """Every scope that has results: by metric, then group, then budget."""
    summary = analysis.table(SUMMARY)
    budgets = sorted(set(summary["budget"].tolist())) if "budget" in summary else [None]
    groups: list[str | None] = [*analysis.study.groups] or [None]
    for measure in analysis.measures:
        for group in groups:
            for budget in budgets:
                unstated = budget is None or np.isnan(budget)
                scope = Scope(analysis, measure, group, None if unstated else budget)
                if not scope.table(SUMMARY).empty:
                    yield scope
