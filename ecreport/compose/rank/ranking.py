"""The sentences on the ranking across problems, and the post-hoc results behind them."""

import math
from typing import NamedTuple

from ecreport.compose.context import Context
from ecreport.compose.rank.equivalence import equivalence_sentence
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import decimals, p_relation, trimmed
from ecreport.compose.text.phrases import in_words, joined, say, sentences
from ecreport.compose.text.terms import ranking_procedure
from ecreport.model.methods import OMNIBUS_METHODS, POST_HOC_METHODS
from ecreport.model.plurals import agree, counted
from ecreport.model.results.compare import OmnibusResult
from ecreport.model.results.declaration import MIRRORED, ResultTable
from ecreport.model.results.rank import (
    HEAD_TO_HEAD,
    RANKING_TESTS,
    RankingTestResult,
)
from ecreport.model.text import Styled, Text


class PostHocResult(NamedTuple):
    """The post-hoc test of one algorithm against another."""

    outcome: str
    p: float
    p_adjusted: float
    critical_difference: float
    equivalent: bool


def post_hocs(
    scope: Scope, table: ResultTable[RankingTestResult] = RANKING_TESTS
) -> dict[tuple[str, str], PostHocResult]:
    """The post-hoc test of each compared pair, said of its first algorithm, in both orders."""
    results = {}
    for row in scope.rows(table):
        if row.outcome:
            result = PostHocResult(
                row.outcome, row.p, row.p_adjusted, row.critical_difference, row.equivalent
            )
            results[row.algorithm, row.versus] = result
            results[row.versus, row.algorithm] = result._replace(outcome=MIRRORED[row.outcome])
    return results


def leaders(scope: Scope) -> list[str]:
    best = min(scope.ranks.values())
    return [name for name, rank in scope.ranks.items() if rank == best]


def omnibus_result(context: Context, row: OmnibusResult | RankingTestResult) -> Text:
    """A test of all algorithms in words: `Friedman test: χ²(6) = 25.816, p = 2.41e−04`."""
    term = OMNIBUS_METHODS[row.test]
    if math.isnan(row.p):
        return say("{test}: undefined for these values", test=say(term.title))
    freedom = ", ".join(trimmed(df) for df in (row.df1, row.df2) if not math.isnan(df))
    return say(
        "{test}: {symbol}{freedom} = {value}, *p* {p}",
        test=say(term.title),
        symbol=Styled(term.symbol, "italic") if term.symbol.isascii() else term.symbol,
        freedom=f"({freedom})" if freedom else "",
        value=decimals(row.statistic, 3),
        p=p_relation(row.p, context.alpha),
    )


def omnibus_results(context: Context, scope: Scope) -> list[Text]:
    rows = scope.rows(RANKING_TESTS)
    return [omnibus_result(context, row) for row in rows if not row.outcome]


def leader_clause(context: Context, scope: Scope) -> Text:
    """A clause on the leader: `DE has the best mean rank, 1.80`."""
    best = leaders(scope)
    rank = decimals(scope.ranks[best[0]], 2)
    if len(best) == len(scope.ranks):
        return (
            f"{'both' if len(best) == 2 else 'all'} algorithms have the same mean rank, {rank}",
        )
    verb = agree(len(best), "has", "share")
    degree = "better" if len(scope.ranks) == 2 else "best"
    return say(f"{{who}} {verb} the {degree} mean rank, {rank}", who=context.algorithms(best))


