"""A table's columns as plain arrays, from which its CSV, its description and its seal are made."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

CATEGORY = "category"
_FIELD_TYPES = {"f": "number", "i": "integer", "u": "integer", "b": "boolean"}


@dataclass(frozen=True, eq=False)
class ColumnValues:
    """One column as a plain array."""

    name: str
    dtype: str
    """As pandas names it."""
    field_type: str
    """As a Frictionless Table Schema names it."""
    values: NDArray[Any]
    """Numbers, or for text the positions in `labels`, with -1 for a missing one."""
    labels: list[str]

    @property
    def is_text(self) -> bool:
        return self.field_type == "string"


def columns_of(frame: pd.DataFrame) -> list[ColumnValues]:
    return [_column(str(name), series) for name, series in frame.items()]


def _column(name: str, series: pd.Series) -> ColumnValues:
    dtype = series.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        codes = series.cat.codes.to_numpy()
        return ColumnValues(name, CATEGORY, "string", codes, dtype.categories.tolist())
    if dtype.kind not in _FIELD_TYPES:
        codes, texts = pd.factorize(series.where(series.notna(), "") if series.hasnans else series)
        return ColumnValues(name, str(dtype), "string", codes, list(map(str, texts)))
    if isinstance(dtype, np.dtype) or dtype.kind == "f":
        values = series.to_numpy(dtype=float if dtype.kind == "f" else None)
    else:
        values = series.to_numpy(dtype=object, na_value=np.nan)
    return ColumnValues(name, str(dtype), _FIELD_TYPES[dtype.kind], values, [])
