"""Two algorithms over the whole suite: the probability of improvement, and their scatter."""

from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.improvement.probability import (
    improvement_figure,
    improvement_finding,
    improvement_methods,
    improvement_table,
    improvement_values,
    improvements,
)
from ecreport.compose.improvement.scatter import scatter_figure
from ecreport.compose.scope import Scope
from ecreport.compose.topics import Topic, section_by_scope
from ecreport.model.document import Block, Figure, Paragraph
from ecreport.model.results.compare import SUMMARY
from ecreport.model.text import Text

_FEW_RUNS = 10
_MANY_PROBLEMS = 5
_MOST_ON_FIRST_PAGE = 5
"""Algorithms."""


def _has_few_runs_on_many_problems(context: Context) -> bool:
    """Whether each problem alone decides little, while the suite as a whole may decide much."""
    design = context.design
    if design.one_value_per_cell or design.test_fraction or context.study.factors:
        return False
    summary = context.analysis.table(SUMMARY)
    runs = (summary["n"] + summary["failed"] * (context.settings.failed == "drop")).groupby(
        summary["algorithm"], observed=True
    )
    few = runs.median().between(2, _FEW_RUNS).any()
    return bool(few) and len(context.study.problems) >= _MANY_PROBLEMS


def _is_reported(context: Context) -> bool:
    if context.design.one_value_per_cell:
        return False
    return bool(context.settings.normalize) or _has_few_runs_on_many_problems(context)


def _finding(context: Context, scope: Scope, brief: bool = False) -> Text:
    return improvement_finding(context, scope, brief) if _is_reported(context) else ()


def _first_page(context: Context) -> list[Figure]:
    """The figure, unless that of the scores is there or it would be a long one."""
    scope, *others = context.own_scopes
    is_short = len(scope.algorithms) <= _MOST_ON_FIRST_PAGE and not others
    wanted = context.draws and _is_reported(context) and not context.settings.normalize
    return (
        [improvement_figure(context, scope)] if is_short and wanted and improvements(scope) else []
    )


def _blocks(context: Context, scope: Scope) -> Iterator[Block]:
    settings = context.settings
    if _is_reported(context) and improvements(scope):
        if len(context.own_scopes) > 1 and (finding := improvement_finding(context, scope)):
            yield Paragraph(finding)
        yield improvement_table(context, scope)
        if context.draws and not _first_page(context):
            yield improvement_figure(context, scope)
    # Only these options say that the problems can share an axis.
    if context.draws and (settings.normalize or settings.cutoff or settings.bayesian):
        yield from scatter_figure(context, scope)


TOPIC = Topic(
    sections=lambda context: [
        section_by_scope(context, "improvement", "Head to head", context.own_scopes, _blocks)
    ],
    finding=_finding,
    brief_finding=lambda context, scope: _finding(context, scope, brief=True),
    first_page=_first_page,
    leads=_is_reported,
    methods=lambda context: improvement_methods(context) if _is_reported(context) else (),
    values=improvement_values,
)
