"""A heat map as an image with a colour bar."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from ecreport.model.plots import HeatMap
from ecreport.render.figures import style
from ecreport.render.figures.artists import look
from ecreport.render.figures.heat_map import shades_of

_MOST_PRINTED_COLUMNS = 15
_MOST_LEVEL_LETTERS = 50


def draw_heat_map(plot: HeatMap, ax: Axes) -> None:
    shades, largest = shades_of(plot)
    colours = LinearSegmentedColormap.from_list(plot.scale, shades)
    image = ax.imshow(plot.values, colours, vmin=0, vmax=largest, aspect="auto", origin="upper")
    ax.figure.colorbar(image, ax=ax, label=look.text(plot.legend))
    ax.set_yticks(range(len(plot.rows)), [look.text(name) for name in plot.rows])
    ax.set_xticks(range(len(plot.columns)), [look.text(name) for name in plot.columns])
    ax.grid(False)
    if len(plot.columns) * max(map(len, plot.columns)) > _MOST_LEVEL_LETTERS:
        for label in ax.get_xticklabels():
            label.set(rotation=45, horizontalalignment="right", rotation_mode="anchor")
    printed = len(plot.columns) <= _MOST_PRINTED_COLUMNS
    for (row, column), value in np.ndenumerate(plot.values):
        if text := f"{plot.texts[row][column] * printed} {plot.marks[row][column]}".strip():
            ink = style.WHITE if value > 0.78 * largest else style.INK
            ax.text(column, row, look.text(text), ha="center", va="center", color=ink, size="small")
    look.add_fallback_fonts(ax)
