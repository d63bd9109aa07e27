"""The sentences of the methods on the ranking across problems."""

from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.text.numbers import exact
from ecreport.compose.text.phrases import joined, listed, say
from ecreport.compose.text.terms import method_name, ranked_by, ranking_procedure
from ecreport.model.methods import OMNIBUS_METHODS
from ecreport.model.results.rank import RANKING_TESTS
from ecreport.model.text import Text


def ranking_methods(context: Context) -> Iterator[Text]:
    ranked = [scope for scope in context.scopes if len(scope.ranks) > 1]
    if not ranked:
        return
    by = " or ".join(dict.fromkeys(ranked_by(context, scope) for scope in ranked))
    incomplete = any(scope.ranked_problems < len(scope.problems) for scope in ranked)
    each = "each problem that all of them ran" if incomplete else "each problem"
    tests = set(context.analysis.table(RANKING_TESTS)["test"])
    omnibus = [
        joined(
            [
                "the ",
                method_name(term, cite=True),
                " (corrected for ties)" if test == "friedman" else "",
            ]
        )
        for test, term in OMNIBUS_METHODS.items()
        if test in tests
    ]
    yield say(
        f"The algorithms were ranked by their {by} on {each}, and compared across problems by "
        f"{{tests}}, at α = {exact(context.alpha)}.",
        tests=listed(
            [*omnibus, say("the two-sided {test}", test=ranking_procedure(context, cite=True))]
        ),
    )
    if len(context.study.algorithms) > 2:
        yield say(
            "Since mean ranks depend on which algorithms take part [@benavoli2016], the "
            "head-to-head record is given too."
        )
