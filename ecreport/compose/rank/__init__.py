"""The ranking across problems: its sentences, its tables and the rank diagram."""

from collections.abc import Iterator
from dataclasses import replace

from ecreport.compose.context import Context
from ecreport.compose.rank.diagram import rank_diagram
from ecreport.compose.rank.methods import ranking_methods
from ecreport.compose.rank.overview import overview_tables
from ecreport.compose.rank.ranking import ranking_finding
from ecreport.compose.rank.standings import standings_table
from ecreport.compose.rank.table import ranking_table
from ecreport.compose.rank.values import ranking_values
from ecreport.compose.scope import Scope
from ecreport.compose.topics import Topic, section_by_scope
from ecreport.model.document import Block, Paragraph, Section


def _ranking_blocks(context: Context, scope: Scope) -> Iterator[Block]:
    if not scope.is_tested_across_problems:
        return
    # The summary has the diagram of the leading scope, and the sentences of an only one.
    if len(context.own_scopes) > 1:
        yield Paragraph(ranking_finding(context, scope))
    yield ranking_table(context, scope)
    if scope is not context.leading_scope:
        yield from rank_diagram(context, scope)


def _sections(context: Context) -> Iterator[Section]:
    title = "Ranking across problems"
    section = section_by_scope(context, "ranking", title, context.own_scopes, _ranking_blocks)
    yield replace(section, blocks=(*overview_tables(context), *section.blocks))


def _first_page(context: Context) -> Iterator[Block]:
    yield from standings_table(context)
    yield from rank_diagram(context, context.leading_scope)


TOPIC = Topic(
    sections=_sections,
    finding=lambda context, scope: (
        ranking_finding(context, scope) if scope.is_tested_across_problems else ()
    ),
    first_page=_first_page,
    methods=ranking_methods,
    starts_paragraph=True,
    values=ranking_values,
)
