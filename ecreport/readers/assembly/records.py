"""A batch of tables to runs: its columns of results put one under the other, with their labels."""

import re
from dataclasses import replace

import numpy as np

from ecreport.model.errors import InputError
from ecreport.model.study import Skipped
from ecreport.readers.assembly.label_columns import labels_by_row
from ecreport.readers.assembly.published import with_statistics
from ecreport.readers.assembly.runs import Runs
from ecreport.readers.assembly.selection import kept_by_filters
from ecreport.readers.assembly.traces import with_traces
from ecreport.readers.labels import (
    Labels,
    count_of,
    groups_of,
    labels_of,
    positions_in,
    taken,
    where,
)
from ecreport.readers.layouts.bare import bare_layout, name_the_columns
from ecreport.readers.layouts.columns import Batch, Column, stacked
from ecreport.readers.layouts.doubts import refuse_unclear_rows
from ecreport.readers.layouts.headings import layout_of
from ecreport.readers.layouts.helper_columns import settle_helpers
from ecreport.readers.layouts.layout import Layout, Series
from ecreport.readers.layouts.rank_rows import rank_rows
from ecreport.readers.layouts.roles import Roles, label_roles
from ecreport.readers.meaning.columns import is_read
from ecreport.readers.metric_names import is_metric
from ecreport.readers.numbers import UNSAVED_FORMULA, State
from ecreport.readers.reading import Reading
from ecreport.readers.vocabulary import is_bookkeeping, numbered, statistic_of

_LAYOUTS = {
    "metrics": "a row for each run",
    "list": "a list of numbers",
    "steps": "a column for each step",
}


def runs_of(batch: Batch, reading: Reading) -> Runs | None:
    """None when the options leave nothing of the batch."""
    is_bare = batch.tables[0].header is None
    if is_bare:
        name_the_columns(batch, reading)
    else:
        settle_helpers(batch, reading)
    roles = label_roles(batch, reading)
    layout = bare_layout(roles) if is_bare else layout_of(roles)
    refuse_unclear_rows(roles, layout)
    _record_layout(roles, layout)
    series = _chosen([*layout.series, *_more_series(roles, layout)], reading)
    if not series:
        return None
    reading.count_values(len(batch) * len(series))
    runs = _melted(labels_by_row(roles), series, roles, layout)
    kept = _selected(runs, roles, len(series))
    kept &= ~rank_rows(roles, layout, kept)
    _refuse_unreadable(runs, kept, series, roles)
    runs = runs.only(kept)
    if not len(runs):
        return None
    if "budget" not in runs.numbers:
        runs = _without_absent(with_statistics(runs, reading), roles, layout)
    elif "statistic" in runs.names or "std" in runs.numbers:
        raise InputError(
            f"{batch.place} has means and deviations at each step, and traces need single runs. "
            f"Give those, or only the last step{batch.tables[0].file.or_omit}."
        )
    else:
        runs = with_traces(runs, roles, layout)
    return runs if len(runs) else None


def _record_layout(roles: Roles, layout: Layout) -> None:
    text = _LAYOUTS.get(layout.across, f"a column for each {layout.across[:-1]}")
    if "budget" in roles.of:
        text = "a row for each step" + (f", {text}" if layout.across not in _LAYOUTS else "")
    if any("statistic" in s.labels or s.column.numbers.spreads is not None for s in layout.series):
        text = "published means"
    jobs = [
        f"{role} = {', '.join(column.name for column in columns)}"
        for role, columns in roles.of.items()
        if all(column.name for column in columns) and not roles.batch.tool
    ]
    text = roles.batch.tool.name if roles.batch.tool else text
    for table in roles.batch.tables:
        roles.reading.layouts.setdefault(
            table.file.name, text + f" ({'; '.join(jobs)})" * bool(jobs)
        )


def _more_series(roles: Roles, layout: Layout) -> list[Series]:
    """Results that no layout looks at: constraints, and under `--failed` the empty columns."""
    if layout.across == "metrics" and "metric" not in roles.of:
        logged = [c for c in roles.columns("constraint") if c.numbers.states.max() < State.FAILED]
        if logged and "n" not in roles.of:
            roles.of["constraint"] = [c for c in roles.of["constraint"] if c not in logged]
            return [Series(column, {"metric": column.name}) for column in logged]
    role = layout.across[:-1]
    if not roles.reading.settings.failed or role not in ("algorithm", "problem", "run"):
        return []
    if any(own.labels.keys() - {role, "metric"} for own in layout.series) or not layout.series:
        return []
    series = []
    for column in roles.batch.empty:
        name, number = column.name, numbered(column.name)
        is_other = column.role or is_bookkeeping(name) or statistic_of(name) or is_metric(name)
        if len(column.heading) == 1 and (number if role == "run" else not is_other):
            label = number[1] if number and role == "run" else name
            series.append(Series(column, layout.series[0].labels | {role: label}))
            roles.reading.skipped.remove(Skipped(f"{roles.batch.place}, column '{name}'", "empty"))
    return series


def _chosen(series: list[Series], reading: Reading) -> list[Series]:
    """Columns of other metrics are left before their cells are checked."""
    names = dict.fromkeys(own.labels["metric"] for own in series if "metric" in own.labels)
    unchosen = [name for name in names if not is_read(name, reading.settings)]
    reading.unchosen |= dict.fromkeys(unchosen)
    return [own for own in series if own.labels.get("metric") not in unchosen]


