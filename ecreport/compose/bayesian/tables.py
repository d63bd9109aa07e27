"""The tables of the Bayesian comparisons, and their numbers under their names."""

from collections import Counter
from collections.abc import Iterator

from ecreport.compose.bayesian.results import (
    TESTS,
    across_problems,
    equivalence_rule,
    mirrored,
    on_problems,
    probabilities,
    probability,
    threshold,
)
from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.phrases import say, sentences
from ecreport.compose.text.terms import ranked_by
from ecreport.compose.topics import ACROSS_PROBLEMS, NamedValue
from ecreport.model.results.bayesian import BAYESIAN, BayesianComparison
from ecreport.model.table import Cell, Column, Row, Table
from ecreport.model.text import Text

_OUTCOMES = ("better", "equivalent", "worse")
_STUBS = (("Algorithm",), ("Against",))
_MOST_PAIRS = 66
"""Those of twelve algorithms. Of more, a table has the pairs of the best."""
_MOST_VALUES = 2_000


def bayesian_tables(context: Context, scope: Scope) -> Iterator[Table]:
    if rows := across_problems(scope):
        by = ranked_by(context, scope)
        yield _probability_table(context, scope, rows, "bayesian", (f" across problems, by {by}s",))
    by_pair = on_problems(scope)
    if len(scope.problems) > 1 and by_pair:
        yield _count_table(context, scope, by_pair)
    elif rows := [row for own in by_pair.values() for row in own]:
        yield _probability_table(
            context, scope, rows, "bayesian", context.on_problem(rows[0].problem)
        )


def _labels(context: Context, *names: str) -> tuple[Text, ...]:
    return tuple((context.algorithm(name),) for name in names)


def _shown(pairs: list[tuple[str, str]]) -> tuple[list[tuple[str, str]], str]:
    if len(pairs) <= _MOST_PAIRS:
        return pairs, ""
    return [pair for pair in pairs if pair[0] == pairs[0][0]], "The other pairs are in the data."


def _probability_table(
    context: Context, scope: Scope, rows: list[BayesianComparison], kind: str, where: Text
) -> Table:
    by_pair = {(row.algorithm, row.versus): row for row in rows}
    pairs, extent = _shown(list(by_pair))

    def cells(row: BayesianComparison) -> tuple[Cell, ...]:
        return tuple(
            Cell(probability(context, p), bold=row.decision == outcome, numbers=(p,))
            for outcome, p in zip(_OUTCOMES, probabilities(row), strict=True)
        )

    return Table(
        context.key(kind, scope),
        say(
            f"{TESTS[rows[0].test]} for {{metric}}{{where}}: the posterior probability that the "
            "first algorithm is better than the second, equivalent or worse.",
            metric=context.title(scope),
            where=where,
        ),
        _STUBS,
        tuple(Column((outcome.capitalize(),)) for outcome in _OUTCOMES),
        tuple(Row(_labels(context, *pair), cells(by_pair[pair])) for pair in pairs),
        note=sentences(
            equivalence_rule(context, scope, rows[0].test),
            f"Bold: at least {threshold(context)}.",
            extent,
        ),
    )


def _count_table(
    context: Context, scope: Scope, by_pair: dict[tuple[str, str], list[BayesianComparison]]
) -> Table:
    pairs, extent = _shown(list(by_pair))
    decisions = (*_OUTCOMES, "inconclusive")

    def cells(rows: list[BayesianComparison]) -> tuple[Cell, ...]:
        counts = Counter[str](row.decision for row in rows)
        return tuple(Cell(f"{counts[name]:,}", numbers=(counts[name],)) for name in decisions)

    return Table(
        context.key("bayesian-counts", scope),
        say(
            f"{TESTS['correlated-t']} for {{metric}} on each problem: on how many the first "
            "algorithm is better than the second, equivalent or worse, with a probability of at "
            f"least {threshold(context)}.",
            metric=context.title(scope),
        ),
        _STUBS,
        tuple(Column((name.capitalize(),)) for name in decisions),
        tuple(Row(_labels(context, *pair), cells(by_pair[pair])) for pair in pairs),
        note=sentences(equivalence_rule(context, scope, "correlated-t"), extent),
    )


def bayesian_values(context: Context, scope: Scope) -> Iterator[NamedValue]:
    rows = across_problems(scope)[:_MOST_VALUES]
    if len(scope.table(BAYESIAN)) <= _MOST_VALUES:
        rows += [row for own in on_problems(scope).values() for row in own]
    for row in (*rows, *map(mirrored, rows)):
        problem = row.problem if row.test == "correlated-t" else ACROSS_PROBLEMS
        for outcome, p in zip(_OUTCOMES, probabilities(row), strict=True):
            yield problem, row.algorithm, f"p_{outcome}:{row.versus}", probability(context, p)
