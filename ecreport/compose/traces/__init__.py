"""Convergence: the curves on each problem, and who leads at which budget."""

from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.topics import Topic, section_by_scope
from ecreport.compose.traces.figures import convergence_figures
from ecreport.compose.traces.leaders import leader_sentence, traced_scopes
from ecreport.compose.traces.methods import trace_methods
from ecreport.model.document import Block, Paragraph
from ecreport.model.text import Text


def _blocks(context: Context, scope: Scope) -> Iterator[Block]:
    if sentence := leader_sentence(context, scope):
        yield Paragraph(sentence)
    if context.draws:
        yield from convergence_figures(context, scope)


def _closing_finding(context: Context) -> Text:
    traced = traced_scopes(context)
    return leader_sentence(context, traced[0]) if len(traced) == 1 else ()


TOPIC = Topic(
    sections=lambda context: [
        section_by_scope(context, "convergence", "Convergence", traced_scopes(context), _blocks)
    ],
    closing_finding=_closing_finding,
    methods=trace_methods,
)
