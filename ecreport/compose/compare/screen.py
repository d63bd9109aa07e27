"""What the HTML report adds to the main tables: links to each problem, and all pairs' results."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ecreport.compose.compare.styles import style_of
from ecreport.compose.context import Context
from ecreport.compose.length import listed_problems
from ecreport.compose.scope import Scope
from ecreport.compose.text.effects import effect_size
from ecreport.compose.text.marks import (
    COUNTS,
    DAGGER,
    MEANINGS,
    effect_in_words,
    own_mark,
    p_values_in_words,
    turned,
    unconfirmed_note,
)
from ecreport.compose.text.numbers import UNDEFINED, decimals, p_in_decimals
from ecreport.compose.text.phrases import say, sentences
from ecreport.compose.text.terms import procedure_note
from ecreport.model.document import Document
from ecreport.model.results.compare import COMPARISONS, Comparison
from ecreport.model.screen import AllPairs, PairNumbers, ProblemRow, TableLinks
from ecreport.model.table import Cell, Table
from ecreport.model.text import plain

# Pairs grow with the square of the algorithms, so past these counts they are left to data/.
_MOST_PAIRS_WITH_NUMBERS = 20_000
_MOST_PAIRS_WITH_MARKS = 200_000
_FIGURE_NAMES = {
    "boxes": "Box plots",
    "runs": "Runs",
    "convergence": "Curves",
    "attainment": "Attainment",
    "effects": "Effects",
    "interactions": "Interactions",
}

Panels = dict[str, list[tuple[str, str, str]]]
"""By a problem's key: the kind of each figure that shows it, its label, and the panel's id."""


def table_links(context: Context, document: Document) -> dict[str, TableLinks]:
    """The links and the pairs' results of each main table, by its key."""
    tables, panels = {table.key: table for table in document.tables}, _panels(document)
    count = len(context.analysis.table(COMPARISONS))
    links = {}
    for scope in context.scopes:
        if (table := tables.get(context.key("results", scope))) is None:
            continue
        upright = len(table.columns) != len(scope.algorithms)
        rows = dict(_problem_rows(context, scope, table, upright, panels))
        pairs = None
        if scope.control is None and scope.is_compared and count <= _MOST_PAIRS_WITH_MARKS:
            with_numbers = count <= _MOST_PAIRS_WITH_NUMBERS
            comparisons = defaultdict(list)
            for comparison in scope.rows(COMPARISONS):
                comparisons[comparison.problem].append(comparison)
            for problem, row in rows.items():
                cells = (
                    [r.cells[0] for r in table.rows]
                    if upright
                    else table.rows[row.marked_row].cells
                )
                marks = _marks(context, scope, comparisons[problem], list(cells))
                numbers = _numbers(context, scope, comparisons[problem]) if with_numbers else ()
                rows[problem] = replace(row, marks=marks, numbers=numbers)
            pairs = _all_pairs(context, scope, list(rows.values()), with_numbers)
        links[table.key] = TableLinks(tuple(rows.values()), upright, pairs)
    return links


def _panels(document: Document) -> Panels:
    panels: Panels = defaultdict(list)
    for figure in document.figures:
        kind = figure.key.partition("-")[0]
        label = f"Figure {figure.number}"
        label = f"{_FIGURE_NAMES[kind]} ({label})" if kind in _FIGURE_NAMES else label
        for key, anchor in figure.anchors.items():
            # The figures of --panels repeat those that show every problem.
            if kind != "selected":
                panels[key].append((kind, label, anchor))
    return panels


