"""The numbers of the ranking under their names, for a paper's prose."""

from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.rank.ranking import post_hocs
from ecreport.compose.rank.table import head_to_head
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import decimals, p_value
from ecreport.compose.topics import ACROSS_PROBLEMS, NamedValue
from ecreport.model.results.rank import RANKING_TESTS


def ranking_values(context: Context, scope: Scope) -> Iterator[NamedValue]:
    results = post_hocs(scope) if scope.control is not None else {}
    for name in scope.algorithms:
        if name in scope.ranks:
            yield ACROSS_PROBLEMS, name, "mean_rank", decimals(scope.ranks[name], 2)
        if result := results.get((name, scope.control or "")):
            yield ACROSS_PROBLEMS, name, "p_adjusted", p_value(result.p_adjusted, context.alpha)
        if scope.is_compared:
            tally = scope.tally(name)
            yield ACROSS_PROBLEMS, name, "wins", str(tally.better)
            yield ACROSS_PROBLEMS, name, "inconclusive", str(tally.inconclusive)
            yield ACROSS_PROBLEMS, name, "losses", str(tally.worse)
    has_control = scope.control is not None and scope.ranks
    for name, record in head_to_head(context, scope).items() if has_control else ():
        yield ACROSS_PROBLEMS, name, "r_plus", decimals(record.r_plus, 1)
        yield ACROSS_PROBLEMS, name, "r_minus", decimals(record.r_minus, 1)
        yield ACROSS_PROBLEMS, name, "signed_rank_p", p_value(record.p, context.alpha)
    for row in scope.rows(RANKING_TESTS):
        if not row.outcome:
            yield ACROSS_PROBLEMS, row.test, "statistic", decimals(row.statistic, 3)
            yield ACROSS_PROBLEMS, row.test, "p", p_value(row.p, context.alpha)
