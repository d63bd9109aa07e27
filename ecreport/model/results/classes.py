"""The problems in classes, such as unimodal and hybrid functions, and the results of each class."""

from typing import NamedTuple

from ecreport.model.results.declaration import UNDEFINED, ResultTable


class ProblemClass(NamedTuple):
    problem: str
    problem_class: str


class ClassResult(NamedTuple):
    """An algorithm on the `problems` of a class that it ran, against the control or all others."""

    problem_class: str
    algorithm: str
    problems: int
    better: int
    worse: int
    inconclusive: int
    mean_rank: float
    """On the class's problems that every algorithm ran."""
    mean_a12: float
    mean_pairs_won: float = UNDEFINED


PROBLEM_CLASSES = ResultTable("problem_classes", ProblemClass, ("problem",), scope=())
CLASSES = ResultTable("classes", ClassResult, ("problem_class", "algorithm"))
