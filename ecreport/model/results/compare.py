"""The samples on each problem, described and compared."""

from typing import Literal, NamedTuple

from ecreport.model.results.declaration import UNDEFINED, Conclusion, Outcome, ResultTable


class SampleSummary(NamedTuple):
    """The runs of one algorithm on one problem. A `…_place` is 1 for the best on the problem."""

    problem: str
    algorithm: str
    n: int
    failed: int
    mean: float
    std: float
    mean_low: float
    mean_high: float
    median: float
    median_low: float
    median_high: float
    q1: float
    q3: float
    best: float
    worst: float
    iqr: float
    median_coverage: float
    median_place: float
    mean_place: float
    best_place: float
    worst_place: float
    unbeaten: bool
    published: bool


class Comparison(NamedTuple):
    """The test and the effect sizes of two algorithms on one problem, said of `algorithm`."""

    problem: str
    algorithm: str
    versus: str
    test: str
    method: str
    statistic: float
    p: float
    p_adjusted: float
    family_size: int
    outcome: Outcome
    a12: float
    a12_low: float
    a12_high: float
    magnitude: str
    difference: float
    difference_low: float
    difference_high: float
    cohens_d: float
    glass_delta: float
    df: float
    n: int
    n_versus: int
    p_equivalence: float = UNDEFINED
    p_equivalence_adjusted: float = UNDEFINED
    equivalent: bool = False
    pairs_won: float = UNDEFINED
    """Of paired runs, the share that `algorithm` wins, ties counting half."""
    pairs_won_low: float = UNDEFINED
    pairs_won_high: float = UNDEFINED
    p_studentised: float = UNDEFINED
    """The adjusted p-value of the Brunner-Munzel test, where the test assumes equal spreads."""
    unconfirmed: bool = False
    """The outcome is a win or a loss that the Brunner-Munzel test does not support."""


class WinCount(NamedTuple):
    """The outcomes of `algorithm` against `versus`, counted over problems."""

    family: Literal["reported", "problem", "none"]
    algorithm: str
    versus: str
    better: int
    inconclusive: int
    worse: int
    equivalent: int


class OmnibusResult(NamedTuple):
    """The test of whether any of the algorithms on one problem differ."""

    problem: str
    test: str
    statistic: float
    df1: float
    df2: float
    p: float


SUMMARY = ResultTable("summary", SampleSummary, ("problem", "algorithm"))
COMPARISONS = ResultTable(
    "comparisons",
    Comparison,
    ("problem", "algorithm", "versus"),
    conclusions=(Conclusion("pairs", ""),),
    unitless=("statistic", "cohens_d", "glass_delta", "a12_low", "pairs_won_low"),
)
WINS = ResultTable("wins", WinCount, ("family", "algorithm", "versus"))
OMNIBUS = ResultTable(
    "omnibus",
    OmnibusResult,
    ("problem",),
    conclusions=(Conclusion("significance", "Omnibus test"),),
    unitless=("statistic",),
)
