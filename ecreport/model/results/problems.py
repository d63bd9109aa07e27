"""What describes the samples of each problem further: clusters, and tests of normality."""

from typing import NamedTuple

from ecreport.model.results.declaration import Conclusion, ResultTable


class Cluster(NamedTuple):
    """The Scott-Knott cluster of an algorithm on a problem; 1 is best."""

    problem: str
    algorithm: str
    cluster: int


class NormalityResult(NamedTuple):
    """One test of whether a sample is normal."""

    problem: str
    algorithm: str
    test: str
    statistic: float
    p: float


CLUSTERS = ResultTable(
    "clusters",
    Cluster,
    ("problem", "algorithm"),
    conclusions=(Conclusion("value", "Cluster", "cluster"),),
)
NORMALITY = ResultTable(
    "normality", NormalityResult, ("problem", "algorithm", "test"), unitless=("statistic",)
)
