"""The study's metrics: which are analysed, and which way is better."""

from collections.abc import Iterable

import numpy as np

from ecreport.model.errors import InputError, did_you_mean
from ecreport.model.option import EVERY_METRIC
from ecreport.model.reading_options import Direction
from ecreport.model.study import UNNAMED_METRIC, Metric, Study
from ecreport.readers.assemble.runs import FROM_ARCHIVE, Runs
from ecreport.readers.context import Context, find_name, quoted, typed
from ecreport.readers.labels import blank, names_in, renamed, where
from ecreport.readers.meaning.columns import (
    constraint_kind,
    is_read,
    may_be_constraint,
    without_constraints,
)
from ecreport.readers.numbers import State
from ecreport.readers.table import Tool
from ecreport.readers.words.metric_names import direction_of, is_effort, is_success


def no_such_metric(name: str, known: Iterable[str]) -> InputError:
    return InputError(f"--metric {name}: there is no such metric. {did_you_mean(name, known)}")


def with_chosen_metrics(runs: Runs, context: Context) -> Runs:
    """Values without a name belong to the one metric that has one."""
    metrics, wanted = runs.names["metric"], context.settings.metric
    named = [name for name in names_in(metrics) if name]
    constraints = [name for name in named if may_be_constraint(name, context.settings)]
    if blank(metrics).any() and named == constraints:
        named = [UNNAMED_METRIC, *named]
    chosen = [find_name(name, named) for name in wanted]
    for name, found in zip(wanted, chosen, strict=True):
        if found is None:
            raise no_such_metric(name, [*named, *context.unchosen])
    kept = [name for name in named if name in chosen or is_read(name, context.settings)]
    own = without_constraints(kept, context.settings)
    if blank(metrics).any() and len(own) > 1:
        raise InputError(
            f"{runs.place(int(blank(metrics).argmax()), context)} does not say which of "
            f"{quoted(own)} it holds. Choose one with --metric, or add a column called metric."
        )
    runs.names["metric"] = renamed(metrics, lambda name: name or own[0])
    context.unchosen |= {name: None for name in named if name not in kept}
    if unchosen := [name for name in context.unchosen if name not in kept]:
        reason = "not named by --metric" if wanted else "analysed only if --metric names them"
        context.skip(quoted(unchosen, len(unchosen)), reason)
    return runs.only(where(runs.names["metric"], kept.__contains__))


def metrics_of(runs: Runs, context: Context, base: Study | None) -> tuple[Metric, ...]:
    names = names_in(runs.names["metric"])
    stored = {metric.name: metric for metric in base.metrics} if base else {}
    directions = _directions(names, _results(runs, context), stored, context)
    no_tool = Tool("")
    tools = [table.tool or no_tool for table in context.tables]
    keeps_best = np.array([tool.best_so_far for tool in tools] + [False])
    precisions = np.array([tool.precision or 0 for tool in tools] + [0.0])
    metrics = []
    for code, name in enumerate(names):
        rows = (runs.names["metric"].codes == code) & (runs.numbers["table"] != FROM_ARCHIVE)
        old = stored.get(name)
        valued = rows & (runs.numbers["state"] < State.BLANK)
        binary = _is_binary(name, runs, valued) and (old.binary if old else bool(valued.any()))
        tables = runs.numbers["table"][rows if keeps_best.any() or precisions.any() else slice(0)]
        best = bool(keeps_best[tables].any() or (old and old.best_so_far))
        precision = float(precisions[tables].max(initial=0))
        precision = precision or (old and old.precision) or 0
        metrics.append(Metric(name, directions[name], binary, best, precision or None))
    return tuple(metrics)


def _results(runs: Runs, context: Context) -> list[str]:
    """The metrics that are analysed. Only its values tell whether `cv` is a constraint instead."""
    metrics, settings = runs.names["metric"], context.settings
    names = names_in(metrics)
    own = without_constraints(names, settings)
    return [
        name
        for name in names
        if name in own
        or not (
            settings.metric
            or constraint_kind(name, runs.numbers["value"][metrics == name], settings)
        )
    ]


def _is_binary(name: str, runs: Runs, rows: np.ndarray) -> bool:
    """Zeros and ones are true and false only under a name such as `success`."""
    if is_success(name):
        return bool(np.isin(runs.numbers["value"][rows], (0, 1)).all())
    return bool((runs.numbers["state"][rows] == State.TRUTH).all())


def _directions(
    names: list[str], own: list[str], stored: dict[str, Metric], context: Context
) -> dict[str, Direction | None]:
    beside = [*names, *stored, *context.unchosen]
    by_name = {name: direction_of(name, beside) for name in beside}
    declared = {find_name(name, names): better for name, better in context.directions.items()}
    settled = {name: declared.get(name) or by_name[name] for name in names}
    stated = _stated(names, context)
    bare = context.settings.better.get(EVERY_METRIC)
    reached = [m for m in stored.values() if len(stored) == 1 or by_name[m.name] is None]
    if bare is None or any(metric.better == bare for metric in reached):
        # An archive that was made under this very option keeps its directions.
        settled |= {name: old.better for name, old in stored.items() if old.better}
    elif len(own) == 1:
        settled[own[0]] = bare
    else:
        unstated = {name: settled[name] for name in own if name not in stated}
        _refuse_contrary(bare, unstated, [name for name in own if name not in declared])
    return {name: stated.get(name) or settled[name] or bare for name in names}


def _refuse_contrary(
    bare: Direction, settled: dict[str, Direction | None], assumed: list[str]
) -> None:
    """A bare `--better` may be meant for a metric whose name says the opposite.

    Nobody means it for a time or a success rate while another metric still needs a direction.
    """
    unknown = [name for name, better in settled.items() if better is None]
    contrary = [name for name, better in settled.items() if better not in (bare, None)]
    if unknown:
        contrary = [n for n in contrary if n in assumed and not (is_effort(n) or is_success(n))]
    if contrary:
        name, usual = contrary[0], settled[contrary[0]]
        raise InputError(
            f"--better {bare} contradicts the name of {quoted(contrary)}, where {usual} is usually "
            f"better. Add --better {typed(f'{name}={bare}')} if it is meant for that too, or else "
            f"--better {typed(f'{name}={usual}')}."
        )


def _stated(names: list[str], context: Context) -> dict[str, Direction]:
    """The directions given with a metric's name, which may be one that is left out."""
    left_out = [*context.unchosen, *context.settings.exclude.get("metric", ())]
    left_out += [
        name for key, seen in context.offered.items() if key.casefold() == "metric" for name in seen
    ]
    stated = {}
    for name, better in context.settings.better.items():
        if found := find_name(name, names):
            stated[found] = better
        elif name != EVERY_METRIC and not find_name(name, set(left_out)):
            raise InputError(
                f"--better {name}={better}: there is no such metric. {did_you_mean(name, names)}"
            )
    return stated
