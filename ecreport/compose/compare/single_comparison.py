"""The finding of a study that makes one comparison: its verdict, its test and its effects."""

import math

from ecreport.compose.compare.pair_tables import difference_name, difference_with_interval
from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.effects import PAIRS_WON, effect_size
from ecreport.compose.text.numbers import UNDEFINED, exact, p_relation, trimmed
from ecreport.compose.text.phrases import (
    Part,
    capitalised,
    joined,
    say,
    sentences,
)
from ecreport.compose.text.terms import (
    compares_means,
    margin_of,
    raw_unit,
    runs_of,
    test_name,
)
from ecreport.model.methods import PAIR_METHODS
from ecreport.model.results.compare import Comparison
from ecreport.model.text import Styled, Text


def verdict_clause(context: Context, scope: Scope, row: Comparison) -> Text:
    """The outcome of one comparison in words."""
    first, second = context.algorithm(row.algorithm), context.algorithm(row.versus)
    where = context.on_problem(row.problem) if len(context.study.problems) > 1 else ()
    if row.outcome == "inconclusive":
        claim = "the comparison of {a} with {b}{where} is inconclusive"
        return say(claim, a=first, b=second, where=where)
    if row.outcome == "worse":
        first, second = second, first
    if scope.measure.kind == "success":
        claim = "{a} has a significantly better rate than {b}"
    elif compares_means(scope):
        claim = "{a} has a significantly better mean than {b}"
    else:
        claim = "runs of {a} tend to be significantly better than runs of {b}"
    return say(claim + "{where}", a=first, b=second, where=where)


def single_comparison_finding(context: Context, scope: Scope, row: Comparison) -> Text:
    """The first page's paragraph for a study with a single comparison."""
    term = PAIR_METHODS[row.test]
    evidence: list[Part] = [test_name(context, scope)]
    if term.symbol and math.isfinite(row.statistic):
        evidence.append((Styled(term.symbol, "italic"), f" = {trimmed(row.statistic)}"))
    evidence.append(say("*p* {p}", p=p_relation(row.p_adjusted, context.alpha)))
    verdict = say(
        "{verdict} ({evidence}; {runs} each).",
        verdict=verdict_clause(context, scope, row),
        evidence=joined(evidence, ", "),
        runs=runs_of(context, scope),
    )
    margin = margin_of(context, scope)
    if margin is not None and row.equivalent:
        closing = f"The two are equivalent within ±{exact(margin)}{raw_unit(context)}."
    elif margin is not None:
        closing = f"Equivalence within ±{exact(margin)}{raw_unit(context)} is not shown."
    elif row.outcome == "inconclusive":
        closing = "This does not show that the two are equal."
    else:
        closing = ""
    return sentences(capitalised(verdict), *_effects(context, scope, row), closing)


def _effects(context: Context, scope: Scope, row: Comparison) -> list[Text]:
    def with_interval(estimate: str, interval: str) -> str:
        kind = context.interval_kind
        return estimate if interval == UNDEFINED else f"{estimate} ({kind} interval {interval})"

    names = {"a": context.algorithm(row.algorithm), "b": context.algorithm(row.versus)}
    effects = []
    if not math.isnan(row.a12):
        claim = "A run of {a} beats a run of {b} with probability Â₁₂ = {share}"
        if effect_size(context) is PAIRS_WON:
            claim = "The share of pairs won by {a} against {b} is {share}"
        share = with_interval(*effect_size(context).with_interval(row))
        template = f"{claim}, ties counting half: a {row.magnitude} effect."
        effects.append(say(template, share=share, **names))
    if not math.isnan(row.difference):
        template = f"The {difference_name(scope)}, {{a}} minus {{b}}, is {{value}}."
        value = with_interval(*difference_with_interval(context, row))
        effects.append(say(template, value=value, **names))
    return effects
