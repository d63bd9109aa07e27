"""Figures drawn in a second process, while this one reads, analyses and typesets."""

from collections.abc import Sequence, Set
from typing import TYPE_CHECKING

from ecreport.model.formats import Drawing
from ecreport.render.figures.request import DrawnFigures, FigureRequest
from ecreport.render.worker import Worker

if TYPE_CHECKING:
    from ecreport.model.document import Figure
    from ecreport.render.figures.size import Room


class FigureProcess(Worker[DrawnFigures]):
    """Draws one document's figures. Create it early: its process needs a moment to get ready."""

    def __init__(self) -> None:
        super().__init__(
            "ecreport.render.figures.outputs:ready_to_draw",
            "The figures could not be drawn: {}. "
            "Use --no-figures to write the report without them.",
        )

    def start(self, figures: Sequence["Figure"], drawings: Set[Drawing], venue: "Room") -> None:
        """Ask for the figures in these forms. `finish` tells its `progress` how many are done."""
        self.submit(FigureRequest({figure.key: figure.plot for figure in figures}, drawings, venue))
