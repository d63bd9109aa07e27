"""A figure in which everything has its place, in points from the top left corner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ecreport.render.figures.lettering import Label, TextRun
from ecreport.render.figures.scales import LogScale, Scale
from ecreport.render.figures.shapes import Shape, segments
from ecreport.render.figures.style import INK, RULE, TICK_SIZE, WHITE
from ecreport.render.figures.ticks import Tick

TICK_LENGTH = 2.5
BARE_TICK_LENGTH = 1.4
LABEL_GAP = 4.0


@dataclass(frozen=True)
class PlacedAxis:
    scale: Scale
    ticks: Sequence[Tick] = ()
    side: Literal["left", "bottom", "top"] = "left"
    ruled: bool = False
    """It has a line and tick marks, and not only their labels."""
    size: float = TICK_SIZE
    turned: bool = False
    title: Label | None = None
    silent: bool = False
    """Its ticks are labelled on another panel."""

    def shapes(self, edge: float) -> list[Shape]:
        if not self.ruled:
            return []
        outward = 1 if self.side == "bottom" else -1
        places = [tick.position for tick in self.ticks]
        lengths = [TICK_LENGTH if tick.text else BARE_TICK_LENGTH for tick in self.ticks]
        starts, ends = [self.scale.start, *places], [self.scale.end, *places]
        tips = edge + outward * np.array([0, *lengths])
        return [self._strokes(starts, edge, ends, tips), *self.breaks(edge)]

    def breaks(self, edge: float) -> list[Shape]:
        """Slashes through a logarithmic axis, between zero and its smallest magnitude."""
        scale = self.scale
        if not (self.ruled and isinstance(scale, LogScale) and scale.has_zero):
            return []
        sides = [side / 2 for side in (-scale.gap, scale.gap) if scale.low < side < scale.high]
        along = scale.place_warped(sides)
        slashes = np.concatenate([along - 0.8, along + 0.8])
        return [
            self._strokes(along - 0.8, edge, along + 0.8, edge, stroke=WHITE, weight=1.0),
            self._strokes(slashes - 0.7, edge + 1.7, slashes + 0.7, edge - 1.7),
        ]

    def _strokes(self, *ends: ArrayLike, stroke: str = INK, weight: float = RULE) -> Shape:
        """Segments whose ends are given along the axis, then across it."""
        x0, y0, x1, y1 = ends[::-1] if self.side == "left" else ends
        return segments(x0, y0, x1, y1, stroke, weight)

    def labels(self, edge: float) -> list[Label]:
        found = [self._label(tick, edge) for tick in self.ticks if tick.text and not self.silent]
        return [*found, self.title] if self.title else found

    def _label(self, tick: Tick, edge: float) -> Label:
        position, text = tick
        if self.side == "left":
            return Label(edge - LABEL_GAP, position, text, self.size, align=1)
        below = self.side == "bottom"
        distance = LABEL_GAP - 1
        if not self.turned:
            distance += self.size * (0.65 + 0.55 * text.count("\n"))
        y = edge + distance if below else edge - distance
        return Label(position, y, text, self.size, below if self.turned else 0.5, self.turned)


@dataclass(frozen=True)
class Frame:
    """A panel: two axes, and what is drawn against them."""

    x: PlacedAxis
    y: PlacedAxis
    shapes: Sequence[Shape] = ()
    labels: Sequence[Label] = ()
    problem_key: str = ""

    @property
    def left(self) -> float:
        return min(self.x.scale.start, self.x.scale.end)

    @property
    def right(self) -> float:
        return max(self.x.scale.start, self.x.scale.end)

    @property
    def top(self) -> float:
        return min(self.y.scale.start, self.y.scale.end)

    @property
    def bottom(self) -> float:
        return max(self.y.scale.start, self.y.scale.end)

    def axes(self) -> list[tuple[PlacedAxis, float]]:
        """Each axis with the edge that it runs along."""
        edge = self.top if self.x.side == "top" else self.bottom
        return [(self.x, edge), (self.y, self.left)]

    def all_shapes(self) -> list[Shape]:
        return [*self.shapes, *(each for axis, edge in self.axes() for each in axis.shapes(edge))]

    def all_labels(self) -> list[Label]:
        on_axes = (each for axis, edge in reversed(self.axes()) for each in axis.labels(edge))
        return [*on_axes, *self.labels]


@dataclass
class Sketch:
    """The panels of a figure, and all that is drawn in and around them.

    `shapes` and `labels` are those that belong to no panel, such as a legend.
    """

    width: float
    height: float
    frames: list[Frame] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    def all_shapes(self) -> Iterator[Shape]:
        shapes = [shape for frame in self.frames for shape in frame.all_shapes()]
        return (shape for shape in shapes + self.shapes if len(shape.points))

    def all_labels(self) -> Iterator[Label]:
        for frame in self.frames:
            yield from frame.all_labels()
        yield from self.labels

    def all_runs(self) -> Iterator[TextRun]:
        return (run for label in self.all_labels() for run in label.runs())
