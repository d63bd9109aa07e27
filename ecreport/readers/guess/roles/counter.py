"""The column that counts the rows with the same labels, such as a budget."""

import numpy as np

from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.readers.fields import Field, Stack
from ecreport.readers.guess.roles.kinds import FEW_ROWS, Columns
from ecreport.readers.guess.roles.named import is_asked_for, is_operator, is_setting, named_role
from ecreport.readers.guess.roles.order import MOST_PROBLEMS, order_down
from ecreport.readers.labels import blank, count_distinct, count_of, in_group_order
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_surely_metric


def find_counter(found: Columns, stack: Stack, settings: Settings) -> None:
    """Find the column that rises among the rows that agree in their labels."""
    clocks = [c for c in found.values if words.role_of(c.word) in ("budget", "clock")]
    clocks = [c for c in clocks if c.is_numeric and not is_asked_for(c, settings)]
    clocks.sort(key=lambda c: (words.role_of(c.word) != "budget", words.rank_in_role(c.word)))
    stated = [own for own, role in found.stated.items() if role == "budget"]
    if len(stated) > 1:
        raise InputError("--column budget takes one column.")
    if not stated and len(found.values) + ("value" in found.stated.values()) > 1:
        stated = _rising_first(
            [c for c in clocks if _is_budget(c, found, stack, settings)], found, stack
        )
    if stated:
        found.counter = stated[0]
        _drop_logged_labels(found, stack)
        if stated[0] in clocks and _may_count_runs(stated[0], clocks, found, stack):
            clocks = stated  # Then each time is that of a whole run.
        for column in clocks:
            if column is stated[0] or len(found.values) > 1:
                found.values.remove(column)
                found.left_out[column] = f"the budget is '{stated[0].name}'"
        found.left_out.pop(stated[0], None)
        return
    numeric = [c for c in found.labels if c.source == "column" and c.is_numeric and c.levels > 1]
    candidates = [c for c in numeric if not (named_role(c) or words.is_parameter(c.word))]
    candidates = [c for c in candidates if words.role_of(c.word) != "budget"]
    candidates = [
        c for c in candidates if words.hinted_role(c.word) != "algorithm" or not c.repeats
    ]
    candidates = [c for c in candidates if not (words.is_symbol(c.word) or blank(c.labels).any())]
    # What stands before the number of the run is a setting; its steps stand behind it.
    numbering = [own.position for own in found.labels if named_role(own) == "run"]
    candidates = [
        c for c in candidates if c.position > max(numbering, default=0) or c.levels > FEW_ROWS
    ]
    candidates = [c for c in candidates if not (is_setting(c, stack) or is_operator(c))]
    candidates.sort(key=lambda column: -column.levels)
    first = found.values[0] if len(found.values) > 1 else None
    if first and not (stack.tool or is_surely_metric(first.word) or words.is_name(first.word)):
        candidates.append(first)
    for column in candidates:
        if _rises(column, found, stack, settings):
            found.counter = column
            (found.labels if column in found.labels else found.values).remove(column)
            return
    for column in candidates:
        if column in found.labels and _starts_again(column, found, stack):
            found.labels.remove(column)
            found.counter, found.stated[column] = column, "budget"
            return


def _may_count_runs(column: Field, clocks: list[Field], found: Columns, stack: Stack) -> bool:
    """Whether neither the results nor the times make progress along a column of iterations."""
    is_numbered = any(named_role(own) in ("run", "fold") for own in found.labels)
    if len(clocks) < 2 or is_numbered or not words.key_of(column.word).startswith("iter"):
        return False
    groups = found.groups(stack)
    orders = (order_down([c.numbers.values], groups) for c in found.values if c is not column)
    return not any(own.one_way or own.drifts for own in orders)


def _starts_again(column: Field, found: Columns, stack: Stack) -> bool:
    """Whether it counts the steps of curves that stand one below the other."""
    groups = found.groups(stack, [own for own in found.labels if own is not column])
    steps, values, rises, falls = _moves(column, groups)
    if rises.sum() + falls.sum() < steps or not 0 < 3 * falls.sum() < rises.sum():
        return False
    if (values[1:][falls] != values[0]).any():
        return False
    order = in_group_order(groups)
    curves = np.concatenate([[0], np.cumsum(~rises)])
    return order_down([own.numbers.values[order] for own in found.values], curves).is_curve


def _firm_labels(found: Columns) -> list[Field]:
    return [own for own in found.labels if own.source != "column" or named_role(own)]


