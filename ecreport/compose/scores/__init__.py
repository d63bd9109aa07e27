"""Scores over the suite: their sentences and table, their profiles and the learning curve."""

from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.scores.figures import curve_figure, interval_figure, profile_figure
from ecreport.compose.scores.results import scores_of
from ecreport.compose.scores.sentences import brief_score_finding, score_finding, score_methods
from ecreport.compose.scores.table import score_table, score_values
from ecreport.compose.topics import Topic, first_page_blocks, fits_first_page, section_by_scope
from ecreport.model.document import Block, Paragraph


def _overview(context: Context, scope: Scope) -> Iterator[Block]:
    yield score_table(context, scope)
    if context.draws:
        yield from interval_figure(context, scope)


def _blocks(context: Context, scope: Scope) -> Iterator[Block]:
    if not scores_of(scope):
        return
    if len(context.own_scopes) > 1:
        yield Paragraph(score_finding(context, scope))
    if not fits_first_page(context, scope):
        yield from _overview(context, scope)
    if context.draws:
        yield from profile_figure(context, scope)
        yield from curve_figure(context, scope)


TOPIC = Topic(
    sections=lambda context: [
        section_by_scope(context, "scores", "Scores over the suite", context.own_scopes, _blocks)
    ],
    finding=score_finding,
    brief_finding=brief_score_finding,
    first_page=lambda context: first_page_blocks(context, _overview),
    leads=lambda context: True,
    methods=score_methods,
    starts_paragraph=True,
    values=score_values,
)
