"""What a screen adds to a main table: links from its rows, and every pair's result on a problem."""

from dataclasses import dataclass
from typing import NamedTuple

from ecreport.model.text import Text


class PairNumbers(NamedTuple):
    """One algorithm against another on one problem, as printed."""

    brief: str
    """The adjusted p-value and the effect size, as `0.003 (0.92)`."""
    test: str
    """`p = 0.00012, adjusted p = 0.0031`"""
    effect: str
    """`Â₁₂ = 0.92 [0.80, 0.97]`"""


@dataclass(frozen=True)
class ProblemRow:
    key: str
    """The key of the problem's own section and panels, whether or not the report has them."""
    name: str
    where: str
    """` on F1`, or nothing if the study names no problem."""
    rows: range
    """Its rows in the main table."""
    marked_row: int
    """The one of them that carries marks."""
    statistics_key: str
    """The key of its table of statistics, if the report has one."""
    figures: tuple[tuple[str, str], ...]
    """The figures that show it, each as a label and the id of its panel."""
    marks: tuple[tuple[str, ...], ...] = ()
    """`marks[a][b]` is that of algorithm a against algorithm b; empty where they did not meet."""
    numbers: tuple[tuple[PairNumbers | None, ...], ...] = ()
    """In the same order. A study with very many pairs has only the marks."""


@dataclass(frozen=True)
class AllPairs:
    """What lets a reader compare all algorithms with any one of them."""

    algorithms: tuple[str, ...]
    """In the order of the main table."""
    counts_label: str
    counts: tuple[tuple[str, ...], ...]
    """The marks of algorithm a against algorithm b, counted over the problems."""
    meanings: dict[str, str]
    """Each mark in words."""
    table_note: str
    """For the main table, once an algorithm is chosen."""
    problem_note: Text
    """For a problem's own table of pairs."""


@dataclass(frozen=True)
class TableLinks:
    """What a screen adds to one main table."""

    problems: tuple[ProblemRow, ...]
    algorithms_are_rows: bool
    """Many algorithms on a single problem stand down the page."""
    pairs: AllPairs | None = None
    """None with a control, against which alone the others were tested."""
