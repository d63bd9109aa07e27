"""What a test of two samples may need to know of all the samples on their problem."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ecreport.analysis.prepare.pairing import Pairing
from ecreport.analysis.prepare.samples import Samples
from ecreport.stats.arrays import Floats
from ecreport.stats.batches import Ragged
from ecreport.stats.omnibus import within_std
from ecreport.stats.ranks import key_ranks


@dataclass(frozen=True, eq=False)
class Blocks:
    """Each array has an entry for each sample, and is computed when a test first asks for it."""

    samples: Samples
    pairing: Pairing | None

    @cached_property
    def width(self) -> Floats:
        """The number of samples in the block."""
        return self.samples.blocks.sizes[self.samples.block].astype(float)

    @cached_property
    def pooled(self) -> tuple[Floats, Floats]:
        """The block's pooled standard deviation, and its degrees of freedom."""
        std, df = np.full((2, len(self.width)), np.nan)
        for members in self.samples.blocks_of_at_least(2):
            moments = self.samples.tested_moments.take(members)
            std[members] = within_std(moments)[:, None]
            df[members] = (moments.n - 1).sum(axis=1, keepdims=True)
        return std, df

    @cached_property
    def joint_ranks(self) -> tuple[Floats, Floats]:
        """The sample's mean rank among all runs of the block, and the variance of those ranks."""
        keys, block = self.samples.keys, self.samples.block
        sizes = np.bincount(block, keys.sizes).astype(np.int64)
        ranks, variance = np.empty(len(keys.values)), np.zeros(len(sizes))
        for rows, positions in Ragged(np.arange(len(ranks)), sizes).matrices():
            ranks[positions] = ranked = key_ranks(keys.values[positions])
            variance[rows] = ranked.var(axis=1, ddof=int(ranked.shape[1] > 1))
        return np.bincount(keys.owners, ranks, len(block)) / keys.sizes, variance[block]

    @cached_property
    def subject_ranks(self) -> tuple[Floats, Floats]:
        """The sample's mean rank within the subjects that all have run, and their number."""
        assert self.pairing is not None
        mean_rank, subjects = np.full((2, len(self.width)), np.nan)
        for members in self.samples.blocks_of_at_least(2):
            for rows, positions in self.pairing.matched(members):
                ranks = key_ranks(self.samples.keys.values[positions].swapaxes(1, 2))
                mean_rank[members[rows]] = ranks.mean(axis=1)
                subjects[members[rows]] = ranks.shape[1]
        return mean_rank, subjects
