"""Words the analysis's checks: which cases were flagged, and what to do about them."""

import math
from collections.abc import Iterator

import pandas as pd

from ecreport.compose.checks.wordings import WORDINGS, Wording
from ecreport.compose.compare.styles import style_of
from ecreport.compose.context import Context
from ecreport.compose.text.effects import effect_size
from ecreport.compose.text.numbers import exact
from ecreport.compose.text.phrases import joined, listed, say, sentences, share_of
from ecreport.compose.text.terms import control_hypothesis
from ecreport.model.checks import Check
from ecreport.model.document import CheckLine
from ecreport.model.plurals import counted
from ecreport.model.results.checks import CHECKS, FINDINGS, CheckStatus, Finding
from ecreport.model.results.compare import COMPARISONS, SUMMARY
from ecreport.model.results.declaration import SCOPE
from ecreport.model.results.rank import HEAD_TO_HEAD
from ecreport.model.text import Name, Text


def _case(context: Context, row: Finding, wording: Wording) -> Text:
    """`DE against PSO on F7 (Â₁₂ = 0.52)`."""

    def given(column: str) -> str | None:
        value = getattr(row, column)
        return value if isinstance(value, str) and value else None

    who = [context.algorithm(name) for name in map(given, ("algorithm", "versus")) if name]
    problem, metric, group = given("problem"), given("metric"), given("group")
    where = context.problem_in_prose(problem) if problem and context.names_problems else ()
    subject = joined([joined(who, " against "), where], " on ")
    details: list[Text | Name | str] = []
    if metric and len(context.analysis.measures) > 1:
        details.append(context.metric(metric))
    details += [context.group(group)] if group else []
    if not math.isnan(budget := row.budget):
        details.append(context.budget(budget))
    if wording.detail and not math.isnan(row.value):
        details.append(say(wording.detail(row.value), effect=_effect_name(context)))
    if not subject:
        subject = joined([details.pop(0) if details else "the whole study"])
    return (
        say("{who} ({details})", who=subject, details=joined(details, ", ")) if details else subject
    )


def _effect_name(context: Context) -> str:
    """What to call the effect size: by no name if a split-plot study has both kinds."""
    mixed = "pairs_won" in context.analysis.table(COMPARISONS) and not context.all_compared_in_pairs
    return "effect size" if mixed else effect_size(context).name


def _how_many(context: Context, check: Check, found: pd.DataFrame) -> str:
    """How many of the study's tests a check concerns, for the checks that say so."""
    if check is Check.UNEQUAL_SPREAD:
        wins = int((context.analysis.table(COMPARISONS)["outcome"] != "inconclusive").sum())
        return share_of(len(found), wins, "win")
    if check not in (Check.OUT_OF_REACH, Check.RANKING_OUT_OF_REACH):
        return ""
    on_problems = check is Check.OUT_OF_REACH
    tests = context.analysis.table(COMPARISONS if on_problems else HEAD_TO_HEAD)
    noun = "comparison" if on_problems else "pair"
    # A finding that names no pair stands for all the tests of its scope.
    whole = found[found["versus"].isna()]
    scopes = whole[[name for name in SCOPE if name in tests]]
    count = len(found) - len(whole) + len(tests.merge(scopes))
    if count == len(tests):
        return f"no {noun} could be"
    return f"{share_of(count, len(tests), noun)} could not be"


def _trouble(context: Context, check: Check, most: int) -> Text:
    wording = WORDINGS[check]
    findings = context.analysis.table(FINDINGS)
    found = findings[findings["check"] == check.value]
    samples = sum(len(scope.table(SUMMARY)) for scope in context.own_scopes)
    if check is Check.FEW_RUNS and len(found) >= samples:
        sizes = sorted({found["value"].min(), found["value"].max()})
        cases: Text = (f"every sample has {' to '.join(map(exact, sizes))}",)
    elif (
        wording.detail
        and len(found) == len(context.scopes)
        and found[["problem", "algorithm"]].isna().all(axis=None)
        and (found["value"] == found["value"].iloc[0]).all()
    ):
        # The same holds of every table, so none needs naming.
        each = " in each table" if check is Check.UNCORRECTED and len(found) > 1 else ""
        cases = (wording.detail(found["value"].iloc[0]) + each,)
    else:
        named = [_case(context, row, wording) for row in FINDINGS.rows(found.head(most + 1))]
        cases = listed(named, most, total=len(found), separator="; " if len(named) > 2 else ", ")
    treatment = "rank last" if context.settings.failed == "worst" else "were left out"
    return say(
        wording.trouble, cases=cases, treatment=treatment, tests=_how_many(context, check, found)
    )


