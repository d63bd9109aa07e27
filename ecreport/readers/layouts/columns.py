"""Tables with the same header, stacked, so that their columns are judged and read once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
import pandas as pd

from ecreport.model.settings import Settings
from ecreport.readers.files import as_text
from ecreport.readers.labels import Labels, labels_of, labels_of_integers, names_in, taken, used
from ecreport.readers.labels import joined as joined_labels
from ecreport.readers.metric_names import is_surely_metric
from ecreport.readers.numbers import Marks, Numbers, State, of_floats, read_cells, text_of
from ecreport.readers.reading import Reading, find_name
from ecreport.readers.table import Cells, Heading, Table, Tool
from ecreport.readers.vocabulary import role_of

_WITH_UNIT = re.compile(r"(?:\d+(?:[.,]\d+)? ?(?:[mµn]?s|sec|min|h|[kMG]B|\*))?")

PLACES = ("file", "folder", "sheet")
"""Columns that every table has, unless it has one of that name itself."""


@dataclass(eq=False)
class Column:
    heading: Heading
    cells: np.ndarray | Labels
    marks: Marks = "point"
    is_label: bool = False
    """It comes from a name or a format, not from cells, so it holds no results."""

    @cached_property
    def name(self) -> str:
        return " ".join(self.heading)

    @cached_property
    def role(self) -> str | None:
        return role_of(self.name)

    @cached_property
    def labels(self) -> Labels:
        cells = self.cells
        if isinstance(cells, pd.Categorical):
            return cells
        if cells.dtype == object:
            return labels_of(cells)
        if self.is_whole:
            return labels_of_integers(cells)
        codes, distinct = pd.factorize(cells, use_na_sentinel=False)
        return taken(labels_of([text_of(value) for value in distinct.tolist()]), codes)

    @cached_property
    def _distinct_numbers(self) -> Numbers:
        """Those of a Categorical's names, or else of all the cells."""
        cells = self.cells
        if isinstance(cells, pd.Categorical):
            return read_cells(np.array(names_in(cells), object), self.marks)
        if cells.dtype == object:
            return read_cells(cells, self.marks)
        return of_floats(cells.astype(np.float64, copy=False))

    @cached_property
    def numbers(self) -> Numbers:
        read = self._distinct_numbers
        return read.take(self.cells.codes) if isinstance(self.cells, pd.Categorical) else read

    @cached_property
    def _states(self) -> np.ndarray:
        """How many cells are in each state."""
        states = self._distinct_numbers.states
        if states.min() == states.max():
            return np.bincount(states[:1], minlength=len(State)) * len(self.cells)
        return np.bincount(self.numbers.states, minlength=len(State))

    @property
    def is_empty(self) -> bool:
        if self.text_at(0):
            return False
        return bool(self._states[State.BLANK] == len(self.cells))

    @cached_property
    def is_numeric(self) -> bool:
        """A few unreadable cells do not make a column text: they are errors."""
        readable = self._states[: State.BLANK].sum() + self._states[State.AMBIGUOUS]
        if readable >= self._states[State.UNREADABLE]:
            return True
        names = self.labels.categories[:100]
        if is_surely_metric(self.name):
            return any(name[:1].isdigit() for name in names)
        return all(map(_WITH_UNIT.fullmatch, names))

    @cached_property
    def is_whole(self) -> bool:
        """Whether every cell is an integer."""
        values = self._distinct_numbers.values
        if values[0] % 1 if np.isfinite(values[0]) else True:
            return False
        return bool(
            (values == np.floor(values)).all() and -(2**63) < values.min() <= values.max() < 2**63
        )

    def rename(self, *heading: str) -> None:
        self.heading, self.name = heading, " ".join(heading)
        self.role = role_of(self.name)

    def text_at(self, row: int) -> str:
        return text_of(self.cells[row : row + 1].tolist()[0])


