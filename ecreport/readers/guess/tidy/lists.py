"""Lists in cells, such as `[0.5 0.4 0.1]`, as a row for each item."""

from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context, find_name, refuse_too_many_values
from ecreport.readers.formats.documents import document_in
from ecreport.readers.guess.tidy.list_cells import has_lists, holds_lists, inner_lists, items_in
from ecreport.readers.guess.tidy.result_lists import (
    chosen_lists,
    deterministic,
    may_count_runs,
    refuse_unknown_lists,
    summed_up,
)
from ecreport.readers.numbers import is_number, text_of
from ecreport.readers.table import Cells, Table, header_of
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort, is_metric, mentions_metric


def with_dicts_unpacked(table: Table) -> Table:
    """A column of results such as `{'accuracy': 0.9, 'f1': 0.8}` becomes a column for each name."""
    for name, cells in table.by_name.items():
        first = document_in(text, table.file) if (text := text_of(cells[0]))[:1] == "{" else None
        if not isinstance(first, dict) or first.keys() & table.by_name:
            continue
        records: list[Any] = [
            document_in(text, table.file) if text else {} for text in table.texts(name)
        ]
        is_setting = words.held_by(name) or not all(isinstance(own, dict) for own in records)
        if (
            not is_setting
            and len(table.by_name) == len(table.columns)
            and any(mentions_metric(key) and is_number(text_of(first[key])) for key in first)
        ):
            keys = dict.fromkeys(chain.from_iterable(records))
            kept = {key: own for key, own in table.by_name.items() if key != name}
            return table.with_columns(
                kept
                | {key: [text_of(r.get(key)) for r in records] for key in keys if key not in kept}
            )
    return table


def with_lists_unpacked(table: Table, context: Context) -> Table:
    """Beside a result of its own, a row's lists are its history or its solution, and stay."""
    if not has_lists(table):
        return table
    table = _with_a_row_for_each_trace(table, context)
    columns = dict(zip(table.names, table.columns, strict=True))
    # Beside a list of budgets, a list of one result is a trace of one step.
    budgets = [name for name in columns if words.role_of(name) in ("budget", "clock")]
    fewest = 2 - (len(table.lines) == 1 and any(holds_lists(columns[own], 1) for own in budgets))
    lists = [name for name, cells in columns.items() if holds_lists(cells, fewest)]
    singles = (name for name in columns if name not in lists and words.is_algorithm(name))
    lists += [name for name in singles if lists and holds_lists(columns[name], 1)]
    numbers = [name for name in _numbers(columns) if name not in lists]
    chosen = chosen_lists(lists, numbers, [columns[name] for name in numbers], context)
    if not (chosen or context.settings.metric or "value" in context.settings.column):
        chosen = summed_up(table, lists, numbers)
    chosen += [name for name in deterministic(chosen, numbers) if name not in chosen]
    if not chosen or len(columns) < len(table.names):
        refuse_unknown_lists(table, lists, numbers, context)
        return table
    items = {name: [items_in(text_of(c)) or [text_of(c)] for c in columns[name]] for name in chosen}
    sizes = [max(map(len, row)) for row in zip(*items.values(), strict=True)]
    refuse_too_many_values(sum(sizes))
    counts = list(map(str, sizes))
    beside = [name for name in numbers if mentions_metric(name) or words.statistic_of(name)]
    # As in `runs: 20` beside twenty results.
    beside += [n for n in columns if may_count_runs(n) and table.texts(n) == counts]
    beside += [name for name, cells in columns.items() if text_of(cells[0]).startswith("[[")]
    for name in dict.fromkeys((*lists, *beside)):
        if name not in chosen:
            context.skip(f"{table.place()}, column '{name}'", f"the results are in '{chosen[0]}'")
            del columns[name]
    labels = [tuple(map(text_of, cells)) for name, cells in columns.items() if name not in chosen]
    if len(set(zip(*labels, strict=True))) < len(sizes) > 1 and "run" not in columns:
        columns["run"] = np.arange(1, len(sizes) + 1)  # Rows with the same labels are runs.
    unpacked: list[Cells] = [
        list(
            chain.from_iterable(
                o + [""] * (n - len(o)) for o, n in zip(items[name], sizes, strict=True)
            )
        )
        if name in items
        else np.array(list(map(text_of, cells)), object).repeat(sizes)
        for name, cells in columns.items()
    ]
    is_plain = len(chosen) == 1 and words.role_of(chosen[0]) == "run"
    names = ["value" if is_plain and name in chosen else name for name in columns]
    lines = np.repeat(table.lines, sizes)
    return replace(table, header=header_of(*names), columns=unpacked, lines=lines)


