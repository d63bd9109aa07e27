"""The paragraph of the methods on the tests and effect sizes on each problem."""

from collections.abc import Callable, Iterator

from ecreport.compose.compare.pair_tables import difference_name
from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import exact
from ecreport.compose.text.phrases import capitalised, joined, listed, say
from ecreport.compose.text.terms import (
    compares_means,
    correction_of,
    margin_of,
    method_name,
    raw_unit,
    test_name,
)
from ecreport.model.methods import OMNIBUS_METHODS, PAIR_METHODS
from ecreport.model.option import for_metric
from ecreport.model.plurals import agree, counted
from ecreport.model.results.compare import COMPARISONS, OMNIBUS
from ecreport.model.text import Text

_COMPUTATIONS = {
    "exactly": ("exact", "identical"),
    "by the normal approximation (with tie and continuity corrections)": ("normal",),
    "by a hypergeometric mixture of normal approximations": ("mixture",),
    "from drawn permutations": ("permutation",),
    "by the *t* approximation": ("t",),
}


def comparison_methods(context: Context) -> list[Text | str]:
    return [*_comparisons(context), *_effects(context)]


def _compared(context: Context) -> list[Scope]:
    """One scope for each test in use, with that of the values first."""
    firsts: dict[str, Scope] = {}
    for scope in sorted(context.scopes, key=lambda scope: scope.measure.kind != "value"):
        if scope.is_compared:
            firsts.setdefault(scope.measure.test, scope)
    return list(firsts.values())


def _comparisons(context: Context) -> Iterator[Text | str]:
    compared = _compared(context)
    if not compared:
        return
    control = context.algorithm(context.design.control or "")
    if len(context.study.algorithms) == 2:
        who: Text = ("the two algorithms were compared",)
    elif context.design.control is None:
        who = ("every pair of algorithms was compared",)
    else:
        who = say("each algorithm was compared with {control}", control=control)
    where = "on each problem, " if len(context.study.problems) > 1 else ""
    for scope in compared:
        if scope is not compared[0]:
            times = scope.measure.kind == "time"
            where, who = (
                "",
                (f"{'times to the target' if times else 'success rates'} were compared",),
            )
        yield capitalised(
            say(
                f"{where}{{who}} by the {{test}}{{detail}}.",
                who=who,
                test=test_name(context, scope, cite=True),
                detail=_test_detail(context, scope),
            )
        )
    yield _how_computed(context)
    rules = dict.fromkeys(correction_of(context, scope, cite=True) for scope in compared)
    corrected = ", with {rule}" if len(context.analysis.table(COMPARISONS)) > 1 else ""
    yield say(
        f"The significance level was α = {exact(context.alpha)}{corrected}. "
        "A comparison that is not significant is reported as inconclusive, not as equal.",
        rule=joined(rules, " or "),
    )
    if "unconfirmed" in context.analysis.table(COMPARISONS):
        yield say(
            "Since unequal spreads alone can make this test significant, each win was checked by "
            "the {test}, corrected in the same way, and is marked where that does not support it.",
            test=method_name(PAIR_METHODS["brunner-munzel"], cite=True),
        )
    if omnibus := list(dict.fromkeys(context.analysis.table(OMNIBUS)["test"])):
        yield say(
            "The {tests} over all algorithms is reported too; the pairs were compared whatever its "
            "result.",
            tests=joined(
                [method_name(OMNIBUS_METHODS[test], cite=True) for test in omnibus], " or "
            ),
        )
    if within := _by_metric(context, "±", lambda scope: margin_of(context, scope)):
        yield say(
            f"Equivalence within {{within}}{raw_unit(context)} was tested by two one-sided tests "
            "[@schuirmann1987], corrected in the same way.",
            within=within,
        )


def _by_metric(context: Context, sign: str, amount: Callable[[Scope], float | None]) -> Text:
    """An amount for each metric in words: `±1`, or `±1 for error and ±5 for time`."""
    amounts = {
        scope.measure.name: sign + exact(value)
        for scope in context.own_scopes
        if scope.is_compared and (value := amount(scope))
    }
    if len(context.study.metrics) == 1:
        return joined(amounts.values())
    named = [(text, " for ", context.metric(name)) for name, text in amounts.items()]
    return listed(named, len(named))


def _test_detail(context: Context, scope: Scope) -> Text:
    method = PAIR_METHODS[scope.measure.test]
    if not method.takes_sigma:
        return joined([method.detail])
    sigmas = _by_metric(context, "", lambda s: for_metric(context.settings.sigma, s.measure.name))
    return say(" with a known σ of {sigmas}", sigmas=sigmas)


def _how_computed(context: Context) -> Text:
    """A sentence on whether the rank tests' *p*-values are exact or approximate."""
    table = context.analysis.table(COMPARISONS)
    tests = [name for name, method in PAIR_METHODS.items() if method.has_exact_form]
    methods = table["method"][table["test"].isin(tests)]
    counts = {how: int(methods.isin(names).sum()) for how, names in _COMPUTATIONS.items()}
    used = {how: count for how, count in counts.items() if count}
    if not used:
        return ()
    ways = [
        f"{how} in {counted(n, 'comparison')}" if len(used) > 1 else how for how, n in used.items()
    ]
    subject = agree(len(methods), "*p*-value was", "*p*-values were")
    return say(f"The rank test’s {subject} computed {', and '.join(ways)}.")


def _effects(context: Context) -> Iterator[Text]:
    compared = _compared(context)
    if not compared:
        return
    differences = dict.fromkeys(
        f"the {difference_name(scope)}" + ("" if compares_means(scope) else " [@hodges1963]")
        for scope in compared
    )
    effect = "Vargha and Delaney’s Â₁₂ [@vargha2000], with Newcombe’s interval [@newcombe2006]"
    if context.all_compared_in_pairs:
        effect = "the share of pairs won, ties counting half, with Wilson’s interval [@wilson1927]"
    yield say(f"Effect sizes are {effect}, and {' or '.join(differences)}.")
    if context.settings.scott_knott:
        yield say(
            "Algorithms were clustered on each problem by the Scott–Knott procedure [@scott1974] "
            "on ranks, with a bootstrap that repeats the whole search (seed {seed}).",
            seed=str(context.settings.seed),
        )
