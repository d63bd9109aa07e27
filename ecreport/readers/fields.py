"""Fields, which locate numbers, and stacks: tables of one shape, put one under the other."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

import numpy as np
import pandas as pd

from ecreport.readers.context import find_name
from ecreport.readers.labels import (
    Labels,
    labels_of,
    labels_of_integers,
    names_in,
    positions_in,
    taken,
    used,
)
from ecreport.readers.labels import joined as joined_labels
from ecreport.readers.numbers import (
    PLAIN_NUMBER,
    Marks,
    Numbers,
    State,
    of_floats,
    read_cells,
    text_of,
)
from ecreport.readers.table import Cells, Heading, Table, Tool

_WITH_UNIT = re.compile(r"(?:\d+(?:[.,]\d+)? ?(?:[mµn]?s|sec|min|h|[kMG]B|\*))?")
_PLAIN_CELLS = re.compile(rf"(?:(?!0\d)(?:{PLAIN_NUMBER})?;)*+")
_SAMPLED_NAMES, _SHORT = 500, 200
PLACES = ("folder", "file", "sheet", "title", "table")


@dataclass(eq=False)
class Field:
    """A column of a stack, or anything else that has a label for each row or column."""

    name: str
    """As options name it."""
    cells: np.ndarray | Labels
    source: str = "column"
    """Or `label` (given by a format or a pattern), `folder`, `file`, `sheet`, `title`, `header`,
    or `row` for the position of a row."""
    word: str = ""
    """What the input itself calls the field, if anything."""
    marks: Marks = "point"
    heading: Heading = ()
    present: np.ndarray | None = None
    """The rows whose table has this column, if some lack it."""
    position: int = 0
    """Of a column: 1 for the first that is not empty."""
    whole: "Field | None" = None
    """The name that this is a part of."""
    gap: str = ""
    """What stands between this part and the one before."""
    by_column: dict["Field", str] = field(default_factory=dict)
    """Of a header's field: the label of each column of results."""
    cut: "Callable[[Field], list[Field]] | None" = None
    """What makes its parts."""

    @cached_property
    def parts(self) -> "list[Field]":
        """The fields that its labels may join, as in `DE_F1`. They count only if an option names
        one, and then take its place."""
        return self.cut(self) if self.cut else []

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
        return not self.text_at(0) and bool(self._states[State.BLANK] == len(self.cells))

    @cached_property
    def is_numeric(self) -> bool:
        """A few unreadable cells do not make a column text: they are errors."""
        readable = self._states[: State.BLANK].sum() + self._states[State.AMBIGUOUS]
        return bool(readable >= self._states[State.UNREADABLE]) or all(
            map(_WITH_UNIT.fullmatch, self.examples)
        )

    @cached_property
    def is_whole(self) -> bool:
        """Whether every cell is an integer."""
        values = self._distinct_numbers.values
        if not (len(values) and np.isfinite(values[0])) or values[0] % 1:
            return False
        return bool(
            (values == np.floor(values)).all() and -(2**63) < values.min() <= values.max() < 2**63
        )

    @cached_property
    def levels(self) -> int:
        """How many different labels it has."""
        is_measured = self.cells.dtype == np.float64 and not self.is_whole
        return self.distinct if is_measured else len(self.labels.categories)

    @property
    def distinct(self) -> int:
        """The same, without the cost of naming every number."""
        return len(pd.unique(self.cells))

    @cached_property
    def examples(self) -> list[str]:
        """Its first labels, without the blank."""
        return [name for name in self.labels.categories[:_SAMPLED_NAMES].tolist() if name]

    @cached_property
    def first_cells(self) -> list[str]:
        """Some of its labels, without the cost of naming every number."""
        if isinstance(self.cells, pd.Categorical) or not self.is_numeric:
            return self.examples
        texts = map(text_of, pd.unique(self.cells[: 20 * _SAMPLED_NAMES])[:_SAMPLED_NAMES].tolist())
        return list(filter(None, texts))

    @cached_property
    def repeats(self) -> bool:
        """Whether its labels stand on two rows or more, on average."""
        head = self.cells[:100_000]
        return 2 * len(pd.unique(head)) <= len(head) or (
            len(head) < len(self.cells) and self.is_whole and 2 * self.distinct <= len(self.cells)
        )

    def text_at(self, row: int) -> str:
        cells = self.cells
        if isinstance(cells, pd.Categorical):
            return text_of(cells.categories[cells.codes[row]])
        return text_of(cells[row : row + 1].tolist()[0])