def _numbers(columns: dict[str, Cells]) -> list[str]:
    """The columns that could hold a row's own results."""
    names = [name for name, cells in columns.items() if is_number(text_of(cells[0]))]
    return [name for name in names if not (words.is_heading(name) or words.is_optimum(name))]


def _with_a_row_for_each_trace(table: Table, context: Context) -> Table:
    """A list of lists holds a trace for each run, if it is chosen or has budgets beside it."""
    columns = dict(zip(table.names, table.columns, strict=True))
    inner = {
        name: [inner_lists(text_of(cell)) for cell in cells]
        for name, cells in columns.items()
        if any(text_of(cell).startswith("[[") for cell in cells[:20])
    }
    nested = [name for name, rows in inner.items() if holds_lists([own[0] for own in rows[:20]])]
    numbers = _numbers(columns)
    results = chosen_lists(nested, numbers, [columns[name] for name in numbers], context)
    asked = [
        n
        for n in nested
        if any(find_name(own, [n]) for own in context.settings.column.get("value", ()))
    ]
    results = [n for n in results if (n in asked or mentions_metric(n)) and not _counts_effort(n)]
    if not results or len(columns) < len(table.names):
        return table
    sizes = list(map(len, inner[results[0]]))
    budgets = [name for name in nested if _counts_effort(name)][:1]
    is_alike = all(list(map(len, inner[name])) == sizes for name in (*results, *budgets))
    if not ((budgets or asked) and is_alike) or any(
        words.role_of(name) == "run" for name in columns
    ):
        flat = [name for name, cells in columns.items() if holds_lists(cells)]
        if max(sizes) == 1 or any(map(mentions_metric, set(flat) - set(nested))):
            return table
        raise DoubtError(
            f"{table.place()}: '{results[0]}' holds lists of lists, which could be the traces of "
            "runs or the populations of one run. Save a record for each run, with its result or "
            f"its trace, or name the results with --column value=NAME{table.or_omit}.",
            [{"column": {"value": (results[0],)}}] * (not asked),
        )
    texts = [name for name in columns if name not in (*inner, *numbers)]
    are_apart = len(set(zip(*(map(text_of, columns[n]) for n in texts), strict=True))) == len(sizes)
    rows: dict[str, Cells] = {}
    for name, cells in columns.items():
        if name in (*results, *budgets):
            word = name if name in results else _counts_effort(name)
            rows[name if word in columns else word] = list(chain.from_iterable(inner[name]))
        elif name in inner or (name in numbers and are_apart):
            # Repeated for each run, one number would pass for a sample.
            context.skip(f"{table.place()}, column '{name}'", f"the results are in '{results[0]}'")
        else:
            rows[name] = list(np.array(list(map(text_of, cells)), object).repeat(sizes))
    rows["run"] = [str(run) for size in sizes for run in range(1, size + 1)]
    if not budgets:
        traces = map(items_in, map(text_of, rows[results[0]]))
        rows["step"] = [str(list(range(1, len(own) + 1))) for own in traces]
    lines = np.repeat(table.lines, sizes)
    return replace(table, header=header_of(*rows), columns=list(rows.values()), lines=lines)


def _counts_effort(name: str) -> str:
    """The word for a budget in a name such as `evaluations_list`, or nothing."""
    found = (w for own in words.words_of(name) for w in (own, f"{own}s"))
    budget = next((word for word in found if words.role_of(word) == "budget"), "")
    return "" if any(is_metric(w) and not is_effort(w) for w in words.words_of(name)) else budget
