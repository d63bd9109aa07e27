"""Which columns of numbers the experimenter chose, and which the runs found."""

import numpy as np

from ecreport.model.settings import Settings
from ecreport.readers.context import find_name
from ecreport.readers.fields import Field, Stack
from ecreport.readers.guess.roles.kinds import FEW_ROWS, Columns, counts_rows, is_balanced
from ecreport.readers.guess.roles.named import is_asked_for, is_operator, is_setting, named_role
from ecreport.readers.guess.roles.order import order_down
from ecreport.readers.guess.stacking.measures import with_measures
from ecreport.readers.labels import count_distinct, count_of, groups_of, starts_of, varies_in
from ecreport.readers.numbers import State, digits_in, is_number
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_metric, is_surely_metric, mentions_metric

_MOST_SETTINGS = 50


def find_designed(
    found: Columns, stack: Stack, settings: Settings, is_tidy: bool, spare: bool
) -> None:
    """Move to the labels the columns of numbers that the experimenter chose."""
    leads, last = True, max((own.position for own in found.labels if named_role(own)), default=0)
    for column in list(found.values):
        name, leads = column.word, leads or column.position < last
        # Before a column such as `cost`, one such as `local_search` may be a switch.
        is_name = words.is_name(name) and not (
            is_surely_metric(found.values[-1].word) and column.repeats and column.levels == 2
        )
        is_result = is_surely_metric(name) or is_name or words.is_run(name)
        is_result = (
            is_result
            or is_number(name)
            or any(find_name(n, [name]) for n in (*settings.metric, *settings.better))
        )
        is_result = is_result or (leads and not is_tidy and _is_deterministic(column, found, stack))
        if words.role_of(name) in ("budget", "clock"):
            continue
        if is_result or (spare and len(found.values) == 1) or not (leads or is_tidy):
            leads = False
        elif _is_designed(column, found, stack, leads):
            found.values.remove(column)
            found.labels.append(column)
        else:
            leads = False


def _is_deterministic(column: Field, found: Columns, stack: Stack) -> bool:
    """Whether a column that repeats may be the first algorithm's, by its heading or its digits."""
    if not (column.word and column.repeats):
        return False
    first, last = (np.abs(own.numbers.values[0]) for own in (column, found.values[-1]))
    is_measured = last / 10 < first < 10 * last and digits_in(column.first_cells[0]) > 4
    is_measured = is_measured and not column.is_whole
    headings = tuple(own.word for own in found.values)
    is_like = is_measured or column.word in with_measures(headings, True)
    return is_like and not _tells_apart(column, found, stack)


def _is_result(column: Field, found: Columns, stack: Stack) -> bool:
    """Algorithms that all find the optimum repeat it as evenly as a design would."""
    name = column.word
    if is_metric(name) and not words.is_symbol(name):
        return True
    if mentions_metric(name):
        return found.is_closed or not (column.is_whole or _tells_apart(column, found, stack))
    if not found.is_closed or counts_rows(column, stack):
        return False
    sides = (
        groups_of([own.labels for own, role in found.stated.items() if role == side], len(stack))
        for side in ("algorithm", "problem")
    )
    return all(varies_in(own, column.labels.codes).any() for own in sides)


def _is_designed(column: Field, found: Columns, stack: Stack, leads: bool) -> bool:
    name = column.word
    if _is_result(column, found, stack):
        return False
    is_short = len(stack) < 4 * (1 if name else len(stack.tables))
    if column.is_whole and not is_short and (counts_rows(column, stack) or not leads):
        steps = np.diff(column.numbers.values)
        if counts_rows(column, stack) or (steps == 1).all():
            return True
    # A column with blanks, such as a parameter that not every algorithm has, may repeat too.
    if len(stack) < 6 or not (column.repeats or column.numbers.states.max() == State.BLANK):
        return False
    codes = column.labels.codes
    counts = np.bincount(codes)
    if len(counts) == 1:
        return False
    if (
        not name
        and len(stack) > 2 * len(stack.tables) > 2
        and not varies_in(groups_of([stack.table], len(stack)), codes).any()
    ):
        return True
    stretches = np.diff(np.flatnonzero(starts_of(codes)), append=len(codes))
    if counts.min() == counts.max() > 1 or np.gcd.reduce(stretches) > 2:
        return True
    # It tells apart rows that have the same run and the same labels, and it is no budget.
    if not any(named_role(own) == "run" for own in found.labels):
        return False
    if any(words.role_of(own.word) == "budget" for own in found.values):
        return False
    return len(counts) <= 2 * FEW_ROWS and _tells_apart(column, found, stack)


