"""Records at many budgets to runs, each with the points of its trace where the value changes."""

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.plurals import counted
from ecreport.readers.assemble.runs import Runs
from ecreport.readers.choices import Choice, DoubtError
from ecreport.readers.context import Context
from ecreport.readers.labels import in_group_order, starts_of
from ecreport.readers.numbers import State, text_of
from ecreport.readers.reading import RUN_ROLES, Reading
from ecreport.readers.words.vocabulary import role_of

_RARE = 10
"""If more than one record in so many repeats its step, two runs may share a number."""


def with_traces(records: Runs, reading: Reading, context: Context) -> Runs:
    """A run's labels and value are those of its last record."""
    budget, settings = reading.of("budget")[0], context.settings
    numbered = [own for own in reading.of(*RUN_ROLES) if own.source not in ("row", "header")]
    is_counted = not numbered or any(own.source == "row" for own in reading.of("run"))
    if not is_counted:
        records = _in_order_of_budgets(records)
    if settings.restarted == "mean":
        records = _with_means_of_steps(records, context)
    elif settings.restarted and not is_counted:
        records = _without_other_copies(records, settings.restarted, context)
    runs = records.numbers.pop("trace")
    order = in_group_order(runs)
    budgets = records.numbers.pop("budget")[order]
    values, states = records.numbers["value"][order], records.numbers["state"][order]
    starts = starts_of(runs[order])
    del runs

    def rows(positions: np.ndarray) -> np.ndarray:
        return positions if isinstance(order, slice) else order[positions]

    falls = ~starts[1:] & (budgets[1:] < budgets[:-1])
    if is_counted and budget.source != "header":
        starts[1:] |= falls
        falls[:] = False
    faulty = falls | (~starts[1:] & (budgets[1:] == budgets[:-1]) & _changes(values))
    if role_of(budget.word) == "clock":
        faulty = falls  # A coarse clock gives two records one time.
    if settings.restarted == "last" and (count := int((faulty & ~falls).sum())):
        context.skip("--restarted last", f"replaces {counted(count, 'record')}", public=True)
        faulty = falls
    if faulty.any():
        at = int(faulty.argmax())
        raise _disorder(
            records,
            rows(np.array([at, at + 1])),
            budgets[at : at + 2],
            budgets[: at + 1][starts[: at + 1]].max(),
            _RARE * faulty.sum() < len(budgets),
            reading,
            context,
        )
    logged = _logged(starts, budgets, states, is_sparse=len(reading.values) > 1)
    if logged is not None:
        starts = starts_of(np.cumsum(starts, dtype=np.int32)[logged])
        budgets, values = budgets[logged], values[logged]
    ends = np.append(starts[1:], True)
    kept = starts | ends
    # The mean of a run's last records also counts those that repeat a value.
    kept[1:] |= _changes(values) | (settings.trace == "mean")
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
    if reading.across not in (None, "budget") and not settings.failed:
        return result.only(result.numbers["state"] != State.BLANK)
    return result


def _in_order_of_budgets(records: Runs) -> Runs:
    """Budgets that stand in the order of text, as 100, 1000, 200 do, are put in that of numbers."""
    runs, budgets = records.numbers["trace"], records.numbers["budget"]
    order = in_group_order(runs)
    is_step = ~starts_of(runs[order])[1:]
    if not (budgets[order][1:] < budgets[order][:-1])[is_step].any():
        return records
    codes, distinct = pd.factorize(budgets[order], use_na_sentinel=False)
    places = np.argsort(np.argsort(list(map(text_of, distinct.tolist()))))[codes]
    is_sorted = (np.diff(places)[is_step] > 0).all()
    return records.at(np.lexsort((budgets, runs)), None) if is_sorted else records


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


def _disorder(
    records: Runs,
    rows: np.ndarray,
    budgets: np.ndarray,
    first: float,
    is_rare: bool,
    reading: Reading,
    context: Context,
) -> InputError:
    table = context.tables[records.numbers["table"][rows[1]]]
    lines = records.numbers["line"][rows]
    name, (before, after) = records.budget_name, budgets
    cause = f"goes back from {before:.12g} to {after:.12g}"
    if before == after:
        cause = f"is {after:.12g} again, with another value,"
    message = f"{table.place(lines[1])}: '{name}' {cause} within one run"
    message += f" (after {table.unit} {lines[0]}). " if lines[0] != lines[1] else ". "
    message += "Give each run its own number, and sort its rows by budget."
    if after == before and is_rare:  # As where a run is evaluated once more at its end.
        return DoubtError(message, [{"restarted": "last"}])
    if after == before:
        return DoubtError(message, [{"restarted": "mean"}])
    if after > first:
        return InputError(message)
    own = tuple(field.name for field in reading.of("run"))
    choices: list[Choice] = [{"restarted": "longest"}, {"restarted": "last"}]
    return DoubtError(message, [*choices, {"column": {"run": (*own, "row")}}])


def _with_means_of_steps(records: Runs, context: Context) -> Runs:
    """One record for each stretch of a run's records at one budget, as of evaluation episodes."""
    records = records.at(np.arange(len(records))[in_group_order(records.numbers["trace"])], None)
    numbers = records.numbers
    firsts = np.flatnonzero(starts_of(numbers["trace"]) | starts_of(numbers["budget"]))
    is_filled = numbers["state"] != State.BLANK
    counts = np.add.reduceat(is_filled.astype(int), firsts)
    sums = np.add.reduceat(np.where(is_filled, numbers["value"], 0), firsts)
    states = np.maximum.reduceat(np.where(is_filled, numbers["state"], 0), firsts)
    means = records.at(firsts, None)
    means.numbers["value"] = sums / np.where(counts > 0, counts, np.nan)
    means.numbers["state"] = np.where(counts > 0, states, State.BLANK).astype(np.int8)
    if len(means) < len(records):
        context.skip("--restarted mean", "averages the records of each step", public=True)
    return means


def _without_other_copies(records: Runs, which: str, context: Context) -> Runs:
    """Of a run whose budget starts again, keep the copy that gets furthest, or the last."""
    frame = pd.DataFrame({name: records.numbers[name] for name in ("trace", "budget")})
    frame["copy"] = (frame.groupby("trace")["budget"].diff() < 0).groupby(frame["trace"]).cumsum()
    reach = frame.groupby(["trace", "copy"])["budget"].transform("max")
    is_eligible = (reach == reach.groupby(frame["trace"]).transform("max")) | (which == "last")
    kept = frame["copy"] == frame["copy"].where(is_eligible).groupby(frame["trace"]).transform(
        "max"
    )
    if count := int((~kept).sum()):
        context.skip(f"--restarted {which}", f"leaves out {counted(count, 'record')}", public=True)
    return records.only(kept.to_numpy())
