"""Lists in cells, such as `[0.5 0.4 0.1]`, as a row for each item."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context, find_name, refuse_too_many_values
from ecreport.readers.formats.documents import document_in
from ecreport.readers.formats.printed_lists import LIST
from ecreport.readers.guess.stacking.measures import is_plain, with_measures
from ecreport.readers.guess.tidy.closing_statistics import mean_of, slack_of, values_of
from ecreport.readers.guess.tidy.summary_rows import Statistic
from ecreport.readers.numbers import is_failure, is_number, read_cell, text_of
from ecreport.readers.table import Cells, Table, header_of
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort, is_metric, mentions_metric

_LIST = re.compile(LIST)
_NEAR, _SAMPLED = 10, 20


def _inner_lists(cell: str) -> list[str]:
    return re.split(r"(?<=\]),\s*(?=\[)", cell[1:-1]) if cell.startswith("[[") else [cell]


def _items(cell: str) -> list[str]:
    return match[1].replace(",", " ").split() if (match := _LIST.fullmatch(cell)) else []


def _holds_lists(cells: Cells, fewest: int = 2) -> bool:
    head = [text_of(cell) for cell in cells[:20]]
    items = [_items(cell) for cell in head if cell]
    is_numeric = all(is_number(item) or is_failure(item) for own in items for item in own[:5])
    return bool(items) and max(map(len, items)) >= fewest and is_numeric


def is_history(name: str) -> bool:
    return words.held_by(name) == "histories" or words.role_of(name) == "budget"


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


def has_lists(table: Table) -> bool:
    firsts = (cells[0] for cells in table.columns if len(cells))
    return bool(table.header) and any(isinstance(own, str) and "[" in own[:7] for own in firsts)


def with_lists_unpacked(table: Table, context: Context) -> Table:
    """Beside a result of its own, a row's lists are its history or its solution, and stay."""
    if not has_lists(table):
        return table
    table = _with_a_row_for_each_trace(table, context)
    columns = dict(zip(table.names, table.columns, strict=True))
    # Beside a list of budgets, a list of one result is a trace of one step.
    budgets = [name for name in columns if words.role_of(name) in ("budget", "clock")]
    fewest = 2 - (len(table.lines) == 1 and any(_holds_lists(columns[own], 1) for own in budgets))
    lists = [name for name, cells in columns.items() if _holds_lists(cells, fewest)]
    singles = (name for name in columns if name not in lists and words.is_algorithm(name))
    lists += [name for name in singles if lists and _holds_lists(columns[name], 1)]
    numbers = [name for name in _numbers(columns) if name not in lists]
    chosen = _chosen(lists, numbers, [columns[name] for name in numbers], context)
    if not (chosen or context.settings.metric or "value" in context.settings.column):
        chosen = _summed_up(table, lists, numbers)
    chosen += [name for name in _deterministic(chosen, numbers) if name not in chosen]
    if not chosen or len(columns) < len(table.names):
        _refuse_unknown_lists(table, lists, numbers, context)
        return table
    items = {name: [_items(text_of(c)) or [text_of(c)] for c in columns[name]] for name in chosen}
    sizes = [max(map(len, row)) for row in zip(*items.values(), strict=True)]
    refuse_too_many_values(sum(sizes))
    counts = list(map(str, sizes))
    beside = [name for name in numbers if mentions_metric(name) or words.statistic_of(name)]
    # As in `runs: 20` beside twenty results.
    beside += [n for n in columns if _may_count_runs(n) and table.texts(n) == counts]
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


def _may_count_runs(name: str) -> bool:
    is_count = words.statistic_of(name) == "n" and "runs" in words.key_of(name)
    return is_count or words.role_of(name) == "run"


def _summed_up(table: Table, lists: list[str], numbers: list[str]) -> list[str]:
    """The lists that hold runs by their names and by what stands beside them: a list of seeds, or
    results that only sum them up and either count them or are their mean."""
    if _is_one_run(table, lists):
        return []
    lists = [name for name in lists if not (is_history(name) or _is_of_solutions(name))]
    sizes = {name: [str(len(_items(cell))) for cell in table.texts(name)] for name in lists}
    if seeds := [name for name in lists if words.role_of(name) == "run" and "trial" not in name]:
        alike = [name for name in lists if sizes[name] == sizes[seeds[0]]]
        if any(_has_summary(table, name, numbers) for name in alike):
            return alike
    results = [words.words_of(n) for n in numbers if mentions_metric(n) and not is_effort(n)]
    if not all(any(map(words.statistic_of, own)) for own in results):
        return []
    counts = [table.texts(n) for n in table.names if words.statistic_of(n) and _may_count_runs(n)]
    measures = {word for own in results for word in own if not words.statistic_of(word)}

    means = [n for n in numbers if "mean" in map(words.statistic_of, words.words_of(n))]

    def holds_runs(name: str) -> bool:
        is_measure = bool(measures) and all(own in words.key_of(name) for own in measures)
        is_called = not words.listed("results").isdisjoint(words.words_of(name))
        has_mean = _has_summary(table, name, means, [mean_of])
        return (is_measure and sizes[name] in counts) or (has_mean and (is_called or is_measure))

    return list(filter(holds_runs, lists))


def _is_one_run(table: Table, lists: list[str]) -> bool:
    """Whether a column, the file's name or a title gives the number of each row's run."""
    names = (name for name in table.names if name not in lists and not words.statistic_of(name))
    place = " ".join((table.file.name, *table.titles))
    return "run" in map(words.role_of, names) or bool(words.RUN_TAG.search(place))


