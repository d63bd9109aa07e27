"""The roles that options, tools and a field's own name state."""

import re
from collections.abc import Callable

import numpy as np

from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.readers.context import find_name
from ecreport.readers.fields import Field, Stack
from ecreport.readers.guess.roles.order import MOST_PROBLEMS
from ecreport.readers.labels import names_in
from ecreport.readers.meaning import columns as meaning
from ecreport.readers.numbers import State, digits_in, is_failure, is_number
from ecreport.readers.table import AXIS, SPENT
from ecreport.readers.words import vocabulary as words

LABEL_ROLES = ("algorithm", "problem", "run", "fold", "metric", "dimension", "objectives")
NO_LABELS = ("value", "budget", "ignore", "optimum", "spent", "status", "constraint", "n")


def stated_roles(
    fields: list[Field], find: Callable[[str], Field | None], settings: Settings
) -> dict[Field, str]:
    """The roles that the options give to any of these fields, in the order of the options."""
    stated: dict[Field, str] = {}
    role: str

    def named(names: tuple[str, ...]) -> list[Field]:
        return [f for f in map(find, names) if f and (f in fields or f.whole in fields)]

    for role, names in settings.column.items():
        for own in named(names):
            if stated.setdefault(own, role) != role:
                raise InputError(f"--column gives '{own.name}' two roles. Give it one.")
    for role, names, keeps in (
        ("pair", settings.paired_by, ("run", "fold")),
        ("factor", settings.factor, ("algorithm",)),
        ("group", settings.group_by, ("algorithm", "problem", "metric")),
    ):
        for own in named(names):
            if words.role_of(own.word) not in keeps:
                stated.setdefault(own, role)
    return stated


def named_role(field: Field) -> str | None:
    """The role in a field's own name, if its cells allow: an algorithm may be called RUN or D."""
    role = words.role_of(field.word)
    if role not in LABEL_ROLES:
        return None
    if field.source != "column":
        return role
    if not field.is_numeric or all(map(is_failure, field.first_cells[:2])):
        if role == "fold" or words.key_of(field.word).startswith(("exp", "eksp")):
            return role if all(map(words.is_run, field.examples)) else None  # Not `train`, `test`.
        return None if role == "objectives" else role
    values = field.numbers.values
    is_whole = field.is_whole or not (values > np.floor(values)).any()
    if role == "algorithm":
        fits = field.repeats or (is_whole and np.nanmax(values, initial=0) <= len(values))
    elif role == "problem":
        # SciPy calls its result `fun`, and no problem's name has as many digits as a result.
        is_short = all(digits_in(cell) < 4 for cell in field.first_cells[:100])
        if words.key_of(field.word) in ("fun", "objectivefunction"):
            fits = is_whole and np.nanmax(values, initial=0) <= MOST_PROBLEMS
        else:
            fits = is_whole or (is_short and (field.repeats or field.position == 1))
    else:
        fits = is_whole and role != "metric" and (role in ("run", "fold") or not (values < 1).any())
    return role if fits else None


def special_roles(stack: Stack, settings: Settings) -> dict[Field, str]:
    """Columns that describe a run, and so have no say in the layout."""
    tool, roles = stack.tool, {}
    numeric = sum(own.is_numeric for own in stack.columns if own.word and not named_role(own))
    for column in (column for column in stack.columns if column.word):
        name = column.word
        if tool and name in (SPENT, tool.budget):
            roles[column] = "spent" if name == SPENT else "budget"
        elif settings.optimum and stack.find(settings.optimum) is column:
            roles[column] = "optimum"
        elif is_number_of_runs(column):
            roles[column] = "ignore"
        elif named_role(column):
            continue
        elif meaning.is_status(
            name, column.first_cells[: 1 if _is_measured(column) else None], settings
        ):
            roles[column] = "status"
        elif meaning.may_be_constraint(name, settings) and numeric > column.is_numeric:
            values = column.numbers.values
            if column.numbers.states.max() > State.BLANK:
                values = meaning.constraint_values(names_in(column.labels))[column.labels.codes]
            if meaning.constraint_kind(name, values, settings):
                roles[column] = "constraint"
        elif meaning.is_kept(name, settings) and not is_asked_for(column, settings):
            roles[column] = "ignore"
    if "budget" in settings.column:
        return {column: role for column, role in roles.items() if role != "budget"}
    return roles


def is_number_of_runs(column: Field) -> bool:
    """Whether `runs` says how many were made: most rows then have its highest number."""
    if words.statistic_of(column.word) != "n" or named_role(column) != "run":
        return False
    if not column.is_numeric:
        return False
    values = column.numbers.values
    if column.levels == 1:
        return bool(values[0] > 1)
    return bool(2 * (values == np.nanmax(values, initial=0)).sum() > len(values) + 1)


def _is_measured(column: Field) -> bool:
    first = column.text_at(0)
    return is_number(first) and bool(np.isnan(meaning.truth_of(first)))


def is_asked_for(column: Field, settings: Settings) -> bool:
    return any(find_name(name, [column.word]) for name in settings.metric)


def is_operator(field: Field) -> bool:
    """Whether it is named after an operator or a parameter of a search, as `mutation rate` is."""
    return not words.listed("operators").isdisjoint(words.words_of(field.word))


def is_axis(column: Field, stack: Stack) -> bool:
    return stack.tables[0].nesting == "key" and bool(re.fullmatch(rf"{AXIS}\d+", column.word))


def is_setting(column: Field, stack: Stack) -> bool:
    return column.word in stack.tables[0].design or is_axis(column, stack)
