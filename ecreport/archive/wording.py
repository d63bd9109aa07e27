"""Differences between tables, in words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from ecreport.archive.matching import match
from ecreport.model.results import result_tables

RowValues = Mapping[Any, Any]

MOST_LINES = 200
"""Of one kind; the rest are counted."""

_PHRASES = {"algorithm": "{}", "versus": "against {}", "problem": "on {}"}
# "metric error" would read as a fault.
_SELF_EVIDENT = ("metric", "check")


def rows_of(frame: pd.DataFrame) -> Sequence[RowValues]:
    return frame.to_dict("records") if len(frame) else []


def shown(value: Any) -> str:
    """A value on one line, with a number in full."""
    if pd.isna(value) or value == "":
        return "none"
    text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
    return text if text.isprintable() else repr(text)


def place(row: RowValues, keys: Sequence[str]) -> str:
    """What a row is about: `DE against GA on F7 (error, run 3)`."""
    named = _named(row, keys)
    subject = " ".join(text.format(named[key]) for key, text in _PHRASES.items() if key in named)
    details = context(row, [key for key in keys if key not in _PHRASES])
    return (subject + details).strip() or "the study"


def context(row: RowValues, keys: Sequence[str], *remarks: str) -> str:
    """A row's other labels in brackets, as ` (error, run 3)`; empty if it has none."""
    named = _named(row, keys).items()
    parts = [*(name if key in _SELF_EVIDENT else f"{key} {name}" for key, name in named), *remarks]
    return f" ({', '.join(parts)})" if parts else ""


def _named(row: RowValues, keys: Sequence[str]) -> dict[str, str]:
    return {key: shown(row[key]) for key in keys if pd.notna(row.get(key)) and row[key] != ""}


def and_more(count: int, things: str) -> Iterator[str]:
    """A line that counts what a long list leaves out, if it leaves out anything."""
    if count > MOST_LINES:
        yield f"… and {count - MOST_LINES:,} more {things}"


def table_differences(
    old: Mapping[str, pd.DataFrame], new: Mapping[str, pd.DataFrame], sides: tuple[str, str]
) -> Iterator[str]:
    """A line for each row that differs beyond rounding, in the tables and columns that both have.

    `sides` are the words for the two versions, such as "stored" and "recomputed".
    """
    for name in (name for name in old if name in new):
        if old[name].equals(new[name]):
            continue
        declared = result_tables()[name]
        matched = match(old[name], new[name], declared.identity)
        differing = matched.differing(unitless=declared.unitless)
        rows = differing.index[differing.any(axis=1)]
        listed = (frame.loc[rows[:MOST_LINES]] for frame in (matched.old, matched.new, differing))
        for before, after, differs in zip(*map(rows_of, listed), strict=True):
            cells = "; ".join(
                f"{column} {sides[0]} {shown(before[column])}, {sides[1]} {shown(after[column])}"
                for column in differs
                if differs[column]
            )
            yield f"{name}: {place(before, matched.keys)}: {cells}"
        yield from and_more(len(rows), f"rows of {name} differ")
        for only, side in zip((matched.removed, matched.added), sides, strict=True):
            for row in rows_of(only.head(MOST_LINES)):
                yield f"{name}: {place(row, matched.keys)}: only in the {side} results"
            yield from and_more(len(only), f"rows of {name} are only in the {side} results")
