"""Records at many budgets to runs, each with the points of its trace where the value changes."""

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.readers.assembly.runs import Runs
from ecreport.readers.labels import Labels, groups_of, starts_of
from ecreport.readers.layouts.budgets import in_run_order
from ecreport.readers.layouts.doubts import advice_on
from ecreport.readers.layouts.layout import Layout
from ecreport.readers.layouts.roles import Roles
from ecreport.readers.numbers import State


def with_traces(records: Runs, roles: Roles, layout: Layout) -> Runs:
    """A run's labels and value are those of its last record."""
    design = [*roles.named, *roles.columns("problem", "dimension", "objectives", "setting")]
    keys: list[Labels | np.ndarray] = [
        records.attributes[c.name] for c in design if c.name in records.attributes
    ]
    keys += [*records.names.values(), records.numbers["table"]]
    source_row = records.numbers.pop("row", None)
    runs = groups_of(keys if source_row is None else [*keys, source_row], len(records))
    order = in_run_order(runs)
    budgets = records.numbers.pop("budget")[order]
    values, states = records.numbers["value"][order], records.numbers["state"][order]
    starts = starts_of(runs[order])
    del runs

    def rows(positions: np.ndarray) -> np.ndarray:
        return positions if isinstance(order, slice) else order[positions]

    falls = ~starts[1:] & (budgets[1:] < budgets[:-1])
    if not roles.run_columns() and source_row is None:
        starts[1:] |= falls
        falls[:] = False
    faulty = falls | (~starts[1:] & (budgets[1:] == budgets[:-1]) & _changes(values))
    if roles.columns("budget") and roles.of["budget"][0].role == "clock":
        faulty = falls  # A coarse clock gives two records one time.
    if faulty.any():
        at = int(faulty.argmax())
        raise _disorder(records, rows(np.array([at, at + 1])), budgets[at : at + 2], roles)
    logged = _logged(starts, budgets, states, is_sparse=len(layout.series) > 1)
    if logged is not None:
        starts = starts_of(np.cumsum(starts, dtype=np.int32)[logged])
        budgets, values = budgets[logged], values[logged]
    ends = np.append(starts[1:], True)
    kept = starts | ends
    kept[1:] |= _changes(values)
    last = np.flatnonzero(ends)
    points = np.flatnonzero(kept & ~np.isnan(budgets))
    traces = pd.DataFrame(
        {"row": np.searchsorted(last, points), "budget": budgets[points], "value": values[points]},
        copy=False,
    )
    result = records.at(
        rows(last if logged is None else logged[last]), traces if len(points) else None
    )
    result.numbers["spent"] = np.fmax(result.numbers.get("spent", np.nan), budgets[last])
    if layout.across in ("algorithms", "problems", "runs") and not roles.reading.settings.failed:
        return result.only(result.numbers["state"] != State.BLANK)
    return result


def _changes(values: np.ndarray) -> np.ndarray:
    changes: np.ndarray = values[1:] != values[:-1]
    return changes & ~(np.isnan(values[1:]) & np.isnan(values[:-1]))  # type: ignore[no-any-return]


def _logged(
    starts: np.ndarray, budgets: np.ndarray, states: np.ndarray, is_sparse: bool
) -> np.ndarray | None:
    """The records that remain, or None for all: one for each budget, and no blanks.

    A run keeps a last blank, and so has failed, if the run or that row has no other value.
    """
    ends = np.append(starts[1:], True)
    filled = states != State.BLANK
    latest = ends | np.append(budgets[1:] != budgets[:-1], True)
    if filled.all() and latest.all():
        return None
    if is_sparse:
        ends[ends.copy()] = ~np.logical_or.reduceat(filled, np.flatnonzero(starts))
    return np.flatnonzero((filled & latest) | ends)


def _disorder(records: Runs, rows: np.ndarray, budgets: np.ndarray, roles: Roles) -> InputError:
    table = roles.reading.tables[records.numbers["table"][rows[1]]]
    lines = records.numbers["line"][rows]
    name, (before, after) = records.budget_name, budgets
    cause = f"goes back from {before:.12g} to {after:.12g}"
    if before == after:
        cause = f"is {after:.12g} again, with another value,"
    message = f"{table.place(lines[1])}: '{name}' {cause} within one run"
    message += f" (after {table.unit} {lines[0]}). " if lines[0] != lines[1] else ". "
    for other, labels in records.attributes.items():
        if labels[rows[0]] != labels[rows[1]]:
            own = [[column.name for column in roles.columns(role)] for role in ("problem", "run")]
            return InputError(f"{message}The column '{other}' differs. {advice_on(other, *own)}")
    return InputError(
        f"{message}Give each run its own number and sort its rows by budget, or name another "
        "budget with --column budget=NAME."
    )