def ranking_finding(context: Context, scope: Scope) -> Text:
    """Who has the best mean rank, and what the tests of the pairs show."""
    pairs = sentences(_post_hoc_sentence(context, scope), equivalence_sentence(context, scope))
    if not scope.ranks:
        return sentences("Too few problems were run by every algorithm for mean ranks.", pairs)
    extent = f"the {scope.ranked_problems:,} problems"
    if scope.ranked_problems < len(scope.problems):
        extent += " that all algorithms ran"
    if scope.ranked_functions < scope.ranked_problems:
        extent += f" ({each_counted_once(scope)})"
    # For two algorithms Friedman's test only approximates the sign test, and could contradict it.
    omnibus = omnibus_results(context, scope) if len(scope.ranks) > 2 else []
    lead = say(
        f"Across {extent}, {{clause}}{{omnibus}}.",
        clause=leader_clause(context, scope),
        omnibus=say(
            " ({result})",
            result=omnibus[-1 if context.design.ranking_test in OMNIBUS_METHODS else 0],
        )
        if omnibus
        else "",
    )
    return sentences(lead, pairs)


def each_counted_once(scope: Scope) -> str:
    return f"{counted(scope.ranked_functions, 'function')}, each counted once across its dimensions"


def post_hoc_verbs(context: Context) -> tuple[str, str, str]:
    """What the post-hoc test shows: a verb, and its word for a win and for a loss."""
    if POST_HOC_METHODS[context.design.ranking_test].on_mean_ranks:
        return "ranks", "higher", "lower"
    return "is", "better", "worse"


def _post_hoc_sentence(context: Context, scope: Scope) -> Text:
    results = post_hocs(scope)
    if not results:
        return ()
    reference = reference_of(scope)
    others = {
        name: results[reference, name] for name in best_first(scope) if (reference, name) in results
    }
    # A difference within the margin is no win to report; the next sentence names those pairs.
    others = {name: result for name, result in others.items() if not result.equivalent}
    if not others:
        return ()
    verb, *degrees = post_hoc_verbs(context)
    clauses = [
        say(f"{verb} significantly {degree} than {{names}}", names=context.algorithms(names))
        for degree, wanted in zip(degrees, ("better", "worse"), strict=True)
        if (names := [name for name, result in others.items() if result.outcome == wanted])
    ]
    who, test = context.algorithm(reference), ranking_procedure(context)
    if len(scope.algorithms) == 2:
        p = p_relation(next(iter(others.values())).p_adjusted, context.alpha)
        if clauses:
            template = "Over problems, {who} {clause} ({test}, *p* {p})."
            return say(template, who=who, clause=clauses[0], test=test, p=p)
        return say("The {test} cannot tell the two apart (*p* {p}).", test=test, p=p)
    if not clauses:
        rivals: Text = ("any other algorithm",)
        if len(others) < len(scope.algorithms) - 1:
            rivals = context.algorithms(others)
        return say("The {test} cannot tell {who} from {rivals}.", test=test, who=who, rivals=rivals)
    rest = ""
    if undecided := sum(result.outcome == "inconclusive" for result in others.values()):
        rest = agree(undecided, "comparison is", f"{in_words(undecided)} comparisons are")
        rest = f"; its other {rest} inconclusive"
        if any(result.equivalent for pair, result in results.items() if pair[0] == reference):
            are = agree(undecided, "is", "are")
            rest = f"; {in_words(undecided)} of its comparisons {are} inconclusive"
    field = f"Among the {in_words(len(scope.ranks))} algorithms"
    return say(
        f"{field if verb == 'ranks' else 'Over problems'}, {{who}} {{clauses}} ({{test}}){rest}.",
        who=who,
        clauses=joined(clauses, ", and "),
        test=test,
    )


def reference_of(scope: Scope) -> str:
    """Whom the sentences and the table set every other algorithm against."""
    return scope.control if scope.control is not None else best_first(scope)[0]


def best_first(scope: Scope) -> list[str]:
    """The algorithms by mean rank or, without ranks, by the problems won less those lost."""
    if scope.ranks:
        return list(scope.ranks)
    deficits = dict.fromkeys(scope.algorithms, 0)
    for row in scope.rows(HEAD_TO_HEAD):
        deficits[row.algorithm] += row.lost - row.won
        deficits[row.versus] += row.won - row.lost
    return sorted(deficits, key=deficits.__getitem__)
