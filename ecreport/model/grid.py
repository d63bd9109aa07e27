"""The general figure: a grid of panels with one legend, each panel a stack of layers.

Everything is in the data's own units. NaN is a gap, and an infinite value lies at the end of its
axis. Layers are drawn in their order, but those of a prominent series come on top of their kind.
"""

from dataclasses import dataclass
from math import ceil, nan
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

NEUTRAL = -1
"""The `colour` of things that belong to no algorithm, such as a reference front: grey."""


@dataclass(frozen=True)
class Series:
    """A named thing in a figure. The legend lists each series that has a label."""

    label: str
    colour: int
    """Picks a colour, a dash pattern and a marker, which are the same in every figure."""
    prominent: bool = False
    """The control: its line is black, solid and thicker."""
    chosen_colour: str | None = None
    """The user's own colour, as `#rrggbb`."""


UNNAMED = Series("", NEUTRAL)


@dataclass(frozen=True)
class Axis:
    label: str = ""
    """Printed once if all panels have the same."""
    scale: Literal["auto", "linear", "log"] = "auto"
    """`auto` is logarithmic where a linear axis would squash values. A logarithmic axis also has
    room for zero and for negative values."""
    names: tuple[str, ...] = ()
    """Up to 50 categories at the positions 0, 1, 2, …, from the left or from the top."""
    include: tuple[float, ...] = ()
    """Values that the axis reaches even if no layer does, such as 0 and 1 for a share."""
    reverse: bool = False
    whole: bool = False
    """Ticks are whole numbers."""
    shared: bool = False
    """All panels have the same range, and only the outer ones print it. Set it in each panel."""
    hidden: bool = False
    """Nothing of the axis is drawn, and its scale is linear."""


@dataclass(frozen=True, eq=False)
class Curve:
    """y against ascending x, with a marker at its end and a band from `low` to `high`.

    Over named categories every point has a marker, and the band becomes error bars.
    """

    series: Series
    x: Floats
    y: Floats
    low: Floats | None = None
    high: Floats | None = None
    steps: bool = False
    """Each value holds until the next x."""


@dataclass(frozen=True, eq=False)
class Lines:
    """Thin plain lines through the points in any direction, broken at each NaN.

    For parallel coordinates, a diagonal, or the edges of a triangle or a cube.
    """

    series: Series
    x: Floats
    y: Floats
    dashed: bool = False
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Points:
    """Markers, which are smaller the more there are."""

    series: Series
    x: Floats
    y: Floats
    filled: bool = True
    look: Literal["markers", "dots", "faint"] = "markers"
    """`dots` need no shape to tell them apart. `faint` ones are a background for other points."""


@dataclass(frozen=True, eq=False)
class Region:
    """A polygon with a translucent fill, or several: a row of `x` and `y` for each."""

    series: Series
    x: Floats
    y: Floats


@dataclass(frozen=True)
class ReferenceLine:
    """A dashed line across the panel where an axis has this value, or a grey strip up to `to`."""

    axis: Literal["x", "y"]
    value: float
    to: float | None = None


@dataclass(frozen=True)
class Note:
    """Text at a point. `side` is where the text stands, as seen from the point."""

    x: float
    y: float
    text: str
    side: Literal["centre", "left", "right", "above", "below"] = "centre"


@dataclass(frozen=True)
class IntervalBar:
    """An estimate with its limits. It lies level if the y axis has names, and else upright."""

    series: Series
    position: float
    estimate: float
    low: float
    high: float
    filled: bool = True
    """An open marker stands for an inconclusive result."""


@dataclass(frozen=True, eq=False)
class Box:
    """A box plot, which lies like an IntervalBar. Infinite and failed (NaN) runs are counted."""

    series: Series
    position: float
    values: Floats
    q1: float
    median: float
    q3: float
    median_interval: tuple[float, float] = (nan, nan)
    every_run: bool = False
    """All runs are dots, and the whiskers reach the extremes. Otherwise the whiskers end at the
    last runs within 1.5 interquartile ranges of the box, and only those beyond are dots."""
    infeasible: int = 0
    """How many of the NaN values are infeasible runs, and no failed ones."""


@dataclass(frozen=True, eq=False)
class Histogram:
    """The finite values in a row of a y axis with names. A panel's histograms share their bins."""

    series: Series
    position: float
    values: Floats


Layer = Curve | Lines | Points | Region | ReferenceLine | Note | IntervalBar | Box | Histogram


@dataclass(frozen=True)
class Panel:
    """One pair of axes, with the layers that are drawn against them."""

    layers: tuple[Layer, ...]
    x: Axis = Axis()
    y: Axis = Axis()
    title: str = ""
    problem_key: str = ""
    """The key of the problem that it shows, by which the HTML report links to the panel."""
    equal_units: bool = False
    """A unit is equally long on both axes, which must be linear."""


def narrowest_panel(categories: int, title_letters: int = 0) -> float:
    """The least width in points of a panel, with its tick labels and two lines of title."""
    return max(84, 27 + 5.5 * categories, min(15 + 2.2 * title_letters, 160))


def columns_for(together: int, panels: int, width: float) -> int:
    """The columns of a grid that keeps so many panels together, in one row or in even ones."""
    fitting = max(int(width // (narrowest_panel(0) - 6)), 1)
    beside = min(min(fitting, 4 if panels > 3 * together else 3), panels) // together
    return ceil(together / ceil(together / fitting)) * max(beside, 1)


@dataclass(frozen=True)
class Grid:
    """Panels in reading order, no more than a page holds: 30 at most."""

    panels: tuple[Panel, ...]
    legend_title: str = ""
    columns: int | None = None
    """Chosen from the number of panels and the width, unless given."""
    together: int = 1
    """So many panels in a row are of one problem, and stand side by side if there is room."""
    aspect: float | None = None
    """A panel's height over its width, if it matters; 1 is square."""
    width: Literal["auto", "column", "page"] = "auto"
    """In a venue with two columns. `auto` takes one column if the panels fit in it."""
