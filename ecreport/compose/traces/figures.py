"""The convergence curves of each problem."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from ecreport.compose.context import Context
from ecreport.compose.figures import numbered, parts_of, problem_grids
from ecreport.compose.scope import Scope
from ecreport.compose.text.phrases import say, sentences
from ecreport.compose.traces.curves import control_last, curves_of, targets_of
from ecreport.model.document import Figure
from ecreport.model.errors import InputError
from ecreport.model.grid import Axis, Grid, Panel, ReferenceLine
from ecreport.model.results.traces import CONVERGENCE
from ecreport.model.text import Text, plain

_MOST_BANDS = 4


def convergence_figures(context: Context, scope: Scope) -> Iterator[Figure]:
    table, centre = scope.table(CONVERGENCE), context.settings.curves
    if centre not in table:
        raise InputError(
            "--curves mean needs the means at each budget, which this archive does not hold. "
            "Build the report again from the archive, instead of rendering it."
        )
    targets = {row.problem: row.target for row in targets_of(context, scope)}
    curves = curves_of(context, table, centre, "q1", "q3")
    algorithms = control_last(context, {name for each in curves.values() for name in each})
    banded = _banded(context, algorithms)
    ends = {max(curve.x[-1] for curve in each.values()) for each in curves.values()}
    budgets = Axis(context.budget_unit.text, shared=len(ends) == 1)
    values = Axis(context.metric(scope.measure.name).text, context.settings.scale)

    def panel_of(names: Sequence[str], problem: str) -> Panel:
        target = [ReferenceLine("y", targets[problem])] if problem in targets else []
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
