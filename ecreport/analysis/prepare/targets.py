"""Which runs reach their target, and how soon."""

import numpy as np

from ecreport.analysis.prepare.traces import Traces
from ecreport.model.option import EVERY_METRIC, for_metric
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.stats.arrays import Floats
from ecreport.stats.traces import first_hits


def targets_of(study: Study, settings: Settings) -> Floats:
    """The target for each row of the runs; NaN where there is none."""
    targets = np.full(len(study.runs), np.nan)
    for metric in study.metrics:
        common = for_metric(settings.target, metric.name)
        single = {
            **settings.problem_targets.get(EVERY_METRIC, {}),
            **settings.problem_targets.get(metric.name, {}),
        }
        if metric.binary or (common is None and not single):
            continue
        by_problem = np.array([single.get(name, common) for name in study.problems], np.float64)
        own = (study.runs["metric"] == metric.name).to_numpy()
        targets[own] = by_problem[study.runs["problem"].cat.codes.to_numpy()[own]]
    return targets


def worst_success(targets: Floats, sign: Floats | float) -> Floats:
    """The largest loss that reaches a target, so that 0.1 + 0.2 reaches 0.3."""
    return targets * sign + 5e-13 * np.abs(targets)


def hitting_times(traces: Traces, targets: Floats, sign: Floats) -> Floats:
    """The budget at which each run first reaches its target; infinite if it never does."""
    counts = np.diff(traces.bounds)
    losses = np.repeat(sign, counts) * traces.values
    hit = losses <= np.repeat(worst_success(targets, sign), counts)
    return first_hits(traces.bounds, traces.budgets, hit)
