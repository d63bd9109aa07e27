"""The table of scores, and its numbers under their names."""

import math
from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.scores.results import (
    NAMES,
    best_of,
    higher_is_better,
    median_caveat,
    notation_of,
    scale_sentence,
    scored_problems,
    scores_of,
)
from ecreport.compose.text.numbers import Notation, bracket
from ecreport.compose.text.phrases import capitalised, say, sentences
from ecreport.compose.topics import ACROSS_PROBLEMS, NamedValue
from ecreport.model.results.compare import SUMMARY
from ecreport.model.results.scores import Score
from ecreport.model.table import Cell, Column, Row, Table


def score_table(context: Context, scope: Scope) -> Table:
    found = scores_of(scope)
    lacking = [name for name, rows in found.items() if name != "iqm" and not _has_value(rows)]
    found = {name: rows for name, rows in found.items() if name not in lacking}
    every = [row for rows in found.values() for row in rows.values()]
    columns, cells = [], []
    for statistic, rows in found.items():
        direction = "higher" if higher_is_better(scope, statistic) else "lower"
        columns.append(Column(capitalised((NAMES[statistic],)), (f"{direction} is better",)))
        notation, best = notation_of(context, rows), best_of(rows)
        bold = best if len(best) < len(rows) else []
        cells.append({name: _cell(row, notation, name in bold) for name, row in rows.items()})
    has_limits = [not math.isnan(row.low) for row in every if not math.isnan(row.value)]
    intervals = f" [{context.interval_kind} interval]" if any(has_limits) else ""
    return Table(
        context.key("scores", scope),
        say(
            f"Scores{{metric}} over the {scored_problems(scope)}{intervals}.",
            metric=context.for_metric(scope),
        ),
        (("Algorithm",),),
        tuple(columns),
        tuple(
            Row(((context.algorithm(name),),), tuple(column[name] for column in cells))
            for name in found["iqm"]
        ),
        note=sentences(
            scale_sentence(context),
            "IQM: the mean of the middle half of all runs. Median: of the problems’ means.",
            "Optimality gap: the mean shortfall from 1." * ("optimality_gap" in found),
            "Bold: the best value." * any(cell.bold for each in cells for cell in each.values()),
            "A dash: it depends on a failed or infeasible run, or the runs are not known."
            * any(math.isnan(row.value) for row in every),
            f"Failed or infeasible runs leave no {' or '.join(NAMES[name] for name in lacking)}."
            * (bool(lacking) and not scope.table(SUMMARY)["published"].any()),
            median_caveat(scope),
            _why_no_interval(context) if not all(has_limits) else "",
        ),
    )


def _has_value(rows: dict[str, Score]) -> bool:
    return not all(math.isnan(row.value) for row in rows.values())


def _why_no_interval(context: Context) -> str:
    if context.design.test_fraction:
        return "There are no intervals, as the resamples are not independent."
    return "An interval needs two runs or more on every problem, and few that failed."


def _cell(row: Score, notation: Notation, bold: bool) -> Cell:
    if math.isnan(row.low) and math.isnan(row.high):
        return Cell(notation(row.value), bold=bold, numbers=(row.value,))
    limits = bracket(notation(row.low), notation(row.high))
    return Cell(notation(row.value), limits, bold=bold, numbers=(row.value, row.low, row.high))


def score_values(context: Context, scope: Scope) -> Iterator[NamedValue]:
    for statistic, rows in scores_of(scope).items():
        notation = notation_of(context, rows)
        for name, row in rows.items():
            for end, value in (("", row.value), ("_low", row.low), ("_high", row.high)):
                yield ACROSS_PROBLEMS, name, statistic + end, notation(value)
