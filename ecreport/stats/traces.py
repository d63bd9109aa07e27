"""Step functions, many at once.

The records of all runs lie end to end, each run's in order of budget. Run i owns the records from
`bounds[i]` up to `bounds[i + 1]`, and may own none.
"""

import numpy as np

from ecreport.stats.arrays import Bools, Floats, Ints, quiet


def values_at(bounds: Ints, budgets: Floats, values: Floats, grid: Floats) -> Floats:
    """Each run's last value at or before each budget of a rising grid; NaN before its first."""
    runs, slots = len(bounds) - 1, len(grid) + 1
    slot = np.searchsorted(grid, budgets)
    slot += np.repeat(np.arange(runs) * slots, np.diff(bounds))
    recorded = np.bincount(slot, minlength=runs * slots).reshape(runs, slots)[:, :-1].cumsum(axis=1)
    if not len(values):
        return np.full(recorded.shape, np.nan)
    return np.where(recorded > 0, values[recorded + (bounds[:-1, None] - 1)], np.nan)


@quiet
def trailing_means(bounds: Ints, values: Floats, count: int) -> Floats:
    """The mean of each record and those before it in its run, of `count` records at most."""
    place = np.arange(len(values)) - np.repeat(bounds[:-1], np.diff(bounds))
    taken = np.minimum(place + 1, count)
    total, sums, width = np.zeros(len(values)), values.copy(), 1
    # A window is made of pieces of 1, 2, 4, … records. A running sum would be as fast, but it
    # loses the digits of small values that follow large ones.
    while width <= taken.max(initial=0):
        own = np.flatnonzero(taken & width)
        total[own] += sums[own - taken[own] % width]
        sums[width:] = sums[width:] + sums[:-width]
        width *= 2
    return np.asarray(total / taken)


def first_hits(bounds: Ints, budgets: Floats, hit: Bools) -> Floats:
    """The budget of each run's first record that is a hit; infinite if it has none."""
    hits = np.append(np.flatnonzero(hit), len(hit))
    first = hits[np.searchsorted(hits, bounds[:-1])]
    found = first < bounds[1:]
    times = np.full(len(first), np.inf)
    times[found] = budgets[first[found]]
    return times


def targets_reached(
    bounds: Ints, budgets: Floats, losses: Floats, targets: Floats, grid: Floats
) -> Floats:
    """How many of the rising `targets` each run has reached by each budget of the grid."""
    reached = len(targets) - np.searchsorted(targets, losses)
    # Lifting each run above the one before makes one running maximum serve them all.
    lift = np.repeat(np.arange(len(bounds) - 1) * (len(targets) + 1), np.diff(bounds))
    lifted = np.maximum.accumulate(reached + lift)
    steps = np.flatnonzero(np.diff(lifted, prepend=-1))
    counts = (lifted[steps] - lift[steps]).astype(np.float64)
    return np.nan_to_num(values_at(np.searchsorted(steps, bounds), budgets[steps], counts, grid))


@quiet
def spaced_targets(easiest: float, losses: Floats, count: int) -> Floats:
    """Rising targets from the least finite loss to `easiest`, a constant factor apart.

    Where a loss is negative they are a constant step apart. A loss of 0 is the hardest target.
    """
    finite = losses[np.isfinite(losses)]
    if not len(finite):
        return np.zeros(1)
    hardest = finite.min()
    easiest = max(easiest if np.isfinite(easiest) else finite.max(), hardest)
    if hardest < 0 or easiest == 0:
        return np.linspace(hardest, easiest, count)
    least = finite.min(where=finite > 0, initial=easiest)
    if hardest > 0:
        return np.geomspace(least, easiest, count)
    return np.append(0, np.geomspace(least, easiest, count - 1))


def thinned(budgets: Floats, most: int) -> Floats:
    """At most `most` of the rising budgets, with both ends, dense on a linear and a log axis."""
    if len(budgets) <= most:
        return budgets
    even = np.linspace(budgets[0], budgets[-1], most // 2)
    positive = budgets[budgets > 0]
    early = np.geomspace(positive[0], positive[-1], most // 2) if len(positive) else even
    return budgets[np.unique(np.searchsorted(budgets, np.append(even, early), side="right") - 1)]
