"""Each problem by itself: the distribution of its runs, and their statistics."""

from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.problems.figures import box_grids, run_figures
from ecreport.compose.problems.tables import statistics_tables
from ecreport.compose.scope import Scope
from ecreport.compose.text.phrases import capitalised, say
from ecreport.compose.topics import Topic
from ecreport.model.document import Block, Paragraph, Section
from ecreport.model.text import Text

# The most problems, over all metrics and groups, whose tables of statistics a report holds.
_MOST_IN_PRINT = 40
_MOST_ON_SCREEN = 240

_READING_GUIDE = Paragraph(
    (
        "In the figure of a single problem, a box spans the quartiles, its whiskers reach the "
        "extreme finite runs, and the bar under it is the median’s interval. Dots are runs; beyond "
        "200, evenly spaced ones stand for the rest. Histograms share their bins, and each is "
        "scaled to its own tallest bar.",
    ),
    "aside",
)


def _sections(context: Context) -> Iterator[Section]:
    scopes = [scope for scope in context.own_scopes if scope.measure.kind == "value"]
    if context.design.one_value_per_cell or not scopes:
        return
    count = sum(len(scope.problems) for scope in scopes)
    several = len(context.study.problems) > 1
    in_detail = context.settings.each_problem or not several
    blocks: list[Block] = []
    if not in_detail and count > _MOST_IN_PRINT:
        where = "the HTML report and in " if count <= _MOST_ON_SCREEN else ""
        text = say(f"The statistics of each problem are in {where}`data/summary.csv`.")
        blocks.append(Paragraph(text, "aside"))
    if context.draws:
        grids = [figure for scope in scopes if several for figure in box_grids(context, scope)]
        # The small grids for the main text share pages if they stand together.
        blocks += sorted(grids, key=lambda figure: figure.in_appendix)
        blocks += [_READING_GUIDE] if in_detail else []
    subsections = [
        Section(
            context.key("problem", scope, problem),
            _title(context, scope, problem, len(scopes) > 1),
            (*(run_figures(context, scope, problem) if in_detail and context.draws else ()), table),
            screen_only=not in_detail and count > _MOST_IN_PRINT,
        )
        for scope in (scopes if in_detail or count <= _MOST_ON_SCREEN else ())
        for problem, table in statistics_tables(context, scope)
    ]
    title = "Each problem" if several else "The runs"
    if len(subsections) == 1:
        yield Section("problems", (title,), (*blocks, *subsections[0].blocks))
    else:
        yield Section("problems", (title,), tuple(blocks), tuple(subsections))


def _title(context: Context, scope: Scope, problem: str, several_scopes: bool) -> Text:
    if not context.names_problems:
        return context.title(scope)
    name = capitalised(context.problem_in_prose(problem))
    return (
        say("{name}: {metric}", name=name, metric=context.title(scope)) if several_scopes else name
    )


TOPIC = Topic(sections=_sections)
