"""The Bayesian comparisons: their sentences, their tables and the posterior simplex."""

from collections.abc import Iterator

from ecreport.compose.bayesian.sentences import bayesian_finding, bayesian_methods
from ecreport.compose.bayesian.simplex import simplex_figure
from ecreport.compose.bayesian.tables import bayesian_tables, bayesian_values
from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.topics import Topic, section_by_scope
from ecreport.model.document import Block, Paragraph


def _blocks(context: Context, scope: Scope) -> Iterator[Block]:
    if context.own_scopes != [scope] and (finding := bayesian_finding(context, scope)):
        yield Paragraph(finding)
    yield from bayesian_tables(context, scope)
    if context.draws:
        yield from simplex_figure(context, scope)


TOPIC = Topic(
    sections=lambda context: [
        section_by_scope(context, "bayesian", "Bayesian comparison", context.scopes, _blocks)
    ],
    finding=bayesian_finding,
    brief_finding=lambda context, scope: bayesian_finding(context, scope, brief=True),
    leads=lambda context: True,
    methods=bayesian_methods,
    starts_paragraph=True,
    values=bayesian_values,
)
