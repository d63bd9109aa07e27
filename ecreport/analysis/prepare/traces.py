"""A study's traces as they are analysed, and each run's value at a budget."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ecreport.analysis.grouping import keys_of
from ecreport.analysis.prepare.units import in_analysed_units
from ecreport.model.analysis_options import TraceReading
from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.model.study import Metric, Study, run_name
from ecreport.stats.arrays import Bools, Floats, Ints
from ecreport.stats.traces import trailing_means, values_at


@dataclass(frozen=True, eq=False)
class Traces:
    """Step functions in analysed units; row i of the study's runs owns records `bounds[i:i+2]`.

    `first`, `last`, `spent` and `final` have a value for each row, NaN where it has no trace.
    """

    bounds: Ints
    budgets: Floats
    values: Floats
    first: Floats
    last: Floats
    spent: Floats
    """Infinite where the log does not show when the run ended."""
    final: Floats
    """NaN for a failed or infeasible run too."""
    violations: Floats | None = None
    """Of each record. Where it is positive, the value is NaN."""

    @cached_property
    def ends_infeasible(self) -> Bools:
        """Whether each run's last record is infeasible."""
        ends = np.zeros(len(self.final), dtype=bool)
        if self.violations is not None:
            ends[self.traced] = self.violations[self.bounds[1:][self.traced] - 1] > 0
        return ends

    @cached_property
    def failed(self) -> Bools:
        return np.isnan(self.final) & ~self.ends_infeasible

    @cached_property
    def traced(self) -> Bools:
        return np.diff(self.bounds) > 0

    def violations_at(self, rows: Ints, grid: Floats) -> Floats:
        """For each run and budget; 0 for a run that is feasible there, or has failed."""
        if self.violations is None:
            return np.zeros((len(rows), len(grid)))
        found = values_at(*replace(self, values=self.violations).of(rows), grid)
        return np.where(np.isnan(found), 0.0, found)

    def of(self, rows: Ints) -> tuple[Ints, Floats, Floats]:
        """The bounds, budgets and values of some rows alone."""
        counts = self.bounds[rows + 1] - self.bounds[rows]
        bounds = np.append(0, counts.cumsum())
        shifts = self.bounds[rows] - bounds[:-1]
        records: slice | Ints
        if len(rows) and (shifts == shifts[0]).all():  # They lie together, and need no copy.
            records = slice(shifts[0], shifts[0] + bounds[-1])
        else:
            records = np.repeat(shifts, counts) + np.arange(bounds[-1])
        return bounds, self.budgets[records], self.values[records]

    def failed_by(self, rows: Ints, grid: Floats) -> Bools:
        """Whether each run has failed by each budget, which it does at its last record."""
        return self.failed[rows, None] & ~(grid < self.last[rows, None])


def trace_reading(metric: Metric, settings: Settings) -> TraceReading:
    """How a metric's traces are read: as `--trace` says, or else as its format does."""
    return settings.trace or ("best" if metric.best_so_far else "logged")


def traces_of(study: Study, settings: Settings, sign: Floats) -> Traces | None:
    """The study's traces in the analysed units.

    `sign` is 1 for each row of the runs where lower is better, and -1 where higher is.
    """
    if (settings.trace == "mean") != (settings.last is not None):
        raise InputError(
            "--trace mean and --last N go together: a run's value is then the mean of its last N "
            "records. Give both, as in --trace mean --last 5, or neither."
        )
    if study.traces is None or study.traces.empty:
        if settings.at or settings.trace:
            raise InputError(
                f"{'--at' if settings.at else '--trace'} needs traces, and the input has one value "
                "for each run. Leave it out, or name the budget with --column budget=NAME."
            )
        return None
    rows = study.traces["row"].to_numpy(np.int64)
    budgets = study.traces["budget"].to_numpy(np.float64)
    values = in_analysed_units(study.traces["value"].to_numpy(), rows, study, settings)
    violations = _record_violations(study, settings, rows)
    if violations is not None:
        values[violations > 0] = np.nan
    as_best = [metric.name for metric in study.metrics if trace_reading(metric, settings) == "best"]
    if as_best:
        wanted = study.runs["metric"].isin(as_best).to_numpy()
        _keep_best(values, rows, sign, wanted)
        if violations is not None:
            _keep_best(violations, rows, np.ones_like(sign), wanted)
    bounds = np.searchsorted(rows, np.arange(len(study.runs) + 1))
    if settings.last is not None:
        values = trailing_means(bounds, values, settings.last)
        if violations is not None:
            violations = trailing_means(bounds, violations, settings.last)
    traced = np.diff(bounds) > 0
    first, last, final = np.full((3, len(traced)), np.nan)
    first[traced] = budgets[bounds[:-1][traced]]
    last[traced] = budgets[bounds[1:][traced] - 1]
    final[traced] = values[bounds[1:][traced] - 1]
    failed = study.runs["value"].isna().to_numpy()
    final[failed] = np.nan
    opens_blank = np.isnan(values.take(bounds[:-1], mode="clip"))
    if violations is not None:
        violations[bounds[1:][traced & failed] - 1] = 0
        opens_blank &= ~(violations.take(bounds[:-1], mode="clip") > 0)
    # A run that failed without ever logging a value has failed at every budget.
    first[traced & np.isnan(final) & opens_blank] = np.nan
    stated = study.runs["spent"].to_numpy(np.float64) if "spent" in study.runs else last
    return Traces(bounds, budgets, values, first, last, np.fmax(stated, last), final, violations)


