"""A Study to the values that are analysed: one for each run, metric and budget."""

from dataclasses import dataclass, replace
from typing import cast

import numpy as np
import pandas as pd

from ecreport.analysis.grouping import keys_of, loss_signs
from ecreport.analysis.prepare.metric_options import check_metric_options
from ecreport.analysis.prepare.targets import hitting_times, targets_of, worst_success
from ecreport.analysis.prepare.traces import (
    Traces,
    run_violations,
    trace_reading,
    traces_of,
    values_at_budgets,
    with_open_ends,
)
from ecreport.analysis.prepare.units import in_analysed_units, published_in_analysed_units
from ecreport.model.analysis import Measure
from ecreport.model.errors import InputError
from ecreport.model.option import for_metric
from ecreport.model.reading_options import Direction
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.stats.arrays import Bools, Floats


@dataclass(frozen=True, eq=False)
class AnalysedValues:
    """The values that the statistics see."""

    runs: pd.DataFrame
    """The scope, `problem`, `algorithm`, `run`, `value`, and the `row` of the study's runs.

    In display order, on a RangeIndex. A failed run is NaN. Under `--failed worst` it has missed
    its target, so its derived success is 0 and its time infinite.

    A study with constraints adds `violation`. Where that is positive the run is infeasible, and
    its value is NaN too, so that no statistic can take it for a result.
    """
    published: pd.DataFrame | None
    measures: tuple[Measure, ...]
    """Their `test` and `rank_by` are still to be chosen."""
    attempts: pd.DataFrame | None
    """The runs that have a `target`, with their `success`, their `time` to it and their `cost`."""
    traces: Traces | None
    targets: Floats
    """For each row of the study's runs; NaN where there is none."""


def analysed_values(study: Study, settings: Settings) -> AnalysedValues:
    """Take each run's value at each budget, in the analysed units, and derive those of targets."""
    check_metric_options(study, settings)
    sign = loss_signs(study.runs, study.metrics)
    traces = traces_of(study, settings, sign)
    targets = targets_of(study, settings)
    if traces is not None:
        reached = traces.final * sign <= worst_success(targets, sign)
        traces = with_open_ends(traces, study, sign, reached)
    measures = _measures(study, settings, traces, targets)
    names = [measure.name for measure in measures]
    runs = _in_display_order(_reduced(study, settings, traces, names))
    runs = _within_cutoff(runs, study, settings)
    attempts = None
    if not np.isnan(targets).all():
        attempts = _attempts(runs, traces, targets, sign, settings)
        derived = [_derived(attempts, m, runs.columns) for m in measures if m.name != m.source]
        runs = _in_display_order(pd.concat([runs, *derived], ignore_index=True))
    published = published_in_analysed_units(study, settings)
    if published is not None:
        published["metric"] = published["metric"].cat.set_categories(names)
    return AnalysedValues(runs, published, measures, attempts, traces, targets)


def _measures(
    study: Study, settings: Settings, traces: Traces | None, targets: Floats
) -> tuple[Measure, ...]:
    metrics = study.runs["metric"]
    aimed = set(metrics[~np.isnan(targets)].unique())
    traced = set() if traces is None else set(metrics[traces.traced].unique())
    measures = []
    for metric in study.metrics:
        own = Measure(
            name=metric.name,
            better=cast(Direction, metric.better),
            kind="success" if metric.binary else "value",
            source=metric.name,
            test="",
            rank_by="median",
            trace=trace_reading(metric, settings) if metric.name in traced else None,
        )
        measures.append(own)
        if own.name in aimed:
            measures.append(
                replace(own, name=f"{own.name} success", better="higher", kind="success")
            )
        if own.name in aimed & traced:
            measures.append(replace(own, name=f"{own.name} time", better="lower", kind="time"))
    for measure in measures:
        if measure.name != measure.source and measure.name in metrics.cat.categories:
            raise InputError(
                f"The target on '{measure.source}' adds the metric '{measure.name}', which the "
                f"input already has. Leave that one out with --metric {measure.source}."
            )
    return tuple(measures)


