"""Each run's constraint violation, gathered from columns of violation and of feasibility."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError, did_you_mean
from ecreport.model.settings import Settings
from ecreport.model.study import Study, run_name
from ecreport.readers.context import quoted, typed
from ecreport.readers.labels import column_of, count_of, names_in
from ecreport.readers.meaning.columns import (
    NONE,
    USUAL_TOLERANCE,
    constraint_kind,
    constraint_values,
    hints_at_constraint,
    is_ambiguous,
    is_equality,
    is_named,
    is_negated,
    may_be_constraint,
)
from ecreport.readers.meaning.runs import (
    input_name,
    numbered_by,
    of_metrics,
    without_metrics,
)
from ecreport.readers.words.metric_names import is_effort

_FEW_FEASIBLE = 0.1


@dataclass(frozen=True)
class _Constraint:
    name: str
    kind: str
    values: np.ndarray
    """For each row of the runs; NaN where the input has none."""
    rows: np.ndarray | None = None
    """For a constraint that was read as a metric, each run's row of that metric, or -1."""
    sign: int = 1
    """-1 where the input writes a violation as a negative number."""


def with_violation(study: Study, settings: Settings) -> Study:
    """Give the runs and their traces a `violation`. Its columns stay metrics only if asked for."""
    if settings.violation == NONE:
        traces = study.traces
        return replace(
            study,
            runs=study.runs.drop(columns="violation", errors="ignore"),
            traces=None if traces is None else traces.drop(columns="violation", errors="ignore"),
        )
    constraints = _constraints(study, settings)
    _refuse_idle_options(study, settings, constraints)
    constraints = [_with_usual_sign(each, study, settings) for each in constraints]
    for each in constraints if len(constraints) == 1 and not settings.violation else ():
        # A score, or a coefficient of variation, may be 0 now and then.
        if is_ambiguous(each.name) and (each.values <= USUAL_TOLERANCE).mean() < _FEW_FEASIBLE:
            raise _undecided(study, [each.name])
    if not constraints and "violation" not in study.runs:
        _refuse_possible_constraints(study, settings)
    own = [each.name for each in constraints if each.rows is not None]
    read_anyway = [m.name for m in study.metrics if may_be_constraint(m.name, settings)]
    unwanted = read_anyway if settings.metric else own
    unwanted = [name for name in unwanted if not is_named(name, settings.metric)]
    if len(own) == len(study.metrics):
        return without_metrics(study, unwanted if settings.metric else [])
    if constraints or "violation" in study.runs:
        stored = study.runs.get("violation", pd.Series(np.nan, study.runs.index)).to_numpy()
        found = combined_violation([(c.kind, c.values) for c in constraints], len(stored), settings)
        violation = np.where(np.isnan(stored), found, stored)
        violation[of_metrics(study, own)] = 0
        violation = _complete(violation, study, [each.name for each in constraints])
        traces = _traced(study, constraints, settings)
        study = replace(study, runs=study.runs.assign(violation=violation), traces=traces)
    return without_metrics(study, unwanted)


def _constraints(study: Study, settings: Settings) -> list[_Constraint]:
    found = []
    for name in map(str, study.attributes):
        if may_be_constraint(name, settings):
            labels = column_of(study.attributes, name)
            values = constraint_values(names_in(labels))[labels.codes]
            if kind := constraint_kind(name, values, settings):
                found.append(_Constraint(name, kind, values))
    for name in [m.name for m in study.metrics if may_be_constraint(m.name, settings)]:
        own, values = np.flatnonzero(of_metrics(study, [name])), study.runs["value"].to_numpy()
        if kind := constraint_kind(name, values[own], settings):
            runs = numbered_by(study, "problem", "algorithm", "run")
            rows = np.full(count_of(runs), -1)
            rows[runs[own]] = own
            rows = rows[runs]
            found.append(_Constraint(name, kind, np.where(rows < 0, np.nan, values[rows]), rows))
    return found


def _with_usual_sign(constraint: _Constraint, study: Study, settings: Settings) -> _Constraint:
    """Some programs write 0 for a feasible run and less for the others; some write the slack."""
    name, values = constraint.name, constraint.values
    if constraint.kind == "amount" and is_equality(name):
        return replace(constraint, kind="residual")
    if constraint.kind != "amount" or (values > 0).any() or not (values < 0).any():
        return constraint
    if is_negated(name):
        return replace(constraint, values=-values, sign=-1)
    if settings.violation or not (values == 0).any():
        return constraint
    raise InputError(
        f"{input_name(study)}: '{name}' is 0 for some runs and negative for the others. If all of "
        f"them are feasible, add --violation {typed(name)}. If a negative value is a violation, "
        "save it without its sign."
    )


