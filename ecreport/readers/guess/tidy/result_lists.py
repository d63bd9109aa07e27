"""Which of a row's lists are its results, and not its history or its solution."""

from collections.abc import Sequence

import numpy as np

from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context, find_name
from ecreport.readers.guess.tidy.closing_statistics import mean_of, slack_of, values_of
from ecreport.readers.guess.tidy.list_cells import holds_lists, inner_lists, is_history, items_in
from ecreport.readers.guess.tidy.summary_rows import Statistic
from ecreport.readers.numbers import read_cell, text_of
from ecreport.readers.ranks import go_up_and_down
from ecreport.readers.table import Cells, Table
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import (
    is_effort,
    is_metric,
    may_be_result,
    mentions_metric,
)

_NEAR, _SAMPLED, _MOST_RUNS = 10, 20, 200


def chosen_lists(
    lists: list[str], numbers: list[str], cells: list[Cells], context: Context
) -> list[str]:
    asked = _asked(context)
    lists = [name for name in lists if words.key_of(name) not in words.listed("solutions")]
    budgets = [name for name in lists if words.role_of(name) in ("budget", "clock")]
    if named := [name for name in lists if any(find_name(own, [name]) for own in asked)]:
        # Repeated beside each item, a single result would pass for a sample.
        values = [n for n in numbers if any(find_name(own, [n]) for own in asked)]
        return list(dict.fromkeys((*named, *values, *budgets)))
    rivals = [*lists, *filter(words.is_algorithm, numbers)]
    if lists and _are_rivals(rivals, lists, numbers):
        return rivals  # A deterministic algorithm has one number where the others have lists.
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


def summed_up(table: Table, lists: list[str], numbers: list[str]) -> list[str]:
    """The lists that hold runs by their names and by what stands beside them: a list of seeds, or
    results that only sum them up and either count them or are their mean."""
    if _is_one_run(table, lists):
        return []
    lists = list(filter(_may_hold_runs, lists))
    sizes = {name: [str(len(items_in(cell))) for cell in table.texts(name)] for name in lists}
    if seeds := [name for name in lists if words.role_of(name) == "run" and "trial" not in name]:
        alike = [name for name in lists if sizes[name] == sizes[seeds[0]]]
        if any(_has_summary(table, name, [*filter(may_be_result, numbers)]) for name in alike):
            return alike
    results = [words.words_of(n) for n in numbers if mentions_metric(n) and not is_effort(n)]
    if not all(any(map(words.statistic_of, own)) for own in results):
        return []
    counts = [table.texts(n) for n in table.names if words.statistic_of(n) and may_count_runs(n)]
    measures = {word for own in results for word in own if not words.statistic_of(word)}
    means = [n for n in numbers if "mean" in map(words.statistic_of, words.words_of(n))]

    def holds_runs(name: str) -> bool:
        is_measure = bool(measures) and all(own in words.key_of(name) for own in measures)
        is_called = not words.listed("results").isdisjoint(words.words_of(name))
        if is_measure and sizes[name] in counts:
            return True
        return (is_called or is_measure) and _has_summary(table, name, means, [mean_of])

    return list(filter(holds_runs, lists))


def deterministic(lists: list[str], numbers: list[str]) -> list[str]:
    """The single results of algorithms that have no list, as `greedy_cost` beside `GA_cost`."""
    cut = [own for own in map(words.words_of, lists) if len(own) > 1]
    things, measures = {own[0] for own in cut}, {own[-1] for own in cut}
    rivals = {name: words.words_of(name) for name in filter(words.is_algorithm, numbers)}
    return [name for name, own in rivals.items() if own[0] not in things and own[-1] in measures]


def refuse_unknown_lists(
    table: Table, lists: list[str], numbers: list[str], context: Context
) -> None:
    """Lists under a name that says nothing may be the results, unless a known result is there."""
    if _asked(context):
        return
    if results := [name for name in numbers if mentions_metric(name) and not is_effort(name)]:
        _refuse_hidden_runs(table, lists, results)
        return
    for name, cells in zip(table.names, table.columns, strict=True):
        if _is_of_solutions(name) and words.key_of(name) != "solutions":
            continue
        first = text_of(cells[0])
        is_nested = first.startswith("[[") and holds_lists(inner_lists(first))
        if name in lists and (rivals := _like_items(table, first, numbers)):
            raise DoubtError(
                f"{table.place()}: the lists under '{name}' could be results like '{rivals[0]}'.",
                [{"column": {"value": tuple(own)}} for own in ([*lists, *rivals], numbers)],
            )
        is_open = is_nested or (name in lists and all(map(is_effort, numbers)))
        if is_open and ("." in first or not _is_solution(first)):
            raise DoubtError(
                f"{table.place()}: the lists under '{name}' could be the results, or solutions.",
                [{"column": {"value": tuple(own)}} for own in ([name], numbers) if own],
            )


