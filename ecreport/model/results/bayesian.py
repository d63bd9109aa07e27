"""The posterior probabilities that one algorithm is better than another, equivalent or worse."""

from typing import Literal, NamedTuple

from ecreport.model.methods import BayesianTest
from ecreport.model.results.declaration import Conclusion, Outcome, ResultTable

Decision = Literal["better", "equivalent", "worse", "inconclusive"]


class BayesianComparison(NamedTuple):
    """`algorithm` against `versus` on one problem or, where that is empty, across problems."""

    problem: str
    algorithm: str
    versus: str
    test: BayesianTest
    p_better: float
    p_equivalent: float
    p_worse: float
    outcome: Outcome
    """`better` or `worse` where that has a probability of at least 1 − α."""
    equivalent: bool
    """Equivalence has that probability."""

    @property
    def decision(self) -> Decision:
        return "equivalent" if self.equivalent else self.outcome


class PosteriorDraw(NamedTuple):
    """One draw of the chances of the three outcomes across problems, for the simplex."""

    algorithm: str
    versus: str
    draw: int
    better: float
    worse: float


BAYESIAN = ResultTable(
    "bayesian",
    BayesianComparison,
    ("problem", "algorithm", "versus"),
    conclusions=(Conclusion("pairs", "by the Bayesian test"),),
    unitless=("p_better", "p_equivalent", "p_worse"),
)
BAYESIAN_DRAWS = ResultTable(
    "bayesian_draws", PosteriorDraw, ("algorithm", "versus", "draw"), unitless=("better", "worse")
)
