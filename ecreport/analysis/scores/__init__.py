"""Scores over the suite: four statistics, the profile and the learning curve of each algorithm."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ecreport.analysis.prepare import PreparedStudy, Tables
from ecreport.analysis.scores.scales import Scales, problem_keys, scales_of
from ecreport.analysis.suites import Suite, positions_of, suites_of
from ecreport.model.errors import InputError
from ecreport.model.limits import MAX_RESAMPLED_RUNS, refuse_beyond
from ecreport.model.results.declaration import ResultTable
from ecreport.model.results.scores import (
    BAND_RESAMPLES,
    SCALES,
    SCORE_CURVES,
    SCORE_PROFILES,
    SCORE_RESAMPLES,
    SCORES,
)
from ecreport.stats import scores
from ecreport.stats.arrays import Floats, Interval, Ints
from ecreport.stats.batches import Ragged
from ecreport.stats.threads import threaded_map
from ecreport.stats.traces import thinned, values_at

THRESHOLDS = 101
MOST_BUDGETS = 50
_MOST_PROBLEMS_IN_THREADS = 500
"""Each thread holds every problem's mean in every resample."""


def result_tables(prepared: PreparedStudy, earlier: Tables) -> Tables:
    _check_runs(prepared)
    samples, scales = prepared.samples, scales_of(prepared)
    parts: dict[ResultTable[Any], list[pd.DataFrame]] = {}
    last_budget = max(prepared.settings.at, default=None)
    for suite in suites_of(samples, ~np.isnan(scales.low)):
        scorer = _Scorer(prepared, scales, suite)
        found: list[tuple[ResultTable[Any], Iterator[pd.DataFrame]]]
        found = [(SCORES, scorer.statistics()), (SCORE_PROFILES, scorer.profiles())]
        if last_budget is None or samples.labels["budget"].iloc[suite.sample] == last_budget:
            found.append((SCORE_CURVES, scorer.curves()))
        for table, frames in found:
            parts.setdefault(table, []).extend(frames)
    tables = {table: pd.concat(each, ignore_index=True) for table, each in parts.items() if each}
    if prepared.settings.normalize != "none":
        keys = problem_keys(samples.labels)
        ends = samples.labels[keys].assign(low=scales.low, high=scales.high)
        tables[SCALES] = ends.dropna().drop_duplicates(keys, ignore_index=True)
    return tables


def _check_runs(prepared: PreparedStudy) -> None:
    if prepared.design.one_value_per_cell and not prepared.settings.bayesian:
        raise InputError(
            "--normalize gives intervals by a bootstrap of each problem's runs, and this study has "
            "one value for each problem and algorithm. Give the runs, or compare across problems "
            "with --bayesian or --ranking-test wilcoxon."
        )
    refuse_beyond(
        MAX_RESAMPLED_RUNS,
        int(prepared.samples.values.sizes.max()),
        "runs of one algorithm on one problem for --normalize",
        "Keep fewer with --where, or leave out --normalize.",
    )


