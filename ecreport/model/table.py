"""A table whose numbers are already rounded and whose cells carry roles instead of looks."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from ecreport.model.text import Text


class Cell(NamedTuple):
    """One printed value, with its spread, its mark and its emphasis."""

    text: str
    """A number such as `0.638`, `−12.5` or `1.23E−04`, or words such as `failed` or `3/1/8`."""
    spread: str = ""
    """What follows or stands under it, with its own brackets: `(0.012)`, `± 0.4`, `[1.2, 3.4]`."""
    mark: str = ""
    """`+`, `−`, `≈`, `=` (equivalent), `?` (undefined) or `*`, then perhaps `†`."""
    bold: bool = False
    shade: Literal[0, 1, 2] = 0
    """None, light or dark."""
    detail: str = ""
    """What a screen shows on hover or focus."""
    numbers: tuple[float, ...] = ()
    """Before rounding: the number that `text` prints, then each that `spread` prints. `45%` is
    0.45. Empty for words and for counts such as `3/1/8`; may hold NaN and infinities."""


@dataclass(frozen=True)
class Column:
    """The headings and the alignment of one column of cells."""

    head: Text
    subhead: Text = ()
    """A second, quieter line of the heading, such as `control`."""
    align: Literal["decimal", "centre", "left"] = "decimal"
    pinned: bool = False
    """Repeat this column, the control, in every block of a table that is split."""
    spanner: Text = ()
    """A heading above `head`, printed once over all neighbouring columns that share it."""


@dataclass(frozen=True)
class Row:
    """The labels of one row, and a cell for each column."""

    labels: tuple[Text, ...]
    """One for each of the table's stubs."""
    cells: tuple[Cell, ...]
    continues: bool = False
    """This row belongs with the one above and prints no first label; pages break elsewhere."""
    band: Text = ()
    """A label such as `Unimodal`, printed once above all consecutive rows that share it."""


@dataclass(frozen=True)
class Table:
    key: str
    """Unique in the document and made of a-z, 0-9 and hyphens, so safe in files and labels."""
    caption: Text
    stubs: tuple[Text, ...]
    """The headings of the columns that label the rows."""
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    footer: tuple[Row, ...] = ()
    """Totals. Each has a single label that spans the stubs, and its cells are centred."""
    note: Text = ()
    spread_as_subscript: bool = False
    in_appendix: bool = True
    number: int = 0


def bands(rows: Iterable[Row]) -> list[tuple[Text, list[Row]]]:
    """Each band's label with its rows. A table without bands has one, whose label is empty."""
    return [(label, list(run)) for label, run in groupby(rows, key=lambda row: row.band)]


def spanners(columns: Iterable[Column]) -> list[tuple[Text, int]]:
    """Each spanning heading with its number of columns, left to right; empty if there is none.

    Columns under no such heading are counted under an empty one.
    """
    runs = groupby(column.spanner for column in columns)
    spans = [(heading, len(list(run))) for heading, run in runs]
    return spans if any(heading for heading, _ in spans) else []
