"""Cells that hold a list of numbers, such as `[0.5 0.4 0.1]`."""

import re

from ecreport.readers.formats.printed_lists import LIST, items_of
from ecreport.readers.numbers import is_failure, is_number, text_of
from ecreport.readers.table import Cells, Table
from ecreport.readers.words import vocabulary as words

_LIST = re.compile(LIST)


def inner_lists(cell: str) -> list[str]:
    return re.split(r"(?<=\]),\s*(?=\[)", cell[1:-1]) if cell.startswith("[[") else [cell]


def items_in(cell: str) -> list[str]:
    return items_of(match[1]) if (match := _LIST.fullmatch(cell)) else []


def holds_lists(cells: Cells, fewest: int = 2) -> bool:
    head = [text_of(cell) for cell in cells[:20]]
    items = [items_in(cell) for cell in head if cell]
    is_numeric = all(is_number(item) or is_failure(item) for own in items for item in own[:5])
    return bool(items) and max(map(len, items)) >= fewest and is_numeric


def is_history(name: str) -> bool:
    return words.held_by(name) == "histories" or words.role_of(name) == "budget"


def has_lists(table: Table) -> bool:
    firsts = (cells[0] for cells in table.columns if len(cells))
    return bool(table.header) and any(isinstance(own, str) and "[" in own[:7] for own in firsts)