def _problem_rows(
    context: Context, scope: Scope, table: Table, upright: bool, panels: Panels
) -> Iterator[tuple[str, ProblemRow]]:
    starts = [0] if upright else [i for i, row in enumerate(table.rows) if not row.continues]
    spans = [range(*ends) for ends in pairwise([*starts, len(table.rows)])]
    # One curve serves every budget, and the success rate and time that come from its metric.
    about = (scope.measure.source, scope.group)
    related = [each for each in context.scopes if (each.measure.source, each.group) == about]
    listed = context.in_bands(listed_problems(context, scope.problems))
    for (problem, _), rows in zip(listed, spans, strict=True):
        key = context.key("problem", scope, problem)
        shown = [(label, anchor) for _, label, anchor in panels.get(key, ())]
        shown += [
            (label, anchor)
            for other in related
            if other is not scope
            for kind, label, anchor in panels.get(context.key("problem", other, problem), ())
            if kind == "convergence"
        ]
        marked = next((i for i in rows if any(c.detail for c in table.rows[i].cells)), rows[0])
        name, where = context.problem(problem).text, plain(context.on_problem(problem))
        statistics = context.key("statistics", scope, problem)
        yield problem, ProblemRow(key, name, where, rows, marked, statistics, tuple(shown))


def _marks(
    context: Context, scope: Scope, comparisons: list[Comparison], cells: list[Cell]
) -> tuple[tuple[str, ...], ...]:
    """The mark of each algorithm against each other on one problem.

    With a dagger where the printed centres hide or contradict the outcome.
    """
    index = {name: place for place, name in enumerate(scope.algorithms)}
    marks = [[""] * len(index) for _ in index]
    samples = scope.samples[comparisons[0].problem] if comparisons else {}
    statistic = f"{style_of(context, scope).centre}_place"
    places = {index[name]: getattr(sample, statistic, 0) for name, sample in samples.items()}
    for comparison in comparisons:
        one, other = index[comparison.algorithm], index[comparison.versus]
        mark = own_mark(comparison)
        if comparison.outcome != "inconclusive":
            winner, loser = (one, other) if comparison.outcome == "better" else (other, one)
            if cells[one].text == cells[other].text != UNDEFINED or places[winner] > places[loser]:
                mark += DAGGER
        marks[one][other], marks[other][one] = mark, turned(mark)
    return tuple(map(tuple, marks))


def _numbers(
    context: Context, scope: Scope, comparisons: list[Comparison]
) -> tuple[tuple[PairNumbers | None, ...], ...]:
    found, effect = {}, effect_size(context)
    for each in comparisons:
        p, test = p_in_decimals(each.p_adjusted, context.alpha), p_values_in_words(context, each)
        estimate, low, high = effect.of(each)
        for pair, sizes in (
            ((each.algorithm, each.versus), (estimate, low, high)),
            ((each.versus, each.algorithm), (1 - estimate, 1 - high, 1 - low)),
        ):
            brief = f"{p} ({decimals(sizes[0], 2)})"
            found[pair] = PairNumbers(brief, test, effect_in_words(context, *sizes))
    names = scope.algorithms
    return tuple(tuple(found.get((one, other)) for other in names) for one in names)


def _all_pairs(
    context: Context, scope: Scope, rows: list[ProblemRow], with_numbers: bool
) -> AllPairs:
    names, wins = scope.algorithms, scope.wins["reported"]
    used = set("".join({mark for row in rows for marks in row.marks for mark in marks}))
    rare = "".join(f"; {mark}: {MEANINGS[mark]}" for mark in "=?" if mark in used)
    signs = (
        "+ (−): the {whose} algorithm is significantly better (worse) than {other}; "
        f"≈: inconclusive{rare}."
    ) + f" {unconfirmed_note(used)}".rstrip()
    signs += f" {DAGGER} The main table’s values hide or contradict it." * (DAGGER in used)
    whose = "column’s" if len(rows) > 1 else "marked"
    return AllPairs(
        algorithms=tuple(context.algorithm(name).text for name in names),
        counts_label=COUNTS,
        counts=tuple(
            tuple(str(wins.get(one, {}).get(other, "")) for other in names) for one in names
        ),
        meanings=MEANINGS,
        table_note=signs.format(whose=whose, other="the chosen one")
        + " These are the tests of all pairs, with their correction; choosing changes none."
        + ("" if with_numbers else " Their p-values and effect sizes are in data/comparisons.csv."),
        problem_note=sentences(
            signs.format(whose="row’s", other="the column’s"),
            say(
                "The numbers are the adjusted *p*-value and, in brackets, the row’s {effect}. "
                "Wins are shaded.",
                effect=effect_size(context).name,
            ),
            procedure_note(context, scope),
        ),
    )
