"""The result tables of data/, each declared once, in a module named after its topic.

The analysis fills them, the composer reads typed rows from them, and `verify` and `diff` take
their keys and conclusions from here. docs/data.md explains the columns.
"""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

from ecreport.model.results.declaration import ResultTable


@cache
def result_tables() -> dict[str, ResultTable[Any]]:
    """Every table that a module of this package declares, by its name."""
    modules = (import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__))
    declared = (value for module in modules for value in vars(module).values())
    return {table.name: table for table in declared if isinstance(table, ResultTable)}
