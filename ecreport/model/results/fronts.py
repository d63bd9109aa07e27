"""What the quality indicators were measured against, and the fronts that the figures show."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from ecreport.model.fronts import OBJECTIVE_COLUMNS
from ecreport.model.results.declaration import UNDEFINED, ResultTable, TypedRow

ATTAINMENT_LEVELS = 4
"""Differences of attainment are rounded towards 0 to multiples of one over this."""


class FrontProblem(NamedTuple):
    """How the fronts of one problem were measured."""

    problem: str
    objectives: int
    reference_points: int
    """The size of its reference front."""
    hypervolume: str
    """`exact`, `estimated`, or empty where it was not asked for."""


class ObjectiveRange(NamedTuple):
    """An objective on a problem, in the input's units."""

    problem: str
    objective: str
    better: str
    ideal: float
    nadir: float
    """The best and the worst value on the reference front."""
    reference_point: float
    best: float
    """The best value on any run's last front."""


class FrontSize(NamedTuple):
    """The points of a run's last front. Repeats of a point count as dominated."""

    problem: str
    algorithm: str
    run: str
    points: int
    infeasible: int
    dominated: int


class ReferencePoint(NamedTuple):
    """A point of a problem's reference front."""

    problem: str
    point: int


class MedianRunPoint(NamedTuple):
    """A point of the run whose first indicator is the median, or the worse of the middle two."""

    problem: str
    algorithm: str
    run: str
    point: int


class AttainmentCorner(NamedTuple):
    """A corner of the region that at least half of an algorithm's runs attain."""

    problem: str
    algorithm: str
    point: int
    f1: float
    f2: float


class AttainmentDifference(NamedTuple):
    """A rectangle, and the share of `algorithm`'s runs that attain it less that of `versus`."""

    problem: str
    algorithm: str
    versus: str
    rectangle: int
    f1_low: float
    f1_high: float
    f2_low: float
    f2_high: float
    difference: float


class PointTable(ResultTable[TypedRow]):
    """A table whose rows go on with `f1`, `f2` and so on, for as many objectives as there are."""

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return (*self.scope, *self.row._fields, *OBJECTIVE_COLUMNS)

    @property
    def defaults(self) -> Mapping[str, Any]:
        return dict.fromkeys(OBJECTIVE_COLUMNS, UNDEFINED)


_GROUP = ("group",)
FRONT_PROBLEMS = ResultTable("front_problems", FrontProblem, ("problem",), _GROUP)
OBJECTIVES = ResultTable("objectives", ObjectiveRange, ("problem", "objective"), _GROUP)
FRONT_SIZES = ResultTable("front_sizes", FrontSize, ("problem", "algorithm", "run"), _GROUP)
REFERENCE_FRONTS = PointTable("reference_fronts", ReferencePoint, ("problem", "point"), _GROUP)
MEDIAN_FRONTS = PointTable(
    "median_fronts", MedianRunPoint, ("problem", "algorithm", "point"), _GROUP
)
ATTAINMENT = ResultTable("attainment", AttainmentCorner, ("problem", "algorithm", "point"), _GROUP)
ATTAINMENT_DIFFERENCES = ResultTable(
    "attainment_differences",
    AttainmentDifference,
    ("problem", "algorithm", "versus", "rectangle"),
    _GROUP,
)
