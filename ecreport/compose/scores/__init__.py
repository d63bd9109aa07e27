"""Scores over the suite: their sentences and table, their profiles and the learning curve."""

from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.scores.figures import curve_figure, interval_figure, profile_figure
from ecreport.compose.scores.sentences import brief_score_finding, score_finding, score_methods
from ecreport.compose.scores.table import score_table, score_values
from ecreport.compose.topics import Topic, first_page_blocks, leading_section
from ecreport.model.document import Block, Section
from ecreport.model.results.scores import SCORES


def _overview(context: Context, scope: Scope) -> Iterator[Block]:
    yield score_table(context, scope)
    if context.draws:
        yield from interval_figure(context, scope)


def _sections(context: Context) -> Iterator[Section]:
    title = "Scores over the suite"
    yield leading_section(
        context, "scores", title, SCORES, score_finding, _overview, profile_figure, curve_figure
    )


TOPIC = Topic(
    sections=_sections,
    finding=score_finding,
    brief_finding=brief_score_finding,
    first_page=lambda context: first_page_blocks(context, _overview),
    leads=lambda context: True,
    methods=score_methods,
    starts_paragraph=True,
    values=score_values,
)
