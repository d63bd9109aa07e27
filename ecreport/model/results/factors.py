"""Parameter studies: the effects of the factors, and their levels described."""

from typing import NamedTuple

from ecreport.model.results.declaration import Conclusion, ResultTable


class FactorEffect(NamedTuple):
    """One test of a main effect or interaction. If it is undefined, `reason` and `cell` say why."""

    problem: str
    term: str
    test: str
    statistic: float
    df1: float
    df2: float
    p: float
    p_adjusted: float
    partial_eta_squared: float
    reason: str
    cell: str


class FactorLevel(NamedTuple):
    """The runs at one level of a factor, and where `by` names a second factor, at a level of it."""

    problem: str
    factor: str
    level: str
    by: str
    by_level: str
    n: int
    mean: float
    mean_low: float
    mean_high: float
    median: float
    median_low: float
    median_high: float
    median_place: float


class LevelRank(NamedTuple):
    """The average of the mean ranks over problems of the `settings` that have this level."""

    factor: str
    level: str
    mean_rank: float
    settings: int


LEVEL_RANKS = ResultTable("level_ranks", LevelRank, ("factor", "level"))
FACTORIAL = ResultTable(
    "factorial",
    FactorEffect,
    ("problem", "term", "test"),
    conclusions=(Conclusion("significance", "Parameter effect"),),
    unitless=("statistic", "partial_eta_squared"),
)
FACTOR_LEVELS = ResultTable(
    "factor_levels", FactorLevel, ("problem", "factor", "level", "by", "by_level")
)
