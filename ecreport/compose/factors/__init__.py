"""Parameter studies: which factors matter, alone and together."""

from ecreport.compose.factors.effects import parameter_blocks, parameter_finding
from ecreport.compose.factors.methods import factor_methods
from ecreport.compose.topics import Topic, section_by_scope

TOPIC = Topic(
    sections=lambda context: [
        section_by_scope(
            context, "parameters", "Parameter effects", context.own_scopes, parameter_blocks
        )
    ],
    finding=parameter_finding,
    brief_finding=parameter_finding,
    leads=lambda context: True,
    methods=factor_methods,
)
