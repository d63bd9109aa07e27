"""Convergence: the curves on each problem, and who leads at which budget."""

from ecreport.compose.context import Context
from ecreport.compose.topics import Topic, section_by_scope
from ecreport.compose.traces.convergence import convergence_blocks, leader_sentence, traced_scopes
from ecreport.compose.traces.methods import trace_methods
from ecreport.model.text import Text


def _closing_finding(context: Context) -> Text:
    traced = traced_scopes(context)
    return leader_sentence(context, traced[0]) if len(traced) == 1 else ()


TOPIC = Topic(
    sections=lambda context: [
        section_by_scope(
            context, "convergence", "Convergence", traced_scopes(context), convergence_blocks
        )
    ],
    closing_finding=_closing_finding,
    methods=trace_methods,
)
