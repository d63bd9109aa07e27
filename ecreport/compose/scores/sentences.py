"""What the summary and the methods say of the scores."""

import math
from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.scores.results import (
    NAMES,
    best_of,
    is_scaled,
    median_caveat,
    notation_of,
    scale_sentence,
    scored_problems,
    scores_of,
)
from ecreport.compose.text.numbers import Notation, bracket
from ecreport.compose.text.phrases import listed, say, sentences
from ecreport.model.plurals import agree
from ecreport.model.results.compare import SUMMARY
from ecreport.model.results.scores import BAND_RESAMPLES, SCORE_RESAMPLES, SCORES, Score, Statistic
from ecreport.model.text import Text

_IN_FULL = NAMES | {"iqm": "interquartile mean (IQM)"}


def score_finding(context: Context, scope: Scope) -> Text:
    found = scores_of(scope)
    if (statistic := _headline(scope, found)) is None:
        return ()
    rows = found[statistic]
    notation, best = notation_of(context, rows), best_of(rows)
    behind = [row for name, row in rows.items() if name not in best and not math.isnan(row.value)]
    results = {row.algorithm: _with_limits(row, notation) for row in behind}
    lead = say(
        f"Over the {scored_problems(scope)}, {{leader}}{{rest}}.",
        leader=_leader_clause(context, rows, statistic),
        rest=context.runners_up(scope, results),
    )
    scale = scale_sentence(context) if is_scaled(context) else ()
    overlap = _overlap(context, rows) if len(best) == 1 and behind else ()
    without = _without_value(context, rows, statistic)
    caveat = median_caveat(scope) if statistic == "median" else ""
    others = _other_leaders(context, found, statistic)
    return sentences(lead, without, scale, overlap, caveat, others)


def brief_score_finding(context: Context, scope: Scope) -> Text:
    found = scores_of(scope)
    if (statistic := _headline(scope, found)) is None:
        return ()
    clause = _leader_clause(context, found[statistic], statistic)
    caveat = median_caveat(scope) if statistic == "median" else ""
    return sentences(say("Over the suite, {clause}.", clause=clause), caveat)


def _headline(scope: Scope, found: dict[Statistic, dict[str, Score]]) -> Statistic | None:
    """The first statistic that some algorithm has; not the IQM if one has only published means.

    Failed runs must not choose it, or the algorithm that failed most could lead by the median.
    """
    has_only_means = scope.table(SUMMARY)["published"].any()
    known = [name for name, rows in found.items() if len(_undefined(rows)) < len(rows)]
    fitting = (name for name in known if not (has_only_means and _undefined(found[name])))
    return next(fitting, known[0] if known else None)


def _undefined(rows: dict[str, Score]) -> list[str]:
    return [name for name, row in rows.items() if math.isnan(row.value)]


def _without_value(context: Context, rows: dict[str, Score], statistic: Statistic) -> Text:
    if not (names := _undefined(rows)):
        return ()
    verb = agree(len(names), "has", "have")
    template = f"{{who}} {verb} no {NAMES[statistic]}, for want of valid runs."
    return say(template, who=context.algorithms(names))


def _with_limits(row: Score, notation: Notation) -> str:
    if math.isnan(row.low) and math.isnan(row.high):
        return notation(row.value)
    return f"{notation(row.value)} {bracket(notation(row.low), notation(row.high))}"


def _leader_clause(context: Context, rows: dict[str, Score], statistic: Statistic) -> Text:
    best, notation = best_of(rows), notation_of(context, rows)
    row = rows[best[0]]
    value = _with_limits(row, notation) if len(best) == 1 else notation(row.value)
    degree = {1: "an" if statistic == "iqm" else "a", 2: "the better"}.get(len(rows), "the best")
    degree = "the same" if len(best) == len(rows) > 1 else degree
    verb = agree(len(best), "has", "have")
    template = (
        f"{{who}} {verb} {degree} {_IN_FULL[statistic]}{' of' if len(rows) == 1 else ','} {value}"
    )
    return say(template, who=context.algorithms(best))


def _overlap(context: Context, rows: dict[str, Score]) -> Text:
    leader, *others = rows.values()
    if any(math.isnan(row.low + row.high) for row in rows.values()):
        return ()
    near = [row.algorithm for row in others if row.low <= leader.high and leader.low <= row.high]
    whose: Text = ("no other",)
    if near:
        whose = say(
            f"{agree(len(near), 'that', 'those')} of {{near}}", near=context.algorithms(near)
        )
    template = f"The {context.interval_kind} interval of {{who}} overlaps {{whose}}."
    return say(template, who=context.algorithm(leader.algorithm), whose=whose)


def _other_leaders(
    context: Context, found: dict[Statistic, dict[str, Score]], headline: Statistic
) -> Text:
    """A sentence on the statistics by which another algorithm is best, if there are any."""
    leaders = set(best_of(found[headline]))
    led: dict[tuple[str, ...], list[str]] = {}
    for statistic, rows in found.items():
        # To be the best of those that have a value is not to beat the others.
        if not _undefined(rows) and not leaders & set(best := best_of(rows)):
            led.setdefault(tuple(best), []).append(NAMES[statistic])
    clauses = [
        say(
            f"the best {{names}} {agree(len(names), 'is that', 'are those')} of {{who}}",
            names=listed(names),
            who=context.algorithms(best),
        )
        for best, names in led.items()
    ]
    return say("However, {clauses}.", clauses=listed(clauses)) if clauses else ()


def score_methods(context: Context) -> Iterator[Text | str]:
    yield sentences("The runs were aggregated over the suite as scores.", scale_sentence(context))
    if context.settings.normalize == "range":
        budgets = " and on the budgets, which share one scale" * (len(context.settings.at) > 1)
        yield f"These scores therefore depend on which algorithms take part{budgets}."
    elif len(context.study.scales_from) == 2 and is_scaled(context):
        runs = "final results, at every budget" if context.settings.at else "runs"
        yield f"Each of these two stands for the mean of its {runs}, and is in no comparison."
    yield say(
        "Each problem weighs the same in the interquartile mean (IQM) of all runs, the mean, the "
        "median of the problems’ means, and the optimality gap to a score of 1 [@agarwal2021]."
    )
    if context.analysis.table(SUMMARY)["failed"].any() and context.settings.failed != "drop":
        yield "A failed run scores below all others, and what depends on it is not given."
    if any(scope.has_infeasible_runs for scope in context.own_scopes):
        yield "An infeasible run scores as a failed one, below all others, whatever its violation."
    if context.analysis.table(SCORES)["low"].notna().any():
        yield say(
            f"The scores’ {context.interval_kind} intervals are percentiles of {SCORE_RESAMPLES:,} "
            f"bootstrap resamples ({BAND_RESAMPLES:,} for the pointwise bands of curves; seed "
            f"{context.settings.seed}), each of which draws *n* − 1 of the *n* runs on every "
            "problem [@mccarthy1985]. Those of the mean and the median are widened by the ratio of "
            "Student’s *t* to the normal quantile, with Satterthwaite’s degrees of freedom. They "
            "speak of these problems, not of others."
        )
