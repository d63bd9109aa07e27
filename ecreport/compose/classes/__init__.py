"""The results by class of problems."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby

from ecreport.compose.compare.main_table import algorithm_columns, rank_cell
from ecreport.compose.context import Context
from ecreport.compose.scope import Scope, Tally
from ecreport.compose.text.effects import effect_size
from ecreport.compose.text.marks import COUNTS, COUNTS_IN_WORDS, counts, whose_counts
from ecreport.compose.text.numbers import UNDEFINED, decimals
from ecreport.compose.text.phrases import listed, say, sentences
from ecreport.compose.text.terms import procedure_note, ranked_by
from ecreport.compose.topics import Topic, section_by_scope
from ecreport.model.plurals import counted
from ecreport.model.results.classes import CLASSES, PROBLEM_CLASSES, ClassResult
from ecreport.model.table import Cell, Row, Table
from ecreport.model.text import Name, Text

CellOf = Callable[[ClassResult, list[ClassResult]], Cell]
"""Makes an algorithm's cell, given the results of all algorithms in its class."""


def _class_table(context: Context, scope: Scope) -> Iterator[Table]:
    """A row for each class, with a line for the counts, the mean ranks and the mean effects."""
    if len(scope.algorithms) < 2:
        return
    lines = _lines(context, scope)
    rows = []
    for name, run in groupby(scope.rows(CLASSES), lambda row: row.problem_class):
        results = {row.algorithm: row for row in run}
        every = list(results.values())
        for index, (heading, cell_of) in enumerate(lines.items()):
            label = () if index else (Name(name),)
            cells = (
                cell_of(results[each], every) if each in results else Cell(UNDEFINED)
                for each in scope.control_last
            )
            rows.append(Row((label, (heading,)), tuple(cells), continues=index > 0))
    yield Table(
        key=context.key("classes", scope),
        caption=say("Results for {metric} by class of problems.", metric=context.title(scope)),
        stubs=(("Class",), ()),
        columns=algorithm_columns(context, scope, scope.control_last, "centre"),
        rows=tuple(rows),
        note=_note(context, scope, any(c.text == UNDEFINED for row in rows for c in row.cells)),
    )


def _lines(context: Context, scope: Scope) -> dict[str, CellOf]:
    effect = effect_size(context)

    def count(result: ClassResult, _: list[ClassResult]) -> Cell:
        tally = Tally(result.better, result.inconclusive, result.worse)
        return Cell("" if result.algorithm == scope.control else str(counts(context, tally)))

    def rank(result: ClassResult, every: list[ClassResult]) -> Cell:
        return rank_cell(result.mean_rank, min(each.mean_rank for each in every))

    def mean_effect(result: ClassResult, _: list[ClassResult]) -> Cell:
        value = getattr(result, f"mean_{effect.column}", math.nan)
        if result.algorithm == scope.control:
            return Cell("")
        return Cell(decimals(value, 2), numbers=(value,))

    if not scope.is_compared:
        return {"Mean rank": rank}
    return {COUNTS: count, "Mean rank": rank, f"Mean {effect.name}": mean_effect}


def _note(context: Context, scope: Scope, has_dashes: bool) -> Text:
    parts: list[Text | str] = [f"Ranks are by {ranked_by(context, scope)}; bold: the best."]
    if scope.is_compared:
        rival = "another" if scope.control is None else context.algorithm(scope.control)
        parts = [
            say(f"{COUNTS}: {COUNTS_IN_WORDS} {{whose}}.", whose=whose_counts(context)),
            procedure_note(context, scope),
            *parts,
            effect_size(context).explained("the column’s algorithm", rival),
        ]
    return sentences(*parts, "A dash: too few results." if has_dashes else "")


def _methods(context: Context) -> Iterator[Text]:
    sizes = Counter(context.analysis.table(PROBLEM_CLASSES)["problem_class"])
    classes = [say("{name} ({size})", name=Name(name), size=size) for name, size in sizes.items()]
    yield say(
        f"The problems fall into {counted(len(sizes), 'class', 'classes')}: {{classes}}. The "
        "results by class sum up the same tests, under the same correction.",
        classes=listed(classes, 8),
    )


TOPIC = Topic(
    sections=lambda context: [
        section_by_scope(context, "classes", "Results by class", context.own_scopes, _class_table)
    ],
    methods=_methods,
)
