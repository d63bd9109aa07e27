"""Multi-objective studies: the fronts themselves, and what the indicators were measured against."""

from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.fronts.attainment import attainment_figures
from ecreport.compose.fronts.median_runs import median_run_figures
from ecreport.compose.fronts.methods import front_methods
from ecreport.compose.fronts.points import front_scopes
from ecreport.compose.fronts.tables import reference_table
from ecreport.compose.topics import Topic
from ecreport.model.document import Block, Section


def _sections(context: Context) -> Iterator[Section]:
    parts = []
    for scope in front_scopes(context):
        blocks: list[Block] = [reference_table(context, scope)]
        if context.draws:
            blocks += [*median_run_figures(context, scope), *attainment_figures(context, scope)]
        title = () if scope.group is None else context.group(scope.group)
        parts.append(Section(context.key("on-fronts", scope), title, tuple(blocks)))
    if len(parts) == 1:
        yield Section("fronts", ("Fronts",), parts[0].blocks)
    else:
        yield Section("fronts", ("Fronts",), subsections=tuple(parts))


TOPIC = Topic(sections=_sections, preparation=front_methods)