def _moves(column: Field, groups: np.ndarray) -> tuple[int, np.ndarray, np.ndarray, np.ndarray]:
    """The number of steps within groups, the values in their order, and which rise and fall."""
    order = in_group_order(groups)
    values, groups = column.numbers.values[order], groups[order]
    same = groups[1:] == groups[:-1]
    rises, falls = same & (values[1:] > values[:-1]), same & (values[1:] < values[:-1])
    return int(same.sum()), values, rises, falls


def _rising_first(budgets: list[Field], found: Columns, stack: Stack) -> list[Field]:
    """In DEAP's logbook, `nevals` beside `gen` counts the evaluations of each generation, and
    `episode` beside `step` may count those of each evaluation."""

    def wavers(column: Field) -> tuple[bool, bool]:
        steps, _, rises, falls = _moves(column, found.groups(stack))
        begins_again = words.key_of(column.word) == "episode" and bool(falls.any())
        return begins_again, bool(4 * rises.sum() < 3 * steps)

    return sorted(budgets, key=wavers) if len(budgets) > 1 else budgets


def _is_budget(column: Field, found: Columns, stack: Stack, settings: Settings) -> bool:
    """A column such as `evaluations` is a budget if it rises along the rows of each run."""
    if settings.rows == "steps":
        return True
    is_clock = words.role_of(column.word) == "clock"
    has_runs = any(named_role(own) in ("run", "fold") for own in found.labels) or bool(
        {"run", "fold", "pair"} & {*found.stated.values()}
    )
    for labels in (found.labels, _firm_labels(found)):
        groups = found.groups(stack, labels)
        length = len(stack) / count_of(groups)
        if length < (1.5 if labels is found.labels else 4):
            continue
        steps, values, rises, falls = _moves(column, groups)
        if is_clock:
            if not falls.any() and 2 * rises.sum() > steps and length >= (3 if has_runs else 10):
                return True
        elif has_runs and labels is found.labels:
            # Numbered runs with several budgets each are traces, even if they then prove faulty.
            return rises.sum() == steps or 2 * count_distinct(
                [groups, column.labels], len(stack)
            ) >= 3 * count_of(groups)
        elif 2 * rises.sum() > steps:
            # Without run numbers, the next run starts where the budget starts again.
            restarts = values[1:][falls]
            if (restarts == values[0]).all():
                return len(stack) >= (2 if values[0] <= 1 else 3) * (
                    count_of(groups) + len(restarts)
                )
            return bool(rises.sum() > FEW_ROWS * falls.sum())
    return False


def _drop_logged_labels(found: Columns, stack: Stack) -> None:
    """What changes along a trace, such as a learning rate, does not tell runs apart."""
    assert found.counter is not None
    firm = _firm_labels(found)
    texts = [own for own in found.labels if own not in firm and not own.is_numeric]
    firm += [own for own in texts if own.levels < 4 and any(map(words.is_split, own.examples))]
    loose = [own for own in found.labels if own not in firm and own.levels > 1]
    for kept in [firm, *([own for own in found.labels if own is not c] for c in loose)][
        : len(loose) * 2
    ]:
        groups = found.groups(stack, [own for own in kept if own in found.labels])
        steps, _, rises, _ = _moves(found.counter, groups)
        if rises.sum() == steps:
            found.labels = [
                own
                for own in found.labels
                if own in kept
                or count_distinct([groups, own.labels], len(stack)) == count_of(groups)
            ]


def _rises(column: Field, found: Columns, stack: Stack, settings: Settings) -> bool:
    """Whether a column of no known name counts: it rises in each group, in a way no result does."""
    groups = found.groups(stack, [own for own in found.labels if own is not column])
    steps, values, rises, _ = _moves(column, groups)
    if not steps or rises.sum() < steps:
        return False
    if column in found.labels:
        return True
    if not np.isfinite(values).all():
        return False
    gaps = np.diff(values)[rises]
    is_even = column.is_whole and np.ptp(gaps) == 0 and steps > 2
    is_shared = count_of(groups) > 1 and column.levels <= steps / count_of(groups) + 1
    if is_even or (is_shared and steps > 2) or (stack.is_bare and settings.rows == "steps"):
        return True
    others = [own.numbers.values for own in found.values if own is not column]
    is_long = steps >= FEW_ROWS * count_of(groups)
    is_key = column.position == 1 and not words.listed("counters").isdisjoint(
        words.words_of(column.word)
    )
    if not is_long or is_key:
        return is_long
    if column.is_whole:
        return order_down(others, groups).drifts
    if not (stack.is_bare and len(others) < 3):
        return False
    # These may be seconds, or results that rise with the optima of a suite's functions.
    sizes = np.bincount(groups)
    may_be_suite = sizes.min() == sizes.max() <= MOST_PROBLEMS and others[0][-1] > others[0][0]
    return order_down(others, groups).drifts and not may_be_suite
