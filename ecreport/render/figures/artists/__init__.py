"""Plots as ordinary Matplotlib artists, in the data's units and under the user's `rcParams`."""

import math
from collections.abc import Iterable
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes

from ecreport.model.errors import InputError
from ecreport.model.grid import Grid
from ecreport.model.plots import HeatMap, Plot, RankDiagram
from ecreport.render.figures.artists.grid import draw_grid
from ecreport.render.figures.artists.heat_map import draw_heat_map
from ecreport.render.figures.artists.rank_diagram import draw_ranks
from ecreport.render.figures.grid_plan import plan_of
from ecreport.render.figures.size import REPORT, figure_size


def draw(plot: Plot, ax: Axes | Iterable[Axes] | None = None) -> Any:
    """Draw into the given Axes or into new ones. Returns the one Axes, or an array of several."""
    count = len(plot.panels) if isinstance(plot, Grid) else 1
    if ax is None:
        axes = _new_axes(plot, count)
    else:
        axes = np.array(ax if isinstance(ax, Axes) else list(ax), dtype=object).ravel().tolist()
        if len(axes) < count:
            raise InputError(
                f"This plot has {count} panels, but ax= holds {len(axes)}. Give an Axes for each "
                "panel, leave ax= out, or choose one panel with problem=."
            )
    match plot:
        case Grid():
            draw_grid(plot, axes[:count], owns_figure=ax is None)
        case RankDiagram():
            draw_ranks(plot, axes[0])
        case HeatMap():
            draw_heat_map(plot, axes[0])
    return axes[0] if count == 1 else np.array(axes[:count], dtype=object)


def _new_axes(plot: Plot, count: int) -> list[Axes]:
    """A figure of the user's size, made larger where their type would not fit in it."""
    from matplotlib import pyplot

    columns = plan_of(plot, REPORT.width).columns if isinstance(plot, Grid) else 1
    # The report's sizes are in points, for type of 8 pt.
    zoom = 1.25 * matplotlib.rcParams["font.size"] / 8 / 72
    width, height = (zoom * length for length in figure_size(plot, REPORT.width, math.inf))
    own_width, own_height = matplotlib.rcParams["figure.figsize"]
    if count > 1:
        size = max(own_width, width), 1.15 * height
    elif isinstance(plot, Grid):
        size = own_width, max(own_height, height * bool(plot.panels[0].y.names))
    else:
        size = max(own_width, width), max(1.25 * height, own_height * isinstance(plot, HeatMap))
    figure = pyplot.figure(figsize=size, layout="constrained")
    places = figure.add_gridspec(math.ceil(count / columns), columns)
    return [figure.add_subplot(places[number]) for number in range(count)]
