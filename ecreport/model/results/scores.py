"""Scores over a suite of problems that `--normalize` has put on one scale."""

from typing import Literal, NamedTuple

from ecreport.model.results.declaration import Conclusion, ResultTable

Statistic = Literal["iqm", "mean", "median", "optimality_gap"]

SCORE_RESAMPLES = 10_000
BAND_RESAMPLES = 2_000
"""For each point of a profile or a learning curve."""

_UNITLESS = ("value", "iqm", "low", "high")


class Score(NamedTuple):
    """One statistic of an algorithm's scores on the problems that every algorithm ran."""

    algorithm: str
    statistic: Statistic
    value: float
    low: float
    high: float


class ScoreScale(NamedTuple):
    """The analysed values that score 0 (`low`) and 1 (`high`) on a problem."""

    problem: str
    low: float
    high: float


class ProfilePoint(NamedTuple):
    """The share of an algorithm's runs that score better than the threshold."""

    algorithm: str
    threshold: float
    share: float
    low: float
    high: float


class ScoreAtBudget(NamedTuple):
    """The interquartile mean of an algorithm's scores at one budget."""

    algorithm: str
    budget: float
    iqm: float
    low: float
    high: float


SCORES = ResultTable(
    "scores",
    Score,
    ("algorithm", "statistic"),
    conclusions=(Conclusion("falling-order", "From the highest score to the lowest", "value"),),
    unitless=_UNITLESS,
)
SCALES = ResultTable("scales", ScoreScale, ("problem",), ("group", "metric"))
SCORE_PROFILES = ResultTable("score_profiles", ProfilePoint, ("algorithm", "threshold"))
SCORE_CURVES = ResultTable(
    "score_curves", ScoreAtBudget, ("algorithm", "budget"), ("group", "metric"), unitless=_UNITLESS
)
