"""The points of all fronts, kept aside while only each front's number is read as its value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ecreport.model import limits
from ecreport.model.settings import Settings
from ecreport.readers.meaning.columns import NONE

NO_POINTS = np.empty((0, 0))
_MOST_FRONTS = 2**32
_SCRAMBLER = 2654435761


@dataclass(frozen=True, eq=False)
class Front:
    points: np.ndarray
    """A row for each point, as recorded."""
    place: str
    """For messages."""
    violation: np.ndarray | None = None
    names: tuple[str, ...] = ()
    """What its file calls the objectives."""
    minimised_by: str = ""
    """The program that wrote it, if that minimises every objective."""
    reference: np.ndarray | None = None
    """The reference front that an archive has for it."""
    fault: str = ""
    """Why it cannot be used. This stops nothing if its run has failed or is left out."""


@dataclass
class Store:
    settings: Settings
    fronts: list[Front] = field(default_factory=list)
    values: int = 0

    def add(
        self,
        points: np.ndarray,
        place: str,
        violation: np.ndarray | None = None,
        *,
        place_of_point: Callable[[int], str] | None = None,
        names: Sequence[str] = (),
        minimised_by: str = "",
    ) -> float:
        """Keep a front, and return the value that stands for it."""
        self.values += points.size
        fix = "Save fewer snapshots, or split the study."
        limits.refuse_beyond(limits.MAX_OBJECTIVE_VALUES, self.values, "objective values", fix)
        fix = "Keep only the last population's non-dominated points."
        limits.refuse_beyond(limits.MAX_FRONT_POINTS, len(points), f"points in {place}", fix)
        fix = "A front has a row for each point, and a column for each objective."
        limits.refuse_beyond(limits.MAX_OBJECTIVES, points.shape[1], f"objectives in {place}", fix)
        violation = None if self.settings.violation == NONE else violation
        fault = _too_few_objectives(points, place)
        if not (fault or np.isfinite(points).all()):
            is_finite = np.isfinite(points).all(axis=1)
            # A program may leave the objectives of an infeasible solution undefined.
            counts = True if violation is None else violation <= self.settings.violation_tolerance
            if len(faulty := np.flatnonzero(~is_finite & counts)):
                row = int(faulty[0])
                where = place_of_point(row) if place_of_point else f"{place}, point {row + 1}"
                fault = _undefined(points[row], where, names)
            points = points[is_finite]
            violation = None if violation is None else violation[is_finite]
        points = NO_POINTS if fault else points
        violation = violation if len(points) else None
        return self.keep(Front(points, place, violation, tuple(names), minimised_by, fault=fault))

    def keep(self, front: Front) -> float:
        self.fronts.append(front)
        return float(value_of(len(self.fronts) - 1))


def value_of(number: Any) -> Any:
    """The number is its fraction. Values that counted up would pass for a label or a trace."""
    return (number * _SCRAMBLER >> 8) % 1000 + 1 + (number + 0.5) / _MOST_FRONTS


def numbers_of(values: np.ndarray) -> np.ndarray:
    return np.asarray(values % 1 * _MOST_FRONTS, np.int64)


def total_violation(constraints: np.ndarray) -> np.ndarray:
    """Of constraints that hold at 0 or below, with a row for each point. NaN does not hold."""
    amounts = np.where(np.isnan(constraints), np.inf, np.maximum(constraints, 0))
    return np.asarray(amounts.sum(axis=1))


def _too_few_objectives(points: np.ndarray, place: str) -> str:
    if not len(points) or points.shape[1] > 1:
        return ""
    return (
        f"{place} has one objective, and a front needs two or more. For a study of one objective, "
        "give each run's best value, and no option for fronts."
    )


def _undefined(point: np.ndarray, place: str, names: Sequence[str]) -> str:
    column = int(np.isfinite(point).argmin())
    name = f"'{names[column]}'" if column < len(names) else column + 1
    what = "NaN or blank" if np.isnan(point[column]) else "infinite"
    return (
        f"{place}: objective {name} is {what}. Remove the point or correct it; a run whose front "
        "has no point counts as failed."
    )