def _melted(rows: Runs, series: list[Series], roles: Roles, layout: Layout) -> Runs:
    length = len(roles.batch)
    for role in ("budget", "spent", "optimum", "n"):
        for column in roles.columns(role):
            rows.numbers[role] = _plain_numbers(column, roles, needed=role in ("budget", "optimum"))
    runs = rows.at(np.tile(np.arange(length), len(series)), None) if len(series) > 1 else rows
    read = [own.column.numbers for own in series]
    runs.numbers["value"] = stacked([numbers.values for numbers in read])
    runs.numbers["state"] = stacked([numbers.states for numbers in read])
    if any(numbers.spreads is not None for numbers in read):
        spreads = [np.full(length, np.nan) if n.spreads is None else n.spreads for n in read]
        runs.numbers["std"] = stacked(spreads)
    if layout.across == "steps":
        runs.numbers["budget"] = np.repeat([float(own.budget) for own in series], length)
        runs.numbers["row"] = np.tile(np.arange(length), len(series))
    for role in dict.fromkeys(role for own in series for role in own.labels):
        labels = labels_of([own.labels.get(role, "") for own in series]).repeat(length)
        if role == "fold":
            runs.attributes["fold"], runs.resampling = labels, (*runs.resampling, "fold")
        runs.names["run" if role == "fold" else role] = labels
    budget = roles.of["budget"][0].name if "budget" in roles.of else layout.budget_name
    return replace(runs, budget_name=budget)


def _plain_numbers(column: Column, roles: Roles, needed: bool) -> np.ndarray:
    states = column.numbers.states
    faulty = (states > State.BLANK) | (needed & (states == State.BLANK))
    if needed and column in roles.columns("budget"):
        faulty |= np.isinf(column.numbers.values)
    if faulty.any():
        raise _unreadable(column, int(faulty.argmax()), roles)
    return column.numbers.values


def _selected(runs: Runs, roles: Roles, copies: int) -> np.ndarray:
    """Filter by the table's own columns, so that cells which are left out need not be readable."""
    reading, batch = roles.reading, roles.batch

    def candidates(key: str) -> list[Labels]:
        column = batch.find(key)
        if column is None or column in roles.columns("algorithm", "problem", "metric"):
            return []
        return [taken(column.labels, np.tile(np.arange(len(batch)), copies))]

    kept = kept_by_filters(runs, candidates, reading, early=True)
    if reading.settings.metric:
        metrics = runs.names["metric"]
        is_kept = where(metrics, lambda n: not n or is_read(n, reading.settings))
        reading.unchosen |= dict.fromkeys(taken(metrics, np.flatnonzero(~is_kept)).unique())
        kept &= is_kept
    return kept


def _refuse_unreadable(runs: Runs, kept: np.ndarray, series: list[Series], roles: Roles) -> None:
    faulty = kept & (runs.numbers["state"] >= State.AMBIGUOUS)
    if faulty.any():
        position, row = divmod(int(faulty.argmax()), len(roles.batch))
        raise _unreadable(series[position].column, row, roles)


def _unreadable(column: Column, row: int, roles: Roles) -> InputError:
    batch, text = roles.batch, column.text_at(row)
    table = roles.reading.tables[batch.table[row]]
    place = table.place(batch.line[row]) + (f", column '{column.name}'" if column.name else "")
    if text == UNSAVED_FORMULA:
        return InputError(f"{place} is {text}. Open the workbook, and save it again.")
    if column.numbers.states[row] == State.AMBIGUOUS:
        whole = re.sub("[.,]", "", text)
        return InputError(
            f"{place}: {text} could be {text.replace(',', '.')} or {whole}. Name the decimal "
            "mark with --decimal comma or --decimal point."
        )
    if np.isfinite(column.numbers.values[row]):
        return InputError(f"{place}: {text} has no % sign, and others have. Write them alike.")
    cause = f"'{text[:60]}' is not a number" if text else "the cell is empty"
    failed = "; for a run that failed, write NaN" * (column not in roles.columns(*roles.of))
    if is_metric(column.name) and len(roles.free) > 1:
        return InputError(f"{place}: {cause}. Correct it{failed}, or choose others with --metric.")
    return InputError(f"{place}: {cause}. Correct it{failed}{table.file.or_omit}.")


def _without_absent(runs: Runs, roles: Roles, layout: Layout) -> Runs:
    """In a wide table the blanks at the end of a sample are no runs; other blanks are failures.

    Under `--failed` all are failures, except among published means.
    """
    if roles.reading.settings.failed and "n" not in runs.numbers:
        return runs
    states = runs.numbers["state"]
    if (layout.across in ("metrics", "list") and "n" not in runs.numbers) or states.max(
        initial=0
    ) < State.BLANK:
        return runs
    labels = [runs.names[name] for name in ("metric", "problem", "algorithm")]
    design = [
        runs.attributes[c.name]
        for c in roles.columns("dimension", "setting")
        if c.name in runs.attributes
    ]
    samples = groups_of([runs.numbers["table"], *labels, *design], len(runs))
    positions, last = positions_in(samples), np.full(count_of(samples), -1)
    filled = states != State.BLANK
    np.maximum.at(last, samples[filled], positions[filled])
    absent = positions > last[samples]
    if positions.max() == 0:
        # With one value in each cell, a dash says that the algorithm was not run there.
        absent |= states == State.DASH
    return runs.only(~absent)
