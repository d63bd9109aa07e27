"""Phrases that name the tests, corrections and runs of a study."""

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import exact
from ecreport.compose.text.phrases import capitalised, joined, listed, say
from ecreport.model.methods import (
    CORRECTION_METHODS,
    PAIR_METHODS,
    POST_HOC_METHODS,
    Method,
    PairMethod,
    PostHocMethod,
)
from ecreport.model.option import for_metric
from ecreport.model.plurals import counted
from ecreport.model.results.compare import COMPARISONS, SUMMARY
from ecreport.model.results.rank import RANKS
from ecreport.model.results.targets import TARGETS
from ecreport.model.text import Name, Text

_HYPOTHESES = {"control-better": "better", "control-worse": "worse"}


def method_name(method: Method | PairMethod | PostHocMethod, *, cite: bool = False) -> Text:
    """What the report calls a method; with `cite`, followed by its source."""
    return say(f"{method.title} [@{method.source}]" if cite and method.source else method.title)


def covers_problem(scope: Scope) -> bool:
    """Whether the scope's test allows for all pairs on a problem by itself."""
    return bool(scope.measure.test) and PAIR_METHODS[scope.measure.test].covers_problem


def compares_means(scope: Scope) -> bool:
    term = PAIR_METHODS.get(scope.measure.test)
    return term.compares_means if term else scope.measure.rank_by == "mean"


def control_hypothesis(context: Context) -> str | None:
    """The only outcome, said of the control, that a one-sided test can find."""
    return _HYPOTHESES.get(context.settings.alternative)


def ranked_by(context: Context, scope: Scope) -> str:
    """What the algorithms are ranked by: `median`, `mean`, `success rate` or `value`."""
    if context.design.one_value_per_cell:
        return "value"
    return "success rate" if scope.measure.kind == "success" else scope.measure.rank_by


def counts_functions(context: Context) -> bool:
    """Whether the ranking counts some function once for several dimensions."""
    return any(
        0 < row.functions < row.problems for row in RANKS.rows(context.analysis.table(RANKS))
    )


def margin_of(context: Context, scope: Scope) -> float | None:
    """The scope's margin of equivalence, if it has one. Success rates never do."""
    margin = for_metric(context.settings.margin, scope.measure.name)
    return margin if scope.measure.kind == "value" else None


def raw_unit(context: Context) -> str:
    """What must follow a margin where the Bayesian test takes the same number in scores."""
    settings = context.settings
    in_scores = settings.bayesian and settings.normalize not in (None, "none")
    return " in the metric’s own unit" * in_scores


def correction_of(context: Context, scope: Scope, *, cite: bool = False) -> Text:
    """The correction in words: `Holm’s correction over 72 comparisons`.

    With `cite` it is worded for the methods, as it holds for every table.
    """
    settings = context.settings
    if covers_problem(scope):
        own = "the test’s own correction for all pairs"
        if settings.correction == "none" or not _spans_problems(context, scope):
            return (f"{own} on a problem",)
        whole = " of the study" if settings.family == "study" else ""
        members = ["problems"] if settings.family != "problem" else []
        members += ["budgets"] if len(settings.at) > 1 else []
        return (f"{own} and Bonferroni’s over the {' and '.join(members)}{whole}",)
    term = CORRECTION_METHODS[settings.correction]
    if settings.correction == "none":
        return say(term.title)
    if cite:
        return say(
            "{name} over {family}",
            name=method_name(term, cite=True),
            family=family_in_words(context),
        )
    sizes = scope.table(COMPARISONS)["family_size"]
    if sizes.max() <= 1:
        return ("no correction for a family of one comparison",)
    up_to = "up to " if sizes[sizes > 0].min() < sizes.max() else ""
    extent = {"problem": " on each problem", "study": " in the whole study", "table": ""}
    budgets = " at all budgets" if len(settings.at) > 1 and settings.family != "study" else ""
    return say(
        f"{term.title} over {up_to}{sizes.max():,} comparisons{extent[settings.family]}{budgets}"
    )


def family_in_words(context: Context, members: str = "comparisons") -> Text:
    """What is corrected together: `the comparisons on all problems, for each metric`."""
    study, family = context.study, context.settings.family
    if family == "study":
        return (f"all {members} of the study",)
    where = ""
    if len(study.problems) > 1:
        where = " on each problem" if family == "problem" else " on all problems"
    if len(context.settings.at) > 1:
        where += " at all budgets"
    apart: list[Text | str] = ["metric"] if len(context.analysis.measures) > 1 else []
    if study.group_name:
        apart.append(kind_of_group(context))
    separately = say(", separately for each {kinds}", kinds=listed(apart)) if apart else ()
    return joined([f"the {members}{where}", separately])


