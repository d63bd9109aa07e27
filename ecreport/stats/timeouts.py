"""Running times with a cutoff. An unsolved run has an infinite time."""

from typing import NamedTuple

import numpy as np

from ecreport.stats.arrays import Floats, quiet
from ecreport.stats.batches import Ragged
from ecreport.stats.describe import quantile


class Record(NamedTuple):
    """For each sample: the share of its runs that solved the instance, and their mean times
    when an unsolved run counts as 2 and as 10 cutoffs."""

    solved: Floats
    par2: Floats
    par10: Floats


def record(times: Ragged, cutoff: float) -> Record:
    """Each sample's share of solved runs, and its PAR2 and PAR10.

    A sample without any run counts as unsolved.
    """
    solved = times.values < cutoff
    count, runs = len(times.sizes), np.maximum(times.sizes, 1)
    share = np.bincount(times.owners, solved, count) / runs
    spent = np.bincount(times.owners, np.where(solved, times.values, 0), count) / runs
    return Record(share, spent + (1 - share) * 2 * cutoff, spent + (1 - share) * 10 * cutoff)


def virtual_best(records: Record) -> Record:
    """The best of the solvers (columns) on each instance (rows), by each measure."""
    return Record(records.solved.max(axis=1), records.par2.min(axis=1), records.par10.min(axis=1))


def median_times(times: Ragged) -> Floats:
    """Each sample's median time.

    Infinite for a sample of which no more than half the runs are solved.
    """
    medians = np.full(len(times.sizes), np.inf)
    for samples, matrix in times.matrices():
        medians[samples] = quantile(np.sort(matrix, axis=1), 0.5)
    return medians


@quiet
def performance_ratios(times: Floats) -> Floats:
    """Each solver's time (columns) over the best on that instance (rows); Dolan and Moré (2002).

    A time of 0 was too short for the clock, and counts as the shortest time that was measured.
    """
    shortest = times.min(where=(times > 0) & np.isfinite(times), initial=np.inf)
    times = np.maximum(times, shortest if np.isfinite(shortest) else 1.0)
    return np.where(np.isfinite(times), times / times.min(axis=1, keepdims=True), np.inf)


def steps(values: Floats, weights: Floats, most: int) -> tuple[Floats, Floats]:
    """The distinct finite values in rising order, and the weight of all values up to each.

    Of more than `most`, those are kept that are evenly spaced in that order, with both ends.
    """
    finite = np.isfinite(values)
    distinct, which = np.unique(values[finite], return_inverse=True)
    totals = np.bincount(which, weights[finite]).cumsum().round(9)
    kept = np.linspace(0, len(distinct) - 1, min(most, len(distinct))).round().astype(int)
    return distinct[kept], totals[kept]
