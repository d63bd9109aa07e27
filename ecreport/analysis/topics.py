"""The list of topics. Each is a folder here whose `result_tables` adds its tables."""

from collections.abc import Callable
from typing import NamedTuple

from ecreport.analysis.prepare import PreparedStudy


class Topic(NamedTuple):
    """A folder, which is imported only for the studies that it `applies` to."""

    folder: str
    applies: Callable[[PreparedStudy], bool] = lambda prepared: True


TOPICS = (
    Topic("compare"),
    Topic("rank"),
    Topic("feasibility", lambda prepared: "violation" in prepared.study.runs),
    Topic("improvement"),
    Topic("classes", lambda prepared: bool(prepared.settings.classes)),
    Topic("scores", lambda prepared: prepared.settings.normalize is not None),
    Topic("solvers", lambda prepared: bool(prepared.settings.cutoff)),
    Topic("bayesian", lambda prepared: prepared.settings.bayesian),
    Topic("cec", lambda prepared: prepared.settings.cec_score is not None),
    Topic("problems"),
    Topic("factors", lambda prepared: bool(prepared.study.factors)),
    Topic("targets", lambda prepared: prepared.values.attempts is not None),
    Topic("traces", lambda prepared: prepared.values.traces is not None),
    Topic("checks"),
)
"""In order: a topic may read the tables of those before it, and the checks read them all."""
