"""The finding and the flagged checks as plain text, for the terminal."""

from typing import NamedTuple

from ecreport.compose.checks.checklist import check_lines
from ecreport.compose.context import Context
from ecreport.compose.summary import findings
from ecreport.model.analysis import Analysis
from ecreport.model.settings import Settings
from ecreport.model.text import plain


class Digest(NamedTuple):
    """The lines that sum up a study on a terminal."""

    findings: list[str]
    flagged: list[str]


def digest(analysis: Analysis, settings: Settings) -> Digest:
    return digest_of(Context(analysis, settings))


def digest_of(context: Context) -> Digest:
    flagged = [line.text for line in check_lines(context, most=2) if line.status == "flagged"]
    return Digest([plain(text) for text in findings(context)], [plain(text) for text in flagged])
