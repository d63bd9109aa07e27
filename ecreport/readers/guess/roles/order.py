"""What the order of values says about positions that have no names.

The label of a run says nothing about its value. So positions along which values drift are steps,
and positions that rank alike in every sample are something else again, such as problems. Only
ranks are used, so that the size of the values does not matter.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ecreport.readers.labels import in_group_order, positions_in
from ecreport.readers.ranks import ranks_in, trend_in

MOST_PROBLEMS = 60
"""Of a table that does not name them."""
_MOST_VALUES = 20_000
_UNLIKELY = 6.0
"""The negative logarithm of a chance of about one in 400."""
_AGREEMENT, _DRIFT, _DRIFT_Z = 0.7, 0.4, 5.0
_SLIGHT, _ENOUGH_STEPS, _LEANING_Z = 0.1, 200, 3.5


@dataclass(frozen=True)
class Order:
    one_way: bool = False
    """Within each group the values only fall, or only rise."""
    is_curve: bool = False
    """They do so beyond chance."""
    drifts: bool = False
    """They tend to fall or rise, beyond chance."""
    agrees: bool = False
    """The groups agree on which positions are high and which low, beyond chance."""
    length: int = 0
    """Of the longest group."""
    is_level: bool = False
    """There are enough values to show a slight trend, and there is none."""
    rests: bool = False
    """A value is often the same as the one before, as the best so far is."""
    falls: bool = False
    """More steps go down than up."""
    leans: bool = False
    """There is a trend beyond chance, however slight."""


def order_down(columns: Sequence[np.ndarray], groups: np.ndarray) -> Order:
    """Of the rows within each group. It is enough that half of the columns are curves."""
    columns = columns[:50]
    groups = groups[: _MOST_VALUES // len(columns)]
    pooled = _order(
        np.concatenate([column[: len(groups)] for column in columns]),
        np.concatenate([groups.astype(np.int64) + n * len(groups) for n in range(len(columns))]),
    )
    if pooled.is_curve or not 1 < len(columns) < 10:
        return replace(pooled, is_level=pooled.is_level and len(columns) == 1)
    orders = [_order(column[: len(groups)], groups) for column in columns]
    curves = sum(own.is_curve for own in orders)
    # A loss that falls and an accuracy that rises are level only when they are pooled.
    pooled = replace(pooled, is_level=all(own.is_level for own in orders))
    pooled = replace(
        pooled,
        falls=any(own.falls and own.drifts for own in orders),
        leans=2 * sum(own.leans for own in orders) > len(orders),
    )
    return (
        replace(pooled, one_way=True, is_curve=True, drifts=True)
        if 2 * curves >= len(columns)
        else pooled
    )


def order_across(columns: Sequence[np.ndarray]) -> Order:
    """Of the columns within each row."""
    step = 1 + len(columns[0]) * len(columns) // _MOST_VALUES
    matrix = np.column_stack([column[::step] for column in columns])
    return _order(matrix.ravel(), np.arange(len(matrix)).repeat(len(columns)))


def _order(values: np.ndarray, groups: np.ndarray) -> Order:
    order = in_group_order(groups)
    values, groups = values[order], groups[order]
    known = ~np.isnan(values)
    values, groups, positions = values[known], groups[known], positions_in(groups)[known]
    same = groups[1:] == groups[:-1]
    falls, rises = same & (values[1:] < values[:-1]), same & (values[1:] > values[:-1])
    one_way = not (falls.any() and rises.any())
    changes = np.unique(groups[1:][falls | rises], return_counts=True)[1]
    if not len(changes):
        return Order(one_way)
    is_curve = one_way and sum(math.lgamma(n + 2) for n in changes if n > 1) > _UNLIKELY
    ranks = ranks_in(groups, values)
    drift, z = trend_in(groups, ranks)
    # The mean correlation between the ranks of two groups, as in Kendall's concordance.
    sums, total, others = np.bincount(positions, ranks), ranks @ ranks, len(changes) - 1
    length = len(np.unique(positions))
    is_telling = length > 2 and others * math.lgamma(length + 1) > _UNLIKELY
    return Order(
        one_way,
        is_curve,
        drifts=is_curve or (drift > _DRIFT and z > _DRIFT_Z),
        agrees=is_telling and bool((sums @ sums - total) / (others * total) > _AGREEMENT),
        length=length,
        is_level=bool(drift < _SLIGHT and changes.sum() > _ENOUGH_STEPS),
        rests=bool(changes.sum() < (1 - _SLIGHT) * same.sum()),
        falls=bool(falls.sum() > rises.sum()),
        leans=z > _LEANING_Z,
    )
