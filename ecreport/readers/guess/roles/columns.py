"""Which columns of a stack hold results, which hold labels, and which counts the rows."""

import numpy as np

from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.readers.fields import Field, Stack, find_field
from ecreport.readers.guess.roles.counter import find_counter
from ecreport.readers.guess.roles.designed import (
    find_designed,
    find_grid,
    find_limits,
    is_found_size,
)
from ecreport.readers.guess.roles.headers import numbered_columns
from ecreport.readers.guess.roles.kinds import Columns, counts_rows, kind_of
from ecreport.readers.guess.roles.named import is_asked_for, named_role, special_roles, stated_roles
from ecreport.readers.labels import count_distinct, count_of
from ecreport.readers.reading import RUN_ROLES, SAMPLE_ROLES
from ecreport.readers.words import vocabulary as words


def sorted_columns(stack: Stack, settings: Settings) -> Columns:
    if twin := next((c for c in stack.columns if c.word and c.name != c.word), None):
        count = sum(column.word == twin.word for column in stack.columns)
        raise InputError(
            f"{stack.place}: {count} columns are called '{twin.word}'. Give each its own name"
            f"{stack.tables[0].or_omit}."
        )
    stated = stated_roles([*stack.columns, *stack.places, *stack.wholes], stack.find, settings)
    cut = [f for f in (*stack.columns, *stack.places) if any(own.whole is f for own in stated)]
    places = [
        place
        for place in (*stack.places, *(part for whole in cut for part in whole.parts))
        if not (place in cut or place in stated or place.whole in stated)
        and not (place.source == "folder" and any(f.name == "folder" for f in stated))
    ]
    found = Columns(stated, list(places))
    is_located, found.is_closed = _located(stated, stack, settings)
    stated |= {c: role for c, role in special_roles(stack, settings).items() if c not in stated}
    free = [column for column in stack.columns if column not in stated and not column.is_empty]
    free = [column for column in free if column not in cut]
    has_algorithms = "algorithm" in stated.values() or any(
        named_role(own) == "algorithm" for own in (*free, *places)
    )
    for column in free:
        if is_asked_for(column, settings):
            found.values.append(column)
        elif kind := kind_of(column, found, stack, has_algorithms or bool(settings.factor)):
            getattr(found, kind).append(column)
    given = [column for column, role in stated.items() if role == "value"]
    sizes = [own for own in found.labels if is_found_size(own, found, stack)]
    found.labels = [own for own in found.labels if own not in sizes]
    if not (stack.tool or (given and stack.is_bare)):
        is_tidy = has_algorithms or (stack.is_bare and len(found.labels) > len(places) + 1)
        find_designed(found, stack, settings, is_tidy, spare=not given)
        find_grid(found, stack, settings)
    found.values = sorted([*found.values, *sizes], key=lambda own: own.position)
    indexes = _indexes(found, stack)
    found.labels = [own for own in found.labels if own not in indexes]
    # Where it runs through several samples, an index of the rows says nothing about any.
    if indexes and count_of(found.groups(stack)) == count_distinct([stack.table], len(stack)):
        found.labels = sorted([*found.labels, *indexes], key=lambda own: own.position)
    if "budget" in stated.values() or not is_located:
        find_counter(found, stack, settings)
    if not (found.counter or stack.tool or is_located):
        find_limits(found, stack)
    if found.counter:  # Beside a budget, an index would make a run of each step.
        found.labels = [own for own in found.labels if own not in indexes]
    if found.is_closed:
        found.labels = [f for f in found.labels if named_role(f) not in (None, *settings.column)]
    if given:
        found.left_out |= dict.fromkeys(found.values, "not named by --column value")
        found.values = given
    return found


def _located(stated: dict[Field, str], stack: Stack, settings: Settings) -> tuple[bool, bool]:
    """Whether the stated fields tell all rows apart, and whether they also give the samples.

    Seeds or times may differ on every row, and then leave open what a row is of.
    """

    def tell_apart(*roles: str) -> bool:
        fields = [own.labels for own, role in stated.items() if role in roles]
        return bool(fields) and count_distinct(fields, len(stack)) == len(stack)

    if not settings.column:
        return False, False
    if tell_apart(*SAMPLE_ROLES):
        return True, True
    has_samples = "problem" in settings.column and bool(
        "algorithm" in settings.column or settings.factor
    )
    is_located = tell_apart(*SAMPLE_ROLES, *RUN_ROLES, "budget")
    return is_located, is_located and has_samples


def _indexes(found: Columns, stack: Stack) -> list[Field]:
    """The columns without a name that count the rows, as pandas and R write them."""
    unnamed = (own for own in found.labels if own.source == "column" and not own.word)
    return [] if stack.is_bare else [c for c in unnamed if c.is_whole and counts_rows(c, stack)]


def narrow_values(columns: Columns, stack: Stack, settings: Settings) -> None:
    """Leave out what is no result. Without a reason, it is one if --metric names it."""
    tool = stack.tool

    def keep(values: list[Field], reason: str) -> None:
        if values and "value" not in columns.stated.values():
            kept = set(values)
            columns.left_out |= {c: reason for c in columns.values if c not in kept}
            columns.values = values

    asked = [c for c in columns.values if any(find_field(n, [c]) for n in settings.metric)]
    keep(
        [c for c in columns.values if c in asked or (words.numbered(c.word) or "-")[0] != "x"],
        "a coordinate of the solution",
    )
    keep([c for c in columns.values if c in asked or not _is_clock(c)], "a time of day")
    if "metric" in columns.named_roles:
        values = [c for c in columns.values if words.key_of(c.word) in words.listed("values")]
        keep(values[:1], "another column has the values of the metrics")
    if numbered_columns(columns.values)[1]:
        keep(asked, "")
    elif tool:
        keep([c for c in columns.values if c.word in tool.metrics or c in asked], "")


def _is_clock(column: Field) -> bool:
    """Whether a column holds seconds since 1970 that rise from row to row."""
    values = column.numbers.values[:100]
    return bool(
        len(values) > 9 and 1e9 < values[0] < values[-1] < 2.2e9 and (np.diff(values) >= 0).all()
    )
