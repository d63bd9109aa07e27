"""Results against the budget. Here `budget` is the x axis of a curve, and no part of the scope."""

from typing import NamedTuple

from ecreport.model.limits import MAX_VALUES
from ecreport.model.results.declaration import UNDEFINED, ResultTable

_SCOPE = ("group", "metric")

MOST_BUDGETS = 200
"""On one curve."""


def most_budgets(runs: int) -> int:
    """On one curve of a study with so many traced runs."""
    return min(max(MAX_VALUES // runs, 4), MOST_BUDGETS)


class CurvePoint(NamedTuple):
    """The quartiles and the mean of a sample's runs at one budget."""

    problem: str
    algorithm: str
    budget: float
    n: int
    median: float
    q1: float
    q3: float
    mean: float = UNDEFINED


class RankAtBudget(NamedTuple):
    """An algorithm's mean rank over so many `problems` at one budget."""

    algorithm: str
    budget: float
    mean_rank: float
    problems: int = 0


class ShareAtBudget(NamedTuple):
    """The share of its targets that an algorithm has reached within one budget, on `problems`."""

    algorithm: str
    budget: float
    share: float
    problems: int = 0


CONVERGENCE = ResultTable("convergence", CurvePoint, ("problem", "algorithm", "budget"), _SCOPE)
CONVERGENCE_RANKS = ResultTable("convergence_ranks", RankAtBudget, ("algorithm", "budget"), _SCOPE)
TARGET_DISTRIBUTION = ResultTable(
    "target_distribution", ShareAtBudget, ("algorithm", "budget"), _SCOPE
)
