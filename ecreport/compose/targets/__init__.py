"""What a target adds: success rates, the time to reach it and the expected running time."""

from ecreport.compose.compare.findings import brief_finding
from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.targets.tables import target_blocks
from ecreport.compose.text.phrases import sentences
from ecreport.compose.text.terms import success_rule
from ecreport.compose.topics import Topic, section_by_scope
from ecreport.model.text import Text


def _finding(context: Context, scope: Scope) -> Text:
    derived = context.derived_scopes
    briefs = sentences(*(brief_finding(context, each) for each in derived))
    return sentences(success_rule(context, derived[0]), briefs) if briefs else ()


TOPIC = Topic(
    sections=lambda context: [
        section_by_scope(
            context, "success", "Reaching the target", context.derived_scopes, target_blocks
        )
    ],
    finding=_finding,
)
