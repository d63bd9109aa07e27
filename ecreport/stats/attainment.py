"""What runs attain in two minimised objectives. A run attains the points that its front dominates.

Each front holds non-dominated points, and is empty for a run that attains nothing.
"""

from collections.abc import Sequence

import moocore
import numpy as np

from ecreport.stats.arrays import Floats


def median_surface(fronts: Sequence[Floats]) -> Floats:
    """The corners of the region that at least half of the runs attain, by the first objective."""
    found = [front for front in fronts if len(front)]
    needed = (len(fronts) + 1) // 2
    if len(found) < max(needed, 1):
        return np.empty((0, 2))
    runs = np.repeat(np.arange(len(found)), [len(front) for front in found])
    # moocore rounds a percentile up to a whole number of runs.
    percentile = 100 * (needed - 0.5) / len(found)
    corners = moocore.eaf(np.concatenate(found), runs, percentiles=[percentile])[:, :2]
    return np.asarray(corners[np.argsort(corners[:, 0])])


def best_attained(fronts: Sequence[Floats], places: Floats) -> Floats:
    """For each place on the first objective (rows) and run, the least second one attained there."""
    columns = []
    for front in fronts:
        first, second = front[np.argsort(front[:, 0])].T
        columns.append(np.append(np.inf, second)[np.searchsorted(first, places, side="right")])
    return np.column_stack(columns)


def attainment_differences(one: Floats, other: Floats, levels: int) -> Floats:
    """Where the shares of runs that attain a point differ, given `best_attained` of two samples.

    A row holds the number of a place, the lower and upper end on the second objective, and the
    first share less the second, rounded towards 0 to a multiple of 1 / levels, which is not 0.
    """
    sizes = one.shape[1], other.shape[1]
    ends = np.hstack([one, other])
    order = np.argsort(ends, axis=1)
    ends = np.take_along_axis(ends, order, axis=1)
    # In units of 1 / (m n), so that a difference of exactly one level is not lost to rounding.
    steps = np.repeat([sizes[1], -sizes[0]], sizes)[order].cumsum(axis=1)
    rounded = np.sign(steps) * (np.abs(steps) * levels // (sizes[0] * sizes[1]))
    places, columns = np.nonzero(np.diff(rounded, axis=1, prepend=0))
    low, level = ends[places, columns], rounded[places, columns]
    # Each place ends at the level 0, so the next change is at the same place.
    high = np.roll(low, -1)
    kept = (level != 0) & (low < high)
    return np.column_stack([places[kept], low[kept], high[kept], level[kept] / levels])
