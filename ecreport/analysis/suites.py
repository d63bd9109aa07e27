"""The samples of each scope as a table of problems and algorithms."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ecreport.analysis.prepare.samples import Samples
from ecreport.stats.arrays import Bools, Ints
from ecreport.stats.batches import Ragged, batches


class Suite(NamedTuple):
    """The problems of one scope."""

    sample: int
    """Any of its samples, which gives the scope's labels."""
    algorithms: Ints
    cells: Ints
    """The sample of each problem (rows) and algorithm; −1 where it has no run.

    The problems are in the order of their names, so that the input's order changes no draw.
    """

    @property
    def complete(self) -> Ints:
        """The cells of the problems that every algorithm ran."""
        return self.cells[(self.cells >= 0).all(axis=1)]


def suites_of(samples: Samples, wanted: Bools, across_groups: bool = False) -> Iterator[Suite]:
    """Arrange the samples that are `wanted` and present; if asked, all groups as one suite."""
    problems = samples.labels["problem"].cat
    by_name = np.argsort(np.argsort(problems.categories.to_numpy(str)))[problems.codes]
    by_name = by_name * len(samples.block) + samples.block
    apart = [name for name in samples.scope_names if name != "group" or not across_groups]
    chosen = np.flatnonzero(wanted & samples.present)
    for part in batches(samples.numbered_by(apart)[chosen]):
        members = chosen[part]
        names, rows = np.unique(by_name[members], return_inverse=True)
        algorithms, columns = np.unique(samples.algorithm[members], return_inverse=True)
        cells = np.full((len(names), len(algorithms)), -1)
        cells[rows, columns] = members
        yield Suite(int(members[0]), algorithms, cells)


def positions_of(runs: Ragged, cells: Ints) -> Ragged:
    """Where in `runs` the runs of each of these samples lie; none for a sample of −1."""
    sizes = np.where(cells >= 0, runs.sizes[cells], 0)
    first = runs.starts[cells] - (np.cumsum(sizes) - sizes)
    return Ragged(np.repeat(first, sizes) + np.arange(sizes.sum()), sizes)
