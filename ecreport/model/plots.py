"""What each figure shows. The statistics in them are computed; only the drawing is left."""

from dataclasses import dataclass
from typing import Literal

from ecreport.model.grid import Floats as Floats
from ecreport.model.grid import Grid
from ecreport.model.grid import Series as Series


@dataclass(frozen=True)
class Interval:
    """An estimate with its limits; any of them may be NaN or infinite."""

    series: Series
    estimate: float
    low: float
    high: float
    significant: bool = False


@dataclass(frozen=True, eq=False)
class Sample:
    """The runs of one algorithm. `values` may hold infinities, and NaN for failed runs.

    A sample known only as published has no values, and its mean as the `centre`.
    """

    values: Floats
    q1: float
    q3: float
    centre: Interval
    """The median with its interval."""
    difference: Interval | None = None
    """From the control; None for the control itself and in a study without one."""


@dataclass(frozen=True)
class DistributionPlot:
    """One problem, a row for each of up to 50 samples: box plot, histogram, any difference."""

    value_label: str
    samples: tuple[Sample, ...]
    difference_label: str = ""


@dataclass(frozen=True)
class IntervalPlot:
    """A row for each of up to 50 estimates, on one axis."""

    value_label: str
    intervals: tuple[Interval, ...]
    reference: float | None = 0.0
    margin: float | None = None


@dataclass(frozen=True)
class RankDiagram:
    """Mean ranks of up to 100 algorithms, best first."""

    series: tuple[Series, ...]
    ranks: tuple[float, ...]
    bars: tuple[tuple[int, int], ...]
    """The first and last position of each stretch that holds no significant pair."""
    critical_difference: float | None = None
    critical_label: str = ""
    control: int | None = None
    differs_from_control: tuple[int, ...] = ()
    """With a control there are no bars, and these positions are marked instead."""


@dataclass(frozen=True, eq=False)
class HeatMap:
    """Up to 50 rows by 50 columns; NaN is an empty cell."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    values: Floats
    scale: Literal["probability", "count"]
    """Probabilities diverge from 0.5, where above is better; counts rise from 0 to `largest`."""
    texts: tuple[tuple[str, ...], ...]
    """Printed in the cells where there is room."""
    marks: tuple[tuple[str, ...], ...]
    """`+`, `−` or nothing; always printed."""
    legend: str
    largest: float = 1.0


@dataclass(frozen=True, eq=False)
class Curve:
    series: Series
    x: Floats
    y: Floats
    low: Floats | None = None
    high: Floats | None = None


@dataclass(frozen=True)
class Panel:
    """With `levels`, x counts them from 0 and points get error bars; else curves are steps."""

    x_label: str
    curves: tuple[Curve, ...]
    levels: tuple[str, ...] = ()
    legend_title: str = ""


@dataclass(frozen=True)
class LinePlot:
    """Up to three panels side by side, on one value axis."""

    value_label: str
    panels: tuple[Panel, ...]
    scale: Literal["value", "rank", "share"] = "value"
    """Values may go on a logarithmic axis; ranks have 1 at the top; shares run from 0 to 1."""
    target: float | None = None


Plot = Grid | DistributionPlot | IntervalPlot | RankDiagram | HeatMap | LinePlot
