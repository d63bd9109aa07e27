"""The checklist: each check's status, and the cases behind the flags."""

from typing import Literal, NamedTuple

from ecreport.model.results.declaration import UNDEFINED, Conclusion, ResultTable


class CheckStatus(NamedTuple):
    """The outcome of one check.

    `passed` means that the check could have failed on this study, and did not.
    """

    check: str
    status: Literal["passed", "flagged", "not-applicable"]


class Finding(NamedTuple):
    """One case that a check flagged. A name that does not concern it is NaN."""

    check: str
    problem: str | float
    algorithm: str | float
    versus: str | float
    value: float
    # Findings are read across scopes, so a row carries its own.
    metric: str | float
    group: str | float = UNDEFINED
    budget: float = UNDEFINED


CHECKS = ResultTable(
    "checks",
    CheckStatus,
    ("check",),
    scope=(),
    conclusions=(Conclusion("value", "Checklist", "status"),),
)
FINDINGS = ResultTable("findings", Finding, ("check", "problem", "algorithm", "versus"))
