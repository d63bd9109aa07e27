"""The options that decide which methods a Study meets."""

from dataclasses import dataclass
from typing import Literal

from ecreport.model.fronts import Scaling
from ecreport.model.methods import Correction, RankingTest, Test
from ecreport.model.option import option

Centre = Literal["median", "mean"]
TraceReading = Literal["best", "logged", "mean"]


@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)
class AnalysisOptions:
    control: str | None = option(
        None, "Compare every algorithm with this one, instead of all pairs.", metavar="NAME"
    )
    alpha: float = option(0.05, "The significance level.", metavar="X", above=0, below=0.5)
    test: Test | None = option(None, "The test on each problem; wilcoxon unless given.")
    paired_by: tuple[str, ...] = option(
        (), "Pair the runs that agree in these columns.", "commas", metavar="COLUMN,…"
    )
    folds: int | None = option(
        None, "The runs are folds of K-fold cross-validation.", metavar="K", above=1
    )
    test_fraction: float | None = option(
        None,
        "The runs are resamples that hold out this share of the data.",
        metavar="F",
        above=0,
        below=1,
    )
    alternative: Literal["two-sided", "control-better", "control-worse"] = option(
        "two-sided", "Test in one direction only; needs a control."
    )
    sigma: dict[str, float] = option(
        {},
        "The known standard deviation, for the z test.",
        "per-metric",
        metavar="[METRIC=]X",
        above=0,
    )
    correction: Correction = option("holm", "The correction for many comparisons.")
    family: Literal["table", "problem", "study"] = option(
        "table", "Which comparisons are corrected together."
    )
    simultaneous: bool = option(
        False, "Widen the intervals of a table so that all hold at once.", "flag"
    )
    target: dict[str, float] = option(
        {},
        "A run succeeds when its value is as good as X or better.",
        "per-metric",
        metavar="[METRIC=]X",
    )
    problem_targets: dict[str, dict[str, float]] = option(
        {}, "Targets for single problems: metric, then problem, then value.", "file"
    )
    margin: dict[str, float] = option(
        {}, "Test for equivalence within ±X.", "per-metric", metavar="[METRIC=]X", above=0
    )
    factor: tuple[str, ...] = option(
        (), "Analyse this column as a parameter; repeatable.", "repeated", metavar="COLUMN"
    )
    rank_by: Centre | None = option(
        None, "What stands for an algorithm on a problem when ranking across problems."
    )
    ranking_test: RankingTest | None = option(
        None, "The post-hoc test across problems; sign unless given."
    )
    count_dimensions: bool = option(
        False, "Count each dimension of a function as a problem of its own in the ranking.", "flag"
    )
    classes: str | dict[str, tuple[str, ...] | str] | None = option(
        None,
        "Put the problems into classes by this column; in the settings file also by lists.",
        metavar="COLUMN",
    )
    normalize: str | None = option(
        None,
        "Add scores over the suite. Each problem is scaled by two algorithms that score 0 and 1, "
        "by the ends in a file, by its worst and best run, or not at all.",
        metavar="LOW,HIGH|FILE|range|none",
    )
    bayesian: bool = option(
        False, "Add the probabilities of better, equivalent within --margin, and worse.", "flag"
    )
    cutoff: dict[str, float] = option(
        {},
        "A time of X or more, or a failed run, is unsolved. Adds solved counts and PAR scores.",
        "per-metric",
        metavar="[METRIC=]X",
        above=0,
    )
    cec_score: Literal["2017", "2021", "2022"] | None = option(
        None, "Add the score of this year's CEC competition on bound-constrained problems."
    )
    reference_point: dict[str, float] = option(
        {},
        "The bound of the hypervolume in the scaled objectives; 1.1 unless given.",
        "per-metric",
        metavar="[OBJECTIVE=]X",
    )
    scaling: Scaling = option(
        "front", "Scale objectives to the reference front, not at all, or as PlatEMO does."
    )
    scott_knott: bool = option(False, "Add ranked clusters for each problem.", "flag")
    at: tuple[float, ...] = option(
        (), "Compare traces at this budget; repeatable.", "repeated", metavar="BUDGET"
    )
    trace: TraceReading | None = option(
        None,
        "Read a trace as its best value so far, the value last logged, or the mean of its --last "
        "records.",
    )
    last: int | None = option(
        None, "The number of records that --trace mean averages.", metavar="N", above=0
    )
    seed: int = option(
        0, "The seed of the bootstrap and other random draws.", metavar="N", above=-1
    )
