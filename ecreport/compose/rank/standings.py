"""The summary table of mean ranks and wins, for one scope or over metrics and groups."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from ecreport.compose.compare.main_table import rank_cell
from ecreport.compose.context import Context
from ecreport.compose.scope import Scope, Tally
from ecreport.compose.text.marks import COUNTS, COUNTS_IN_WORDS, counts, whose_counts
from ecreport.compose.text.numbers import UNDEFINED, decimals, exact
from ecreport.compose.text.phrases import capitalised, joined, say, sentences
from ecreport.compose.text.terms import kind_of_group, procedure_note
from ecreport.model.plurals import agree
from ecreport.model.results.compare import COMPARISONS
from ecreport.model.results.rank import OVERALL
from ecreport.model.table import Cell, Column, Row, Table
from ecreport.model.text import Name, Text

# A longer table would push the rank diagram off the first page.
_MOST_ROWS = 20
_LEADERS = 8
_MOST_COLUMNS = 10


class Standing(NamedTuple):
    """One row of the summary over several scopes."""

    label: Text
    parts: tuple[Text, Text, Text]
    """The metric, the group and the budget."""
    ranks: dict[str, float]
    tallies: dict[str, Tally]


def standings_table(context: Context) -> Iterator[Table]:
    scopes = [s for s in context.own_scopes if s.ranks or len(s.table(COMPARISONS)) > 1]
    if len(context.own_scopes) > 1 and scopes:
        yield _over_scopes(context)
    elif scopes:
        yield _of_one_scope(context, scopes[0])


def _shown(names: list[str], control: str | None) -> tuple[list[str], str]:
    """The leaders and the control of a long list, and what the caption says of that."""
    if len(names) <= _MOST_ROWS:
        return names, ""
    also = [control] if control is not None and control in names[_LEADERS:] else []
    extent = f" The first {_LEADERS} of {len(names)} are shown"
    return names[:_LEADERS] + also, extent + (", and the control." if also else ".")


def _of_one_scope(context: Context, scope: Scope) -> Table:
    best = min(scope.ranks.values(), default=math.nan)
    by_record = sorted(scope.algorithms, key=lambda n: scope.tally(n).worse - scope.tally(n).better)
    names, extent = _shown(list(scope.ranks or by_record), scope.control)

    def row(name: str) -> Row:
        cells = []
        if scope.ranks:
            cells.append(rank_cell(scope.ranks[name], best))
        if scope.is_compared:
            tally = counts(context, scope.tally(name))
            cells += [
                Cell(UNDEFINED) if name == scope.control else Cell(f"{n:,}", numbers=(n,))
                for n in (tally.better, tally.worse, tally.inconclusive)
            ]
        return Row((algorithm_label(context, name),), tuple(cells))

    headings: list[str] = []
    contents: list[Text] = []
    note: Text = ()
    if scope.ranks:
        headings.append("Mean rank")
        contents.append(("mean rank (1 is best)",))
    if scope.is_compared:
        headings += COUNTS_IN_WORDS.title().split("/")
        contents.append(say(f"{COUNTS_IN_WORDS} {{whose}}", whose=whose_counts(context)))
        note = procedure_note(context, scope)
    caption = say(
        f"Standings for {{metric}}: {{contents}}.{extent}",
        metric=context.title(scope),
        contents=joined(contents, " and "),
    )
    columns = tuple(Column((heading,)) for heading in headings)
    return Table("summary", caption, (("Algorithm",),), columns, tuple(map(row, names)), note=note)


def algorithm_label(context: Context, name: str) -> Text:
    return joined([context.algorithm(name), " (control)" if name == context.design.control else ""])


def scopes_over_groups(context: Context) -> Iterator[list[Scope]]:
    """The scopes that differ only in their group."""
    order = {measure.name: index for index, measure in enumerate(context.analysis.measures)}

    def identity(scope: Scope) -> tuple[int, float]:
        return order[scope.measure.name], scope.budget or 0

    for _, scopes in groupby(sorted(context.own_scopes, key=identity), identity):
        yield list(scopes)


def standing_of(context: Context, scopes: list[Scope]) -> Standing:
    """The mean ranks and counts of wins in one scope, or over the groups of several."""
    first = scopes[0]
    compared = [scope for scope in scopes if scope.is_compared]
    names = {name for scope in compared for name in scope.rivals}
    tallies = {name: sum((scope.tally(name) for scope in compared), Tally()) for name in names}
    metric = (context.metric(first.measure.name),)
    budget = () if first.budget is None else (exact(first.budget),)
    if len(scopes) == 1:
        group = () if first.group is None else (context.naming.name("group", first.group),)
        return Standing(context.title(first), (metric, group, budget), first.ranks, tallies)
    every = say("every {kind}", kind=kind_of_group(context))
    setting = joined([every, () if first.budget is None else context.budget(first.budget)], ", ")
    label = say("{metric} ({setting})", metric=metric, setting=setting)
    # These ranks come from the problems that every algorithm ran, so a group that lacks an
    # algorithm has no part in them, and they would not be over all groups.
    ranks = {}
    if all(scope.algorithms == first.algorithms for scope in scopes):
        ranks = {row.algorithm: row.mean_rank for row in first.rows(OVERALL)}
    return Standing(label, (metric, ("all",), budget), ranks, tallies)


def overall_finding(context: Context) -> Text:
    """Who leads over all groups, in a sentence for each metric."""
    found = []
    for scopes in scopes_over_groups(context):
        standing = standing_of(context, scopes) if len(scopes) > 1 else None
        if standing and len(standing.ranks) > 1:
            rank = min(standing.ranks.values())
            best = [name for name, value in standing.ranks.items() if value == rank]
            verb = agree(len(best), "has", "share")
            template = f"For {{label}}, {{who}} {verb} the best mean rank, {decimals(rank, 2)}."
            found.append(say(template, label=standing.label, who=context.algorithms(best)))
    return sentences(*found)


def _over_scopes(context: Context) -> Table:
    standings = []
    for scopes in scopes_over_groups(context):
        standings += [standing_of(context, [scope]) for scope in scopes]
        if len(scopes) > 1:
            standings.append(standing_of(context, scopes))
    control = context.design.control
    names = sorted(context.study.algorithms, key=lambda name: name == control)
    ranked = any(standing.ranks for standing in standings)
    align: Literal["decimal", "centre"] = "decimal" if ranked else "centre"

    def cell(standing: Standing, name: str) -> Cell:
        tally = str(counts(context, standing.tallies[name])) if name in standing.tallies else ""
        if not ranked:
            return Cell(tally or UNDEFINED)
        rank = standing.ranks.get(name, math.nan)
        best = min(standing.ranks.values(), default=math.nan)
        return rank_cell(rank, best)._replace(spread=f"({tally})" if tally else "")

    stubs: list[Text]
    if len(names) > max(_MOST_COLUMNS, len(standings)):
        stubs = [("Algorithm",)]
        columns = [Column(standing.label, align=align) for standing in standings]
        rows = [
            Row((algorithm_label(context, n),), tuple(cell(s, n) for s in standings)) for n in names
        ]
    else:
        heads = (("Metric",), (Name(context.study.group_name or "group"),), (context.budget_unit,))
        used = [index for index, part in enumerate(standings[0].parts) if part]
        stubs = [heads[index] for index in used]
        columns = [
            Column(
                (context.algorithm(n),), ("control",) if n == control else (), align, n == control
            )
            for n in names
        ]
        rows = [
            Row(tuple(s.parts[index] for index in used), tuple(cell(s, name) for name in names))
            for s in standings
        ]
    caption, note = _words_over_scopes(context, ranked, any(s.tallies for s in standings))
    if ranked and any(cell.text == UNDEFINED for row in rows for cell in row.cells):
        note = sentences(note, "A dash: too few results to rank.")
    return Table("summary", caption, tuple(stubs), tuple(columns), tuple(rows), note=note)


def _words_over_scopes(context: Context, ranked: bool, compared: bool) -> tuple[Text, Text]:
    record = say(f"{COUNTS_IN_WORDS} ({COUNTS}) {{whose}}", whose=whose_counts(context))
    bold = "Bold: the best mean rank; 1 is best."
    source = "The counts come from the tests that the main tables name."
    if not compared:
        return ("Mean rank of each algorithm.",), (bold,)
    if not ranked:
        return (*capitalised(record), "."), (source,)
    return say("Mean rank and, in brackets, {record}.", record=record), sentences(bold, source)
