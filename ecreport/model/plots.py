"""What each figure shows. The statistics in them are computed; only the drawing is left."""

from dataclasses import dataclass
from typing import Literal

from ecreport.model.grid import Floats, Grid, Series


@dataclass(frozen=True)
class RankDiagram:
    """Mean ranks of up to 100 algorithms, best first."""

    series: tuple[Series, ...]
    ranks: tuple[float, ...]
    rank_labels: tuple[str, ...]
    bars: tuple[tuple[int, int], ...]
    """The first and last position of each stretch that holds no significant pair."""
    critical_difference: float | None = None
    critical_label: str = ""
    control: int | None = None
    differs_from_control: tuple[int, ...] = ()
    """With a control there are no bars, and these positions are marked instead."""
    links: tuple[tuple[int, int], ...] = ()
    """Inconclusive pairs that no bar can join, since a significant pair lies between them."""
    upsets: tuple[tuple[int, int], ...] = ()
    """The winner and the loser of each significant pair whose winner has the worse mean rank."""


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
    """`+` or `−`, perhaps followed by `‡`, or nothing; always printed."""
    legend: str
    largest: float = 1.0


Plot = Grid | RankDiagram | HeatMap
