"""The main tables, and the comparisons of algorithms on each problem."""

from ecreport.compose.compare.findings import brief_finding, comparison_finding
from ecreport.compose.compare.methods import comparison_methods
from ecreport.compose.compare.section import result_blocks
from ecreport.compose.compare.values import comparison_values
from ecreport.compose.topics import Topic, section_by_scope

TOPIC = Topic(
    sections=lambda context: [
        section_by_scope(context, "results", "Results", context.own_scopes, result_blocks)
    ],
    finding=lambda context, scope: comparison_finding(context, scope) if scope.is_compared else (),
    brief_finding=brief_finding,
    methods=comparison_methods,
    starts_paragraph=True,
    values=comparison_values,
)
