"""What `--cutoff` adds: the instances that each solver solves, and how soon."""

from typing import NamedTuple

from ecreport.model.results.declaration import Conclusion, ResultTable

VIRTUAL_BEST = "virtual best"
"""Stands among the algorithms for the best of them on each instance."""


class SolverResult(NamedTuple):
    """The instances that a solver solved, and its penalised average times.

    An instance with several runs counts by the share that solved it, and by their mean time.
    """

    algorithm: str
    solved: float
    par2: float
    par10: float


class SolvedInTime(NamedTuple):
    """A step of the cactus plot: the instances that are solved in at most `time` each."""

    algorithm: str
    time: float
    solved: float


class ShareWithinRatio(NamedTuple):
    """The share of all instances that are solved in at most `ratio` times the best time."""

    algorithm: str
    ratio: float
    share: float


SOLVERS = ResultTable(
    "solvers",
    SolverResult,
    ("algorithm",),
    conclusions=(
        Conclusion("value", "Instances solved", "solved"),
        Conclusion("order", "Order by PAR2", "par2"),
    ),
)
CACTUS = ResultTable("cactus", SolvedInTime, ("algorithm", "time"))
PERFORMANCE_PROFILES = ResultTable("performance_profiles", ShareWithinRatio, ("algorithm", "ratio"))
