"""The words of multi-objective studies: objectives, quality indicators and their scaling."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ecreport.model.limits import MAX_OBJECTIVES
from ecreport.model.option import for_metric

IndicatorName = Literal["hv", "igd", "igd+", "epsilon"]
Scaling = Literal["front", "none", "platemo"]


class Indicator(NamedTuple):
    metric: str
    """The name of the metric that it becomes."""
    better: Literal["lower", "higher"]


INDICATORS: dict[IndicatorName, Indicator] = {
    "hv": Indicator("HV", "higher"),
    "igd": Indicator("IGD", "lower"),
    "igd+": Indicator("IGD+", "lower"),
    "epsilon": Indicator("epsilon", "lower"),
}
DEFAULT_INDICATORS: tuple[IndicatorName, ...] = ("hv", "igd+")
DEFAULT_REFERENCE_POINT = 1.1
HYPERVOLUME_SAMPLES = 2**17
"""The sample points of a hypervolume that is estimated."""

FRONT = "run's front"
"""While the input is read, the metric whose values stand for the fronts."""

FROM_THE_RUNS = "runs"
"""The word of `--reference-front` for the non-dominated points of all runs."""

OBJECTIVE_COLUMNS = tuple(f"f{number}" for number in range(1, MAX_OBJECTIVES + 1))
"""The columns of a table of points. A problem with fewer objectives leaves the last ones empty."""


@dataclass(frozen=True)
class Objective:
    name: str
    better: Literal["lower", "higher"]


def stated_bounds(
    point: Mapping[str, float], objectives: Sequence[Objective]
) -> list[float | None]:
    """What `--reference-point` gives each objective: by its position, by its name, or to all."""
    return [
        point.get(str(position), for_metric(point, objective.name))
        for position, objective in enumerate(objectives, 1)
    ]
