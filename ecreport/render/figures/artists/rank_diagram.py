"""The rank diagram in an Axes whose x is the mean rank and whose y counts rows downward."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ecreport.model.grid import Floats
from ecreport.model.plots import RankDiagram
from ecreport.render.figures import style
from ecreport.render.figures.artists import look
from ecreport.render.figures.rank_diagram import CONTROL_KEY, LINK_KEY, UPSET_COLOUR, UPSET_KEY
from ecreport.render.figures.rank_lines import bar_ends, rank_limits, spread

_LEVEL = 0.4
"""The distance between bars, in rows of names."""


def draw_ranks(plot: RankDiagram, ax: Axes) -> None:
    count, (best, worst) = len(plot.series), rank_limits(plot.ranks)
    places = spread(np.array(plot.ranks), (worst - best) * min(0.015, 0.5 / count))
    first_row = _LEVEL * (len(plot.bars) + len(plot.links) + len(plot.upsets) + 1) + 0.6
    ys = first_row + np.minimum(np.arange(count), np.arange(count)[::-1])
    margin = 0.03 * (worst - best)
    ends = min(best, places[0]) - margin, max(worst, places[-1]) + margin
    for number, (series, x, y) in enumerate(zip(plot.series, places, ys, strict=True)):
        right = number >= math.ceil(count / 2)
        colour, width = look.colour(series), look.line_width(1.4 if series.prominent else 0.8)
        xs = [plot.ranks[number], x, x, ends[right]]
        ax.plot(xs, [0, _LEVEL / 2, y, y], color=colour, linewidth=width, clip_on=False)
        name, rank = look.text(series.label), plot.rank_labels[number]
        ax.annotate(
            f"({rank}) {name}" if right else f"{name} ({rank})",
            (ends[right], y),
            (4 if right else -4, 0),
            textcoords="offset points",
            ha="left" if right else "right",
            va="center",
            annotation_clip=False,
        )
        if plot.control is not None:
            filled = number in (plot.control, *plot.differs_from_control)
            face = colour if filled else ax.get_facecolor()
            ax.plot(x, y, "D" if number == plot.control else "o", color=colour, mfc=face, zorder=3)
    _add_pairs(plot, ax, places, margin / 3)
    ax.set(xlim=ends, ylim=(ys.max() + 0.6, 0), xlabel="mean rank", yticks=[])
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
    ax.xaxis.set_ticks_position("top")
    ax.xaxis.set_label_position("top")
    ax.grid(False)
    for side, spine in ax.spines.items():
        spine.set_visible(side == "top")
    _add_legend(plot, ax)
    look.add_fallback_fonts(ax)


def _add_pairs(plot: RankDiagram, ax: Axes, places: Floats, overhang: float) -> None:
    levels = (_LEVEL * number for number in range(1, len(places) ** 2 + 2))
    bar = "not significantly different" + f" ({plot.critical_label})" * bool(plot.critical_label)
    for ends in bar_ends(places, plot.bars, overhang):
        weight, y = look.line_width(2), next(levels)
        ax.plot(ends, [y, y], color=look.ink(), linewidth=weight, solid_capstyle="butt", label=bar)
    for pair in plot.links:
        ax.plot(places[[*pair]], [next(levels)] * 2, ".:", color=look.ink(), label=LINK_KEY)
    for winner, loser in plot.upsets:
        xs, ys = places[[loser, winner]], [next(levels)] * 2
        ax.plot(xs, ys, ">-", markevery=[1], color=UPSET_COLOUR, label=UPSET_KEY)


def _add_legend(plot: RankDiagram, ax: Axes) -> None:
    for kind, filled, text in CONTROL_KEY if plot.control is not None else ():
        face = style.GREY if filled else "none"
        ax.plot([], [], look.MARKERS[kind], color=style.GREY, mfc=face, label=text)
    handles, labels = ax.get_legend_handles_labels()
    if entries := dict(zip(labels, handles, strict=True)):
        columns = 1 if plot.control is None or plot.upsets else len(entries)
        place: dict[str, Any] = {
            "loc": "upper center",
            "bbox_to_anchor": (0.5, 0),
            "frameon": False,
        }
        ax.legend(entries.values(), entries, ncols=columns, columnspacing=0.8, **place)
