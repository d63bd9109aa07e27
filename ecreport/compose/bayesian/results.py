"""One scope's Bayesian comparisons arranged for look-up, and the words for them."""

import math

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import decimals, exact
from ecreport.compose.text.phrases import say
from ecreport.compose.text.terms import margin_of, raw_unit
from ecreport.model.methods import BAYESIAN_METHODS, BayesianTest
from ecreport.model.results.bayesian import BAYESIAN, BayesianComparison
from ecreport.model.results.declaration import MIRRORED
from ecreport.model.results.scores import SCALES
from ecreport.model.text import Text

TESTS = {name: method.title for name, method in BAYESIAN_METHODS.items()}


def across_problems(scope: Scope) -> list[BayesianComparison]:
    """Each pair said of the control or else of the better ranked, in the order of the ranks."""
    table = scope.table(BAYESIAN)
    rows = BAYESIAN.rows(table[table["test"] != "correlated-t"])
    place = _places(scope)
    return sorted(
        (oriented(row, place) for row in rows), key=lambda r: (place[r.algorithm], place[r.versus])
    )


def on_problems(scope: Scope) -> dict[tuple[str, str], list[BayesianComparison]]:
    """The tests on folds, by pair, which are oriented and ordered as in `across_problems`."""
    table, place = scope.table(BAYESIAN), _places(scope)
    found: dict[tuple[str, str], list[BayesianComparison]] = {}
    for row in BAYESIAN.rows(table[table["test"] == "correlated-t"]):
        row = oriented(row, place)
        found.setdefault((row.algorithm, row.versus), []).append(row)
    return dict(sorted(found.items(), key=lambda entry: [place[name] for name in entry[0]]))


def _places(scope: Scope) -> dict[str, int]:
    first = [] if (control := scope.analysis.settings.control) is None else [control]
    order = dict.fromkeys([*first, *scope.ranks, *scope.algorithms])
    return {name: place for place, name in enumerate(order)}


def oriented(row: BayesianComparison, place: dict[str, int]) -> BayesianComparison:
    """The comparison said of the algorithm that has the earlier place."""
    return row if place[row.algorithm] < place[row.versus] else mirrored(row)


def mirrored(row: BayesianComparison) -> BayesianComparison:
    """The same comparison said of the other algorithm."""
    return row._replace(
        algorithm=row.versus,
        versus=row.algorithm,
        p_better=row.p_worse,
        p_worse=row.p_better,
        outcome=MIRRORED[row.outcome],
    )


def probabilities(row: BayesianComparison) -> tuple[float, float, float]:
    return row.p_better, row.p_equivalent, row.p_worse


def probability(context: Context, p: float) -> str:
    """Three decimals, rounded down where rounding up would seem to reach the threshold."""
    threshold = 1 - context.alpha
    return decimals(math.floor(p * 1000) / 1000 if p < threshold <= round(p, 3) else p, 3)


def equivalence_rule(context: Context, scope: Scope, test: BayesianTest) -> Text:
    """What `equivalent` means, as a sentence."""
    if test == "sign":
        return ("Equivalent means an exact tie.",)
    if (margin := margin_of(context, scope)) is None:
        return ("There is no margin of equivalence.",)
    scaled = test == "signed-rank" and not scope.table(SCALES).empty
    lead = "Equivalent means"
    if raw_unit(context):
        lead = f"In the {TESTS[test]}, equivalent means"
    return say(
        f"{lead} within ±{exact(margin)} in {{unit}}.",
        unit="the normalised score" if scaled else context.metric(scope.measure.name),
    )


def threshold(context: Context) -> str:
    """The probability from which an outcome is stated, 1 − α, as it is printed."""
    return exact(1 - context.alpha)
