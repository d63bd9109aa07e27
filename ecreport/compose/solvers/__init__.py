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
from ecreport.compose.topics import Topic, first_page_blocks, fits_first_page, section_by_scope
from ecreport.model.document import Block, Paragraph
from ecreport.model.results.solvers import SOLVERS


def _overview(context: Context, scope: Scope) -> Iterator[Block]:
    yield solver_table(context, scope)
    if context.draws:
        yield from cactus_figure(context, scope)


def _blocks(context: Context, scope: Scope) -> Iterator[Block]:
    if scope.table(SOLVERS).empty:
        return
    if len(context.own_scopes) > 1:
        yield Paragraph(solver_finding(context, scope))
    if not fits_first_page(context, scope):
        yield from _overview(context, scope)
    if context.draws:
        yield from profile_figure(context, scope)


TOPIC = Topic(
    sections=lambda context: [
        section_by_scope(context, "solvers", "Solved instances", context.own_scopes, _blocks)
    ],
    finding=solver_finding,
    brief_finding=lambda context, scope: solver_finding(context, scope, brief=True),
    first_page=lambda context: first_page_blocks(context, _overview),
    leads=lambda context: True,
    methods=solver_methods,
    starts_paragraph=True,
    values=solver_values,
)
