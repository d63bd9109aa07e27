"""Results against the budget. Here `budget` is the x axis of a curve, and no part of the scope."""

from typing import NamedTuple

from ecreport.model.results.declaration import ResultTable

_SCOPE = ("group", "metric")


class CurvePoint(NamedTuple):
    """The quartiles of a sample's runs at one budget."""

    problem: str
    algorithm: str
    budget: float
    n: int
    median: float
    q1: float
    q3: float


class RankAtBudget(NamedTuple):
    """An algorithm's mean rank over problems at one budget."""

    algorithm: str
    budget: float
    mean_rank: float


class ShareAtBudget(NamedTuple):
    """The share of its targets that an algorithm has reached within one budget."""

    algorithm: str
    budget: float
    share: float


CONVERGENCE = ResultTable("convergence", CurvePoint, ("problem", "algorithm", "budget"), _SCOPE)
CONVERGENCE_RANKS = ResultTable("convergence_ranks", RankAtBudget, ("algorithm", "budget"), _SCOPE)
TARGET_DISTRIBUTION = ResultTable(
    "target_distribution", ShareAtBudget, ("algorithm", "budget"), _SCOPE
)
