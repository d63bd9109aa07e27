"""The tables of success rates, of times to the target and of expected running times."""

from collections.abc import Iterator
from dataclasses import replace

from ecreport.compose.compare.findings import brief_finding
from ecreport.compose.compare.main_table import algorithm_columns, main_table
from ecreport.compose.compare.notations import running_time_notation
from ecreport.compose.context import Context
from ecreport.compose.length import listed_problems, not_listed
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import UNDEFINED, bracket, confidence
from ecreport.compose.text.phrases import say, sentences
from ecreport.compose.text.terms import success_rule, target_of
from ecreport.model.document import Block, Paragraph
from ecreport.model.results.targets import TARGETS, TargetResult
from ecreport.model.table import Cell, Row, Table


def target_blocks(context: Context, scope: Scope) -> Iterator[Block]:
    if scope.measure.kind == "success":
        meaning = success_rule(context, scope)
    else:
        meaning = say(
            "The time of a run is the budget ({unit}) at which its {target} for the first time; "
            "unsuccessful runs "
            "come last, at ∞.",
            unit=context.budget_unit,
            target=target_of(context, scope),
        )
    yield Paragraph(sentences(meaning, brief_finding(context, scope)))
    table = main_table(context, scope)
    yield replace(table, caption=sentences(table.caption, meaning))
    if scope.measure.kind == "time":
        yield _running_time_table(context, scope)


def _running_time_table(context: Context, scope: Scope) -> Table:
    results: dict[str, dict[str, TargetResult]] = {}
    every = scope.rows(TARGETS, scope.measure.source)
    notation = running_time_notation(context, every)
    for row in every:
        results.setdefault(row.problem, {})[row.algorithm] = row
    rows, listed = [], listed_problems(context, list(results))
    for problem, band in context.in_bands(listed):
        cells = {
            name: Cell(
                notation(row.ert),
                bracket(notation(row.ert_low), notation(row.ert_high)) if row.successes else "",
                detail=f"{row.successes:,} of {row.n:,} runs reached the target",
                numbers=(row.ert, row.ert_low, row.ert_high) if row.successes else (row.ert,),
            )
            for name, row in results[problem].items()
        }
        ordered = tuple(cells.get(name, Cell(UNDEFINED)) for name in scope.control_last)
        rows.append(Row(context.problem_labels(problem), ordered, band=band))
    setting = context.setting_of(scope)
    return Table(
        key=context.key("ert", scope),
        caption=say(
            "Expected running time [{level} bootstrap interval], in {unit}, until "
            "{target}{setting}.{gap}{rest}",
            gap=" " * (len(listed) < len(results)),
            rest=not_listed(listed, list(results)),
            level=confidence(context.alpha),
            unit=context.budget_unit,
            target=target_of(context, scope),
            setting=say(" ({setting})", setting=setting) if setting else "",
        ),
        stubs=context.problem_stubs,
        columns=algorithm_columns(context, scope, scope.control_last),
        rows=tuple(rows),
        note=(
            "The budget spent by all runs, divided by the number that reached the target; ∞ "
            "where none did. Lower is better.",
        ),
    )
