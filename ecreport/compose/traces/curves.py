"""The tables of results against the budget, as curves."""

from collections.abc import Container

import numpy as np
import pandas as pd

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.model.grid import Curve
from ecreport.model.results.targets import TARGETS, TargetResult

# Steps between so few checkpoints would hide each other, so these are joined by straight lines.
_MOST_JOINED = 40

Curves = dict[str, Curve]
"""By algorithm."""


def control_last(context: Context, names: Container[str]) -> list[str]:
    """These algorithms in display order, but with the control last."""
    present = (name for name in context.study.algorithms if name in names)
    return sorted(present, key=lambda name: name == context.design.control)


def targets_of(context: Context, scope: Scope) -> list[TargetResult]:
    table = context.analysis.table(TARGETS)
    if not table.empty:
        table = table[table["metric"] == scope.measure.name]
        table = table[table["group"] == scope.group] if "group" in table else table
    return TARGETS.rows(table)


def curves_of(context: Context, table: pd.DataFrame, *columns: str) -> dict[str, Curves]:
    """A curve of these columns for each algorithm, by problem; by "" if the table has none."""
    keys = [name for name in ("problem", "algorithm") if name in table]
    arrays = [table[column].to_numpy(np.float64) for column in ("budget", *columns)]
    codes = np.column_stack([pd.factorize(table[key])[0] for key in keys])
    # A curve's rows stand together, in the order of their budgets.
    starts = np.flatnonzero(np.append(True, (codes[1:] != codes[:-1]).any(axis=1))).tolist()
    stops = [*starts[1:], len(table)]
    steps = max(np.subtract(stops, starts)) > _MOST_JOINED
    curves: dict[str, Curves] = {}
    labels = table[keys].take(starts).astype(str).to_numpy().tolist()
    for start, stop, (*problem, algorithm) in zip(starts, stops, labels, strict=True):
        x, y, *band = (array[start:stop] for array in arrays)
        low, high = band or (None, None)
        curve = Curve(context.series(algorithm), x, y, low, high, bool(steps))
        curves.setdefault("".join(problem), {})[algorithm] = curve
    return curves
