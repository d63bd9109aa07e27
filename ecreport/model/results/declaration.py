"""How a result table is declared: its name, its columns, its keys and what `diff` reads in it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

if TYPE_CHECKING:
    import pandas as pd

SCOPE = ("group", "budget", "metric")
"""The leading columns of a result table. One value of each is one table of the report.

`group` is there only with `--group-by`, and `budget` only with `--at`.
"""

UNDEFINED = math.nan
"""The default of a number that some rows, studies or older archives do not have."""

Outcome = Literal["better", "worse", "inconclusive"]
MIRRORED: dict[str, Outcome] = {
    "better": "worse",
    "worse": "better",
    "inconclusive": "inconclusive",
}
"""Each outcome as the other algorithm of the pair has it."""

TypedRow = TypeVar("TypedRow", bound=NamedTuple)


class Conclusion(NamedTuple):
    """Something in a table that a paper would state, so that `diff` reports when it changes.

    pairs         the `outcome` of `algorithm` against `versus`
    order         the algorithms from the least of `column` to the greatest
    falling-order the algorithms from the greatest of `column` to the least
    significance  whether `p_adjusted`, or else `p`, is at most α
    value         `column` itself
    """

    kind: Literal["pairs", "order", "falling-order", "significance", "value"]
    title: str
    column: str = ""


@dataclass(frozen=True, eq=False)
class ResultTable(Generic[TypedRow]):
    """One file of data/. Its columns are the scope, then the fields of `row` in their order.

    A field with a default may be absent from a table, and then reads as that default.
    """

    name: str
    row: type[TypedRow]
    keys: tuple[str, ...]
    """The fields that, with the scope, tell the rows apart."""
    scope: tuple[str, ...] = SCOPE
    conclusions: tuple[Conclusion, ...] = ()
    unitless: tuple[str, ...] = ()
    """Numbers whose 0 may be 1e-17 on another machine, which `verify` allows for."""

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Every column that the table may have, in order."""
        return tuple(dict.fromkeys((*self.scope, *self.row._fields)))

    @property
    def identity(self) -> tuple[str, ...]:
        """The columns that say what a row is about."""
        return (*self.scope, *self.keys)

    @property
    def defaults(self) -> Mapping[str, Any]:
        return self.row._field_defaults

    def in_order(self, frame: "pd.DataFrame") -> "pd.DataFrame":
        """The frame with its columns in the declared order. Raises if they are not those."""
        optional = {*self.scope, *self.defaults}
        expected = [name for name in self.columns if name in frame or name not in optional]
        if mismatched := set(expected) ^ set(frame.columns):
            raise TypeError(f"The table '{self.name}' is not as declared: {sorted(mismatched)}")
        return frame if expected == list(frame.columns) else frame[expected]

    def rows(self, frame: "pd.DataFrame") -> list[TypedRow]:
        """Some or all of this table, as typed rows."""
        if frame.empty:
            return []
        columns = (
            frame[name].tolist() if name in frame else repeat(self.defaults[name], len(frame))
            for name in self.row._fields
        )
        return list(map(self.row._make, zip(*columns, strict=True)))
