"""Traces: the curves on each problem, and who leads at which budget."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np
import pandas as pd

from ecreport.compose.compare.pair_figures import numbered, parts_of
from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import exact
from ecreport.compose.text.phrases import capitalised, in_words, joined, listed, say
from ecreport.model.document import Block, Figure, Paragraph
from ecreport.model.plots import Curve, LinePlot, Panel
from ecreport.model.results.targets import TARGETS
from ecreport.model.results.traces import CONVERGENCE, CONVERGENCE_RANKS, TARGET_DISTRIBUTION
from ecreport.model.text import Text, plain

_MOST_LEADERS = 5
_MOST_CURVES = 50
_SHARE_OF_RUNS = (
    "The share of runs that reach the target for {metric} within a budget, averaged over problems."
)
_SHARE_OF_TARGETS = (
    "The share of targets for {metric} that a run reaches within a budget, averaged over runs and "
    "problems. A problem’s targets range from the median first value to the best value found."
)


def traced_scopes(context: Context) -> list[Scope]:
    """A scope for each metric and group with curves, which are the same at every `--at`."""
    scopes = {(s.measure.name, s.group): s for s in context.own_scopes}
    return [
        Scope(scope.analysis, scope.measure, scope.group, None)
        for scope in scopes.values()
        if not scope.table(CONVERGENCE).empty
    ]


def leader_sentence(context: Context, scope: Scope) -> Text:
    """When the lead passes from one algorithm to another."""
    ranks = scope.table(CONVERGENCE_RANKS)
    if ranks.empty:
        return ()
    # The first steps only rank the random starting points.
    late = ranks[ranks["budget"] >= ranks["budget"].max() / 100]
    leading = late[late["mean_rank"] == late.groupby("budget")["mean_rank"].transform("min")]
    at_budget = groupby(
        sorted(CONVERGENCE_RANKS.rows(leading), key=lambda r: r.budget), lambda r: r.budget
    )
    several = scope.table(CONVERGENCE)["problem"].nunique() > 1
    clause = _leaders_clause(
        context,
        {budget: [row.algorithm for row in rows] for budget, rows in at_budget},
        "mean rank" if several else scope.measure.rank_by,
    )
    since = "after the first 1% of the budget, " if len(late) < len(ranks) else ""
    return capitalised(joined([since, clause]))


def _leaders_clause(context: Context, leaders: dict[float, list[str]], by: str) -> Text:
    # A shared lead is no change of leader, so only budgets with a sole leader count.
    sole = [(budget, names[0]) for budget, names in leaders.items() if len(names) == 1]
    spells = [next(spell) for _, spell in groupby(sole, lambda entry: entry[1])]
    if not spells:
        return (f"no algorithm ever leads alone by {by}.",)
    if len(spells) == 1:
        name = spells[0][1]
        if not all(name in names for names in leaders.values()):
            return say(f"only {{who}} ever leads alone by {by}.", who=context.algorithm(name))
        jointly = ", at times jointly" if len(sole) < len(leaders) else ""
        return say(f"{{who}} leads by {by} throughout{jointly}.", who=context.algorithm(name))
    (start, first), *later = spells[-_MOST_LEADERS:]
    turns = [say("{who} leads from {at}", who=context.algorithm(first), at=context.budget(start))]
    turns += [say("{who} from {at}", who=context.algorithm(n), at=exact(at)) for at, n in later]
    often = {2: "once", 3: "twice"}.get(len(spells), f"{in_words(len(spells) - 1)} times")
    link = "; in the end," if len(spells) > _MOST_LEADERS else ":"
    return say(
        f"the leader by {by} changes {often}{link} {{turns}}. Changes of leader are not tested.",
        turns=listed(turns),
    )


def convergence_blocks(context: Context, scope: Scope) -> Iterator[Block]:
    if sentence := leader_sentence(context, scope):
        yield Paragraph(sentence)
    if not context.draws:
        return
    curves = scope.table(CONVERGENCE)
    metric = context.title(scope)
    ranks = scope.table(CONVERGENCE_RANKS)
    if curves["problem"].nunique() > 1 and not ranks.empty:
        caption = say("Mean rank for {metric} against the budget; 1 is best.", metric=metric)
        plot = LinePlot("Mean rank", (), "rank")
        yield from _figures(context, scope, "rank-curves", None, caption, plot, ranks, "mean_rank")
    reached = (
        s for s in context.own_scopes if (s.measure, s.group) == (scope.measure, scope.group)
    )
    targets = {row.problem: row.target for each in reached for row in each.rows(TARGETS)}
    if not (shares := scope.table(TARGET_DISTRIBUTION)).empty:
        caption = say(_SHARE_OF_RUNS if targets else _SHARE_OF_TARGETS, metric=metric)
        plot = LinePlot("Share of targets reached", (), "share")
        yield from _figures(context, scope, "targets-reached", None, caption, plot, shares, "share")
    reading = "best so far" if scope.measure.trace == "best" else "as last logged"
    for problem, rows in curves.groupby("problem", observed=True):
        line = " The horizontal line is the target." if problem in targets else ""
        caption = say(
            f"Convergence of {{metric}}{{where}} ({reading}): the median of the runs, with "
            f"the band between their quartiles.{line}",
            metric=metric,
            where=context.on_problem(str(problem)),
        )
        plot = LinePlot(
            context.metric(scope.measure.name).text, (), target=targets.get(str(problem))
        )
        columns = ("median", "q1", "q3")
        yield from _figures(
            context, scope, "convergence", str(problem), caption, plot, rows, *columns
        )


def _figures(
    context: Context,
    scope: Scope,
    kind: str,
    problem: str | None,
    caption: Text,
    frame: LinePlot,
    table: pd.DataFrame,
    *columns: str,
) -> Iterator[Figure]:
    """Fill an empty plot with a curve for each algorithm."""
    codes = table["algorithm"].cat.codes.to_numpy()
    names = list(table["algorithm"].cat.categories)
    arrays = [table[column].to_numpy(np.float64) for column in ("budget", *columns)]
    curves = [
        Curve(context.series(names[code]), *(array[codes == code] for array in arrays))
        for code in np.unique(codes).tolist()
    ]
    for part, suffix, number in numbered(parts_of(curves, _MOST_CURVES)):
        panel = Panel(context.budget_unit.text, tuple(part))
        plot = replace(frame, panels=(panel,))
        key = context.key(kind, scope, problem, suffix)
        yield Figure(key, (*caption, number) if number else caption, plot, plain(caption))