def _tells_apart(column: Field, found: Columns, stack: Stack) -> bool:
    """Whether it differs among rows that agree in the labels found so far."""
    return bool(varies_in(found.groups(stack), column.labels.codes).any())


def find_grid(found: Columns, stack: Stack, settings: Settings) -> None:
    """In a grid of operators and their rates, a few numbers of generations are a setting too."""
    even = [own for own in found.values if is_operator(own) and is_balanced(own)]
    chosen = [c for c in even if not (mentions_metric(c.word) or is_asked_for(c, settings))]
    if sum(map(is_operator, (*found.labels, *chosen))) < 2 or settings.rows == "steps":
        return
    limits = [own for own in found.values if words.role_of(own.word) == "budget"]
    limits = [own for own in limits if is_balanced(own) and own.levels <= FEW_ROWS // 2]
    # What stands behind the number of the run counts its steps.
    runs = [own.position for own in found.labels if named_role(own) == "run" and own.position]
    limits = [own for own in limits if all(own.position < run for run in runs)]
    if not (results := [own for own in found.values if own not in (*chosen, *limits)]):
        return
    groups = found.groups(stack, [*found.labels, *chosen])
    # The steps of a trace begin at the start, or at least its best value never gets worse.
    if not any(order_down([own.numbers.values], groups).one_way for own in results[:FEW_ROWS]):
        chosen += [own for own in limits if own.numbers.values.min() > 1]
    found.values = [own for own in found.values if own not in chosen]
    found.labels += chosen


def find_limits(found: Columns, stack: Stack) -> None:
    """A column is a setting if each sample has each of its few values in equally many runs. So is
    one such as `iterations` whose values tell repeated rows apart."""
    runs = [own.position for own in found.labels if named_role(own) == "run"]
    for column in found.values[:_MOST_SETTINGS]:
        is_limit = words.role_of(column.word) in ("budget", "clock") and column != found.values[-1]
        is_switch = not is_surely_metric(column.word) and "algorithm" in found.named_roles
        is_few = (is_limit or is_switch) and column.repeats and column.levels <= FEW_ROWS // 2
        if not is_few or len(found.values) < 2:
            continue
        groups = found.groups(stack)
        apart = count_distinct([groups, column.labels], len(stack))
        samples = found.groups(stack, [f for f in found.labels if named_role(f) != "run"])
        sizes = np.bincount(groups_of([samples, column.labels], len(stack)))
        is_even = len(sizes) == column.levels * count_of(samples) and sizes.min() == sizes.max() > 1
        # Behind the number of the run it may count steps, unless each run has only one row.
        is_before = is_limit and column.position < max(runs, default=0)
        is_apart = count_of(groups) == len(stack) or not (runs or is_limit)
        is_even &= column.levels > 1 and (is_before or (is_apart and len(stack) > 2 * FEW_ROWS))
        if is_even or (is_limit and apart == len(stack) > count_of(groups)):
            found.values.remove(column)
            found.labels.append(column)


def is_found_size(column: Field, found: Columns, stack: Stack) -> bool:
    """Whether a count such as `n_features` is what each run ends with, and no problem's size."""
    is_size = words.is_size(column.word) or named_role(column) == "dimension"
    is_count = column.source == "column" and is_size and column.is_whole
    if not is_count or len(column.word) < 2 or is_setting(column, stack):
        return False
    named = {named_role(own): own for own in found.labels}
    if not {"algorithm", "problem"} <= named.keys() or len(stack) < FEW_ROWS:
        return False
    codes, problems = column.labels.codes, named["problem"]
    if 2 * starts_of(codes).sum() <= len(stack) or not np.ptp(np.bincount(codes)):
        return False  # What the experimenter chose comes in blocks, or equally often.
    if count_distinct([problems.labels, codes], len(stack)) < 2 * problems.levels:
        return False
    groups = found.groups(stack, [f for f in found.labels if named_role(f) and f is not column])
    if count_of(groups) == len(stack):
        return True
    parts = np.bincount(groups_of([groups, codes], len(stack)))
    is_numbered = {"run", "fold"} & named.keys()
    return bool(not is_numbered and not np.ptp(np.bincount(groups)) and np.ptp(parts))
