"""The list of topics. Each is a folder here whose `TOPIC` says what it adds to the report."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.model.document import Block, Paragraph, Section
from ecreport.model.results.declaration import ResultTable
from ecreport.model.text import Text

TOPICS = {
    "compare": "summary",
    "classes": "classes",
    "rank": "ranks",
    "feasibility": "feasibility",
    "fronts": "front_problems",
    "scores": "scores",
    "solvers": "solvers",
    "bayesian": "bayesian",
    "improvement": "head_to_head",
    "cec": "cec_scores",
    "problems": "summary",
    "factors": "factorial",
    "targets": "targets",
    "traces": "convergence",
}
"""In the report's order: each folder, and the result table without which it is not imported."""

NamedValue = tuple[str, str, str, str]
"""The problem, the algorithm, the statistic, and the number as it is printed."""

ACROSS_PROBLEMS = "*"
"""Stands for the problem in a named value that concerns them all."""

_MOST_ON_FIRST_PAGE = 12
"""Algorithms."""


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Topic:
    """What a topic adds to the report. It leaves out the parts that it does not have."""

    sections: Callable[[Context], Iterable[Section]] = _nothing
    finding: Callable[[Context, Scope], Text] = _nothing
    """Its paragraph on the first page of a study with one scope."""
    brief_finding: Callable[[Context, Scope], Text] = _nothing
    """Its sentence on one scope, on the first page of a study with a few."""
    closing_finding: Callable[[Context], Text] = _nothing
    """Its paragraph on the whole study, after those."""
    first_page: Callable[[Context], Iterable[Block]] = _nothing
    """Its tables and figures on the first page."""
    leads: Callable[[Context], bool] = lambda context: False
    """Whether it answers this study's main question, and so comes first on the first page."""
    preparation: Callable[[Context], Iterable[Text | str]] = _nothing
    """Its sentences on how the values came about, which end the first paragraph of the methods."""
    methods: Callable[[Context], Iterable[Text | str]] = _nothing
    """Its sentences in the methods."""
    starts_paragraph: bool = False
    """Those sentences start a paragraph, and do not join the one before."""
    values: Callable[[Context, Scope], Iterable[NamedValue]] = _nothing


def topics_of(context: Context) -> list[Topic]:
    """The topics that have results in this analysis."""
    used = (folder for folder, table in TOPICS.items() if table in context.analysis.tables)
    return [import_module(f"ecreport.compose.{folder}").TOPIC for folder in used]


def fits_first_page(context: Context, scope: Scope) -> bool:
    """Whether the study is small enough for a topic's table and figure to open the report."""
    return len(context.own_scopes) == 1 and len(scope.algorithms) <= _MOST_ON_FIRST_PAGE


def first_page_blocks(
    context: Context, blocks_of: Callable[[Context, Scope], Iterable[Block]]
) -> Iterable[Block]:
    """The blocks of the study's first scope, if they belong on the first page."""
    scope = context.own_scopes[0]
    return blocks_of(context, scope) if fits_first_page(context, scope) else ()


def section_by_scope(
    context: Context,
    key: str,
    title: str,
    scopes: Iterable[Scope],
    blocks_of: Callable[[Context, Scope], Iterable[Block]],
) -> Section:
    """A section, with a subsection for each scope if several have something to say."""
    parts = [(scope, blocks) for scope in scopes if (blocks := tuple(blocks_of(context, scope)))]
    if len(parts) == 1:
        return Section(key, (title,), parts[0][1])
    subsections = tuple(
        Section(context.key(f"on-{key}", scope), context.heading(scope), blocks)
        for scope, blocks in parts
    )
    return Section(key, (title,), subsections=subsections)


def leading_section(
    context: Context,
    key: str,
    title: str,
    table: ResultTable[Any],
    finding: Callable[[Context, Scope], Text],
    overview: Callable[[Context, Scope], Iterable[Block]],
    *figures: Callable[[Context, Scope], Iterable[Block]],
) -> Section:
    """The section of a topic that leads: what the first page had no room for, then its figures."""

    def blocks(context: Context, scope: Scope) -> Iterator[Block]:
        if len(context.own_scopes) > 1:
            yield Paragraph(finding(context, scope))
        if not fits_first_page(context, scope):
            yield from overview(context, scope)
        for figure in figures if context.draws else ():
            yield from figure(context, scope)

    scopes = (scope for scope in context.own_scopes if not scope.table(table).empty)
    return section_by_scope(context, key, title, scopes, blocks)
