"""Runs numbered by the sample, problem or table that they belong to."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from ecreport.model.analysis import Measure
from ecreport.model.results.declaration import SCOPE
from ecreport.model.settings import Settings
from ecreport.model.study import Metric
from ecreport.stats.arrays import Floats, Ints


def keys_of(frame: pd.DataFrame, *more: str) -> list[str]:
    """The frame's scope columns, then `more`."""
    return [*(name for name in SCOPE if name in frame), *more]


def numbered(frame: pd.DataFrame, keys: Sequence[str]) -> tuple[Ints, pd.DataFrame]:
    """The number of each row's group, in display order, and a row of `keys` for each group."""
    numbers = np.zeros(len(frame), dtype=np.int64)
    count = min(1, len(frame))
    for key in keys:
        column = frame[key]
        is_name = isinstance(column.dtype, pd.CategoricalDtype)
        codes = column.cat.codes.to_numpy() if is_name else pd.factorize(column, sort=True)[0]
        numbers = numbers * (int(codes.max(initial=0)) + 1) + codes
        numbers, distinct = pd.factorize(numbers, sort=True)
        count = len(distinct)
    members = np.zeros(count, dtype=np.int64)
    members[numbers] = np.arange(len(frame))
    return numbers, frame[list(keys)].take(members).reset_index(drop=True)


def loss_signs(frame: pd.DataFrame, measures: Iterable[Measure | Metric]) -> Floats:
    """1 for each row where lower is better, and -1 where higher is."""
    maximised = [measure.name for measure in measures if measure.better == "higher"]
    return np.where(frame["metric"].isin(maximised), -1.0, 1.0)


def interval_alphas(table: pd.DataFrame, settings: Settings) -> Floats:
    """The α of each row's interval, which `--simultaneous` shares among the rows of a scope."""
    scopes, _ = numbered(table, keys_of(table))
    sharers = np.bincount(scopes)[scopes] if settings.simultaneous else np.ones(len(table))
    return settings.alpha / sharers
