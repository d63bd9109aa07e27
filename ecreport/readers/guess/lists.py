"""Lists in cells, such as `[0.5 0.4 0.1]`, as a row for each item."""

import re
from dataclasses import replace
from itertools import chain

import numpy as np

from ecreport.model.errors import InputError
from ecreport.readers.context import Context, find_name, refuse_too_many_values
from ecreport.readers.numbers import is_failure, is_number, text_of
from ecreport.readers.table import Cells, Table, header_of
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort, is_metric, mentions_metric

_LIST = re.compile(r"(?:array\()?\[+([^][]*)\]+\)?")


def _inner_lists(cell: str) -> list[str]:
    return re.split(r"(?<=\]),\s*(?=\[)", cell[1:-1]) if cell.startswith("[[") else [cell]


def _items(cell: str) -> list[str]:
    return match[1].replace(",", " ").split() if (match := _LIST.fullmatch(cell)) else []


def _holds_lists(cells: Cells) -> bool:
    head = [text_of(cell) for cell in cells[:20]]
    items = [_items(cell) for cell in head if cell]
    is_numeric = all(is_number(item) or is_failure(item) for own in items for item in own[:5])
    return bool(items) and max(map(len, items)) > 1 and is_numeric


def with_lists_unpacked(table: Table, context: Context) -> Table:
    """Beside a result of its own, a row's lists are its history or its solution, and stay."""
    firsts = [text_of(cells[0]) for cells in table.columns]
    if not (table.header and any("[" in text[:7] for text in firsts)):
        return table
    table = _with_a_row_for_each_trace(table, context)
    columns = dict(zip(table.names, table.columns, strict=True))
    lists = [name for name, cells in columns.items() if _holds_lists(cells)]
    numbers = _numbers(columns)
    chosen = _chosen(lists, numbers, [columns[name] for name in numbers], context)
    if not chosen or len(columns) < len(table.names):
        return table
    items = {name: [_items(text_of(c)) or [text_of(c)] for c in columns[name]] for name in chosen}
    sizes = [max(map(len, row)) for row in zip(*items.values(), strict=True)]
    refuse_too_many_values(sum(sizes))
    for name in (*lists, *filter(mentions_metric, numbers)):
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
    """A list of lists holds a trace for each run, if lists of budgets stand beside it."""
    columns = dict(zip(table.names, table.columns, strict=True))
    inner = {
        name: [_inner_lists(text_of(cell)) for cell in cells]
        for name, cells in columns.items()
        if any(text_of(cell).startswith("[[") for cell in cells[:20])
    }
    nested = [name for name, rows in inner.items() if _holds_lists([own[0] for own in rows[:20]])]
    numbers = _numbers(columns)
    results = _chosen(nested, numbers, [columns[name] for name in numbers], context)
    results = [n for n in results if mentions_metric(n) and not _counts_effort(n)]
    if not results or len(columns) < len(table.names):
        return table
    sizes = list(map(len, inner[results[0]]))
    budgets = [name for name in nested if _counts_effort(name)][:1]
    is_alike = all(list(map(len, inner[name])) == sizes for name in (*results, *budgets))
    if not (budgets and is_alike) or any(words.role_of(name) == "run" for name in columns):
        flat = [name for name, cells in columns.items() if _holds_lists(cells)]
        if max(sizes) == 1 or any(map(mentions_metric, set(flat) - set(nested))):
            return table
        raise InputError(
            f"{table.place()}: '{results[0]}' holds lists of lists, which could be the traces of "
            "runs or the populations of one run. Save a record for each run, with its result or "
            f"its trace, or name other results with --column value=NAME{table.or_omit}."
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
    lines = np.repeat(table.lines, sizes)
    return replace(table, header=header_of(*rows), columns=list(rows.values()), lines=lines)


def _counts_effort(name: str) -> str:
    """The word for a budget in a name such as `evaluations_list`, or nothing."""
    found = (w for own in words.words_of(name) for w in (own, f"{own}s"))
    budget = next((word for word in found if words.role_of(word) == "budget"), "")
    return "" if any(is_metric(w) and not is_effort(w) for w in words.words_of(name)) else budget


def _chosen(
    lists: list[str], numbers: list[str], cells: list[Cells], context: Context
) -> list[str]:
    settings = context.settings
    asked = (*settings.metric, *settings.column.get("value", ()))
    lists = [name for name in lists if words.key_of(name) not in words.listed("solutions")]
    budgets = [name for name in lists if words.role_of(name) in ("budget", "clock")]
    if named := [name for name in lists if any(find_name(own, [name]) for own in asked)]:
        return list(dict.fromkeys((*named, *budgets)))
    has_own = any(
        is_metric(name) and not (is_effort(name) or words.statistic_of(name)) for name in numbers
    )
    known = [name for name in lists if mentions_metric(name) or words.role_of(name) == "run"]
    has_fractions = any("." in text_of(own[0]) for own in cells)
    if has_own or any(find_name(own, numbers) for own in asked) or (has_fractions and not known):
        return []
    return list(dict.fromkeys((*known, *budgets))) if set(known) - set(budgets) else lists
