"""Tables with a row for each point, to tables with a row for each front."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ecreport.model.errors import InputError, did_you_mean
from ecreport.model.fronts import FRONT
from ecreport.model.settings import Settings
from ecreport.readers.context import Context, find_name, named_fields, quoted, typed
from ecreport.readers.fields import Field, joined_cells
from ecreport.readers.fronts.grouping import labels_of_fronts
from ecreport.readers.fronts.names import objective_columns, refuse_unnamed_columns
from ecreport.readers.fronts.store import Store
from ecreport.readers.labels import names_in
from ecreport.readers.meaning import columns as meaning
from ecreport.readers.meaning.violation import combined_violation
from ecreport.readers.numbers import State
from ecreport.readers.table import Table, header_of
from ecreport.readers.words.vocabulary import held_by, key_of

_CONSTRAINT = re.compile(r"g\d*|(?:con|cons|constr|constraint)s?\d*")


@dataclass(frozen=True, eq=False)
class _Points:
    """Tables with the same header, one under the other."""

    tables: list[Table]
    columns: list[Field]
    owners: np.ndarray
    """The position of each row's table."""
    lines: np.ndarray

    def place(self, row: int) -> str:
        return self.tables[int(self.owners[row])].place(int(self.lines[row]))


def front_tables(
    tables: Sequence[Table], store: Store, context: Context
) -> Iterator[tuple[Table, Table]]:
    """Each table of points with the table of its fronts."""
    settings = store.settings
    alike: dict[object, list[Table]] = {}
    for table in tables:
        alike.setdefault((table.header or len(table.columns), table.marks), []).append(table)
    for own in alike.values():
        points = _stacked(own)
        if objectives := _objectives(points, context, settings):
            yield from zip(own, _by_front(points, objectives, store, settings), strict=True)


def _stacked(tables: list[Table]) -> _Points:
    first = tables[0]
    names = first.names or [str(number) for number in range(1, len(first.columns) + 1)]
    columns = [
        Field(name, joined_cells([t.columns[n] for t in tables]), word=name, marks=first.marks)
        for n, name in enumerate(names)
    ]
    owners = np.repeat(np.arange(len(tables)), [len(table.lines) for table in tables])
    return _Points(tables, columns, owners, np.concatenate([table.lines for table in tables]))


def _objectives(points: _Points, context: Context, settings: Settings) -> list[Field]:
    first, wanted = points.tables[0], settings.objectives
    names = [column.name for column in points.columns]
    is_numbered = first.header is None or all(name.isdecimal() or not name for name in names)
    if is_numbered and not (wanted and set(wanted) <= set(names)):
        columns = [column for column in points.columns if column.name]
        refuse_unnamed_columns(len(columns), wanted, first.place())
        return [replace(column, word="") for column in columns]
    if (positions := objective_columns(names, wanted)) is not None:
        return [points.columns[position] for position in positions]
    if all(not t.file.given and held_by(t.sheet or t.file.stem) for t in points.tables):
        for table in points.tables:
            context.skip(table.place(), "holds no fronts")
        return []
    if not wanted:
        numeric = [column.name for column in points.columns if column.is_numeric][-2:]
        raise InputError(
            f"{first.place()} has the columns {quoted(names)}. If each row is a point of a front, "
            f"name its objectives, as in --objectives {typed(','.join(numeric))}{first.or_omit}."
        )
    missing = next(name for name in wanted if not find_name(name, names))
    raise InputError(
        f"--objectives: {first.place()} has no column '{missing}'. {did_you_mean(missing, names)}"
        + f" Rename the column{first.or_omit}." * bool(first.or_omit)
    )


def _by_front(
    points: _Points, objectives: list[Field], store: Store, settings: Settings
) -> Iterator[Table]:
    taken = {column.name for column in objectives}
    others = [column for column in points.columns if column.name not in taken]
    constraints = [c for c in others if meaning.may_be_constraint(c.name, settings)]
    others = [column for column in others if column not in constraints]
    _refuse_unstated_constraints(points, others if not constraints else [], settings)
    labels, groups = labels_of_fronts(others, points.owners, points.tables[0].place(), settings)
    values = np.column_stack([_numbers(points, column) for column in objectives])
    violation = _violation(points, constraints, groups, settings) if constraints else None
    order = np.argsort(groups, kind="stable")
    members = sorted(np.split(order, np.bincount(groups).cumsum()[:-1]), key=lambda rows: rows[0])
    names = [column.word for column in objectives if column.word and not column.word.isdecimal()]

    def stored(rows: np.ndarray) -> float:
        # A problem with fewer objectives leaves the last columns blank, and a failed run all.
        filled = np.flatnonzero(~np.isnan(values[rows]).all(axis=0))
        kept = rows if len(filled) else rows[:0]
        width = max(filled[-1] + 1, 2) if len(filled) else 0
        return store.add(
            values[kept, :width],
            points.place(rows[0]),
            None if violation is None else violation[kept],
            place_of_point=lambda row: points.place(rows[row]),
            names=names,
        )

    numbers = np.array([stored(rows) for rows in members])
    firsts = np.array([rows[0] for rows in members])
    bounds = np.searchsorted(points.owners[firsts], np.arange(len(points.tables) + 1))
    header = header_of(*(column.name for column in labels), FRONT)
    for table, start, end in zip(points.tables, bounds, bounds[1:], strict=False):
        rows = firsts[start:end]
        columns = [*(joined_cells([column.cells[rows]]) for column in labels), numbers[start:end]]
        yield replace(
            table, header=header, columns=columns, lines=points.lines[rows], is_plain=False
        )


def _numbers(points: _Points, column: Field) -> np.ndarray:
    numbers = column.numbers
    if (unreadable := numbers.states >= State.AMBIGUOUS).any():
        row = int(unreadable.argmax())
        is_ambiguous = numbers.states[row] == State.AMBIGUOUS
        fix = "Add --decimal point or --decimal comma." if is_ambiguous else "Correct it."
        raise InputError(
            f"{points.place(row)}: '{column.text_at(row)[:40]}' in the column '{column.name}' is "
            f"no plain number. {fix}"
        )
    return numbers.values


def _refuse_unstated_constraints(points: _Points, others: list[Field], settings: Settings) -> None:
    """Programs differ in whether a positive or a negative constraint is violated."""
    names = [c.name for c in others if _CONSTRAINT.fullmatch(key_of(c.name)) and c.is_numeric]
    names = [name for name in names if not find_name(name, named_fields(settings))]
    if names and not settings.violation:
        raise InputError(
            f"{points.tables[0].place()}: {quoted(names)} may hold constraints, and infeasible "
            f"points must not count. Add --violation {typed(','.join(names))} if a value above 0 "
            "is a violation, or --violation none."
        )


def _violation(
    points: _Points, constraints: list[Field], groups: np.ndarray, settings: Settings
) -> np.ndarray:
    kinds = []
    for column in constraints:
        values = column.numbers.values
        if column.numbers.states.max() > State.BLANK:
            values = meaning.constraint_values(names_in(column.labels))[column.labels.codes]
        kinds.append((meaning.constraint_kind(column.name, values, settings) or "amount", values))
    violation = combined_violation(kinds, len(groups), settings)
    unknown = np.isnan(violation)
    if (lacking := unknown & (np.bincount(groups, ~unknown)[groups] > 0)).any():
        raise InputError(
            f"{points.place(int(lacking.argmax()))} has no {quoted(c.name for c in constraints)}, "
            "and other points of its front have, so it may be infeasible. Fill it in."
        )
    return np.where(unknown, 0.0, violation)
