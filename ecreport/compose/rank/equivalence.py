"""What `--margin` shows across problems."""

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import exact
from ecreport.compose.text.phrases import listed, say
from ecreport.compose.text.terms import margin_of, raw_unit
from ecreport.model.results.rank import RANKING_TESTS
from ecreport.model.text import Text

_MOST_PAIRS = 6


def equivalence_sentence(context: Context, scope: Scope) -> Text:
    """Names the pairs that are equivalent across problems."""
    margin = margin_of(context, scope)
    if margin is None or "equivalent" not in scope.table(RANKING_TESTS):
        return ()
    pairs = [row for row in scope.rows(RANKING_TESTS) if row.equivalent]
    within = f"within ±{exact(margin)}{raw_unit(context)}"
    if not pairs:
        return (f"Equivalence across problems {within} is not shown.",)
    named = [
        say(
            "{one} is equivalent to {other}" if row is pairs[0] else "{one} to {other}",
            one=context.algorithm(row.algorithm),
            other=context.algorithm(row.versus),
        )
        for row in pairs
    ]
    detected = any(row.outcome != "inconclusive" for row in pairs)
    remark = ", even where the test detects a difference" if detected else ""
    return say(
        f"Across problems and {within}, {{pairs}}{remark}.", pairs=listed(named, _MOST_PAIRS)
    )
