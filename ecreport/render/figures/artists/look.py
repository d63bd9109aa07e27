"""The colours, lines and text of ordinary artists, where the user's `rcParams` come first."""

from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.text import Text

from ecreport.model.grid import NEUTRAL, Series
from ecreport.render.figures import fonts, lettering, style

MARKERS = {
    "circle": "o",
    "square": "s",
    "up": "^",
    "diamond": "D",
    "down": "v",
    "star": "*",
    "plus": "X",
}
_FOR_TEX = {char: "\\" + char for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "−": "$-$",
    "×": r"$\times$",
    "∞": r"$\infty$",
    **{digit: f"$_{value}$" for value, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}


def ink() -> Any:
    """The user's colour of text."""
    return matplotlib.rcParams["text.color"]


def colour(series: Series) -> Any:
    """A series' colour: the report's, unless the user has a colour cycle of their own."""
    if series.chosen_colour or series.colour == NEUTRAL:
        return style.colour(series)
    if series.prominent:
        return ink()
    cycle = matplotlib.rcParams["axes.prop_cycle"]
    if cycle != matplotlib.rcParamsDefault["axes.prop_cycle"] and "color" in cycle.keys:
        return cycle.by_key()["color"][series.colour % len(cycle)]
    return style.colour(series)


def line_width(share: float = 1.0) -> float:
    return float(share * matplotlib.rcParams["lines.linewidth"])


def marker_size(share: float = 1.0) -> float:
    return float(share * matplotlib.rcParams["lines.markersize"])


def line(series: Series) -> dict[str, Any]:
    """The properties of a series' Line2D."""
    dashes = style.dashes(series)
    return {
        "color": colour(series),
        "linestyle": (0, dashes) if dashes else "-",
        "linewidth": line_width(1.7 if series.prominent else 1),
        "zorder": 2.5 if series.prominent else 2,
        "marker": MARKERS[style.marker(series)],
        "markersize": marker_size(0.75),
        "label": label(series),
    }


def label(series: Series) -> str:
    """Its entry in a legend. Matplotlib leaves out those that begin with an underscore."""
    shown = text(series.label)
    return f" {shown}" if shown.startswith("_") else shown or "_nolegend_"


def text(typed: str) -> str:
    """A user's text, which Matplotlib must not read as mathematics or as LaTeX."""
    lines = "\n".join(map(lettering.one_line, typed.split("\n")))
    if matplotlib.rcParams["text.usetex"]:
        return lines.translate(str.maketrans(_FOR_TEX))
    return lines.replace("$", r"\$") if matplotlib.rcParams["text.parse_math"] else lines


def add_fallback_fonts(ax: Axes) -> None:
    """Put installed fonts behind the user's, for the figure's names in other scripts."""
    for artist in ax.figure.findobj(Text):
        if not artist.get_text().isascii():
            families = [*artist.get_fontfamily(), "DejaVu Sans", *fonts.FAMILIES]
            families += fonts.installed_families(artist.get_text())
            artist.set_fontfamily(list(dict.fromkeys(families)))
