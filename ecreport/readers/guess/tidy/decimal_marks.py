"""Commas and points that read as decimal marks, and may be something else."""

import re

from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context
from ecreport.readers.numbers import text_of
from ecreport.readers.table import Table

_TWO_NUMBERS = re.compile(r"\d+,[1-9]\d*")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_HUNDREDS = re.compile(r"[1-9]\d\d")
_ENOUGH, _FEW, _MOST_CELLS = 20, 2, 5_000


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
    """Beside 426, 7.542 may be 7542, if no number has fewer decimals."""
    for table in (own for own in tables if own.marks == "point" and not own.is_plain):
        for cells in (own for own in table.columns if isinstance(own, list | tuple)):
            if not (_THOUSANDS.fullmatch(cells[0]) or _HUNDREDS.fullmatch(cells[0])):
                continue
            texts = {*cells[:_MOST_CELLS]} - {""}
            dotted = sorted(filter(_THOUSANDS.fullmatch, texts))
            plain = sum(map(bool, map(_HUNDREDS.fullmatch, texts)))
            if min(len(dotted), plain) >= _FEW and len(dotted) + plain == len(texts):
                raise DoubtError(
                    f"{table.place()}: {dotted[0]} could be that, or {dotted[0].replace('.', '')}.",
                    [{"decimal": "comma"}, {"decimal": "point"}],
                )
