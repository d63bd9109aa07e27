"""The two values that score 0 and 1 on each problem."""

import shlex
from typing import NamedTuple

import numpy as np
import pandas as pd

from ecreport.analysis.prepare import PreparedStudy
from ecreport.model.errors import InputError, some_of
from ecreport.model.floors import floor_bound
from ecreport.stats.arrays import Bools, Floats, Ints
from ecreport.stats.ranks import tie_keys


class Scales(NamedTuple):
    """For each sample, in the analysed units; NaN on a metric that gets no scores."""

    low: Floats
    high: Floats

    def scores(self, values: Floats, samples: Ints) -> Floats:
        """The values as scores.

        Higher is better, and a failed run is −inf. `samples` has the sample of each value.
        """
        scaled = (values - self.low[samples]) / (self.high[samples] - self.low[samples])
        return np.where(np.isnan(values), -np.inf, scaled)


def problem_keys(labels: pd.DataFrame) -> list[str]:
    """The columns that tell one scale from another. All budgets of a problem share theirs."""
    return [name for name in ("group", "metric", "problem") if name in labels]


def scales_of(prepared: PreparedStudy) -> Scales:
    samples, choice = prepared.samples, prepared.settings.normalize
    own = np.array([m.name == m.source for m in prepared.measures])[samples.measure]
    if choice == "none":
        return Scales(np.where(own, 0.0, np.nan), np.where(own, -samples.sign, np.nan))
    if choice == "range":
        low, high = _worst_and_best(prepared, own & ~samples.binary)
    else:
        low, high = _stated(prepared)
    scales = Scales(low, high)
    scored = ~np.isnan(low) & samples.present
    if not scored.any():
        raise InputError(
            f"--normalize {choice} needs a metric with finite numbers. For shares of successes, "
            "use --normalize none."
        )
    if (coincide := scored & (tie_keys(low) == tie_keys(high))).any():
        _refuse(prepared, coincide, f"both ends of the scale are {low[coincide][0]:.12g}")
    # Scaled by ends in the wrong order, the worse run would get the better score.
    backward = scored & ((high - low) * samples.sign > 0)
    if backward.any():
        return _turned(prepared, scales, scored, backward)
    return scales


def _worst_and_best(prepared: PreparedStudy, wanted: Bools) -> tuple[Floats, Floats]:
    samples = prepared.samples
    problem = samples.numbered_by(problem_keys(samples.labels))
    owners = np.append(samples.values.owners, np.flatnonzero(samples.published))
    costs = np.append(samples.values.values, samples.stated.mean) * samples.sign[owners]
    finite = np.isfinite(costs)
    ends = pd.Series(costs[finite]).groupby(problem[owners[finite]]).agg(["max", "min"])
    worst, best = ends.reindex(problem).to_numpy().T * samples.sign
    # Where no run has a finite value, any scale gives the same scores.
    unknown = np.isnan(worst)
    worst, best = np.where(unknown, 0, worst), np.where(unknown, -samples.sign, best)
    return np.where(wanted, worst, np.nan), np.where(wanted, best, np.nan)


def _stated(prepared: PreparedStudy) -> tuple[Floats, Floats]:
    study, labels = prepared.study, prepared.samples.labels
    assert study.scales is not None
    keys = problem_keys(labels)
    as_text = dict.fromkeys(keys, str)
    wanted = labels[keys].astype(as_text)
    ends = wanted.merge(study.scales.astype(as_text), how="left", on=keys)[["low", "high"]]
    if "optimum" in study.runs:
        optima = study.runs.groupby(keys, observed=True)["optimum"].mean().reset_index()
        optimum = wanted.merge(optima.astype(as_text), how="left", on=keys)["optimum"]
        ends = ends.sub(optimum.fillna(0), axis=0)
    floors = {metric.name: floor_bound(metric, prepared.settings) for metric in study.metrics}
    ends = ends.mask(ends.abs().lt(wanted["metric"].map(floors).to_numpy(float), axis=0), 0.0)
    return ends["low"].to_numpy(float), ends["high"].to_numpy(float)


def _turned(prepared: PreparedStudy, scales: Scales, scored: Bools, backward: Bools) -> Scales:
    """The scales with their ends exchanged where they are `backward`.

    A file may give its two columns in either order, if it keeps to one for a metric.
    """
    measure, references = prepared.samples.measure, prepared.study.scales_from
    throughout = ~np.isin(measure, measure[scored & ~backward])
    if (mixed := backward & ~throughout).any():
        _refuse(prepared, mixed, "the end that should score 0 is better than the one for 1")
    if len(references) == 2:
        metric = prepared.measures[measure[backward][0]]
        other = " Leave this metric out with --metric, or" * (len(prepared.study.metrics) > 1)
        raise InputError(
            f"--normalize: {references[0]} is to score 0, and is better than {references[1]} on "
            f"every problem, since {metric.better} '{metric.name}' is better.{other}"
            f"{' check' if other else ' Check'} --better, or write --normalize "
            f"{shlex.quote(','.join(references[::-1]))}."
        )
    return Scales(*np.where(backward, scales[::-1], scales))


def _refuse(prepared: PreparedStudy, faulty: Bools, fault: str) -> None:
    rows = prepared.samples.labels[faulty]
    first = rows.iloc[0]
    problems = list(dict.fromkeys(rows["problem"]))
    where = f" ({prepared.study.group_name} {first['group']})" if "group" in rows else ""
    metric = f" of '{first['metric']}'" if len(prepared.study.metrics) > 1 else ""
    others = f" The same holds on {some_of(problems[1:])}." if len(problems) > 1 else ""
    raise InputError(
        f"--normalize: on {first['problem']}{where}{metric}, {fault}, so it has no scores.{others} "
        f"Leave it out with --exclude {shlex.quote(f'problem={problems[0]}')}, or give other ends "
        "with --normalize FILE."
    )
