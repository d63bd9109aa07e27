"""The runs as they were analysed."""

from typing import NamedTuple

from ecreport.model.results.declaration import ResultTable


class Run(NamedTuple):
    """One run's value after `--optimum`, `--floor` and `--resolution`; NaN if the run failed."""

    problem: str
    algorithm: str
    run: str
    value: float
    violation: float = 0.0
    """Positive for an infeasible run, whose value then enters no comparison."""


RUNS = ResultTable("runs", Run, ("problem", "algorithm", "run"))