def run_violations(study: Study, settings: Settings) -> Floats:
    """The violation of each of the study's runs; 0 within the tolerance, and for a failed run."""
    violations = study.runs["violation"].to_numpy(np.float64)
    counts = (violations > settings.violation_tolerance) & study.runs["value"].notna().to_numpy()
    return np.where(counts, violations, 0.0)


def _record_violations(study: Study, settings: Settings, rows: Ints) -> Floats | None:
    """The constraint violation at each record; None without constraints.

    Where only a run's last violation is known, it stands for all its records.
    """
    assert study.traces is not None
    if "violation" not in study.runs:
        return None
    violations = run_violations(study, settings)[rows]
    if "violation" in study.traces:
        logged = study.traces["violation"].to_numpy(np.float64)
        violations = np.where(np.isnan(logged), violations, logged)
    return np.where(violations > settings.violation_tolerance, violations, 0.0)


def with_open_ends(traces: Traces, study: Study, sign: Floats, reached: Bools) -> Traces:
    """The traces with an unlimited `spent` where the log holds improvements alone.

    There a run's last record is not its end. A log is of that kind if each record improves on the
    one before, and a run that has not `reached` its target stops before another of its sample.
    Formats that keep the best so far state the end.
    """
    assert study.traces is not None
    runs, rows = study.runs, study.traces["row"].to_numpy()
    sample = [runs[name] for name in keys_of(runs, "problem", "algorithm")]
    longest = pd.Series(traces.last).groupby(sample, observed=True).transform("max").to_numpy()
    early = (traces.last < longest) & ~reached & ~traces.failed
    if not early.any():
        return traces
    losses = study.traces["value"].to_numpy() * sign[rows]
    closed = traces.spent > traces.last
    closed[rows[1:][(losses[1:] >= losses[:-1]) & (rows[1:] == rows[:-1])]] = True
    plain = {metric.name for metric in study.metrics if not metric.best_so_far}
    open_ended = plain & set(runs["metric"][early].unique()) - set(runs["metric"][closed].unique())
    return replace(traces, spent=np.where(runs["metric"].isin(open_ended), np.inf, traces.spent))


def _keep_best(values: Floats, rows: Ints, sign: Floats, wanted: Bools) -> None:
    losses = values * sign[rows]
    unsettled = ~(losses[1:] <= losses[:-1]) & (rows[1:] == rows[:-1])
    # Most logs already hold the best so far, so only the other runs are scanned.
    scanned = np.zeros_like(wanted)
    scanned[rows[1:][unsettled]] = True
    records = (scanned & wanted)[rows]
    own = rows[records]
    best = pd.Series(losses[records]).groupby(own).cummin().groupby(own).ffill()
    values[records] = best.to_numpy() * sign[own]


def values_at_budgets(traces: Traces, grid: Floats, study: Study, settings: Settings) -> Floats:
    """A row for each run and a column for each budget of `--at`."""
    untraced = ~traces.traced & study.runs["value"].notna().to_numpy()
    if untraced.any():
        _refuse_untraced(study, traces, int(untraced.argmax()))
    if (traces.first > grid[0]).any():
        row = int(np.nanargmax(traces.first))
        raise InputError(
            f"--at {grid[0]:.12g} is before the first record of {run_name(study, row)}, and a "
            f"value is never carried backward. Every run has one from {traces.first[row]:.12g} on."
        )
    values = values_at(traces.bounds, traces.budgets, traces.values, grid)
    values[traces.failed_by(np.arange(len(values)), grid)] = np.nan
    lacking = np.isnan(values)
    if traces.violations is not None:
        lacking &= traces.violations_at(np.arange(len(values)), grid) == 0
    if settings.failed is None and lacking.any():
        row, column = np.argwhere(lacking)[0]
        raise InputError(
            f"--at {grid[column]:.12g}: {run_name(study, row)} logged no value there. "
            "Add --failed worst to rank it last, or --failed drop to leave it out."
        )
    return values


def _refuse_untraced(study: Study, traces: Traces, row: int) -> None:
    metric = study.runs["metric"].iloc[row]
    with_traces = study.runs["metric"][traces.traced].unique()
    if metric in with_traces:
        raise InputError(
            f"--at needs traces, and {run_name(study, row)} has only a final value. "
            "Leave it out with --exclude, or compare final values without --at."
        )
    raise InputError(
        f"--at needs traces, and '{metric}' has one value for each run. "
        f"Choose the metrics with traces, as in --metric {with_traces[0]}."
    )