def _statuses(context: Context) -> list[tuple[Check, CheckStatus]]:
    return [(Check(row.check), row) for row in CHECKS.rows(context.analysis.table(CHECKS))]


def _advice(context: Context, check: Check) -> str:
    """The usual advice, unless this study cannot follow it."""
    resampled = bool(context.design.test_fraction)
    if check is Check.SKEWED and (resampled or context.study.published is not None):
        return "The test’s error rate and the mean’s interval may be off."
    if check is Check.LARGE_INCONCLUSIVE and control_hypothesis(context):
        return "Do not call these equal; a one-sided test cannot find a difference the other way."
    if check is Check.LARGE_INCONCLUSIVE and resampled:
        return "Do not call these equal; resamples share their data, so more of them add little."
    if check is Check.OUT_OF_REACH and context.design.control is not None:
        return "Add runs."
    if check is Check.DEPENDENT_FOLDS and context.study.factors:
        return "Rely on `--test corrected-t` for the pairs; no ANOVA allows for shared data."
    return WORDINGS[check].advice


def check_lines(context: Context, most: int = 5) -> list[CheckLine]:
    """A line for each check: the flagged ones first, and those that do not apply last."""
    lines = []
    for check, (_, status) in _statuses(context):
        wording = WORDINGS[check]
        if status == "flagged":
            text = sentences(_trouble(context, check, most), say(_advice(context, check)))
            lines.append(CheckLine(wording.title, status, text))
        elif status == "passed" or not wording.rare:
            lines.append(CheckLine(wording.title, status))
    order = ("flagged", "passed", "not-applicable")
    return sorted([*lines, _centre_check(context)], key=lambda line: order.index(line.status))


def _centre_check(context: Context) -> CheckLine:
    """The check that ranks and tables use the same statistic.

    It is made here since it depends on the style of the tables, which the analysis does not know.
    """
    title = "Ranks and tables use the same statistic"
    ranked = [scope for scope in context.own_scopes if scope.ranks]
    if not ranked or context.design.one_value_per_cell:
        return CheckLine(title, "not-applicable")
    for scope in ranked:
        style, rank_by = style_of(context, scope), scope.measure.rank_by
        if style.centre != rank_by and rank_by not in style.lines:
            text = say(
                f"The tables show {style.centre}s, but the ranks are by {rank_by}s, so a reader "
                f"cannot recompute them. Use `--rank-by {style.centre}` or another `--style`."
            )
            return CheckLine(title, "flagged", text)
    return CheckLine(title, "passed")


def _other_flags(context: Context) -> Iterator[Text]:
    """Each flagged check that is no caveat, with the number of its cases in place of their list."""
    cases = context.analysis.table(FINDINGS).get("check", pd.Series()).value_counts()
    for check, (_, status) in _statuses(context):
        if status == "flagged" and not WORDINGS[check].caveat:
            noun = "sample" if check in (Check.FEW_RUNS, Check.UNEQUAL_RUNS) else "case"
            yield say(WORDINGS[check].trouble, cases=counted(int(cases[check.value]), noun))


def caveats(context: Context) -> Iterator[Text]:
    """What a reader of the first page alone must know."""
    for check, (_, status) in _statuses(context):
        if status == "flagged" and WORDINGS[check].caveat:
            yield _trouble(context, check, 3)
    if others := list(_other_flags(context)):
        yield say("The checklist also flags these. {others}", others=sentences(*others))
    control = context.design.control
    if control and (lacking := [s for s in context.own_scopes if s.control is None]):
        yield say(
            "The control, {who}, has no results for {where}, so no algorithms are compared there.",
            who=context.algorithm(control),
            where=listed([context.title(scope) for scope in lacking], 3),
        )
    summary = context.analysis.table(SUMMARY)
    published = list(dict.fromkeys(summary["algorithm"][summary["published"]]))
    if published and not context.design.one_value_per_cell:
        yield say(
            "Results of {who} are as published: only their mean, standard deviation and number "
            "of runs are known.",
            who=context.algorithms(published),
        )
    for verb, filters in (
        ("are limited to", context.settings.where),
        ("leave out", context.settings.exclude),
    ):
        if filters:
            rules = [Name(f"{column} = {', '.join(values)}") for column, values in filters.items()]
            yield say(f"The data {verb} {{rules}}.", rules=joined(rules, "; "))
