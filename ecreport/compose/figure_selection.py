"""Single plots of the report, for Python and notebooks."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ecreport.compose.context import Context
from ecreport.compose.figure_options import chosen_panels
from ecreport.compose.scope import Scope
from ecreport.compose.text.phrases import listed
from ecreport.compose.topics import topics_of
from ecreport.model.analysis import Analysis
from ecreport.model.document import Block, Figure
from ecreport.model.errors import InputError, did_you_mean, some_of
from ecreport.model.grid import Grid
from ecreport.model.plots import Plot
from ecreport.model.settings import Settings
from ecreport.model.text import plain

_MOST_PANELS = 60


class Figures:
    """The figures of the report and those of every single problem, and what each is about."""

    def __init__(self, analysis: Analysis, settings: Settings) -> None:
        settings = replace(settings, no_figures=False, each_problem=True, format=())
        self._context = context = Context(analysis, settings)
        blocks: list[Block] = []
        for topic in topics_of(context):
            blocks += topic.first_page(context)
            blocks += [block for part in topic.sections(context) for block in part.all_blocks()]
        self.by_key = {block.key: block for block in blocks if isinstance(block, Figure)}

    def _kind(self, figure: Figure) -> str:
        subject = self._context.subjects.get(figure.key)
        return figure.key if subject is None else subject.kind

    def plot(
        self,
        kind: str,
        metric: str | None,
        group: str | None,
        budget: float | None,
        problems: Sequence[str],
    ) -> Plot:
        """The plot of a kind or of a key. Raises unless the arguments leave exactly one."""
        figures = [figure for figure in self.by_key.values() if self._kind(figure) == kind]
        if not figures and kind not in self.by_key:
            kinds = [*dict.fromkeys(map(self._kind, self.by_key.values()))]
            raise InputError(
                f"This study has no plot '{kind}'. It has {plain(listed(kinds, len(kinds)))}."
                if kinds
                else "This study has no plots."
            )
        figures = figures or [self.by_key[kind]]
        if figures[0].key not in self._context.subjects:
            return figures[0].plot
        figures = self._having(figures, "metric", metric, lambda scope: scope.measure.name)
        figures = self._having(figures, "group", group, lambda scope: scope.group)
        at = None if budget is None else f"{budget:.12g}"
        figures = self._having(figures, "budget", at, lambda s: s.budget and f"{s.budget:.12g}")
        context = self._context
        asked = replace(context.settings, panels=tuple(problems), where={}, exclude={})
        names = chosen_panels(context.study, asked, "problem=")
        if not names and any(figure.anchors for figure in figures):
            names = context.panels
        return self._of_problems(figures, names) if names else self._of_all(figures)

    def _having(
        self,
        figures: list[Figure],
        argument: str,
        wanted: str | None,
        value_of: Callable[[Scope], object],
    ) -> list[Figure]:
        """The figures of the `wanted` metric, group or budget.

        If none is named: those of the only one, or a figure of all.
        """
        values = [value_of(self._context.subjects[figure.key].scope) for figure in figures]
        known = [str(value) for value in dict.fromkeys(values) if value is not None]
        if wanted is None and None in values:
            return [figure for figure, value in zip(figures, values, strict=True) if value is None]
        if wanted is None:
            if len(known) > 1:
                raise InputError(f"Choose the plot with {argument}=, one of {some_of(known)}.")
            return figures
        if wanted not in known:
            hint = did_you_mean(wanted, known) if known else f"Leave {argument}= out."
            raise InputError(f"There is no such plot for the {argument} '{wanted}'. {hint}")
        return [figure for figure, value in zip(figures, values, strict=True) if value == wanted]

    def _of_problems(self, figures: list[Figure], problems: Sequence[str]) -> Plot:
        subjects = self._context.subjects
        own = [figure for figure in figures if [subjects[figure.key].problem] == problems]
        if own:
            return _titled(_joined(own), self._context.problem(problems[0]).text)
        scope = subjects[figures[0].key].scope
        shared = [figure for figure in figures if subjects[figure.key].problem is None] or figures
        grids = [figure.plot for figure in shared if isinstance(figure.plot, Grid)]
        panels = []
        for problem in problems:
            key = self._context.key("problem", scope, problem)
            found = [panel for grid in grids for panel in grid.panels if panel.problem_key == key]
            if not found:
                kind = self._kind(figures[0])
                raise InputError(f"The plot '{kind}' has no panel for the problem '{problem}'.")
            name = self._context.problem(problem).text
            panels += [replace(panel, title=panel.title or name) for panel in found]
        return replace(grids[0], panels=tuple(panels), columns=None)

    def _of_all(self, figures: list[Figure]) -> Plot:
        problems = [self._context.subjects[figure.key].problem for figure in figures]
        if None in problems:
            return _joined([f for f, name in zip(figures, problems, strict=True) if name is None])
        if len(known := [*dict.fromkeys(map(str, problems))]) > 1:
            raise InputError(f"Choose the plot with problem=, one of {some_of(known)}.")
        return _joined(figures)


def _titled(plot: Plot, title: str) -> Plot:
    """In the report a caption names the problem of a lone panel, and here there is none."""
    if isinstance(plot, Grid) and len(plot.panels) == 1 and not plot.panels[0].title:
        return replace(plot, panels=(replace(plot.panels[0], title=title),))
    return plot


def _joined(figures: list[Figure]) -> Plot:
    """One plot of the parts that the report spreads over its pages."""
    if len(figures) == 1:
        return figures[0].plot
    grids = [figure.plot for figure in figures if isinstance(figure.plot, Grid)]
    panels = tuple(panel for grid in grids for panel in grid.panels)
    if not grids or len(panels) > _MOST_PANELS:
        raise InputError(
            "This plot is too large for one figure. Choose some problems with problem=, or give "
            f"the key of one part: {some_of([figure.key for figure in figures])}."
        )
    return replace(grids[0], panels=panels)
