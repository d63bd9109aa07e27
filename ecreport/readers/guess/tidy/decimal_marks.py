"""Commas and points that read as decimal marks, and may be something else."""

import re
from itertools import zip_longest

from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context
from ecreport.readers.numbers import text_of
from ecreport.readers.table import Table

_TWO_NUMBERS = re.compile(r"\d+,[1-9]\d*")
_HUNDREDS_OR_THOUSANDS = re.compile(r"[1-9]\d\d|[1-9]\d{0,2}\.\d{3}")
_ENOUGH, _FEW, _MOST_CELLS = 20, 3, 5_000


def with_sure_marks(tables: list[Table], context: Context) -> list[Table]:
    """The same tables, unless a mark is in doubt."""
    if context.settings.decimal is None:
        _refuse_two_columns(tables)
        _refuse_thousands(tables)
    return tables


def _refuse_two_columns(tables: list[Table]) -> None:
    """A tenth of all decimals begin with 0, and no whole number behind a comma does."""
    lists = [t for t in tables if t.marks != "point" and not t.header and len(t.columns) == 1]
    cells = [text_of(cell) for own in lists[:_MOST_CELLS] for cell in own.columns[0][: _ENOUGH * 5]]
    if not all(map(_TWO_NUMBERS.fullmatch, cells)) or len({*cells}) < _ENOUGH:
        return
    if 2 * sum(cell.startswith("0,") for cell in cells) < len(cells):
        raise DoubtError(
            f"{lists[0].place(lists[0].lines[0])}: {cells[0]} could be one number, or two.",
            [{"decimal": "point"}, {"decimal": "comma"}],
        )


def _refuse_thousands(tables: list[Table]) -> None:
    """Beside 426, 7.542 may be 7542, if no number under that heading has other decimals."""
    found: dict[str, dict[str, Table]] = {}
    closed = set()
    for table in (own for own in tables[:_MOST_CELLS] if own.marks == "point" and not own.tool):
        for name, cells in zip_longest(table.names, table.columns, fillvalue=""):
            if name in closed:
                continue
            texts = cells[:_MOST_CELLS] if isinstance(cells, list | tuple) else ["?"]
            if all(map(_HUNDREDS_OR_THOUSANDS.fullmatch, texts)):
                found.setdefault(name, {}).update(dict.fromkeys(texts, table))
            else:
                closed.add(name)
    for cells_of in (own for name, own in found.items() if name not in closed):
        dotted = [cell for cell in cells_of if "." in cell]
        # Round numbers may be time limits.
        plain = [cell for cell in cells_of if "." not in cell and not cell.endswith("0")]
        if min(len(dotted), len(plain)) >= _FEW:
            cell = dotted[0]
            raise DoubtError(
                f"{cells_of[cell].place()}: {cell} could be that, or {cell.replace('.', '')}.",
                [{"decimal": "comma"}, {"decimal": "point"}],
            )