def _are_rivals(rivals: list[str], lists: list[str], numbers: list[str]) -> bool:
    """Whether the columns are named after what is compared, and none after a metric."""
    if any(mentions_metric(name) for name in rivals if not words.is_problem(name)):
        return False
    if len(lists) > 1 and words.mostly(words.is_name, lists):
        return True  # A time or a best value beside them is that of all together.
    has_others = any(name not in rivals and not _is_setting(name) for name in numbers)
    return len(rivals) > 1 and words.mostly(words.is_algorithm, rivals) and not has_others


def _is_solution(cell: str) -> bool:
    """Whether a list of whole numbers is like a tour, a subset or a string of bits."""
    items = [abs(own) for own in values_of(items_in(inner_lists(cell)[0]))]
    return max(items, default=0) <= _NEAR * len(items)


def _asked(context: Context) -> tuple[str, ...]:
    """The names that the options give for the results."""
    return (*context.settings.metric, *context.settings.column.get("value", ()))


def _refuse_hidden_runs(table: Table, lists: list[str], results: list[str]) -> None:
    """Beside its own best value, a short list that goes up and down may be that of the runs."""
    summaries = [name for name in results if any(map(words.statistic_of, words.words_of(name)))]
    # Some programs call the results of their runs solutions.
    lists = [name for name in lists if _may_hold_runs(name) or words.key_of(name) == "solutions"]
    for name in lists if summaries and not _is_one_run(table, lists) else ():
        items = items_in(table.texts(name)[0])
        steps = np.diff(values_of(items)) if len(items) <= _MOST_RUNS else np.zeros(0)
        if go_up_and_down(steps) and _has_summary(table, name, summaries):
            raise DoubtError(
                f"{table.place()}: the lists under '{name}' could be the runs that "
                f"'{summaries[0]}' sums up, or the steps of one run.",
                [{"column": {"value": tuple(own)}} for own in ([name], results)],
            )


def _like_items(table: Table, cell: str, numbers: list[str]) -> list[str]:
    """The columns whose first number is about as large as the first item of a list."""
    item, *firsts = (
        read_cell(text, table.marks)[0]
        for text in ((items_in(cell) or [""])[0], *(table.texts(name)[0] for name in numbers))
    )
    is_near = any(abs(item) / _NEAR < abs(own) < _NEAR * abs(item) for own in firsts)
    return [name for name in numbers if is_near and name and not is_effort(name)]


def may_count_runs(name: str) -> bool:
    is_count = words.statistic_of(name) == "n" and "runs" in words.key_of(name)
    return is_count or words.role_of(name) == "run"


def _is_one_run(table: Table, lists: list[str]) -> bool:
    """Whether a column, the file's name or a title gives the number of each row's run."""
    names = (name for name in table.names if name not in lists and not words.statistic_of(name))
    place = " ".join((table.file.name, *table.titles))
    is_numbered = table.file.stem.isdecimal() or words.RUN_TAG.search(place)
    return "run" in map(words.role_of, names) or bool(is_numbered)


def _has_summary(
    table: Table, name: str, numbers: list[str], kinds: Sequence[Statistic] = (mean_of, min, max)
) -> bool:
    """Whether on the first rows some column is a statistic of the lists, but for rounding."""
    lists = [values_of(items_in(cell) or [cell]) for cell in table.texts(name)[:_SAMPLED]]
    return any(
        all(
            abs(own - kind(items)) <= slack_of(own)
            for own, items in zip(values, lists, strict=True)
        )
        for values in (values_of(table.texts(own)[:_SAMPLED]) for own in numbers)
        for kind in kinds
    )


def _may_hold_runs(name: str) -> bool:
    of_steps = any(words.role_of(word) == "budget" for word in words.words_of(name))
    return not (of_steps or is_history(name) or _is_of_solutions(name))


def _is_setting(name: str) -> bool:
    return words.is_size(name) or words.is_parameter(name) or words.is_symbol(name)


def _is_of_solutions(name: str) -> bool:
    said = {words.key_of(name), *words.words_of(name)}
    return bool(said & {"pop", "population", *words.listed("solutions"), *words.listed("members")})
