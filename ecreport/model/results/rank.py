"""The algorithms ranked and compared across problems."""

from typing import Literal, NamedTuple

from ecreport.model.results.declaration import UNDEFINED, Conclusion, Outcome, ResultTable


class MeanRank(NamedTuple):
    """An algorithm's mean rank on the `problems` that every algorithm ran; 1 is best."""

    algorithm: str
    mean_rank: float
    problems: int
    functions: int = 0
    """Fewer than `problems` where a function was run in several dimensions, and counts once."""
    mean_quade_rank: float = UNDEFINED
    mean_aligned_rank: float = UNDEFINED


class RankingTestResult(NamedTuple):
    """A test of all algorithms, which names no pair, or the post-hoc test of one pair."""

    test: str
    algorithm: str
    versus: str
    statistic: float
    p: float
    p_adjusted: float
    critical_difference: float
    df1: float
    df2: float
    outcome: Outcome | Literal[""]
    p_equivalence: float = UNDEFINED
    p_equivalence_adjusted: float = UNDEFINED
    equivalent: bool = False


class HeadToHead(NamedTuple):
    """The record of `algorithm` against `versus` on every function that both ran."""

    algorithm: str
    versus: str
    won: int
    tied: int
    lost: int
    r_plus: float
    r_minus: float
    p: float
    sign_p: float
    improvement: float = UNDEFINED
    """The mean Â₁₂ over the problems that both ran."""
    improvement_low: float = UNDEFINED
    improvement_high: float = UNDEFINED


RANKS = ResultTable(
    "ranks",
    MeanRank,
    ("algorithm",),
    conclusions=(Conclusion("order", "Order by mean rank", "mean_rank"),),
)
RANKING_TESTS = ResultTable(
    "ranking_tests",
    RankingTestResult,
    ("algorithm", "versus", "test"),
    conclusions=(
        Conclusion("pairs", "across problems"),
        Conclusion("significance", "Difference across problems"),
    ),
    unitless=("statistic",),
)
HEAD_TO_HEAD = ResultTable(
    "head_to_head", HeadToHead, ("algorithm", "versus"), unitless=("improvement_low",)
)
OVERALL = ResultTable(
    "overall",
    MeanRank,
    ("algorithm",),
    scope=("budget", "metric"),
    conclusions=(Conclusion("order", "Order over all groups", "mean_rank"),),
)
OVERALL_TESTS = ResultTable(
    "overall_tests",
    RankingTestResult,
    ("algorithm", "versus", "test"),
    scope=("budget", "metric"),
    conclusions=(Conclusion("pairs", "over all groups"),),
    unitless=("statistic",),
)
OVERALL_HEAD_TO_HEAD = ResultTable(
    "overall_head_to_head", HeadToHead, ("algorithm", "versus"), scope=("budget", "metric")
)