def kind_of_group(context: Context) -> Text:
    """What follows `each` or `every`: `D`, or `combination of D and noise`."""
    columns = group_columns(context)
    return ("combination of ", *columns) if len(context.study.group_parts) > 1 else columns


def group_columns(context: Context) -> Text:
    """`D`, or `D and noise`."""
    study = context.study
    return listed([Name(name) for name in study.group_parts or [study.group_name or "group"]])


def counted_groups(context: Context) -> Text:
    """`4 values of D`, or `8 combinations of D and noise`."""
    noun = "combination" if len(context.study.group_parts) > 1 else "value"
    return (f"{counted(len(context.study.groups), noun)} of ", *group_columns(context))


def _spans_problems(context: Context, scope: Scope) -> bool:
    """Whether the family holds more than one problem at one budget."""
    if context.settings.family == "study" and len(context.scopes) > 1:
        return True
    several_problems = context.settings.family != "problem" and len(scope.problems) > 1
    return several_problems or len(context.settings.at) > 1


def test_name(context: Context, scope: Scope, *, cite: bool = False) -> Text:
    """The test in words: `two-sided Welch t test`.

    A split-plot study has two: within subjects, and between them.
    """
    used = dict.fromkeys([scope.measure.test, *scope.table(COMPARISONS)["test"].unique()])
    names = [method_name(PAIR_METHODS[test], cite=cite) for test in used]
    test = joined(names, " or, between different subjects, ")
    if hypothesis := control_hypothesis(context):
        control = context.algorithm(context.design.control or "")
        return say(f"one-sided {{test}} of whether {{who}} is {hypothesis}", test=test, who=control)
    return say("two-sided {test}", test=test)


def procedure(context: Context, scope: Scope) -> Text:
    """The test, α and the correction: `two-sided Welch t test at α = 0.05, with Holm’s …`."""
    test = say("{test} at α = {alpha}", test=test_name(context, scope), alpha=exact(context.alpha))
    if len(context.analysis.table(COMPARISONS)) == 1:
        return test
    return say("{test}, with {rule}", test=test, rule=correction_of(context, scope))


def procedure_note(context: Context, *scopes: Scope) -> Text:
    """The procedure and the number of runs, as a sentence under a table of these scopes."""
    tested, *others = dict.fromkeys(procedure(context, scope) for scope in scopes)
    if others:
        tested = say(
            "{test} at α = {alpha}, corrected as in the main tables",
            test=test_name(context, scopes[0]),
            alpha=exact(context.alpha),
        )
    return say(
        "{tested}; *n* = {runs}.", tested=capitalised(tested), runs=runs_of(context, *scopes)
    )


def ranking_procedure(context: Context, *, cite: bool = False) -> Text:
    """The post-hoc test across problems, with its correction."""
    post_hoc = POST_HOC_METHODS[context.design.ranking_test]
    test = method_name(post_hoc, cite=cite)
    if post_hoc.covers_all_pairs or len(context.study.algorithms) == 2:
        return test
    rule = method_name(CORRECTION_METHODS[context.settings.correction], cite=cite)
    return say("{test} with {rule}", test=test, rule=rule)


def entrants(context: Context) -> str:
    """What is compared, counted: `5 algorithms`, or `9 configurations` in a parameter study."""
    study = context.study
    return counted(len(study.algorithms), "configuration" if study.factors else "algorithm")


def runs_of(context: Context, *scopes: Scope) -> str:
    """The size of the samples: `30 runs`, `25 to 51 runs` or `30 paired runs`."""
    sizes = {int(n) for scope in scopes for n in scope.table(SUMMARY)["n"].unique() if n} or {0}
    noun = "paired run" if context.design.paired_by else "run"
    noun = "resample" if context.design.test_fraction else noun
    span = "" if len(sizes) == 1 else f"{min(sizes):,} to "
    return span + counted(max(sizes), noun)


def target_of(context: Context, scope: Scope) -> Text:
    """The target behind a derived scope: `error is 1e−08 or lower`."""
    table = context.analysis.table(TARGETS)
    targets = set(table["target"][table["metric"] == scope.measure.source].tolist())
    better = next(m.better for m in context.analysis.measures if m.name == scope.measure.source)
    goal = exact(targets.pop()) if len(targets) == 1 else "the problem’s target"
    return say(f"{{metric}} is {goal} or {better}", metric=context.metric(scope.measure.source))


def success_rule(context: Context, scope: Scope) -> Text:
    return say("A run succeeds when its {target}.", target=target_of(context, scope))
