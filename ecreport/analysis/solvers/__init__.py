"""Solved instances, penalised average times, the cactus plot and the performance profile."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from ecreport.analysis.prepare import PreparedStudy, Tables
from ecreport.analysis.suites import Suite, positions_of, suites_of
from ecreport.model.errors import InputError
from ecreport.model.results.declaration import ResultTable
from ecreport.model.results.solvers import CACTUS, PERFORMANCE_PROFILES, SOLVERS, VIRTUAL_BEST
from ecreport.stats import timeouts
from ecreport.stats.batches import Ragged

MOST_STEPS = 500
"""Of one solver's curve."""


def result_tables(prepared: PreparedStudy, earlier: Tables) -> Tables:
    samples = prepared.samples
    cutoffs = prepared.for_samples(prepared.settings.cutoff)
    _check(prepared, ~np.isnan(cutoffs))
    parts: dict[ResultTable[Any], list[pd.DataFrame]] = {}
    for suite in suites_of(samples, ~np.isnan(cutoffs)):
        for table, frame in _tables_of(prepared, suite, cutoffs[suite.sample]):
            parts.setdefault(table, []).append(frame)
    return {table: pd.concat(frames, ignore_index=True) for table, frames in parts.items()}


def _check(prepared: PreparedStudy, timed: np.ndarray) -> None:
    samples = prepared.samples
    negative = np.zeros_like(timed)
    negative[samples.values.owners[samples.values.values < 0]] = True
    for faulty, fault, remedy in (
        (negative, "has a negative value", "If it stands for no result, leave its cell blank"),
        (samples.published, "has only a published mean", "Leave it out with --exclude"),
    ):
        if (faulty & timed).any():
            sample = samples.labels[faulty & timed].iloc[0]
            raise InputError(
                f"--cutoff needs the time of each run, and {sample['algorithm']} {fault} on "
                f"{sample['problem']}. {remedy}."
            )
    if VIRTUAL_BEST in prepared.study.algorithms:
        raise InputError(
            f"--cutoff adds the '{VIRTUAL_BEST}' solver, which the input already has. Leave that "
            f"one out with --exclude 'algorithm={VIRTUAL_BEST}'."
        )


def _tables_of(
    prepared: PreparedStudy, suite: Suite, cutoff: float
) -> Iterator[tuple[ResultTable[Any], pd.DataFrame]]:
    """One scope's rows of each table of this topic.

    An instance that a solver has no run on is unsolved: leaving it out would reward a crash.
    """
    samples = prepared.samples
    names = [*prepared.study.algorithms, VIRTUAL_BEST]
    instances, width = suite.cells.shape

    def rows(solvers: Any, **columns: Any) -> pd.DataFrame:
        codes = np.broadcast_to(solvers, len(next(iter(columns.values()))))
        algorithm = pd.Categorical.from_codes(codes, pd.Index(names))
        scope = np.full(len(codes), suite.sample)
        return samples.table(scope, [], {"algorithm": algorithm} | columns)

    runs = positions_of(samples.values, suite.cells.ravel())
    times = Ragged(np.nan_to_num(samples.values.values[runs.values], nan=np.inf), runs.sizes)
    times.values[times.values >= cutoff] = np.inf
    each = timeouts.Record(*np.reshape(timeouts.record(times, cutoff), (3, instances, width)))
    solvers, columns = suite.algorithms, np.tile(np.arange(width), (instances, 1))
    totals = np.sum(each, axis=1)
    if width > 1:
        solvers = np.append(solvers, len(names) - 1)
        totals = np.column_stack([totals, np.sum(timeouts.virtual_best(each), axis=1)])
        columns = np.column_stack([columns, each.par10.argmin(axis=1)])
    par2, par10 = totals[1:] / instances
    yield SOLVERS, rows(solvers, solved=totals[0].round(9), par2=par2, par10=par10)

    for solver, own in zip(solvers, columns.T, strict=True):
        cells = positions_of(times, np.arange(instances) * width + own)
        weights = 1 / cells.sizes[cells.owners]
        time, solved = timeouts.steps(times.values[cells.values], weights, MOST_STEPS)
        yield CACTUS, rows(solver, time=time, solved=solved)
    if width > 1:
        ratios = timeouts.performance_ratios(timeouts.median_times(times).reshape(instances, width))
        for solver, own in zip(suite.algorithms, ratios.T, strict=True):
            ratio, count = timeouts.steps(own, np.ones(instances), MOST_STEPS)
            yield PERFORMANCE_PROFILES, rows(solver, ratio=ratio, share=count / instances)