@dataclass(eq=False)
class Batch:
    columns: list[Column]
    table: np.ndarray
    """For each row, the position of its table in the reading."""
    line: np.ndarray
    tables: list[Table]
    empty: list[Column]
    """Those with a name and no cell."""

    def __len__(self) -> int:
        return len(self.line)

    @property
    def tool(self) -> Tool | None:
        return self.tables[0].tool

    @property
    def place(self) -> str:
        more = f" and {len(self.tables) - 1:,} more" if len(self.tables) > 1 else ""
        return self.tables[0].place() + more

    def find(self, name: str) -> Column | None:
        found = find_name(name, [column.name for column in self.columns])
        return next((column for column in self.columns if column.name == found), None)


def named_columns(settings: Settings) -> list[str]:
    """The columns that options name as labels."""
    roles = (names for role, names in settings.column.items() if role not in ("value", "budget"))
    return [*chain(*roles), *design_columns(settings), *settings.where, *settings.exclude]


def design_columns(settings: Settings) -> list[str]:
    return [*settings.paired_by, *settings.factor, *settings.group_by]


def place_name(table: Table, place: str) -> str:
    if place == "sheet":
        return table.sheet
    if place == "folder":
        return "/".join(table.file.folders)
    return table.file.name.removesuffix(as_text(table.file.path.name)) + table.file.stem


def batches_of(reading: Reading) -> Iterator[Batch]:
    alike: dict[object, list[int]] = {}
    for position, table in enumerate(reading.tables):
        shape = table.header or len(table.columns)
        key = (shape, table.tool, table.marks, *table.labels, *table.file.fields)
        alike.setdefault(key, []).append(position)
    for positions in alike.values():
        yield _stacked(positions, reading)


def _stacked(positions: list[int], reading: Reading) -> Batch:
    tables = [reading.tables[position] for position in positions]
    first = tables[0]
    sizes = [len(table.lines) for table in tables]
    header = first.header or [("",)] * len(first.columns)
    columns = [
        Column(heading, joined_cells([table.columns[n] for table in tables]), first.marks)
        for n, heading in enumerate(header)
    ]
    for table in tables:
        table.columns = ()  # The cells of a large study should not be held twice.
    batch = Batch(
        [column for column in columns if not column.is_empty],
        np.repeat(np.array(positions, np.int32), sizes),
        stacked([np.asarray(table.lines, np.int32) for table in tables]),
        tables,
        [column for column in columns if column.name and column.is_empty],
    )
    for column in batch.empty:
        reading.skip(f"{batch.place}, column '{column.name}'", "empty")
    for name, names in _constant_columns(batch, reading.settings).items():
        label = Column((name,), labels_of(names).repeat(sizes), is_label=True)
        if name in first.file.fields:
            batch.columns = [c for c in batch.columns if c is not batch.find(name)]
        batch.columns.append(label)
    return batch


def _constant_columns(batch: Batch, settings: Settings) -> dict[str, list[str]]:
    tables, first = batch.tables, batch.tables[0]
    overridden = {role_of(name) for name in first.file.fields} - {None}
    own = [name for name in first.labels if role_of(name) not in overridden]
    constant = {name: [table.labels[name] for table in tables] for name in own}
    constant |= {name: [table.file.fields[name] for table in tables] for name in first.file.fields}
    filters = {*settings.where, *settings.exclude}
    for name in named_columns(settings):
        place = name.casefold()
        if place in PLACES and name not in filters and not batch.find(name):
            constant.setdefault(place, [place_name(table, place) for table in tables])
    return constant


def stacked(arrays: Sequence[np.ndarray]) -> np.ndarray:
    """One after the other, without copying a lone array."""
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)


def joined_cells(pieces: Sequence[Cells]) -> np.ndarray | Labels:
    arrays = [piece for piece in pieces if isinstance(piece, np.ndarray | pd.Categorical)]
    if not arrays:
        return np.array(list(chain.from_iterable(pieces)), object)
    if len(pieces) == 1:
        return used(arrays[0]) if isinstance(arrays[0], pd.Categorical) else arrays[0]
    kinds = {"C" if isinstance(array, pd.Categorical) else array.dtype.kind for array in arrays}
    if len(arrays) == len(pieces) and (kinds <= {"f", "i"} or kinds == {"O"}):
        return np.concatenate(arrays)
    return joined_labels([Column(("",), joined_cells([piece])).labels for piece in pieces])