class _Scorer:
    """Makes the rows of one scope, a frame for each algorithm."""

    def __init__(self, prepared: PreparedStudy, scales: Scales, suite: Suite) -> None:
        self.prepared, self.samples, self.scales = prepared, prepared.samples, scales
        self.cells = suite.complete.T
        if not self.cells.size:
            raise InputError(
                "--normalize compares the algorithms on the problems that all of them ran, and "
                "there is none. Leave out an algorithm with --exclude algorithm=NAME."
            )
        self.scores = [self._scores(cells) for cells in self.cells]
        # Values that are not scaled are reported as they are, also where lower is better.
        unscaled = prepared.settings.normalize == "none"
        self.sign = scales.high[suite.sample] if unscaled else 1.0

    def _scores(self, cells: Ints) -> Ragged:
        """The scores of the runs of these samples. A published mean stands in as a single run."""
        samples = self.samples
        runs = positions_of(samples.values, cells)
        stated = np.flatnonzero(samples.published[cells])
        values = np.append(samples.values.values[runs.values], samples.moments.mean[cells[stated]])
        owners = np.append(runs.owners, stated)
        return Ragged.collect(self.scales.scores(values, cells[owners]), owners)

    def _bootstrap(self, draws: int) -> scores.Bootstrap | None:
        """How to resample; None for folds, which vary less than independent runs."""
        settings = self.prepared.settings
        alpha = settings.alpha / (len(self.cells) if settings.simultaneous else 1)
        independent = self.prepared.design.test_fraction is None
        return scores.Bootstrap(draws, alpha, settings.seed) if independent else None

    def _has_all_runs(self, cells: Ints) -> bool:
        return self.prepared.design.one_value_per_cell or not self.samples.published[cells].any()

    def _rows(self, cells: Ints, **columns: Any) -> pd.DataFrame:
        size = len(next(iter(columns.values())))
        return self.samples.table(np.full(size, cells[0]), ["algorithm"], columns)

    def _reported(self, found: Interval) -> tuple[Floats, Floats, Floats]:
        """The estimate and its limits. What depends on a failed or infinite run is undefined."""
        value, low, high = np.where(np.isfinite(found), self.sign * np.array(found) + 0.0, np.nan)
        low, high = (np.where(np.isnan(value), np.nan, limit) for limit in (low, high))
        return (value, low, high) if self.sign > 0 else (value, high, low)

    def statistics(self) -> Iterator[pd.DataFrame]:
        names = np.array(scores.STATISTICS)
        each = threaded_map if self.cells.shape[1] <= _MOST_PROBLEMS_IN_THREADS else map
        aggregates = partial(scores.aggregates, bootstrap=self._bootstrap(SCORE_RESAMPLES))
        intervals = each(aggregates, self.scores)
        for number, (cells, own) in enumerate(zip(self.cells, intervals, strict=True)):
            self.prepared.progress("Resampling scores", number / len(self.cells))
            found = np.array(own)
            if not self._has_all_runs(cells):
                found[:, np.isin(names, ("iqm", "optimality_gap"))] = np.nan
            if self.sign < 0:
                found[:, names == "optimality_gap"] = np.nan
            value, low, high = self._reported(Interval(*found))
            yield self._rows(cells, statistic=names, value=value, low=low, high=high)

    def profiles(self) -> Iterator[pd.DataFrame]:
        finite = [each for own in self.scores if len(each := own.values[np.isfinite(own.values)])]
        if not finite:
            return
        # A few extreme runs would squeeze all the others into a corner.
        ends = np.ravel([np.quantile(each, (0.025, 0.975)) for each in finite])
        if self.prepared.settings.normalize != "none":
            ends = np.append(ends, (0, 1))
        thresholds = np.unique(np.linspace(ends.min(), ends.max(), THRESHOLDS))
        order = slice(None, None, int(self.sign))
        for cells, own in zip(self.cells, self.scores, strict=True):
            if self._has_all_runs(cells):
                found = scores.profile(own, thresholds, self._bootstrap(BAND_RESAMPLES))
                share, low, high = np.array(found)[:, order]
                shown = self.sign * thresholds[order] + 0.0
                yield self._rows(cells, threshold=shown, share=share, low=low, high=high)

    def curves(self) -> Iterator[pd.DataFrame]:
        """The interquartile mean of each algorithm's scores against the budget.

        For the algorithms whose runs all have a trace, from where all of those have begun.
        """
        traces, samples = self.prepared.values.traces, self.samples
        if traces is None:
            return
        analysed = samples.recorded.where(samples.analysed)
        for cells in self.cells:
            runs = positions_of(analysed, cells)
            rows = analysed.values[runs.values]
            traced = traces.traced[rows]
            if not (runs.sizes.all() and traced.any()):
                continue
            if not np.isnan(samples.values.values[runs.values[~traced]]).all():
                continue
            bounds, budgets, values = traces.of(rows)
            every = np.unique(np.append(pd.unique(budgets), traces.spent[rows]))
            begun = np.isfinite(every) & (every >= np.nan_to_num(traces.first[rows], nan=0).max())
            grid = thinned(every[begun], MOST_BUDGETS)
            table = values_at(bounds, budgets, values, grid)
            table[traces.failed_by(rows, grid)] = np.nan
            bootstrap = self._bootstrap(BAND_RESAMPLES)
            found = [
                scores.interquartile_mean(Ragged(column, runs.sizes), bootstrap)
                for column in self.scales.scores(table.T, cells[runs.owners])
            ]
            iqm, low, high = self._reported(Interval(*np.concatenate(found, axis=1)))
            yield self._rows(cells, iqm=iqm, low=low, high=high).assign(budget=grid)
