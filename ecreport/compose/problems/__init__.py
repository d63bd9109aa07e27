"""Each problem by itself: the distribution of its runs, and their statistics."""

from ecreport.compose.context import Context
from ecreport.compose.problems.sections import READING_GUIDE, problem_sections
from ecreport.compose.topics import Topic
from ecreport.model.document import Section


def _section(context: Context) -> Section:
    subsections = tuple(problem_sections(context))
    guide = (READING_GUIDE,) if subsections and context.draws else ()
    if len(subsections) == 1:
        return Section("problems", ("The runs",), (*guide, *subsections[0].blocks))
    title = "Each problem" if len(context.study.problems) > 1 else "The runs"
    return Section("problems", (title,), guide, subsections)


TOPIC = Topic(sections=lambda context: [_section(context)])