def _refuse_possible_constraints(study: Study, settings: Settings) -> None:
    """A column such as `G` or `penalty` that is positive for only some runs may say who cheated."""
    names = [name for name in map(str, study.attributes) if hints_at_constraint(name, settings)]
    # Beside a time alone it is the result, unless `--metric` hides it.
    others = [metric.name for metric in study.metrics if metric.name not in names]
    results = others if settings.metric else [name for name in others if not is_effort(name)]
    if not (names and results):
        return
    columns = (column_of(study.attributes, name) for name in names)
    amounts = [("amount", constraint_values(names_in(own))[own.codes]) for own in columns]
    amount = pd.Series(combined_violation(amounts, len(study.runs), settings))
    # What is the same for all runs of an algorithm, or on a problem, is a setting.
    is_outcome = amount.groupby(numbered_by(study, "algorithm")).nunique().max() > 1
    violated = (amount > 0).where(amount.notna())
    if is_outcome and violated.groupby(numbered_by(study, "problem")).nunique().max() > 1:
        raise _undecided(study, names)


def _undecided(study: Study, names: list[str]) -> InputError:
    return InputError(
        f"{input_name(study)}: {quoted(names)} may tell which runs are infeasible. If a value "
        f"above 0 is a constraint violation, add --violation {typed(','.join(names))}. If not, "
        "add --violation none."
    )


def _refuse_idle_options(study: Study, settings: Settings, constraints: list[_Constraint]) -> None:
    if "violation" in study.runs:
        return
    for name in settings.violation:
        if not any(is_named(each.name, [name]) for each in constraints):
            known = [*(metric.name for metric in study.metrics), *map(str, study.attributes)]
            raise InputError(
                f"--violation {name}: there is no such column of numbers, or of true and false. "
                + did_you_mean(name, known)
            )
    if settings.violation_tolerance and not constraints:
        raise InputError(
            "--violation-tolerance needs each run's constraint violation. Name its column with "
            "--violation COLUMN."
        )


def combined_violation(
    columns: list[tuple[str, np.ndarray]], length: int, settings: Settings
) -> np.ndarray:
    """The sum of the positive amounts, infinite for a run that is only known to be infeasible.

    A run that is marked feasible has met its author's tolerance, unless another one is given.
    """
    amount, infeasible = np.full((2, length), np.nan)
    for kind, values in columns:
        if kind in ("amount", "residual"):
            values = np.abs(values) if kind == "residual" else values
            amount = np.where(np.isnan(amount), 0 * np.sign(values), amount)
            amount += np.where(values > 0, values, 0)
        else:
            infeasible = np.fmax(infeasible, values if kind == "infeasible" else 1 - values)
    if settings.violation_tolerance:
        infeasible[amount > 0] = np.nan
    amount[infeasible == 0] = 0
    return np.where((infeasible == 1) & ~(amount > 0), np.inf, amount) + 0.0


def _complete(violation: np.ndarray, study: Study, names: list[str]) -> np.ndarray:
    """A problem on which no run has a violation is unconstrained. Elsewhere each run needs one."""
    unknown = np.isnan(violation)
    problems = numbered_by(study, "metric", "problem")
    is_constrained = np.bincount(problems, ~unknown)[problems] > 0
    if not (violation > 0).any():
        # An algorithm may have no record of what never happened to the others.
        algorithms = numbered_by(study, "metric", "algorithm")
        is_constrained &= np.bincount(algorithms, ~unknown)[algorithms] > 0
    if (missing := unknown & is_constrained & study.runs["value"].notna().to_numpy()).any():
        raise InputError(
            f"{input_name(study)}: {run_name(study, int(missing.argmax()))} has no "
            f"{quoted(names or ['violation'])}, and other runs there have, so it may be "
            "infeasible. Fill it in, or add --violation none to ignore the constraints."
        )
    return np.where(unknown & ~is_constrained, 0.0, violation)


def _traced(
    study: Study, constraints: list[_Constraint], settings: Settings
) -> pd.DataFrame | None:
    """The traces with the violation at each record, and a record wherever that changes."""
    traces = study.traces
    logged = [each for each in constraints if each.rows is not None]
    if traces is None or not logged:
        return traces
    histories: list[pd.DataFrame] = []
    traced = np.unique(traces["row"].to_numpy())
    for each in logged:
        assert each.rows is not None
        owners = pd.DataFrame({"row": traced, "source": each.rows[traced]})
        records = traces[["row", "budget", "value"]].rename(columns={"row": "source"})
        history = owners.merge(records, on="source").drop(columns="source")
        histories.append(history.rename(columns={"value": len(histories)}))
    if not any(map(len, histories)):
        return traces
    # A record without a value stays one, so the records are carried forward by their position.
    merged = traces[["row", "budget"]].assign(record=np.arange(len(traces)))
    for history in histories:
        merged = merged.merge(history, how="outer", on=["row", "budget"], sort=True)
    carried = merged.groupby("row").ffill().dropna(subset="record")
    result = traces.take(carried["record"].to_numpy(np.int64)).reset_index(drop=True)
    columns = [(each.kind, each.sign * carried[n].to_numpy()) for n, each in enumerate(logged)]
    found = combined_violation(columns, len(result), settings)
    stored = result.get("violation", pd.Series(np.nan, result.index)).to_numpy()
    return result.assign(
        budget=carried["budget"].to_numpy(), violation=np.where(np.isnan(stored), found, stored)
    )
