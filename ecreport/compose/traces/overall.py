"""Curves over all problems: mean ranks, and the share of targets reached, against the budget."""

from collections.abc import Iterator, Sequence
from typing import Any

from ecreport.compose.context import Context
from ecreport.compose.figures import numbered, parts_of
from ecreport.compose.scope import Scope
from ecreport.compose.text.phrases import say, sentences
from ecreport.compose.traces.curves import control_last, curves_of, targets_of
from ecreport.model.document import Figure
from ecreport.model.grid import Axis, Grid, Panel
from ecreport.model.results.declaration import ResultTable
from ecreport.model.results.traces import CONVERGENCE, CONVERGENCE_RANKS, TARGET_DISTRIBUTION
from ecreport.model.text import Text, plain

_MOST_GROUPS = 12
_RANKS = "Mean rank for {metric} against the budget; 1 is best."
_SHARE_OF_RUNS = (
    "The share of runs that reach the target for {metric} within a budget, averaged over problems."
)
_SHARE_OF_TARGETS = (
    "The share of targets for {metric} that a run reaches within a budget, averaged over runs and "
    "problems. A problem’s targets range from the median first value to the best value found."
)


def overall_figures(context: Context, scopes: Sequence[Scope]) -> Iterator[Figure]:
    """One metric's mean ranks and targets reached against the budget, a panel for each group."""
    worst = len(
        {name for scope in scopes for name in scope.table(CONVERGENCE)["algorithm"].unique()}
    )
    ranks = Axis("Mean rank", "linear", include=(1, worst), reverse=True, whole=True, shared=True)
    if any(_problems(scope) > 1 for scope in scopes):
        yield from _figures(context, scopes, "rank-curves", _RANKS, CONVERGENCE_RANKS, ranks)
    aimed = any(targets_of(context, scope) for scope in scopes)
    caption = _SHARE_OF_RUNS if aimed else _SHARE_OF_TARGETS
    shares = Axis("Share of targets reached", "linear", include=(0, 1), shared=True)
    yield from _figures(context, scopes, "targets-reached", caption, TARGET_DISTRIBUTION, shares)


def _problems(scope: Scope) -> int:
    return max(scope.table(CONVERGENCE)["problem"].nunique(), len(scope.problems))


def _figures(
    context: Context,
    scopes: Sequence[Scope],
    kind: str,
    caption: str,
    table: ResultTable[Any],
    values: Axis,
) -> Iterator[Figure]:
    column = "share" if table is TARGET_DISTRIBUTION else "mean_rank"
    curves = {
        scope: curves_of(context, scope.table(table), column)[""]
        for scope in scopes
        if not scope.table(table).empty
    }
    if not curves:
        return
    several = len(scopes) > 1
    subject = Scope(context.analysis, scopes[0].measure, None, None) if several else scopes[0]
    description = say(caption, metric=context.title(subject))
    algorithms = control_last(context, {name for each in curves.values() for name in each})
    parts = [
        (some, names)
        for some in parts_of([*curves], _MOST_GROUPS)
        for names in parts_of(algorithms)
    ]
    for (some, names), suffix, number in numbered(parts):
        panels = tuple(
            Panel(
                tuple(curves[scope][name] for name in names if name in curves[scope]),
                Axis(context.budget_unit.text),
                values,
                plain(context.setting_of(scope)) if several else "",
            )
            for scope in some
        )
        left_out = (_used(context, scope, table, several) for scope in some)
        text = sentences(description, *left_out, number.strip())
        yield Figure(
            context.key(kind, subject, part=suffix), text, Grid(panels), plain(description)
        )


def _used(context: Context, scope: Scope, table: ResultTable[Any], several: bool) -> Text:
    """A sentence on the problems that a curve over all of them has to leave out."""
    used, problems = table.rows(scope.table(table)[:1])[0].problems, _problems(scope)
    # An older archive does not say, which reads as 0.
    if not 0 < used < problems:
        return ()
    return say(
        f"{{it}} uses {used:,} of {problems:,} problems; the others lack an algorithm’s trace"
        + (" or a target." if table is TARGET_DISTRIBUTION else "."),
        it=say("For {group} it", group=context.setting_of(scope)) if several else "It",
    )
