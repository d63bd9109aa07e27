"""Tables that repeat others, or are named as if they did."""

import re
from collections.abc import Collection, Sequence
from itertools import compress

import numpy as np
import pandas as pd

from ecreport.readers.fields import Field, Stack, joined_cells
from ecreport.readers.files import InputFile
from ecreport.readers.reading import RUN_ROLES
from ecreport.readers.table import Table
from ecreport.readers.words import vocabulary as words

_MOST_COMPARED = 100_000


def in_other_formats(tables: Sequence[Table]) -> dict[Table, str]:
    """The tables that a file of the same name holds too, as `runs.xlsx` beside `runs.csv`."""
    firsts: dict[object, Table] = {}
    found = {}
    has_formats = len({table.file.suffix for table in tables}) > 1
    for table in sorted(tables, key=lambda own: own.file.suffix != ".csv") if has_formats else ():
        first = firsts.setdefault((table.file.folders, table.file.stem), table)
        if first.file is not table.file and not table.file.given and _are_equal(table, first):
            found[table] = "the same table in another format"
    return found


def _are_equal(table: Table, other: Table) -> bool:
    """But for the digits that a format drops, and for an index without a heading."""
    names = set(table.names) - {""}
    if not names or names != set(other.names) - {""} or len(table.lines) != len(other.lines):
        return False
    for name in names:
        a, b = (Field("", joined_cells([t.by_name[name]]), marks=t.marks) for t in (table, other))
        if not np.allclose(a.numbers.values, b.numbers.values, 1e-7, 1e-10, equal_nan=True):
            return False
        if not a.is_numeric and table.texts(name) != other.texts(name):
            return False
    return True


def repeated_tables(stack: Stack) -> dict[Table, str]:
    """All but the longest table, if that has all their rows, as a merged file has."""
    main = max(stack.tables, key=lambda own: (len(own.lines), -len(own.file.name)))
    others = [own for own in stack.tables if own is not main]
    if not all(_may_be_part(own, main) for own in others):
        return {}
    repeats = repeating_tables(stack, main)
    return dict.fromkeys(others, f"repeats rows of {main.place()}") if repeats == others else {}


def _may_be_part(table: Table, main: Table) -> bool:
    """Equal tables with unrelated names may be of two settings that made no difference."""
    one, other = (words.words_of(f"{own.file.stem} {own.sheet}") for own in (table, main))
    is_namesake = {*other} <= {*one} and table.file.folders == main.file.folders
    return not table.file.given and (len(table.lines) < len(main.lines) or is_namesake)


def repeating_tables(stack: Stack, first: Table | None = None) -> list[Table]:
    """Those whose rows all stand in earlier ones, with the same algorithm, run and results."""
    roles = {words.role_of(column.word) for column in stack.columns}
    if "algorithm" not in roles or stack.tool or not 1 < len(stack.tables) <= len(stack) / 4:
        return []
    # Numbered files without a column of runs may be the runs of deterministic algorithms.
    varying = (own.examples for own in stack.places if own.levels > 1)
    is_numbered = any(all(re.search(r"\d", name) for name in own[1:]) for own in varying)
    if len(stack) > _MOST_COMPARED or (is_numbered and not roles & {*RUN_ROLES}):
        return []
    if all(column.is_whole or not column.is_numeric for column in stack.columns):
        return []
    positions = np.unique(stack.table)
    if len(positions) < len(stack.tables):  # Filters have emptied some.
        return []
    rows = pd.DataFrame(dict(enumerate(map(_comparable, stack.columns))))
    is_later = stack.table != positions[stack.tables.index(first) if first else 0]
    is_old = rows.take(np.argsort(is_later, kind="stable")).duplicated().sort_index()
    return list(compress(stack.tables, is_old.groupby(stack.table).all()))


def _comparable(column: Field) -> np.ndarray | pd.Categorical:
    """Numbers lose their last digits when a table is read and saved again."""
    if column.is_whole or not column.is_numeric:
        return column.cells
    fraction, exponent = np.frexp(column.numbers.values)
    return np.asarray(np.ldexp(np.round(fraction * 2**36), exponent - 36))


def named_copies(files: Collection[InputFile]) -> list[InputFile]:
    """Files such as `F1_old.csv` or `F1 copy.csv` beside their originals."""
    names = {(file.folders, file.stem) for file in files}
    mark = words.pattern("copy")
    return [
        file
        for file in files
        if not file.given
        and (stem := mark.sub("", file.stem)) != file.stem
        and (file.folders, stem) in names
        # Downloads are numbered so too, and then `run (1)` and `run (2)` are further runs.
        and not (re.search(r"\(\d+\)$", file.stem) and (file.folders, f"{stem} (2)") in names)
    ]
