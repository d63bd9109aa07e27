"""Lines and areas in points from a figure's top left corner. Each shape is one compound path."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path
from numpy.typing import ArrayLike, NDArray

from ecreport.model.grid import Floats
from ecreport.render.figures.style import INK, RULE, WHITE


class Shape(NamedTuple):
    points: Floats
    codes: NDArray[np.uint8]
    fill: str | None = None
    stroke: str | None = None
    weight: float = RULE
    dashes: tuple[float, ...] = ()
    round_ends: bool = False
    opacity: float = 1.0

    def transposed(self) -> "Shape":
        """With x and y exchanged."""
        return self._replace(points=self.points[:, ::-1])


def _star(corners: int, inner: float, outer: float, turn: float = 0.0) -> Floats:
    angles = (np.arange(2 * corners) / corners + turn) * np.pi
    radii = np.tile([outer, inner], corners)
    return np.column_stack([radii * np.sin(angles), -radii * np.cos(angles)])


_TRIANGLE = np.array([(0, -1.3), (1.2, 0.85), (-1.2, 0.85)])
_OUTLINES = {
    "square": 0.88 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]),
    "diamond": 1.25 * np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]),
    "up": _TRIANGLE,
    "down": -_TRIANGLE,
    "left": _TRIANGLE[:, ::-1],
    "right": -_TRIANGLE[:, ::-1],
    "star": _star(5, 0.62, 1.45),
    "plus": _star(4, 0.55, 1.5, turn=0.25),
}


def _points(*coordinates: ArrayLike) -> Floats:
    """Rows of x, y, x, y and so on as an array of rows by corners by 2."""
    table = np.empty((np.broadcast(*coordinates).size, len(coordinates)))
    for column, values in enumerate(coordinates):
        table[:, column] = values
    return table.reshape(-1, len(coordinates) // 2, 2)


def _compound(parts: Floats, closed: bool) -> tuple[Floats, NDArray[np.uint8]]:
    """The points and codes of all parts but those with an undefined corner."""
    if _has_nan(parts):
        parts = parts[~np.isnan(parts).any(axis=(1, 2))]
    if closed:
        parts = np.concatenate([parts, parts[:, :1]], axis=1)
    return parts.reshape(-1, 2), _codes(*parts.shape[:2], closed)


def _has_nan(points: Floats) -> bool:
    # Of all ways to ask, this is the fastest for few points.
    return math.isnan(np.vdot(points, points))


@lru_cache(maxsize=512)
def _codes(parts: int, corners: int, closed: bool) -> NDArray[np.uint8]:
    codes = np.full((parts, corners), Path.LINETO, dtype=np.uint8)
    codes[:, 0] = Path.MOVETO
    if closed:
        codes[:, -1] = Path.CLOSEPOLY
    return codes.ravel()


def segments(
    x0: ArrayLike,
    y0: ArrayLike,
    x1: ArrayLike,
    y1: ArrayLike,
    stroke: str = INK,
    weight: float = RULE,
    dashes: tuple[float, ...] = (),
) -> Shape:
    return Shape(*_compound(_points(x0, y0, x1, y1), False), None, stroke, weight, dashes)


def boxes(
    x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, fill: str, stroke: str | None = None
) -> Shape:
    return Shape(*_compound(_points(x0, y0, x1, y0, x1, y1, x0, y1), True), fill, stroke)


def area(x: ArrayLike, y: ArrayLike, fill: str, opacity: float = 1.0) -> Shape:
    """A polygon, or one for each row of `x` and `y`."""
    corners = np.stack(np.broadcast_arrays(*np.atleast_2d(x, y)), axis=-1).astype(float)
    return Shape(*_compound(corners, True), fill, opacity=opacity)


def line(
    x: ArrayLike, y: ArrayLike, stroke: str, weight: float, dashes: tuple[float, ...] = ()
) -> Shape:
    """A line through the points, broken where one is undefined."""
    points = _points(x, y).reshape(-1, 2)
    if len(points) and not _has_nan(points):
        return Shape(points, _codes(1, len(points), False), None, stroke, weight, dashes)
    defined = ~np.isnan(points).any(axis=1)
    follows = np.concatenate([[False], defined])[:-1]
    codes = np.where(follows, Path.LINETO, Path.MOVETO).astype(np.uint8)
    return Shape(points[defined], codes[defined], None, stroke, weight, dashes)


def dots(x: ArrayLike, y: ArrayLike, colour: str, diameter: float) -> Shape:
    """Dots, as very short lines with round ends, which take a sixth of the bytes of circles."""
    parts = _points(x, y, np.add(x, 0.1), y)
    return Shape(*_compound(parts, False), None, colour, diameter, round_ends=True)


def markers(
    x: ArrayLike, y: ArrayLike, kind: str, colour: str, radius: float = 1.9, filled: bool = True
) -> list[Shape]:
    if kind == "circle":
        disc = dots(x, y, colour, 2 * radius + RULE)
        return [disc] if filled else [disc, dots(x, y, WHITE, 2 * radius - 2 * RULE)]
    parts = _points(x, y) + radius * _OUTLINES[kind]
    return [Shape(*_compound(parts, True), colour if filled else WHITE, colour)]
