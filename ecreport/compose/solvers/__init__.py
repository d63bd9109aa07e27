"""Solvers under a cutoff: solved instances, PAR scores, the cactus plot and the profile."""

from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.solvers.figures import cactus_figure, profile_figure
from ecreport.compose.solvers.results import (
    solver_finding,
    solver_methods,
    solver_table,
    solver_values,
)
from ecreport.compose.topics import Topic, first_page_blocks, leading_section
from ecreport.model.document import Block, Section
from ecreport.model.results.solvers import SOLVERS


def _overview(context: Context, scope: Scope) -> Iterator[Block]:
    yield solver_table(context, scope)
    if context.draws:
        yield from cactus_figure(context, scope)


def _sections(context: Context) -> Iterator[Section]:
    title = "Solved instances"
    yield leading_section(
        context, "solvers", title, SOLVERS, solver_finding, _overview, profile_figure
    )


TOPIC = Topic(
    sections=_sections,
    finding=solver_finding,
    brief_finding=lambda context, scope: solver_finding(context, scope, brief=True),
    first_page=lambda context: first_page_blocks(context, _overview),
    leads=lambda context: True,
    methods=solver_methods,
    starts_paragraph=True,
    values=solver_values,
)
