"""The table of mean ranks, with each algorithm tested against the control or the best ranked."""

import math

from ecreport.compose.compare.main_table import rank_cell
from ecreport.compose.context import Context
from ecreport.compose.rank.ranking import (
    best_first,
    each_counted_once,
    omnibus_results,
    post_hoc_verbs,
    post_hocs,
    reference_of,
)
from ecreport.compose.scope import Scope
from ecreport.compose.text.marks import explain_inconclusive, post_hoc_mark
from ecreport.compose.text.numbers import decimals, exact, p_notation
from ecreport.compose.text.phrases import capitalised, say, sentences
from ecreport.compose.text.terms import counts_functions, ranked_by, ranking_procedure
from ecreport.model.methods import POST_HOC_METHODS
from ecreport.model.results.declaration import ResultTable
from ecreport.model.results.rank import (
    HEAD_TO_HEAD,
    RANKS,
    HeadToHead,
)
from ecreport.model.table import Cell, Column, Row, Table
from ecreport.model.text import Text


def head_to_head(
    context: Context,
    scope: Scope,
    table: ResultTable[HeadToHead] = HEAD_TO_HEAD,
    reference: str = "",
) -> dict[str, HeadToHead]:
    """Each other algorithm's record against the reference, turned if the marks are."""
    reference, records = reference or reference_of(scope), {}
    for row in scope.rows(table):
        if reference in (row.algorithm, row.versus):
            other = row.versus if row.algorithm == reference else row.algorithm
            is_as_stored = (row.algorithm == other) == (context.settings.marks == "algorithm")
            records[other] = row if is_as_stored else _turned(row)
    return records


def _turned(row: HeadToHead) -> HeadToHead:
    row = row._replace(algorithm=row.versus, versus=row.algorithm, won=row.lost, lost=row.won)
    return row._replace(r_plus=row.r_minus, r_minus=row.r_plus)


def rank_sum_cells(record: HeadToHead) -> list[Cell]:
    return [Cell(decimals(total, 1), numbers=(total,)) for total in (record.r_plus, record.r_minus)]


def ranking_table(context: Context, scope: Scope) -> Table:
    """Mean ranks, and each algorithm against the control or else the best ranked."""
    reference = reference_of(scope)
    results = post_hocs(scope)
    records = head_to_head(context, scope)
    tested = [result.p for (_, versus), result in results.items() if versus == reference]
    print_p = p_notation([*tested, *(record.p for record in records.values())], context.alpha)
    method = POST_HOC_METHODS[context.design.ranking_test]
    adjusted = not method.covers_all_pairs and len(scope.algorithms) > 2
    adjusted = adjusted and context.settings.correction != "none"
    ranked = scope.rows(RANKS) if method.rank_column else []
    weighted: dict[str, float] = {r.algorithm: getattr(r, method.rank_column) for r in ranked}
    columns = [Column(("Mean rank",)), *[Column((method.rank_heading,))] * bool(weighted)]
    caption = "Mean ranks for {metric} across problems."
    # Where the control has no runs, nothing was compared.
    if results:
        caption = "Mean ranks for {metric} across problems, and each algorithm against {who}."
        if context.settings.marks == "control":
            caption = "Mean ranks for {metric} across problems, and {who} against each algorithm."
        columns.append(Column(say("*p*"), ("post-hoc",)))
        columns += [Column(say("Adjusted *p*"), ("post-hoc",))] if adjusted else []
        columns += [Column(("Wins/losses/ties",), (f"by {ranked_by(context, scope)}",), "centre")]
        columns += [Column(("R⁺",)), Column(("R⁻",))]
        columns.append(Column(say("*p*"), ("signed-rank",)))

    def row(name: str) -> Row:
        cells = [rank_cell(scope.ranks.get(name, math.nan), min(scope.ranks.values(), default=0))]
        cells += [rank_cell(weighted[name], min(weighted.values()))] if weighted else []
        if result := results.get((name, reference)):
            record, mark = records[name], post_hoc_mark(context, result.outcome, result.equivalent)
            cells += [Cell(print_p(result.p), numbers=(result.p,))] if adjusted else []
            cells.append(Cell(print_p(result.p_adjusted), mark=mark, numbers=(result.p_adjusted,)))
            cells.append(Cell(f"{record.won}/{record.lost}/{record.tied}"))
            cells += [*rank_sum_cells(record), Cell(print_p(record.p), numbers=(record.p,))]
        blanks = [Cell("")] * (len(columns) - len(cells))
        return Row(((context.algorithm(name),),), (*cells, *blanks))

    return Table(
        context.key("ranking", scope),
        say(caption, metric=context.title(scope), who=context.algorithm(reference)),
        (("Algorithm",),),
        tuple(columns),
        tuple(map(row, best_first(scope))),
        note=sentences(
            _ranks_note(context, scope),
            *((*capitalised(result), ".") for result in omnibus_results(context, scope)),
            _post_hoc_note(context, scope, reference) if results else (),
        ),
    )


def _ranks_note(context: Context, scope: Scope) -> str:
    if not scope.ranks:
        return "A dash: too few problems were run by every algorithm."
    extent = f"{scope.ranked_problems:,} problems"
    if scope.ranked_functions < scope.ranked_problems:
        extent += f" ({each_counted_once(scope)})"
    return f"Ranks by {ranked_by(context, scope)} on {extent}; 1 is best."


def _post_hoc_note(context: Context, scope: Scope, reference: str) -> Text:
    who, row = context.algorithm(reference), "the row’s algorithm"
    verb, win, loss = post_hoc_verbs(context)
    equivalent = any(result.equivalent for result in post_hocs(scope).values())
    unit = "function" if counts_functions(context) else "problem"
    of_row = context.settings.marks == "algorithm"
    return say(
        "Post-hoc: two-sided {test} at α = {alpha}; "
        f"+ (−): {{one}} {verb} significantly {win} ({loss}) than {{other}}; "
        f"{explain_inconclusive(context)}{{equivalent}}. Wins/losses/ties, the rank sums R⁺ and "
        "R⁻ and the "
        f"uncorrected signed-rank *p* compare the {ranked_by(context, scope)}s of {{one}} with "
        "those of {other} on every {unit} that both ran.",
        unit=unit,
        equivalent=say("; =: equivalent within the margin, whatever *p*") if equivalent else (),
        test=ranking_procedure(context),
        alpha=exact(context.alpha),
        one=row if of_row else who,
        other=who if of_row else row,
    )
