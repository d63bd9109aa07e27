"""Digests of values rather than of bytes, which still tell of an edit after hashes are rewritten.

The later stages rely on the tables fitting each other in ways that only the analysis knows. So an
archive is opened only while its structure is as sealed. Finite numbers and outcomes have seals of
their own: an edit to them stops a report too, but `verify` can go on and name each one.
"""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any

import numpy as np
import pandas as pd

from ecreport.archive.columns import ColumnValues, columns_of
from ecreport.archive.container import FORMAT_VERSION
from ecreport.archive.contents import STUDY_TABLES, json_bytes
from ecreport.model.study import Study

OUTCOME = "outcome"
_FIRST_TABLES = ("runs", "traces", "published")


def structure_seal(columns: Iterable[ColumnValues]) -> str:
    """A digest of a table's names, budgets and counts, and of where its numbers are not finite."""
    digest = sha256()
    for column in columns:
        values = column.values
        if column.name == OUTCOME and column.is_text:
            values = np.array([*map(bool, column.labels), False])[values]
        elif column.is_text:
            digest.update(json_bytes(column.labels))
        elif column.field_type == "number" and column.name != "budget":
            values = np.isnan(values) + 2 * (values == np.inf) + 3 * (values == -np.inf)
        digest.update(_doubles(values))
    return digest.hexdigest()


def runs_seal(study: Study) -> str:
    """A digest of every bit of the numbers that were recorded."""
    digest = sha256()
    for name in (*_FIRST_TABLES, *sorted({*STUDY_TABLES} - {*_FIRST_TABLES})):
        table = getattr(study, name)
        for _, column in [] if table is None else table.items():
            if column.dtype.kind == "f":
                digest.update(_doubles(column))
    return digest.hexdigest()


def results_seal(members: Mapping[str, pd.DataFrame]) -> str:
    """A digest of what the structure seals leave out of the results: every float and outcome."""
    digest = sha256()
    for path in sorted(path for path in members if path.startswith("results/")):
        for heading, column in members[path].items():
            if column.dtype.kind == "f":
                digest.update(_doubles(column))
            elif heading == OUTCOME:
                [outcomes] = columns_of(column.to_frame())
                digest.update(json_bytes(outcomes.labels))
                digest.update(_doubles(outcomes.values))
    return digest.hexdigest()


def contents_seal(stored: Mapping[str, Any], format_version: int = FORMAT_VERSION) -> str:
    """A digest of study.json. Format 1 left out the presentation and the version numbers."""
    sealed = {key: stored[key] for key in sorted(stored.keys() - {"seal"})}
    if format_version == 1:
        sealed.pop("presentation")
        sealed["versions"] = list(stored["versions"])
    return sha256(json_bytes(sealed)).hexdigest()


def _doubles(values: Any) -> memoryview:
    doubles = np.array(values, dtype="<f8")
    # NaNs differ in bits that no CSV keeps.
    doubles[np.isnan(doubles)] = np.nan
    return doubles.data