@dataclass(eq=False)
class Stack:
    tables: list[Table]
    columns: list[Field]
    places: list[Field]
    """The fields that are the same throughout a table, such as the parts of its file's name."""
    wholes: list[Field]
    """Fields that count only when an option names them, such as a name that has parts."""
    table: np.ndarray
    """For each row, the position of its table among all that were read."""
    line: np.ndarray

    def __len__(self) -> int:
        return len(self.line)

    @property
    def tool(self) -> Tool | None:
        return self.tables[0].tool

    @cached_property
    def is_bare(self) -> bool:
        return self.tables[0].header is None and not any(column.word for column in self.columns)

    @cached_property
    def positions(self) -> np.ndarray:
        """How many earlier rows each row's table has."""
        return positions_in(self.table)

    @property
    def place(self) -> str:
        more = f" and {len(self.tables) - 1:,} more" if len(self.tables) > 1 else ""
        return self.tables[0].place() + more

    def find(self, name: str) -> Field | None:
        """Beside a column called `file`, the name of the file is `@file`."""
        columns = [own for own in self.columns if own.name == name or not name.startswith("@")]
        found = find_field(name, columns) or find_field(name, [*self.places, *self.wholes])
        if whole := "." in name and find_field(
            name.rpartition(".")[0], [*self.columns, *self.places]
        ):
            is_exact = found and found.name.casefold() == name.casefold()
            return found if is_exact else find_field(name, whole.parts) or found
        return found

    def only(self, kept: np.ndarray) -> "Stack":
        rows = np.flatnonzero(kept)
        new: dict[Field, Field] = {}

        def narrowed(old: Field, whole: Field | None) -> Field:
            return replace(
                old,
                cells=joined_cells([old.cells[rows]]),
                present=None if old.present is None else old.present[rows],
                whole=whole,
                # The labels that are left might be cut otherwise than all of them.
                cut=lambda own: [narrowed(part, own) for part in old.parts],
            )

        for old in (*self.wholes, *self.places, *self.columns):
            new[old] = narrowed(old, old.whole and new[old.whole])
        columns, places, wholes = (
            [new[old] for old in own] for own in (self.columns, self.places, self.wholes)
        )
        return Stack(self.tables, columns, places, wholes, self.table[rows], self.line[rows])


def header_field(name: str, labels: dict[Field, str]) -> Field:
    return Field(name, labels_of(list(labels.values())), "header", by_column=labels)


def find_field(name: str, fields: Sequence[Field]) -> Field | None:
    # The numbers of unnamed columns, which may be thousands, have only one spelling.
    names = [own.name for own in fields if own.name == name or not own.name.isdecimal()]
    # A nested name such as `config.rate` is known by its last part.
    found = find_name(name, names) or (
        name.count(".")
        and name.rpartition(".")[2] in names
        and not name[-1].isdigit()
        and name.rpartition(".")[2]
    )
    return next((field for field in fields if field.name == found), None) if found else None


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
    if kinds == {"f"} and _have_plain_texts(pieces):
        # Short files are read as text, and long ones as numbers.
        return np.concatenate([_as_floats(own) for own in pieces])
    if sum(map(len, pieces)) < _SHORT * len(pieces):  # Each Categorical has a fixed cost.
        return labels_of([text_of(cell) for own in pieces for cell in _as_list(own)])
    return joined_labels([Field("", joined_cells([piece])).labels for piece in pieces])


def _have_plain_texts(pieces: Sequence[Cells]) -> bool:
    """Whether each cell that is text is blank or a plain number."""
    texts = [cell for own in pieces if isinstance(own, list | tuple) for cell in own]
    joined = ";".join([*texts, ""])
    return bool(_PLAIN_CELLS.fullmatch(joined)) and joined.count(";") == len(texts)


def _as_list(cells: Cells) -> Sequence[object]:
    return cells.tolist() if isinstance(cells, np.ndarray | pd.Categorical) else cells


def _as_floats(cells: Cells) -> np.ndarray:
    return cells if isinstance(cells, np.ndarray) else np.array([c or "nan" for c in cells], float)
