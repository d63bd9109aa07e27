"""What a format's reader yields: cells under their headings, and where they came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pandas as pd

from ecreport.model.reading_options import Axis
from ecreport.readers.numbers import Marks, text_of

if TYPE_CHECKING:
    from ecreport.readers.files import InputFile

Cells: TypeAlias = Sequence[str] | np.ndarray | pd.Categorical
"""Text as it was typed, or an array of numbers in which NaN is a blank."""

Heading = tuple[str, ...]
"""A column's name; it has a part for each row of the header."""

AXIS = "axis"
"""With its number, the heading of an axis of an array that has no name."""

UNNAMED = "unnamed column "
"""With its number, the heading of cells that every row has beyond the header."""

SPENT = "budget spent"
"""The heading under which a tool gives the budget that a run used."""


@dataclass(frozen=True)
class Tool:
    """What a program's format says of its tables."""

    name: str
    metrics: tuple[str, ...] = ()
    """The columns to analyse unless others are asked for, or the name of unnamed values."""
    budget: str | None = None
    across: Axis | None = None
    best_so_far: bool = False
    precision: float | None = None
    """Errors of at most this count as solved."""


@dataclass(eq=False)
class Table:
    """Numbers, and the fields that locate them: the file, the sheet, each title, each label, each
    row of the header and each column of names. Without a header, the fields `row` and `column`
    number the cells.
    """

    file: "InputFile"
    header: tuple[Heading, ...] | None
    columns: Sequence[Cells]
    lines: Sequence[int] | np.ndarray
    sheet: str = ""
    titles: tuple[str, ...] = ()
    """The names that the table stands under within its file or sheet."""
    labels: dict[str, str] = field(default_factory=dict)
    """Columns that are the same on every row."""
    marks: Marks = "point"
    unit: str = "line"
    tool: Tool | None = None
    stated: dict[str, str] = field(default_factory=dict)
    """What titles such as `Algorithm: DE` say."""
    notes: tuple[str, ...] = ()
    """The lines under it."""
    number: int = 1
    """Among the tables of its file or sheet."""
    levels: tuple[str, ...] = ()
    """The names of the header's rows, where the file gives them."""
    is_plain: bool = False
    """It has no labels of summaries, no marks, no units and no lists."""
    nesting: str = "title"
    """What the titles are called as fields: `key` for the names in JSON, NumPy and MATLAB files."""
    design: tuple[str, ...] = ()
    """Columns that are known to hold settings, in whatever role, and no results."""
    shape: tuple[int, ...] = ()
    """That of an array whose values, in their order, are the last column."""

    @property
    def names(self) -> list[str]:
        return list(map(" ".join, self.header or ()))

    @cached_property
    def by_name(self) -> dict[str, Cells]:
        return dict(zip(self.names, self.columns, strict=False))

    def texts(self, name: str) -> list[str]:
        """The cells of a column, or blanks if there is none of that name."""
        return list(map(text_of, self.by_name.get(name, [""] * len(self.lines))))

    def with_columns(self, columns: Mapping[str, Cells], **changes: Any) -> "Table":
        return replace(self, header=header_of(*columns), columns=[*columns.values()], **changes)

    @property
    def or_omit(self) -> str:
        if self.sheet:
            return f', or leave it out with --exclude "sheet={self.sheet}"'
        return self.file.or_omit

    def place(self, line: int | None = None) -> str:
        return place_of(self.file.name, self.sheet, f"{self.unit} {line}" if line else "")


def place_of(file: str, sheet: str, within: str = "") -> str:
    return ", ".join(filter(None, (file, sheet and f"sheet '{sheet}'", within)))


def header_of(*names: str) -> tuple[Heading, ...]:
    return tuple((name,) for name in names)
