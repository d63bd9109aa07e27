"""One table for a paper's main text: the counts, signed-rank tests and ranks of all groups."""

import math
from collections.abc import Iterator

from ecreport.compose.compare.main_table import rank_cell
from ecreport.compose.context import Context
from ecreport.compose.rank.ranking import (
    head_to_head,
    post_hoc_verbs,
    post_hocs,
    rank_sum_cells,
    reference_of,
)
from ecreport.compose.rank.standings import scopes_over_groups, standing_of
from ecreport.compose.scope import Scope
from ecreport.compose.text.marks import COUNTS, COUNTS_IN_WORDS, counts, printed, sign
from ecreport.compose.text.numbers import UNDEFINED, exact, p_in_decimals
from ecreport.compose.text.phrases import joined, say, sentences
from ecreport.compose.text.terms import (
    counts_functions,
    procedure_note,
    ranked_by,
    ranking_procedure,
)
from ecreport.model.table import Cell, Column, Row, Table
from ecreport.model.text import Name, Text

_BLANK = Cell("")


def overview_tables(context: Context) -> Iterator[Table]:
    """A table for each metric and budget that has a ranking in several groups."""
    for scopes in scopes_over_groups(context):
        if sum(bool(scope.ranks) for scope in scopes) > 1:
            yield _overview(context, scopes)


def _overview(context: Context, scopes: list[Scope]) -> Table:
    rows = [row for scope in scopes for row in _of_group(context, scope)]
    rows += _of_all_groups(context, scopes)
    columns = [
        Column((COUNTS,), align="centre"),
        *(Column(say(head)) for head in ("R⁺", "R⁻", "*p*", "Mean rank")),
        Column(("Test",), align="centre"),
    ]
    # With one value for each problem, there is no test on a problem and nothing to count.
    first = 0 if any(scope.is_compared for scope in scopes) else 1
    leading = next(scope for scope in scopes if scope.ranks)
    budget = () if leading.budget is None else context.budget(leading.budget)
    return Table(
        key=context.key("overview", leading, over_groups=True),
        caption=say(
            "Comparison across problems for {metric}, by {column}: {pair}.",
            metric=joined([context.metric(leading.measure.name), budget], " at "),
            column=Name(context.study.group_name or "group"),
            pair=say("{one} against {other}", **_sides(context, "each algorithm")),
        ),
        stubs=(("Algorithm",),),
        columns=tuple(columns[first:]),
        rows=tuple(Row(row.labels, row.cells[first:], band=row.band) for row in rows),
        note=_note(context, leading),
    )


def _sides(context: Context, rival: str) -> dict[str, Name | str]:
    """Whose wins the table counts, and against whom."""
    control = context.design.control
    reference = "the best ranked" if control is None else context.algorithm(control)
    if context.settings.marks == "control":
        return {"one": reference, "other": rival}
    return {"one": rival, "other": reference}


def _of_group(context: Context, scope: Scope) -> Iterator[Row]:
    band = context.group(scope.group or "")
    reference = reference_of(scope) if scope.ranks else scope.control
    records = head_to_head(context, scope) if scope.ranks else {}
    results, best = post_hocs(scope), min(scope.ranks.values(), default=math.nan)
    for name in scope.control_last:
        tally = scope.wins.get("reported", {}).get(name, {}).get(reference or "")
        if tally and context.settings.marks == "control":
            tally = tally.turned
        cells = [Cell(str(tally or ""))]
        if record := records.get(name):
            p = Cell(p_in_decimals(record.p, context.alpha), numbers=(record.p,))
            cells += [*rank_sum_cells(record), p]
        else:
            cells += [_BLANK] * 3
        cells.append(rank_cell(scope.ranks.get(name, math.nan), best))
        result = results.get((name, reference or ""))
        mark = "" if result is None else "=" if result.equivalent else sign(context, result.outcome)
        cells.append(Cell(printed(context, mark)))
        yield Row(((context.algorithm(name),),), tuple(cells), band=band)


def _of_all_groups(context: Context, scopes: list[Scope]) -> Iterator[Row]:
    """The rows of totals over all groups. They have no test, as groups are not independent."""
    standing, control = standing_of(context, scopes), context.design.control
    tallies = {} if control is None else standing.tallies
    best = min(standing.ranks.values(), default=math.nan)
    for name in sorted(context.study.algorithms, key=lambda name: name == control):
        if name in tallies or name in standing.ranks:
            total = Cell(str(counts(context, tallies[name]))) if name in tallies else _BLANK
            rank = rank_cell(standing.ranks[name], best) if standing.ranks else Cell(UNDEFINED)
            cells = (total, _BLANK, _BLANK, _BLANK, rank, _BLANK)
            yield Row(((context.algorithm(name),),), cells, band=("All groups",))


def _note(context: Context, scope: Scope) -> Text:
    sides = _sides(context, "the row’s algorithm")
    verb, win, loss = post_hoc_verbs(context)
    unit = "functions" if counts_functions(context) else "problems"
    hidden = "no mark" if context.settings.hide_inconclusive else "≈"
    return sentences(
        say(f"{COUNTS}: {COUNTS_IN_WORDS} of {{one}} on the problems.", one=sides["one"])
        if scope.is_compared
        else (),
        procedure_note(context, scope) if scope.is_compared else (),
        say(
            f"R⁺ (R⁻): the signed-rank sum of the {unit} on which {{one}} has the better (worse) "
            f"{ranked_by(context, scope)}; *p*: that test’s, uncorrected. Bold: the best mean "
            "rank. Test: by the two-sided {test} at α = {alpha}, {one} "
            f"{verb} significantly {win} (+) or {loss} (−), or it is inconclusive ({hidden})"
            f"{'; =: equivalent within the margin' if context.settings.margin else ''}.",
            one=sides["one"],
            test=ranking_procedure(context),
            alpha=exact(context.alpha),
        ),
    )
