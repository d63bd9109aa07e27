"""How well each role suits the unnamed axes of an array. Only the ranks of the values are used."""

import math

import numpy as np
import pandas as pd

from ecreport.readers.fields import Field, Stack
from ecreport.readers.guess.roles.evidence import Scores
from ecreport.readers.guess.roles.kinds import Columns
from ecreport.readers.guess.roles.named import is_axis
from ecreport.readers.guess.roles.order import order_down
from ecreport.readers.labels import count_of, groups_of, in_group_order
from ecreport.readers.ranks import effect_of, means_in, ranks_in

_MOST_VALUES, _MOST_POSITIONS = 100_000, 200
_LEAST_F = 3.0
"""An F statistic past which the positions on an axis differ beyond chance."""
_MOST_METRICS = 8


def score_axes(columns: Columns, stack: Stack) -> dict[Field, Scores]:
    """The axis that is most like a budget becomes the counter, since only that can be one."""
    axes = [own for own in columns.labels if is_axis(own, stack) and own.levels > 1]
    scores = {own: _scores(own, columns, stack) for own in axes}
    if axes and not columns.counter:
        columns.counter = max(axes, key=lambda own: (scores[own]["budget"], own.levels))
        columns.labels.remove(columns.counter)
    for own in axes:
        if own is not columns.counter:
            scores[own].pop("budget")
    return scores


def _sample(axis: Field, columns: Columns, stack: Stack) -> tuple[np.ndarray, np.ndarray]:
    """Some of the rows, and for each the number of its line along the axis."""
    others = [own for own in (*columns.stated, *columns.labels, columns.counter) if own]
    others = [f for f in others if f.source == "column" and f not in (axis, *columns.values)]
    lines = groups_of([stack.table, *(own.labels for own in others)], len(stack))
    is_kept = np.arange(axis.levels) % (1 + axis.levels // _MOST_POSITIONS) == 0
    drawn = np.random.default_rng(0).permutation(count_of(lines)) < _MOST_VALUES // is_kept.sum()
    is_known = ~np.isnan(columns.values[0].numbers.values)
    rows = np.flatnonzero(drawn[lines] & is_kept[axis.labels.codes] & is_known)
    return rows, groups_of([lines[rows]], len(rows))


def _scores(axis: Field, columns: Columns, stack: Stack) -> Scores:
    rows, lines = _sample(axis, columns, stack)
    positions = axis.labels.codes[rows]
    ranks = ranks_in(np.zeros_like(lines), columns.values[0].numbers.values[rows])
    along, effect, _ = effect_of(positions, ranks, lines)
    along, overall = max(along, 0), max(effect_of(positions, ranks).share, 0)
    order = order_down([ranks[in_group_order(lines)]], np.sort(lines))
    is_curve = axis.levels > 3 and order.is_curve
    profile = pd.Series(ranks - means_in(lines, ranks)).groupby(positions).mean()
    is_smooth = (profile.diff() ** 2).mean() < profile.var() and axis.levels > _MOST_METRICS
    # Runs differ least. Problems are many and differ most. Metrics are few, and often come last.
    size, is_last = 0.2 * math.log(axis.levels), stack.columns[-2] is axis
    is_many = axis.levels > (_MOST_METRICS if effect > _LEAST_F else _MOST_METRICS / 2)
    return {
        "budget": 2 if is_curve else 0 if is_smooth and effect > _LEAST_F else -8,
        "run": min(size - 0.7, 0)
        - min(0.7 * math.log1p(effect), 1 + 6 * along)
        - 2 * (axis.levels < 3),
        "problem": -2.5 + overall + size,
        "algorithm": -2 - 0.5 * overall + 0.2 * (stack.columns[0] is axis),
        "metric": -2.5 + 0.3 * is_last - size - 2 * is_many,
    }
