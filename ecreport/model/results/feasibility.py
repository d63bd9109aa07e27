"""How many runs meet the constraints, and what those runs achieve."""

from typing import NamedTuple

from ecreport.model.results.declaration import Conclusion, ResultTable


class Feasibility(NamedTuple):
    """One algorithm on one problem. Each `feasible_…` statistic is of its feasible runs alone."""

    problem: str
    algorithm: str
    n: int
    feasible: int
    feasible_share: float
    mean_violation: float
    feasible_mean: float
    feasible_std: float
    feasible_mean_low: float
    feasible_mean_high: float
    feasible_median: float
    feasible_median_low: float
    feasible_median_high: float
    feasible_q1: float
    feasible_q3: float
    feasible_best: float
    feasible_worst: float
    feasible_iqr: float


OF_FEASIBLE_RUNS = {
    name.removeprefix("feasible_"): name
    for name in Feasibility._fields[Feasibility._fields.index("feasible_mean") :]
}
"""For each statistic of `summary`, the column that gives it for the feasible runs."""

FEASIBILITY = ResultTable(
    "feasibility",
    Feasibility,
    ("problem", "algorithm"),
    conclusions=(Conclusion("value", "Feasible runs", "feasible"),),
)