def _reduced(
    study: Study, settings: Settings, traces: Traces | None, metrics: list[str]
) -> pd.DataFrame:
    """Each run's final value, or a row for each budget of `--at`."""
    rows = np.arange(len(study.runs))
    labels = keys_of(study.runs, "problem", "algorithm", "run")
    runs = study.runs[labels].assign(metric=study.runs["metric"].cat.set_categories(metrics))
    if traces is not None and settings.at:
        grid = np.unique(np.array(settings.at, np.float64))
        values = values_at_budgets(traces, grid, study, settings).ravel()
        rows = rows.repeat(len(grid))
        runs = runs.take(rows)
        runs.insert(labels.index("metric"), "budget", np.tile(grid, len(study.runs)))
    else:
        values = in_analysed_units(study.runs["value"].to_numpy(), rows, study, settings)
        if traces is not None:
            values = np.where(traces.traced, traces.final, values)
    runs = runs.assign(value=values, row=rows)
    if "violation" not in study.runs:
        return runs
    violations = _violations(study, settings, traces).ravel()
    return runs.assign(value=np.where(violations > 0, np.nan, values), violation=violations)


def _violations(study: Study, settings: Settings, traces: Traces | None) -> Floats:
    """Each run's final violation, or a column for each budget of `--at`."""
    final = run_violations(study, settings)
    if traces is None:
        return final
    grid = np.unique(np.array(settings.at or [np.inf], np.float64))
    at_budgets = traces.violations_at(np.arange(len(final)), grid)
    return np.where(traces.traced[:, None], at_budgets, final[:, None])


def has_failed(runs: pd.DataFrame) -> Bools:
    """Which of the analysed runs have no value because they failed, and not by being infeasible."""
    failed = runs["value"].isna().to_numpy()
    return failed & (runs["violation"].to_numpy() == 0) if "violation" in runs else failed


def _within_cutoff(runs: pd.DataFrame, study: Study, settings: Settings) -> pd.DataFrame:
    """The runs, with those that meet the cutoff marked as failed, so that all unsolved runs tie."""
    for metric in study.metrics:
        if not metric.binary and (cutoff := for_metric(settings.cutoff, metric.name)):
            late = (runs["metric"] == metric.name) & (runs["value"] >= cutoff)
            runs = runs.assign(value=runs["value"].mask(late))
    return runs


def _in_display_order(runs: pd.DataFrame) -> pd.DataFrame:
    return runs.sort_values(keys_of(runs, "problem", "algorithm"), ignore_index=True)


def _attempts(
    runs: pd.DataFrame, traces: Traces | None, targets: Floats, sign: Floats, settings: Settings
) -> pd.DataFrame:
    """The runs that have a target, with their `success`, `time` and `cost`."""
    runs = runs[~np.isnan(targets[runs["row"]])]
    rows, values = runs["row"].to_numpy(), runs["value"].to_numpy()
    failed = has_failed(runs)
    success = values * sign[rows] <= worst_success(targets[rows], sign[rows])
    time = cost = np.full(len(runs), np.nan)
    timed = np.zeros(len(runs), dtype=bool)
    if traces is not None:
        limit = runs["budget"].to_numpy() if "budget" in runs else np.inf
        timed = traces.traced[rows] | failed
        time = hitting_times(traces, targets, sign)[rows]
        time[(time > limit) | failed] = np.inf
        success = np.where(timed, np.isfinite(time), success)
        cost = np.where(success, time, np.minimum(_budget_spent(runs, traces), limit))
        cost[~timed] = np.nan
    dropped = failed & (settings.failed == "drop")
    if (endless := np.isinf(cost) & ~dropped).any():
        raise InputError(
            f"Every record of '{runs['metric'][endless].iloc[0]}' is an improvement, so nothing "
            "says how long the runs that missed the target went on. Add --at BUDGET with the "
            "budget that they were given, or end each run with a record of its last evaluation."
        )
    return runs.assign(
        target=targets[rows],
        success=np.where(dropped, np.nan, success),
        time=np.where(dropped, np.nan, time),
        cost=cost,
        timed=timed,
    )


def _budget_spent(runs: pd.DataFrame, traces: Traces) -> Floats:
    """The budget that each run spent.

    A run that failed before its first record is charged the most that its sample spent.
    """
    spent = pd.Series(traces.spent[runs["row"]], runs.index)
    sample = [runs[name] for name in keys_of(runs, "problem", "algorithm")]
    return np.asarray(spent.fillna(spent.groupby(sample, observed=True).transform("max")))


def _derived(attempts: pd.DataFrame, measure: Measure, columns: pd.Index) -> pd.DataFrame:
    own = attempts[attempts["metric"] == measure.source]
    if measure.kind == "time":
        own = own[own["timed"]]
    name = pd.Series(measure.name, own.index, dtype=own["metric"].dtype)
    return own.assign(metric=name, value=own[measure.kind], violation=0.0)[columns]
