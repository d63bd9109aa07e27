"""Traces that end far before their fellows'. A run that died must not count as finished."""

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.floors import floor_bound
from ecreport.model.fronts import FRONT
from ecreport.model.option import for_metric
from ecreport.model.settings import Settings
from ecreport.model.study import CUT_SHORT, Study, run_name
from ecreport.readers.labels import column_of, constant, replaced
from ecreport.readers.meaning.runs import (
    input_name,
    loss_signs,
    numbered_by,
    of_metrics,
    with_failures,
)
from ecreport.readers.words.vocabulary import role_of

_FAR_BEFORE = 0.8
_SAME_END = 0.98
_SOLVED = 1.000001e-8


def with_cut_short_runs(study: Study, settings: Settings) -> Study:
    """Fail the runs that were cut short if the user says so, and stop if nothing settles it."""
    if study.traces is None or settings.cut_short == "by-design":
        return study
    # `--failed` can mean nothing else where no other run has failed.
    is_failure = settings.cut_short or (settings.failed and study.runs["value"].notna().all())
    if settings.at and not is_failure:
        return study
    short, ends, expected = _short_runs(study, settings)
    if not short.any():
        return study
    if is_failure and settings.failed:
        cut = constant(CUT_SHORT, len(short))
        status = column_of(study.runs, "status") if "status" in study.runs else None
        status = constant("", len(short)) if status is None else status
        return with_failures(study, short, replaced(status, short, cut))
    row = int(np.flatnonzero(short)[ends[short].argmin()])
    more = len(np.unique(numbered_by(study, "problem", "algorithm", "run")[short])) - 1
    failed = "" if settings.failed else " --failed worst (or --failed drop)"
    raise InputError(
        f"{input_name(study)}: {run_name(study, row)} ends at {study.budget_name} "
        f"{ends[row]:.12g}, and others go on to {expected[row]:.12g}"
        + f"; {more:,} more {'ends' if more == 1 else 'end'} early too"
        * bool(more)
        + f". If such runs failed, add --cut-short failed{failed}. If their last value is their "
        f"result, add --cut-short by-design. Or compare all runs with --at {ends[row]:.12g}."
    )


