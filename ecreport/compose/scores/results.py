"""One scope's scores arranged for look-up, and the words for their scale."""

import math

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import Notation, notation_for
from ecreport.compose.text.phrases import say
from ecreport.model.plurals import counted
from ecreport.model.results.scores import SCORES, Score, Statistic
from ecreport.model.text import Name, Text

NAMES: dict[Statistic, str] = {
    "iqm": "IQM",
    "mean": "mean",
    "median": "median",
    "optimality_gap": "optimality gap",
}
_ENOUGH_RUNS = 10


def is_scaled(context: Context) -> bool:
    return context.settings.normalize != "none"


def higher_is_better(scope: Scope, statistic: Statistic = "iqm") -> bool:
    unscaled = scope.analysis.settings.normalize == "none"
    return statistic != "optimality_gap" and not (unscaled and scope.measure.better == "lower")


def scores_of(scope: Scope) -> dict[Statistic, dict[str, Score]]:
    """The scores by statistic and algorithm, best first; an undefined score comes last."""
    found: dict[Statistic, dict[str, Score]] = {}
    for row in sorted(scope.rows(SCORES), key=lambda row: _loss(scope, row)):
        found.setdefault(row.statistic, {})[row.algorithm] = row
    gaps = [row.value for row in found.get("optimality_gap", {}).values()]
    # Unscaled values that all lie above 1, such as percentages, have no gap to speak of.
    if scope.analysis.settings.normalize == "none" and not any(gap > 0 for gap in gaps):
        found.pop("optimality_gap", None)
    return {statistic: found[statistic] for statistic in NAMES if statistic in found}


def _loss(scope: Scope, row: Score) -> float:
    sign = -1 if higher_is_better(scope, row.statistic) else 1
    return math.inf if math.isnan(row.value) else sign * row.value


def best_of(rows: dict[str, Score]) -> list[str]:
    """The algorithms that share the best of one statistic's `scores_of`."""
    top = next(iter(rows.values())).value
    return [name for name, row in rows.items() if math.isclose(row.value, top, rel_tol=1e-12)]


def notation_of(context: Context, rows: dict[str, Score]) -> Notation:
    """The notation of these scores.

    Scores of about 0 to 1 get the same decimals, however close to 0 one of them is.
    """
    values, choice = [row.value for row in rows.values()], context.settings.notation
    if is_scaled(context) and choice != "scientific" and not any(abs(x) >= 100 for x in values):
        return Notation(context.digits, places=context.digits)
    return notation_for(values, context.digits, (), choice)


def scored_problems(scope: Scope) -> str:
    """`26 problems`, or `20 problems that all algorithms ran`."""
    ran = [
        sum(sample.n > 0 or sample.published for sample in each.values())
        for each in scope.samples.values()
    ]
    common = ran.count(len(scope.algorithms))
    return counted(common, "problem") + " that all algorithms ran" * (common < len(ran))


def median_caveat(scope: Scope) -> str:
    """A sentence for wherever the median's interval is shown, if it rests on few runs.

    The median rests on one or two problems, whose skew a few runs do not reveal. The figure is that
    of benchmarks/simulate_scores.py at 3 and at 5 runs.
    """
    if all(math.isnan(row.low) for row in scores_of(scope).get("median", {}).values()):
        return ""
    common = [each for each in scope.samples.values() if len(each) == len(scope.algorithms)]
    if not any(1 < sample.n < _ENOUGH_RUNS for each in common for sample in each.values()):
        return ""
    return (
        f"With fewer than {_ENOUGH_RUNS} runs the median’s interval is too narrow: in simulations, "
        "a 95% interval held the true median about 90% of the time."
    )


def score_name(context: Context, scope: Scope) -> str:
    """The label of an axis of scores."""
    if not is_scaled(context):
        return context.metric(scope.measure.name).text
    ends = _references(context)
    return f"Score ({ends[0].text} = 0, {ends[1].text} = 1)" if ends else "Normalised score"


def scale_sentence(context: Context) -> Text:
    """What 0 and 1 stand for."""
    if not is_scaled(context):
        return ("The values are not scaled, as the problems share a scale.",)
    if ends := _references(context):
        return say("On each problem {low} scores 0 and {high} 1.", low=ends[0], high=ends[1])
    if context.settings.normalize == "range":
        return ("On each problem the worst result of any run scores 0 and the best 1.",)
    template = "On each problem the worse of the two values in {file} scores 0 and the better 1."
    return say(template, file=Name(context.study.scales_from[0]))


def _references(context: Context) -> list[Name]:
    names = context.study.scales_from
    used = len(names) == 2 and context.settings.normalize not in ("range", "none")
    return [context.algorithm(name) for name in names] if used else []
