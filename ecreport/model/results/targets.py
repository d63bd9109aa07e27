"""How often and how soon the runs reach a target."""

from typing import NamedTuple

from ecreport.model.results.declaration import ResultTable


class TargetResult(NamedTuple):
    """A sample's successes and, if it has traces, its expected running time `ert`."""

    problem: str
    algorithm: str
    target: float
    n: int
    successes: int
    ert: float
    ert_low: float
    ert_high: float


TARGETS = ResultTable("targets", TargetResult, ("problem", "algorithm"))
