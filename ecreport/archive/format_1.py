"""What format 1 meant: all that is needed to open and verify its archives as they were written.

A change of a default or of a result adds a line to one of the two lists here. Where no option
selects the earlier behaviour, the analysis asks `Study.format_1` instead.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

OPTION_VALUES: dict[str, Callable[[Any], Any]] = {
    "group_by": lambda stored: stored["settings"]["group_by"] or (),
    "ranking_test": lambda stored: stored["design"]["ranking_test"],
    "count_dimensions": lambda stored: True,
}
"""For an option that is new, or has another default or form now: its value, given study.json."""


@dataclass(frozen=True)
class Redefined:
    """A part of a result table that is computed otherwise now, so that `verify` passes over it."""

    table: str
    columns: tuple[str, ...] = ()
    rows: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The rows with one of these labels in a column, such as `{"check": ("few-runs",)}`."""


REDEFINED: tuple[Redefined, ...] = (
    Redefined("comparisons", ("magnitude",)),
    Redefined("checks", ("status",)),
    Redefined(
        "findings",
        rows={
            "check": (
                "out-of-reach",
                "ranking-out-of-reach",
                "negligible-win",
                "large-inconclusive",
                "median-disagrees",
                "mean-disagrees",
            )
        },
    ),
)
"""New tables, columns and checks need no entry. An edit to what is listed goes unnoticed unless
it is a label or a count, which the seals cover; so never list a p-value or an outcome."""

CHOICES = (
    *("control", "paired_by", "test_fraction", "ranking_test", "one_value_per_cell"),
    *("name", "better", "kind", "source", "test", "rank_by", "trace"),
)
"""The fields of `Design` and `Measure` that were stored. Later ones are read as their defaults."""

_GAPS = (
    "blank for every algorithm",
    "its runs after the ",
    "no published mean of ",
    "the number of runs is not given",
)


def upgraded(stored: dict[str, Any]) -> dict[str, Any]:
    """The study.json of format 1 as format 2 has it."""
    options = {name: value_in(stored) for name, value_in in OPTION_VALUES.items()}
    skipped = [entry | {"public": _is_public(entry)} for entry in stored["study"]["skipped"]]
    return stored | {
        "study": stored["study"] | {"format_1": True, "skipped": skipped},
        "settings": stored["settings"] | options,
    }


def _is_public(skipped: dict[str, str]) -> bool:
    """Whether a filter or a gap left results out. Format 1 also listed files that it never read."""
    return skipped["place"].startswith("--") or skipped["reason"].startswith(_GAPS)


def comparable(tables: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """The result tables without what has been redefined."""
    kept = dict(tables)
    for part in (part for part in REDEFINED if part.table in kept):
        table = kept[part.table]
        for column, labels in part.rows.items():
            table = table[~table[column].isin(labels)] if column in table else table
        kept[part.table] = table.drop(columns=list(part.columns), errors="ignore")
    return kept
