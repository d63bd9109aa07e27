"""The score of a CEC competition, which covers all dimensions at once."""

from typing import NamedTuple

from ecreport.model.results.declaration import UNDEFINED, Conclusion, ResultTable


class Rules(NamedTuple):
    """What one year's competition on bound-constrained problems asks for."""

    problems: int
    """Over all dimensions."""
    weights: dict[int, float]
    """By dimension."""


RULES = {
    "2017": Rules(116, {10: 0.1, 30: 0.2, 50: 0.3, 100: 0.4}),
    "2021": Rules(160, {10: 0.5, 20: 0.5}),
    "2022": Rules(24, {10: 1, 20: 1}),
}
"""2021 has ten functions, in eight variants each."""


class CecScore(NamedTuple):
    """An algorithm's score.

    Until 2021 the score is the sum of two parts of up to 50 points each.
    """

    algorithm: str
    score: float
    error_score: float = UNDEFINED
    rank_score: float = UNDEFINED


CEC_SCORES = ResultTable(
    "cec_scores",
    CecScore,
    ("algorithm",),
    ("budget", "metric"),
    conclusions=(Conclusion("falling-order", "Order by CEC score", "score"),),
)
