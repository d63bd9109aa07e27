"""Curves against the budget: on each problem, and of ranks and targets over all of them."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from ecreport.compose.context import Context
from ecreport.compose.figures import numbered, parts_of, problem_grids
from ecreport.compose.scope import Scope
from ecreport.compose.text.phrases import say, sentences
from ecreport.model.document import Figure
from ecreport.model.errors import InputError
from ecreport.model.grid import Axis, Curve, Grid, Panel, Reference
from ecreport.model.results.targets import TARGETS, TargetResult
from ecreport.model.results.traces import CONVERGENCE, CONVERGENCE_RANKS, TARGET_DISTRIBUTION
from ecreport.model.text import Text, plain

# Steps between so few checkpoints would hide each other, so these are joined by straight lines.
_MOST_JOINED = 40
_MOST_BANDS = 4
_SHARE_OF_RUNS = (
    "The share of runs that reach the target for {metric} within a budget, averaged over problems."
)
_SHARE_OF_TARGETS = (
    "The share of targets for {metric} that a run reaches within a budget, averaged over runs and "
    "problems. A problem’s targets range from the median first value to the best value found."
)

Curves = dict[str, Curve]
"""By algorithm."""


def convergence_figures(context: Context, scope: Scope) -> Iterator[Figure]:
    table, centre = scope.table(CONVERGENCE), context.settings.curves
    if centre not in table:
        raise InputError(
            "--curves mean needs the means at each budget, which this archive does not hold. "
            "Build the report again from the archive, instead of rendering it."
        )
    targets = {row.problem: row.target for row in _targets(context, scope)}
    curves = _curves(context, table, centre, "q1", "q3")
    if len(curves) > 1:
        yield from _rank_curves(context, scope, len(curves))
    yield from _target_curves(context, scope, len(curves), bool(targets))
    algorithms = _control_last(context, {name for each in curves.values() for name in each})
    banded = _banded(context, algorithms)
    spans = {(c.x[0], c.x[-1]) for each in curves.values() for c in each.values()}
    budgets = Axis(context.budget_unit.text, shared=len({last for _, last in spans}) == 1)
    values = Axis(context.metric(scope.measure.name).text, context.settings.scale)

    def panel_of(names: Sequence[str], problem: str) -> Panel:
        target = [Reference("y", targets[problem])] if problem in targets else []
        lines = [
            curve if name in banded else replace(curve, low=None, high=None)
            for name in names
            if (curve := curves[problem].get(name))
        ]
        return Panel((*target, *lines), budgets, values)

    def caption(problems: Sequence[str], where: Text) -> Text:
        shown = [curve for problem in problems for curve in curves[problem].values()]
        return sentences(
            _description(context, scope, where, banded, algorithms),
            "Lines join the logged budgets." if not all(curve.steps for curve in shown) else "",
            "Infeasible runs rank last, and nothing that rests on one is drawn."
            if context.has_infeasible_runs
            else "",
            "The horizontal line is the target." if targets.keys() & {*problems} else "",
        )

    for names, suffix, number in numbered(parts_of(algorithms)):
        part = number.strip().replace("Part", "Algorithms, part")
        if len(curves) > 1:
            text, panels = sentences(caption([*curves], ()), part), partial(panel_of, names)
            yield from problem_grids(context, "convergence", scope, panels, text, [*curves], suffix)
        for problem in curves if len(curves) == 1 or context.settings.each_problem else ():
            text = sentences(caption([problem], context.on_problem(problem)), part)
            about = context.key("problem", scope, problem)
            grid = Grid((replace(panel_of(names, problem), problem_key=about),))
            yield Figure(
                context.key("convergence", scope, problem, suffix), text, grid, plain(text)
            )


def _control_last(context: Context, names: Container[str]) -> list[str]:
    present = (name for name in context.study.algorithms if name in names)
    return sorted(present, key=lambda name: name == context.design.control)


def _targets(context: Context, scope: Scope) -> list[TargetResult]:
    table = context.analysis.table(TARGETS)
    if not table.empty:
        table = table[table["metric"] == scope.measure.name]
        table = table[table["group"] == scope.group] if "group" in table else table
    return TARGETS.rows(table)


def _banded(context: Context, algorithms: list[str]) -> list[str]:
    """The algorithms whose curves have bands. Many bands would hide the curves."""
    choice = context.settings.bands
    if choice == "all" or (choice == "auto" and len(algorithms) <= _MOST_BANDS):
        return algorithms
    return [name for name in algorithms if name == context.design.control and choice != "none"]


def _description(
    context: Context, scope: Scope, where: Text, banded: list[str], algorithms: list[str]
) -> Text:
    reading = "best so far" if scope.measure.trace == "best" else "as last logged"
    if context.settings.last:
        reading = f"mean of the last {context.settings.last} records"
    band = ""
    if banded:
        band = ", with the band between their quartiles" + " for {who}" * (banded != algorithms)
    return say(
        f"Convergence of {{metric}}{{where}}, {reading}: the {context.settings.curves} of the "
        f"runs{band}.",
        metric=context.title(scope),
        where=where,
        who=context.algorithms(banded),
    )


def _rank_curves(context: Context, scope: Scope, problems: int) -> Iterator[Figure]:
    table = scope.table(CONVERGENCE_RANKS)
    caption = say(
        "Mean rank for {metric} against the budget; 1 is best.", metric=context.title(scope)
    )
    if not table.empty:
        worst = table["algorithm"].nunique()
        axis = Axis("Mean rank", "linear", include=(1, worst), reverse=True, whole=True)
        caption = sentences(caption, _used(table, problems))
        yield from _over_problems(context, scope, "rank-curves", caption, table, "mean_rank", axis)


def _target_curves(context: Context, scope: Scope, problems: int, aimed: bool) -> Iterator[Figure]:
    table = scope.table(TARGET_DISTRIBUTION)
    if not table.empty:
        caption = say(_SHARE_OF_RUNS if aimed else _SHARE_OF_TARGETS, metric=context.title(scope))
        caption = sentences(caption, _used(table, max(problems, len(scope.problems))))
        axis = Axis("Share of targets reached", "linear", include=(0, 1))
        yield from _over_problems(context, scope, "targets-reached", caption, table, "share", axis)


def _used(table: pd.DataFrame, problems: int) -> str:
    """A sentence on the problems that a curve over all of them has to leave out."""
    used = int(table["problems"].iloc[0]) if "problems" in table else problems
    if used >= problems:
        return ""
    return f"It uses {used:,} of {problems:,} problems; the others lack an algorithm’s trace" + (
        " or a target." if "share" in table else "."
    )


def _over_problems(
    context: Context,
    scope: Scope,
    kind: str,
    caption: Text,
    table: pd.DataFrame,
    column: str,
    values: Axis,
) -> Iterator[Figure]:
    (found,) = _curves(context, table, column).values()
    curves = [found[name] for name in _control_last(context, found)]
    for part, suffix, number in numbered(parts_of(curves)):
        grid = Grid((Panel(tuple(part), Axis(context.budget_unit.text), values),))
        key = context.key(kind, scope, part=suffix)
        yield Figure(key, sentences(caption, number.strip()), grid, plain(caption))


def _curves(context: Context, table: pd.DataFrame, *columns: str) -> dict[str, Curves]:
    """A curve of these columns for each algorithm, by problem; by "" if the table has none."""
    keys = [name for name in ("problem", "algorithm") if name in table]
    arrays = [table[column].to_numpy(np.float64) for column in ("budget", *columns)]
    labels = table[keys].astype(str).to_numpy()
    # A curve's rows stand together, in the order of their budgets.
    starts = np.flatnonzero(np.append(True, (labels[1:] != labels[:-1]).any(axis=1))).tolist()
    stops = [*starts[1:], len(table)]
    steps = max(np.subtract(stops, starts)) > _MOST_JOINED
    curves: dict[str, Curves] = {}
    for start, stop in zip(starts, stops, strict=True):
        *problem, algorithm = labels[start]
        x, y, *band = (array[start:stop] for array in arrays)
        low, high = band or (None, None)
        curve = Curve(context.series(algorithm), x, y, low, high, bool(steps))
        curves.setdefault("".join(problem), {})[algorithm] = curve
    return curves
