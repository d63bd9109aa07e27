"""The sentences of the methods on the ranking across problems."""

from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.text.numbers import exact
from ecreport.compose.text.phrases import joined, listed, say
from ecreport.compose.text.terms import (
    counts_functions,
    method_name,
    ranked_by,
    ranking_procedure,
    raw_unit,
)
from ecreport.model.methods import OMNIBUS_METHODS, POST_HOC_METHODS
from ecreport.model.results.rank import OVERALL_TESTS, RANKING_TESTS
from ecreport.model.text import Text


def ranking_methods(context: Context) -> Iterator[Text | str]:
    tested = [scope for scope in context.scopes if scope.is_tested_across_problems]
    if not tested:
        return
    by = " or ".join(dict.fromkeys(ranked_by(context, scope) for scope in tested))
    table = context.analysis.table(RANKING_TESTS)
    if ranked := [scope for scope in tested if scope.ranks]:
        incomplete = any(scope.ranked_problems < len(scope.problems) for scope in ranked)
        each = "each problem that all of them ran" if incomplete else "each problem"
        omnibus = [
            joined(["the ", method_name(term, cite=True), term.detail])
            for test, term in OMNIBUS_METHODS.items()
            if (table["test"] == test).any()
        ]
        yield say(
            f"The algorithms were ranked by their {by} on {each}, and the ranks compared by "
            "{tests}.",
            tests=listed(omnibus),
        )
    yield from _pairs(context, by)
    if counts_functions(context):
        yield (
            "A function counts once across its dimensions: its rank and its difference are the "
            "means over them, and it is won by the algorithm that wins more of them."
        )
    if len(context.analysis.table(OVERALL_TESTS)) and not context.settings.count_dimensions:
        yield "Over all groups, pairs were tested in the same way, with each problem counted once."
    if "equivalent" in table:
        test = POST_HOC_METHODS[context.design.ranking_test].equivalence_title
        yield say(
            f"Equivalence across problems was tested by two one-sided {test} tests of the {by}s, "
            f"shifted by the margin{raw_unit(context)} [@schuirmann1987], corrected in the same "
            "way."
        )


def _pairs(context: Context, by: str) -> Iterator[Text]:
    method = POST_HOC_METHODS[context.design.ranking_test]
    extent = f", on their {by}s on every problem that both ran, with ties dropped"
    if method.on_mean_ranks or context.study.format_1:
        extent = ""
    yield say(
        f"Across problems, pairs of algorithms were compared by the two-sided {{test}}{extent}, at "
        f"α = {exact(context.alpha)}.",
        test=ranking_procedure(context, cite=True),
    )
    if method.remark:
        yield say(method.remark)
    if len(context.study.algorithms) > 2:
        remedy = "the head-to-head record is given too"
        yield say(
            "Since mean ranks depend on which algorithms take part [@benavoli2016], "
            f"{remedy if method.on_mean_ranks else 'no pair is judged by them'}."
        )
