"""What the summary and the methods say of the Bayesian comparisons."""

import math
from collections import Counter
from collections.abc import Iterator

from ecreport.compose.bayesian.results import (
    TESTS,
    across_problems,
    equivalence_rule,
    on_problems,
    probabilities,
    probability,
    threshold,
)
from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.phrases import in_words, joined, listed, say, sentences
from ecreport.compose.text.terms import margin_of, method_name, ranked_by
from ecreport.model.methods import BAYESIAN_METHODS, POSTERIOR_DRAWS, PRIORS
from ecreport.model.plurals import agree
from ecreport.model.results.bayesian import BAYESIAN, BayesianComparison
from ecreport.model.text import Text

_RELATIONS = {"better": "better than", "equivalent": "equivalent to", "worse": "worse than"}


def bayesian_finding(context: Context, scope: Scope, brief: bool = False) -> Text:
    rows, where = across_problems(scope), "across problems"
    if not rows and len(scope.problems) == 1:
        rows, where = [own[0] for own in on_problems(scope).values()], "on the folds"
    rows = [row for row in rows if not math.isnan(row.p_better)]
    if not rows:
        return ()
    opening = f"By the {TESTS[rows[0].test]} {where}"
    tells_equivalence = margin_of(context, scope) or any(r.decision == "equivalent" for r in rows)
    rule = equivalence_rule(context, scope, rows[0].test) if tells_equivalence else ()
    if len(rows) == 1:
        return sentences(_one_pair(context, rows[0], opening), rule)
    subject = rows[0].algorithm
    own = [row for row in rows if row.algorithm == subject]
    clauses = [
        say(f"{relation} {{names}}", names=context.algorithms(names))
        for decision, relation in _RELATIONS.items()
        if (names := [row.versus for row in own if row.decision == decision])
    ]
    sure = f"a probability of at least {threshold(context)}"
    who = context.algorithm(subject)
    if not clauses:
        lead = say(f"{opening}, no outcome of {{who}} against another has {sure}.", who=who)
    else:
        undecided = [row.versus for row in own if row.decision == "inconclusive"]
        rest = say(
            "; against {names} the test is inconclusive", names=context.algorithms(undecided)
        )
        lead = say(
            f"{opening}, {{who}} is {{clauses}}, with {sure}{{rest}}.",
            who=who,
            clauses=joined(clauses, ", and "),
            rest=rest if undecided else "",
        )
    return lead if brief else sentences(lead, _other_pairs(context, rows[len(own) :]), rule)


def _one_pair(context: Context, row: BayesianComparison, opening: str) -> Text:
    better, equivalent, worse = (probability(context, p) for p in probabilities(row))
    middle = f", equivalent with {equivalent}" if row.p_equivalent else ""
    return say(
        f"{opening}, {{who}} is better than {{rival}} with probability {better}{middle} and "
        f"worse with {worse}.",
        who=context.algorithm(row.algorithm),
        rival=context.algorithm(row.versus),
    )


def _other_pairs(context: Context, rows: list[BayesianComparison]) -> Text:
    """A sentence that counts the other pairs' outcomes, and names the equivalent pairs."""
    if not rows:
        return ()
    counts = Counter(row.decision for row in rows)
    equivalent = [
        say(
            "{one} with {other}",
            one=context.algorithm(row.algorithm),
            other=context.algorithm(row.versus),
        )
        for row in rows
        if row.decision == "equivalent"
    ]
    parts: list[Text] = []
    if winners := counts["better"] + counts["worse"]:
        parts.append((f"{in_words(winners)} {agree(winners, 'has', 'have')} a winner",))
    if count := len(equivalent):
        template = f"{in_words(count)} {agree(count, 'is', 'are')} equivalent ({{pairs}})"
        parts.append(say(template, pairs=listed(equivalent, 3)))
    if count := counts["inconclusive"]:
        parts.append((f"{in_words(count)} {agree(count, 'is', 'are')} inconclusive",))
    return say("Of the other pairs, {parts}.", parts=listed(parts))


def bayesian_methods(context: Context) -> Iterator[Text | str]:
    scopes: dict[str, list[Scope]] = {}
    for scope in context.scopes:
        for test in scope.table(BAYESIAN)["test"].unique():
            scopes.setdefault(test, []).append(scope)
    for test, prior in PRIORS.items():
        if own := scopes.get(test):
            by = " or ".join(dict.fromkeys(f"{ranked_by(context, scope)}s" for scope in own))
            metrics = dict.fromkeys(context.metric(scope.measure.name) for scope in own)
            yield say(
                f"Across problems, the {by} of {{metrics}} were also compared by the {{test}}, "
                f"with a prior of strength {prior:g} on no difference "
                f"({POSTERIOR_DRAWS:,} posterior draws, seed {context.settings.seed}).",
                metrics=listed(list(metrics)),
                test=method_name(BAYESIAN_METHODS[test], cite=True),
            )
    if "correlated-t" in scopes:
        yield say(
            "On each problem, the {test} compared the resamples.",
            test=method_name(BAYESIAN_METHODS["correlated-t"], cite=True),
        )
    rules = (
        equivalence_rule(context, scope, test)
        for scope in context.scopes
        for test in scope.table(BAYESIAN)["test"].unique()
    )
    yield from dict.fromkeys(rules)
    yield (
        f"An outcome is stated where its probability is at least {threshold(context)}; these "
        "probabilities are not corrected for the number of pairs."
    )
    if set(scopes) != {"correlated-t"}:
        yield (
            "Across problems, it is the probability of being the likeliest of the three outcomes "
            "on a new problem."
        )
