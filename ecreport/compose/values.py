"""Every number of the report under a name, for a paper's prose."""

from ecreport.compose.context import Context
from ecreport.compose.topics import topics_of


def named_values(context: Context) -> dict[tuple[str, str, str, str], str]:
    """The topics' printed numbers, by metric, problem, algorithm and statistic."""
    values = {}
    topics = topics_of(context)
    for scope in context.scopes:
        metric = scope.measure.name + ("" if scope.group is None else f"/{scope.group}")
        metric += "" if scope.budget is None else f"@{scope.budget:.12g}"
        for topic in topics:
            for problem, algorithm, name, text in topic.values(context, scope):
                values[metric, problem, algorithm, name] = text
    return values
