"""What the drawing process is asked for, and what it hands back."""

from collections.abc import Set
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ecreport.model.formats import Drawing

if TYPE_CHECKING:  # They import NumPy, and the process is to start before that.
    from ecreport.model.plots import Plot
    from ecreport.render.figures.size import Room


@dataclass(frozen=True)
class FigureRequest:
    """The plots to draw by their keys, the forms to draw them in, and the venue's page."""

    plots: "dict[str, Plot]"
    drawings: Set[Drawing]
    venue: "Room"


@dataclass(frozen=True)
class DrawnFigures:
    """Figures by their keys. What was not asked for is empty."""

    svgs: dict[str, str] = field(default_factory=dict)
    """`<svg>` elements at the report's size, ready to stand in an HTML page."""
    pages: bytes = b""
    """One PDF with a page for each figure, in order, at the report's size."""
    files: dict[str, bytes] = field(default_factory=dict)
    """Each figure as a PDF of its own, at the venue's size."""
    pngs: dict[str, bytes] = field(default_factory=dict)
    """At the venue's size."""
    svg_files: dict[str, bytes] = field(default_factory=dict)
    """At the venue's size."""
    word_pngs: dict[str, bytes] = field(default_factory=dict)
    """At the report's size."""
    notices: tuple[str, ...] = ()
