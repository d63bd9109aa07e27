"""A stored CSV back to the DataFrame that it was made from."""

import csv
import re
from io import BytesIO, StringIO
from typing import Any

import numpy as np
import pandas as pd

from ecreport.archive.columns import CATEGORY
from ecreport.archive.contents import StoredColumn, StoredTable
from ecreport.model.exact_floats import EXACT_FLOATS

_START_BYTES = 2**22
_NUMBER_DTYPE = re.compile("(float|u?int)[0-9]+|bool|boolean", re.IGNORECASE)


def parse_csv(content: bytes, table: StoredTable) -> pd.DataFrame:
    """Raises ValueError or TypeError where the CSV is not what `table` describes."""
    dtypes = {column.name: _parsed_as(column) for column in table.columns}
    numbers = [name for name, dtype in dtypes.items() if _NUMBER_DTYPE.fullmatch(dtype)]
    _check_start(content, list(dtypes))
    exact: dict[str, Any] = EXACT_FLOATS
    with np.errstate(all="ignore"):
        frame: pd.DataFrame = pd.read_csv(
            BytesIO(content),
            dtype=dtypes,
            keep_default_na=False,
            na_values={name: [""] for name in numbers},
            nrows=table.rows + 1,
            **exact,
        )
    for column in table.columns:
        if column.dtype == CATEGORY:
            frame[column.name] = _categorical(frame[column.name], column.labels)
    return frame


def _check_start(content: bytes, names: list[str]) -> None:
    """Refuse a wrong header or first row early: pandas takes minutes over a very wide table."""
    lines = csv.reader(StringIO(content[:_START_BYTES].decode("utf-8-sig", "replace"), newline=""))
    try:
        is_as_stored = next(lines, None) == names and len(next(lines, names)) == len(names)
    except csv.Error:
        is_as_stored = False
    if not is_as_stored:
        raise ValueError("its columns are not the ones that were stored")


def _parsed_as(column: StoredColumn) -> str:
    # Asked for a category, the parser would turn the label 007 into a number.
    if column.dtype == CATEGORY:
        return "object"
    if column.dtype in ("str", "string", "object") or _NUMBER_DTYPE.fullmatch(column.dtype):
        return column.dtype
    raise ValueError(f"no column has the type {column.dtype}")


def _categorical(cells: pd.Series, labels: list[str] | None) -> "pd.Categorical[Any]":
    codes, distinct = pd.factorize(cells.to_numpy())
    found = pd.Index(distinct, dtype=str)
    if labels is None:
        return pd.Categorical.from_codes(codes, found)
    categories = pd.Index(labels, dtype=str)
    if not categories.is_unique:
        raise ValueError(f"a label of {cells.name} is listed twice")
    return pd.Categorical.from_codes(categories.get_indexer(found)[codes], categories)
