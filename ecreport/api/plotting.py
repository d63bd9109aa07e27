"""The figures of an Analysis, as Matplotlib's own objects."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ecreport.api.request import presentation_settings
from ecreport.model import analysis as model
from ecreport.model.document import Figure
from ecreport.model.errors import did_you_mean

if TYPE_CHECKING:
    import matplotlib.figure
    from matplotlib.axes import Axes

    from ecreport.compose.figure_selection import Figures


class Plotting:
    """The part of `Analysis` that draws."""

    results: model.Analysis

    def plot(
        self,
        kind: str,
        metric: str | None = None,
        *,
        problem: str | int | Iterable[str | int] | None = None,
        group: str | int | None = None,
        budget: float | None = None,
        ax: "Axes | Iterable[Axes] | None" = None,
        **options: Any,
    ) -> Any:
        """Draw one of the report's plots with ordinary Matplotlib artists, under your `rcParams`.

        Parameters
        ----------
        kind
            The start of a figure's key, such as `"boxes"`, `"runs"`, `"convergence"`, `"ranks"` or
            `"a12"`, or a whole key. The error for an unknown kind lists those of this study.
        metric, group, budget
            Which one to draw, if the study has several.
        problem
            One problem or several, each of which gets a panel. By default all.
        ax
            The Axes to draw in, or one for each panel. By default those of a new pyplot figure.
        **options
            Presentation options, such as `scale="log"`, `curves="mean"`, `bands="none"` or
            `colour={"DE": "red"}`.

        Returns
        -------
        matplotlib.axes.Axes or numpy.ndarray
            The Axes, or for several panels a flat array of them.

        Examples
        --------
        >>> ax = analysis.plot("convergence", problem="Rastrigin")  # doctest: +SKIP
        >>> ax.set(yscale="log", title="Rastrigin, 10 variables")  # doctest: +SKIP
        """
        from ecreport.render.figures.artists import draw

        one = isinstance(problem, str) or not isinstance(problem, Iterable)
        named: Any = [] if problem is None else [problem] if one else problem
        figures = self._figures_under(options) if options else self._figures
        in_group = None if group is None else str(group)
        return draw(figures.plot(kind, metric, in_group, budget, [*map(str, named)]), ax)

    @property
    def figures(self) -> "Mapping[str, matplotlib.figure.Figure]":
        """Each figure of the report and of single problems by its key, as the report draws it."""
        return _DrawnOnDemand(self._figures.by_key)

    @cached_property
    def _figures(self) -> "Figures":
        return self._figures_under({})

    def _figures_under(self, options: Mapping[str, Any]) -> "Figures":
        from ecreport.compose.figure_selection import Figures

        return Figures(self.results, presentation_settings(options, self.results.settings))

    def __getstate__(self) -> dict[str, Any]:
        """A pickle leaves out the figures, which can be composed again."""
        return {name: value for name, value in vars(self).items() if name != "_figures"}


class _DrawnOnDemand(Mapping[str, "matplotlib.figure.Figure"]):
    def __init__(self, figures: dict[str, Figure]) -> None:
        self._figures = figures

    def __getitem__(self, key: str) -> "matplotlib.figure.Figure":
        from ecreport.render.figures.drawing import matplotlib_figure

        if key not in self._figures:
            raise KeyError(f"There is no figure '{key}'. {did_you_mean(key, self._figures)}")
        return matplotlib_figure(self._figures[key].plot)

    def __contains__(self, key: object) -> bool:
        return key in self._figures

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    def __repr__(self) -> str:
        return f"<figures: {', '.join(self._figures)}>"
