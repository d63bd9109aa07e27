"""Reads every run's trace on a common grid of budgets, and sums the runs up there."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from ecreport.analysis.grouping import keys_of, loss_signs, numbered
from ecreport.analysis.prepare import Tables
from ecreport.analysis.prepare.runs import AnalysedValues
from ecreport.analysis.prepare.targets import worst_success
from ecreport.analysis.prepare.traces import Traces
from ecreport.model.analysis import Measure
from ecreport.model.analysis_options import Centre
from ecreport.model.results.declaration import ResultTable
from ecreport.model.results.traces import (
    CONVERGENCE,
    CONVERGENCE_RANKS,
    TARGET_DISTRIBUTION,
    most_budgets,
)
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.stats.arrays import Bools, Floats, Ints
from ecreport.stats.batches import Ragged, batches
from ecreport.stats.describe import mean_to_rank_by, moments, quantile
from ecreport.stats.feasibility import deb_keys, sample_order
from ecreport.stats.ranks import key_ranks
from ecreport.stats.traces import spaced_targets, targets_reached, thinned, values_at

SPACED_TARGETS = 51
_STATISTICS: dict[str, Callable[[Floats], Floats]] = {
    "median": partial(quantile, share=0.5),
    "q1": partial(quantile, share=0.25),
    "q3": partial(quantile, share=0.75),
    "mean": lambda runs: moments(runs).mean,
    "ranked mean": lambda runs: mean_to_rank_by(moments(runs).mean, runs[:, 0], runs[:, -1]),
}
"""Of each row of sorted runs."""


@dataclass(frozen=True, eq=False)
class _Problem:
    """The traced runs of one problem, in order of their sample."""

    traces: Traces
    rows: Ints
    samples: Ints
    """The number of each sample in the study."""
    sizes: Ints
    sign: float
    drops_failed: bool

    def by_sample(self, values: Floats) -> Ragged:
        return Ragged(values, self.sizes)

    @cached_property
    def budgets(self) -> Floats:
        """Every budget at which something was recorded, or a run ended."""
        recorded = pd.unique(self.traces.of(self.rows)[1])
        spent = self.traces.spent[self.rows]
        return np.unique(np.append(recorded, spent[np.isfinite(spent)]))

    def steps(self, grid: Floats) -> tuple[Floats, Ints]:
        """The budgets of a grid at which anything is new here, and which stands for each budget.

        A grid that is common to all problems has many that other problems brought in.
        """
        passed = np.searchsorted(self.budgets, grid, "right")
        _, first, standing_for = np.unique(passed, return_index=True, return_inverse=True)
        return grid[first], standing_for

    def starts(self) -> Floats:
        """The budget from which all runs of each sample have a value."""
        first = np.nan_to_num(self.traces.first[self.rows], nan=-np.inf)
        return np.maximum.reduceat(first, self.by_sample(first).starts)

    def describe(self, grid: Floats, names: Collection[str]) -> dict[str, Floats]:
        """`n` and these `_STATISTICS` of the losses, by sample and by budget."""
        grid, standing_for = self.steps(grid)
        losses = self.sign * values_at(*self.traces.of(self.rows), grid)
        losses[self.traces.failed_by(self.rows, grid)] = np.nan
        shape = len(self.sizes), len(grid)
        result = {name: np.full(shape, np.nan) for name in ("n", *names)}
        infeasible = np.zeros(shape, np.int64)
        if self.traces.violations is not None:
            infeasible, result["violation"] = self._infeasibility(grid, losses)
        for samples, runs in self.by_sample(losses).matrices():
            ordered = np.sort(runs.mT.reshape(-1, runs.shape[1]))
            n = (~np.isnan(ordered) | (not self.drops_failed)).sum(axis=1)
            n += infeasible[samples].ravel() * self.drops_failed
            for batch in batches(n):
                at = samples[batch // len(grid)], batch % len(grid)
                result["n"][at] = size = n[batch[0]]
                if size:
                    counted = ordered[batch, :size]
                    for name in names:
                        result[name][at] = _STATISTICS[name](counted)
        result["n"][grid < self.starts()[:, None]] = 0
        return {name: values.take(standing_for, axis=1) for name, values in result.items()}

    def _infeasibility(self, grid: Floats, losses: Floats) -> tuple[Ints, Floats]:
        """For each sample and budget: its infeasible runs, and its order among such samples."""
        violations = self.traces.violations_at(self.rows, grid)
        total = partial(np.add.reduceat, indices=self.by_sample(losses).starts, dtype=np.float64)
        feasible, infeasible = total(~np.isnan(losses)), total(violations > 0)
        n = feasible + infeasible if self.drops_failed else self.sizes[:, None]
        order = sample_order(feasible / n, total(violations) / (feasible + infeasible))
        return infeasible.astype(np.int64), order * infeasible.any(axis=0)

    def share_reached(self, grid: Floats, target: float) -> Floats:
        """The share of its (run, target) pairs that each sample has reached by each budget."""
        bounds, budgets, values = self.traces.of(self.rows)
        losses = self.sign * values
        if np.isnan(target):
            opening = np.sort(losses[bounds[:-1][np.diff(bounds) > 0]])
            easiest = float(quantile(opening, 0.5)) if len(opening) else np.nan
            targets = spaced_targets(easiest, losses, SPACED_TARGETS)
        else:
            targets = np.array([self.sign * target])
        grid, standing_for = self.steps(grid)
        reached = targets_reached(bounds, budgets, losses, worst_success(targets, 1), grid)
        finished: Bools = ~self.traces.failed[self.rows]
        starts = self.by_sample(reached).starts
        runs = np.add.reduceat(finished | (not self.drops_failed), starts, dtype=np.int64)
        total = np.add.reduceat(reached * finished[:, None], starts)
        return np.asarray(total[:, standing_for] / (len(targets) * np.maximum(runs, 1))[:, None])


def convergence_tables(
    prepared: AnalysedValues, study: Study, settings: Settings, measures: tuple[Measure, ...]
) -> Tables:
    """`convergence`, `target_distribution` and, with several algorithms, `convergence_ranks`."""
    runs, traces = study.runs, prepared.traces
    assert traces is not None
    sign = loss_signs(runs, measures)
    centres = {measure.name: measure.rank_by for measure in measures}
    on_traced_metric = runs["metric"].isin(runs["metric"][traces.traced].unique())
    rows = np.flatnonzero(traces.traced | (on_traced_metric & runs["value"].isna()))
    numbers, samples = numbered(runs.take(rows), keys_of(runs, "problem", "algorithm"))
    samples["metric"] = samples["metric"].cat.set_categories(list(centres))
    most = most_budgets(len(rows))
    sizes = np.bincount(numbers)
    parts: dict[ResultTable[Any], list[pd.DataFrame]] = {}
    members = Ragged.collect(rows, numbers)
    problem_numbers, _ = numbered(samples, keys_of(samples, "problem"))
    for scope in batches(numbered(samples, keys_of(samples))[0]):
        problems = []
        for own in (scope[batch] for batch in batches(problem_numbers[scope])):
            own_rows = members.values[members.starts[own[0]] :][: sizes[own].sum()]
            problems.append(
                _Problem(
                    traces, own_rows, own, sizes[own], sign[own_rows[0]], settings.failed == "drop"
                )
            )
        centre = centres[samples["metric"].iloc[scope[0]]]
        for name, part in _tables_of_scope(problems, samples, prepared.targets, most, centre):
            parts.setdefault(name, []).append(part)
    return {name: pd.concat(tables, ignore_index=True) for name, tables in parts.items()}


def _tables_of_scope(
    problems: list[_Problem], samples: pd.DataFrame, targets: Floats, most: int, centre: Centre
) -> Iterator[tuple[ResultTable[Any], pd.DataFrame]]:
    curves = [_curves(problem, thinned(problem.budgets, most)) for problem in problems]
    columns = {name: np.concatenate([curve[name] for curve in curves]) for name in curves[0]}
    yield CONVERGENCE, samples.take(columns.pop("sample")).assign(**columns)

    algorithms = samples["algorithm"].take(np.concatenate([p.samples for p in problems])).nunique()
    common = [p for p in problems if len(p.samples) == algorithms and len(p.budgets)]
    if not common:
        return
    labels = samples.take(common[0].samples).drop(columns="problem")
    every = np.unique(np.concatenate([problem.budgets for problem in common]))
    if len(common) >= min(2, len(problems)) and algorithms > 1:
        begun = every[every >= max(problem.starts().max() for problem in common)]
        yield from _mean_ranks(common, thinned(begun, most), labels, centre)
    grid = thinned(every, most)
    aimed = [problem for problem in common if not np.isnan(targets[problem.rows[0]])] or common
    shares = sum(problem.share_reached(grid, targets[problem.rows[0]]) for problem in aimed)
    table = _against_budget(labels, grid, share=np.divide(shares, len(aimed)))
    yield TARGET_DISTRIBUTION, table.assign(problems=len(aimed))


def _curves(problem: _Problem, grid: Floats) -> dict[str, np.ndarray]:
    described = problem.describe(grid, ("median", "q1", "q3", "mean"))
    sample, step = np.nonzero(described["n"])
    q1, q3 = ("q1", "q3") if problem.sign > 0 else ("q3", "q1")
    return {
        "sample": problem.samples[sample],
        "budget": grid[step],
        "n": described["n"][sample, step].astype(np.int64),
        **{
            name: problem.sign * described[of_losses][sample, step] + 0.0
            for name, of_losses in {"median": "median", "q1": q1, "q3": q3, "mean": "mean"}.items()
        },
    }


def _mean_ranks(
    problems: list[_Problem], grid: Floats, labels: pd.DataFrame, centre: Centre
) -> Iterator[tuple[ResultTable[Any], pd.DataFrame]]:
    ranked = "ranked mean" if centre == "mean" else centre
    described = (problem.describe(grid, [ranked]) for problem in problems)
    keys = (
        deb_keys(each[ranked], each.get("violation", 0) * np.isnan(each[ranked]))
        for each in described
        if each["n"].all()
    )
    ranks = [key_ranks(each.T).T for each in keys]
    if len(ranks) >= min(2, len(problems)):
        table = _against_budget(labels, grid, mean_rank=np.mean(ranks, axis=0))
        yield CONVERGENCE_RANKS, table.assign(problems=len(ranks))


def _against_budget(labels: pd.DataFrame, grid: Floats, **columns: Floats) -> pd.DataFrame:
    rows = labels.take(np.arange(len(labels)).repeat(len(grid)))
    flat = {name: values.ravel() for name, values in columns.items()}
    return rows.assign(budget=np.tile(grid, len(labels)), **flat)