def _has_summary(
    table: Table, name: str, numbers: list[str], kinds: Sequence[Statistic] = (mean_of, min, max)
) -> bool:
    """Whether on the first rows some column is a statistic of the lists, but for rounding."""
    lists = [values_of(_items(cell) or [cell]) for cell in table.texts(name)[:_SAMPLED]]
    return any(
        all(
            abs(own - kind(items)) <= slack_of(own)
            for own, items in zip(values, lists, strict=True)
        )
        for values in (values_of(table.texts(own)[:_SAMPLED]) for own in numbers)
        for kind in kinds
    )


def _is_of_solutions(name: str) -> bool:
    said = {*words.words_of(name)}
    return bool(said & {"pop", "population", *words.listed("solutions"), *words.listed("members")})


def _deterministic(lists: list[str], numbers: list[str]) -> list[str]:
    """The single results of algorithms that have no list, as `greedy_cost` beside `GA_cost`."""
    pairs = with_measures((*lists, *numbers), True) if lists and numbers else {}
    things, measures = ({pairs[name][n] for name in lists if name in pairs} for n in (0, 1))
    found = [n for n in numbers if n in pairs and pairs[n][1] in measures]
    return [n for n in found if pairs[n][0] not in things and is_plain(pairs[n][0])]


def _refuse_unknown_lists(
    table: Table, lists: list[str], numbers: list[str], context: Context
) -> None:
    """Lists under a name that says nothing may be the results, unless a known result is there."""
    asked = (*context.settings.metric, *context.settings.column.get("value", ()))
    if asked:
        return
    if results := [name for name in numbers if mentions_metric(name) and not is_effort(name)]:
        lists = [] if _is_one_run(table, lists) else lists
        for name in (own for own in lists if not (is_history(own) or _is_of_solutions(own))):
            steps = np.diff(values_of(_items(table.texts(name)[0])))
            if (steps > 0).any() and (steps < 0).any() and _has_summary(table, name, results):
                raise DoubtError(
                    f"{table.place()}: the lists under '{name}' could be the runs that "
                    f"'{results[0]}' sums up, or the steps of one run.",
                    [{"column": {"value": tuple(own)}} for own in ([name], results)],
                )
        return
    for name, cells in zip(table.names, table.columns, strict=True):
        if _is_of_solutions(name):
            continue
        first = text_of(cells[0])
        is_nested = first.startswith("[[") and _holds_lists(_inner_lists(first))
        if name in lists and (rivals := _like_items(table, first, numbers)):
            raise DoubtError(
                f"{table.place()}: the lists under '{name}' could be results like '{rivals[0]}'.",
                [{"column": {"value": tuple(own)}} for own in ([*lists, *rivals], numbers)],
            )
        is_open = is_nested or (name in lists and all(map(is_effort, numbers)))
        if is_open and "." in first:
            raise DoubtError(
                f"{table.place()}: the lists under '{name}' could be the results, or solutions.",
                [{"column": {"value": tuple(own)}} for own in ([name], numbers) if own],
            )


def _like_items(table: Table, cell: str, numbers: list[str]) -> list[str]:
    """The columns whose first number is about as large as the first item of a list."""
    item, *firsts = (
        read_cell(text, table.marks)[0]
        for text in ((_items(cell) or [""])[0], *(table.texts(name)[0] for name in numbers))
    )
    is_near = any(abs(item) / _NEAR < abs(own) < _NEAR * abs(item) for own in firsts)
    return [name for name in numbers if is_near and not is_effort(name)]


def _numbers(columns: dict[str, Cells]) -> list[str]:
    """The columns that could hold a row's own results."""
    names = [name for name, cells in columns.items() if is_number(text_of(cells[0]))]
    return [name for name in names if not (words.is_heading(name) or words.is_optimum(name))]


def _with_a_row_for_each_trace(table: Table, context: Context) -> Table:
    """A list of lists holds a trace for each run, if it is chosen or has budgets beside it."""
    columns = dict(zip(table.names, table.columns, strict=True))
    inner = {
        name: [_inner_lists(text_of(cell)) for cell in cells]
        for name, cells in columns.items()
        if any(text_of(cell).startswith("[[") for cell in cells[:20])
    }
    nested = [name for name, rows in inner.items() if _holds_lists([own[0] for own in rows[:20]])]
    numbers = _numbers(columns)
    results = _chosen(nested, numbers, [columns[name] for name in numbers], context)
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
        flat = [name for name, cells in columns.items() if _holds_lists(cells)]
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
        traces = map(_items, map(text_of, rows[results[0]]))
        rows["step"] = [str(list(range(1, len(own) + 1))) for own in traces]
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
        # Repeated beside each item, a single result would pass for a sample.
        values = [n for n in numbers if any(find_name(own, [n]) for own in asked)]
        return list(dict.fromkeys((*named, *values, *budgets)))
    is_setting = (words.is_size, words.is_parameter, words.is_symbol)
    rivals = (*lists, *(name for name in numbers if not any(test(name) for test in is_setting)))
    if lists and words.mostly(words.is_algorithm, rivals) and not any(map(mentions_metric, rivals)):
        return [*rivals]  # A deterministic algorithm has one number where the others have lists.
    has_own = any(
        is_metric(name) and not (is_effort(name) or words.statistic_of(name)) for name in numbers
    )
    known = [
        n
        for n in lists
        if mentions_metric(n) or is_metric(n.removesuffix("s")) or words.role_of(n) == "run"
    ]
    has_fractions = any("." in text_of(own[0]) for own in cells)
    if has_own or any(find_name(own, numbers) for own in asked) or (has_fractions and not known):
        return []
    return list(dict.fromkeys((*known, *budgets))) if set(known) - set(budgets) else lists
