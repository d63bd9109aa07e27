"""The figures of an Analysis, as Matplotlib's own objects."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ecreport.api.keywords import errors_in_keywords, names_in
from ecreport.api.request import presentation_settings
from ecreport.api.signatures import takes_options
from ecreport.model import analysis as model
from ecreport.model.document import Figure
from ecreport.model.errors import did_you_mean
from ecreport.model.presentation_options import PresentationOptions
from ecreport.model.settings import Settings

if TYPE_CHECKING:
    import matplotlib.figure
    from matplotlib.axes import Axes

    from ecreport.compose.figure_selection import Figures


class Plotting:
    """The part of `Analysis` that draws."""

    results: model.Analysis
    _composed: "tuple[Settings, Figures] | None" = None

    @takes_options(PresentationOptions)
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
        kind : str
            The start of a figure's key, such as "boxes", "runs", "convergence", "ranks" or "a12",
            or a whole key. The error for an unknown kind lists those of this study.
        metric : str, optional
            The metric to draw, if the study has several.
        problem : str or list of str, optional
            The problems to draw, each in a panel; all unless given.
        group : str, optional
            The group to draw, with `group_by`.
        budget : float, optional
            The budget to draw, with several in `at`.
        ax : matplotlib.axes.Axes or list of them, optional
            Where to draw, with an Axes for each panel; a new pyplot figure unless given.

        Returns
        -------
        matplotlib.axes.Axes or numpy.ndarray
            The Axes, or for several panels a flat array of them.

        Examples
        --------
        >>> import ecreport
        >>> analysis = ecreport.analyze("sample_data/convergence.csv")
        >>> ax = analysis.plot("convergence", problem="Rastrigin", curves="mean")
        >>> ax.set_yscale("log")
        """
        from ecreport.render.figures.artists import draw

        one = isinstance(problem, str) or not isinstance(problem, Iterable)
        named: Any = [] if problem is None else [problem] if one else problem
        in_group = None if group is None else str(group)
        with errors_in_keywords(options, names_in(self.results.study)):
            figures = self._figures_under(options)
            return draw(figures.plot(kind, metric, in_group, budget, [*map(str, named)]), ax)

    @property
    def figures(self) -> "Mapping[str, matplotlib.figure.Figure]":
        """Each figure of the report and of single problems by its key, as the report draws it."""
        return _DrawnOnDemand(self._figures_under({}).by_key)

    def _figures_under(self, options: Mapping[str, Any]) -> "Figures":
        """The figures under these options, kept since a loop asks for them again and again."""
        from ecreport.compose.figure_selection import Figures

        settings = presentation_settings(options, self.results)
        if self._composed is None or self._composed[0] != settings:
            self._composed = settings, Figures(self.results, settings)
        return self._composed[1]

    def __getstate__(self) -> dict[str, Any]:
        """A pickle leaves out the figures, which can be composed again."""
        return {name: value for name, value in vars(self).items() if name != "_composed"}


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