def _short_runs(study: Study, settings: Settings) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each run: whether it was cut short, where it ends, and where its fellows do."""
    assert study.traces is not None
    runs = study.runs
    # These formats record each run's budget.
    plain = [m.name for m in study.metrics if not (m.best_so_far or m.precision or m.binary)]
    ends = runs["spent"].where(of_metrics(study, plain))
    problems = numbered_by(study, "metric", "problem")
    longest = ends.groupby(problems).transform("max")
    if not (ends < _FAR_BEFORE * longest).any():
        return np.zeros(len(runs), bool), ends.to_numpy(), longest.to_numpy()
    expected = _expected_ends(study, ends, longest)

    def short_of(budgets: pd.Series) -> pd.Series:
        short = (ends < _FAR_BEFORE * budgets) & runs["value"].notna()
        short &= _on_shared_grid(study, ends, budgets, problems)
        return short & ~_is_good_enough(study, settings, short, problems)

    short = short_of(expected)
    if not short.any() and (settings.cut_short or not settings.failed):
        short, expected = short_of(longest), longest
        short &= _loses_by_its_budget(study, short, ends, problems)
    return short.to_numpy(), ends.to_numpy(), expected.to_numpy()


def _loses_by_its_budget(
    study: Study, short: pd.Series, ends: pd.Series, problems: np.ndarray
) -> np.ndarray:
    """The runs of algorithms that are clearly ahead of a rival when they stop, and then passed.

    That must hold on half of the problems where they stop early. Otherwise a shorter budget does
    not decide who wins, and the checklist only flags it.
    """
    assert study.traces is not None
    runs = study.runs[["algorithm"]].assign(
        metric=study.runs["metric"], problem=problems, end=ends, sign=loss_signs(study)
    )
    runs["final"] = study.runs["value"] * runs["sign"]
    records = study.traces.join(runs[["problem", "sign"]], on="row")
    loses = np.zeros(len(runs), bool)
    for _, own in runs[short].groupby(["metric", "algorithm"], observed=True):
        by_problem = own.groupby("problem")
        early = records[records["budget"] <= records["problem"].map(by_problem["end"].max())]
        then = (early["value"] * early["sign"]).groupby(early["row"]).last()
        rivals = runs.assign(then=then)[~short].dropna(subset="then")
        by_rival = rivals.groupby(["problem", "algorithm"], observed=True)
        finals = by_problem["final"]
        is_ahead = by_rival["then"].quantile(0.25).sub(finals.quantile(0.75), level="problem") > 0
        is_passed = by_rival["final"].median().sub(finals.median(), level="problem") < 0
        decided = (is_ahead & is_passed).groupby("problem").any().sum()
        loses[own.index] = 2 * decided >= by_problem.ngroups
    return loses


def _expected_ends(study: Study, ends: pd.Series, longest: pd.Series) -> pd.Series:
    """The longest on the problem, unless the algorithm plainly has a shorter budget of its own."""
    samples = numbered_by(study, "metric", "problem", "algorithm")
    algorithms = numbered_by(study, "metric", "algorithm")
    own = ends.groupby(samples).transform("max")
    is_usual = (ends >= _SAME_END * own).groupby([algorithms, own]).transform("sum") > 1
    ever_longest = (ends >= _FAR_BEFORE * longest).groupby([algorithms, longest]).transform("any")
    return own.where(is_usual & ~ever_longest.eq(True), longest)


def _on_shared_grid(
    study: Study, ends: pd.Series, expected: pd.Series, problems: np.ndarray
) -> np.ndarray:
    """Whether the runs log at common budgets, so that an early last record is an early end."""
    assert study.traces is not None
    rows, budgets = study.traces["row"].to_numpy(), study.traces["budget"].to_numpy()
    records = pd.DataFrame({"problem": problems[rows], "budget": budgets})
    place = records.groupby("problem")["budget"].rank(method="dense").groupby(rows)
    has_gaps = (place.max() > place.size()).reindex(ends.index, fill_value=False)
    is_complete = ~has_gaps.groupby(problems).transform("any").to_numpy(bool)
    losses = study.traces["value"].to_numpy() * loss_signs(study)[rows]
    idle = rows[1:][(losses[1:] >= losses[:-1]) & (rows[1:] == rows[:-1])]
    metrics = column_of(study.runs, "metric").codes
    logs_every_step = np.isin(metrics, metrics[idle]) | of_metrics(study, [FRONT])
    # Runs that log at their own steps, or clock times, still show a budget by ending together.
    nearness = 1.0 if role_of(study.budget_name or "") == "clock" else _SAME_END
    together = (ends >= nearness * expected).groupby([metrics, expected]).transform("sum") > 1
    return np.asarray(is_complete | (logs_every_step & together.to_numpy()))


def _is_good_enough(
    study: Study, settings: Settings, short: pd.Series, problems: np.ndarray
) -> pd.Series:
    """Whether a run may have stopped because it had reached the target or the best value."""
    runs, signs = study.runs, loss_signs(study)
    values = runs["value"] - (runs["optimum"].fillna(0) if "optimum" in runs else 0)
    losses = values * signs
    best = losses.where(~short).groupby(problems).transform("min")
    enough: pd.Series = (losses <= best + _SOLVED) | np.isnan(signs)
    for metric in study.metrics:
        own = of_metrics(study, [metric.name])
        target = for_metric(settings.target, metric.name)
        by_problem = for_metric(settings.problem_targets, metric.name) or {}
        targets = np.array([by_problem.get(name, target) for name in study.problems], float)
        enough |= own & (losses <= targets[runs["problem"].cat.codes] * signs)
        enough |= own & (signs > 0) & (values.abs() < floor_bound(metric, settings))
    return enough & ~of_metrics(study, [FRONT])
