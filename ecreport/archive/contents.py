"""What study.json holds: all of an Analysis that is not a table, and how each table is stored."""

import json
from dataclasses import dataclass, field
from typing import Any, get_args, get_type_hints

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ecreport.archive.columns import CATEGORY, ColumnValues
from ecreport.model.analysis import Design, Measure
from ecreport.model.study import Study

CONTENTS_PATH = "study.json"
_STUDY_TYPES = get_type_hints(Study)
STUDY_TABLES = tuple(
    name for name, kind in _STUDY_TYPES.items() if pd.DataFrame in (kind, *get_args(kind))
)
"""The fields of a Study that are tables. Each is a member of the archive."""
STUDY_FACTS = {name: kind for name, kind in _STUDY_TYPES.items() if name not in STUDY_TABLES}
"""The types of its other fields, which study.json holds."""
RECORDED_RUNS_PATH = "study/runs.csv"
SAMPLE_KEYS = ("group", "metric", "problem", "algorithm")
_MOST_LISTED = 1000


@dataclass(frozen=True)
class StoredColumn:
    """What is needed to read one column back from its CSV."""

    name: str
    dtype: str
    labels: list[str] | None
    """A category's names in display order; None for a great many in order of their first rows."""


@dataclass(frozen=True)
class StoredTable:
    """What is needed to read one table back from its CSV."""

    rows: int
    columns: list[StoredColumn]
    seal: str


@dataclass(frozen=True)
class ResultView:
    """How a result table is taken from a stored one, so that the runs need not be stored twice."""

    path: str
    columns: list[str]
    sorted_by: list[str] = field(default_factory=list)
    labels: dict[str, list[str]] = field(default_factory=dict)
    """The categories that differ from the stored table's, as when a target adds metrics."""

    def row_order(self, stored: pd.DataFrame) -> NDArray[np.intp] | None:
        """The order in which the result has the stored rows; None if it is the stored order."""
        if not self.sorted_by:
            return None
        order = np.lexsort([stored[key].cat.codes.to_numpy() for key in reversed(self.sorted_by)])
        return None if (np.diff(order) > 0).all() else order

    def taken_from(self, stored: pd.DataFrame) -> pd.DataFrame:
        table, order = stored[self.columns], self.row_order(stored)
        if order is not None:
            table = table.take(order).reset_index(drop=True)
        return table.assign(
            **{name: table[name].cat.set_categories(names) for name, names in self.labels.items()}
        )


@dataclass(frozen=True)
class Contents:
    """The fields of study.json."""

    study: dict[str, Any]
    """The fields of a Study that are not tables."""
    attribute_names: list[str]
    settings: dict[str, Any]
    presentation: dict[str, Any]
    design: Design
    measures: tuple[Measure, ...]
    versions: dict[str, str]
    results: dict[str, ResultView]
    files: dict[str, StoredTable]
    runs_seal: str
    results_seal: str | None = None
    """None in format 1."""


def study_path(table: str) -> str:
    return f"study/{table}.csv"


def stored_column(column: ColumnValues) -> StoredColumn:
    count = len(column.labels)
    implied = count > _MOST_LISTED and np.array_equal(pd.unique(column.values), np.arange(count))
    listed = column.dtype == CATEGORY and not implied
    return StoredColumn(column.name, column.dtype, column.labels if listed else None)


def json_bytes(value: Any, indent: int | None = None) -> bytes:
    # A file name that is not valid Unicode must not stop the build.
    return json.dumps(value, indent=indent, ensure_ascii=False).encode(errors="replace") + b"\n"
