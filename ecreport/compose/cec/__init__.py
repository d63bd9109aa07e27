"""The score of a CEC competition: its sentence, its table and its rules."""

import math
from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import decimals
from ecreport.compose.text.phrases import say, sentences
from ecreport.compose.topics import ACROSS_PROBLEMS, NamedValue, Topic
from ecreport.model.document import Section
from ecreport.model.functions import dimension_of
from ecreport.model.plurals import agree, counted
from ecreport.model.results.cec import CEC_SCORES, RULES, CecScore
from ecreport.model.table import Cell, Column, Row, Table
from ecreport.model.text import Text

_HALVES = (
    "Each of its two parts is 50 times the least sum of any algorithm over the algorithm’s own: "
    "the sum of {errors}, and that of the ranks of the mean errors, where ties share their rank."
)
_FORMULAS = {
    "2017": _HALVES.format(errors="the mean errors"),
    "2021": _HALVES.format(errors="the best errors, each divided by the largest on its function"),
    "2022": "It counts, over all functions, how often a run beats a run of another algorithm by "
    "its error or, if both are solved, by its evaluations; a tie counts half.",
}
_HEADINGS = {"error_score": "Score 1 (errors)", "rank_score": "Score 2 (ranks)", "score": "Score"}


def _year(context: Context) -> str:
    return context.settings.cec_score or ""


def _scopes(context: Context) -> list[Scope]:
    """A scope with CEC scores for each budget; a score covers all groups."""
    return list({s.budget: s for s in context.own_scopes if not s.table(CEC_SCORES).empty}.values())


def _scores(scope: Scope) -> list[CecScore]:
    return sorted(scope.rows(CEC_SCORES), key=lambda row: -row.score)


def _printed(context: Context, score: float) -> str:
    return decimals(score, 1 if _year(context) == "2022" else 2)


def _leaders(rows: list[CecScore]) -> list[str]:
    return [row.algorithm for row in rows if math.isclose(row.score, rows[0].score, rel_tol=1e-12)]


def _at(context: Context, scope: Scope) -> Text:
    return () if scope.budget is None else say(" at {budget}", budget=context.budget(scope.budget))


def _finding(context: Context) -> Text:
    scope = _scopes(context)[-1]
    rows = _scores(scope)
    best = _leaders(rows)
    behind = {row.algorithm: _printed(context, row.score) for row in rows[len(best) :]}
    return say(
        f"By the rules of CEC {_year(context)}{{at}}, {{who}} {agree(len(best), 'has', 'share')} "
        f"the best score, {_printed(context, rows[0].score)}{{rest}}.",
        at=_at(context, scope),
        who=context.algorithms(best),
        rest=context.runners_up(scope, behind),
    )


def _coverage(context: Context) -> str:
    """The weights, and how the study's problems differ from the competition's."""
    rules, scope = RULES[_year(context)], _scopes(context)[-1]
    own = [s for s in context.own_scopes if (s.measure, s.budget) == (scope.measure, scope.budget)]
    dimensions = [
        dimension_of(name, context.study.group_name, s.group) for s in own for name in s.problems
    ]
    if None in dimensions:
        weights = "The input names no dimension, so all problems weigh the same."
    else:
        used = [f"{weight:g} for D = {d}" for d, weight in rules.weights.items() if d in dimensions]
        weights = f"The weights are {', '.join(used)}." * (len(set(rules.weights.values())) > 1)
    if len(dimensions) == rules.problems and None not in dimensions:
        return weights
    return (
        f"{weights} This study has {counted(len(dimensions), 'problem')} over all dimensions, and "
        f"the competition had {rules.problems}."
    ).lstrip()


def _table(context: Context, scope: Scope) -> Table:
    rows = _scores(scope)
    best = _leaders(rows)
    columns = [name for name in _HEADINGS if not math.isnan(getattr(rows[0], name))]

    def cell(row: CecScore, column: str) -> Cell:
        value = getattr(row, column)
        bold = column == "score" and row.algorithm in best
        return Cell(_printed(context, value), bold=bold, numbers=(value,))

    budget = "" if scope.budget is None else f"at-{_scopes(context).index(scope) + 1}"
    return Table(
        context.naming.key("cec-score", budget),
        say(
            f"The score of the CEC {_year(context)} competition among these {len(rows)} "
            "algorithms{at}; higher is better.",
            at=_at(context, scope),
        ),
        (("Algorithm",),),
        tuple(Column((_HEADINGS[name],)) for name in columns),
        tuple(
            Row(((context.algorithm(row.algorithm),),), tuple(cell(row, c) for c in columns))
            for row in rows
        ),
        note=sentences(
            "A score depends on which algorithms take part, and is no test.", _coverage(context)
        ),
    )


def _methods(context: Context) -> Iterator[Text | str]:
    year = _year(context)
    yield say(
        f"The score follows the rules of the CEC {year} competition [@cec{year}], with errors of "
        "up to 1E−08 taken as 0."
    )
    yield _FORMULAS[year]
    yield _coverage(context)


def _values(context: Context, scope: Scope) -> Iterator[NamedValue]:
    for row in scope.rows(CEC_SCORES):
        yield ACROSS_PROBLEMS, row.algorithm, "cec_score", _printed(context, row.score)


TOPIC = Topic(
    sections=lambda context: [
        Section("cec", ("Competition score",), tuple(_table(context, s) for s in _scopes(context)))
    ],
    closing_finding=_finding,
    methods=_methods,
    starts_paragraph=True,
    values=_values,
)
