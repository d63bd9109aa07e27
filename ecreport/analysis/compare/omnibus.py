"""The `omnibus` table: whether three or more algorithms differ at all on a problem."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from ecreport.analysis.outcomes import above_zero
from ecreport.analysis.prepare.blocks import Blocks
from ecreport.model.analysis import Measure
from ecreport.model.methods import PAIR_METHODS
from ecreport.stats import omnibus
from ecreport.stats.arrays import Bools, Floats, Ints, Omnibus
from ecreport.stats.batches import batches
from ecreport.stats.ranks import key_ranks

OmnibusTest = Callable[[Blocks, Ints], Iterator[tuple[Ints, Omnibus, Bools]]]
"""Takes a row of samples for each block. Yields rows, their results, and which are identical."""


def _independent(test: Callable[[Blocks, Ints], Omnibus]) -> OmnibusTest:
    def run(blocks: Blocks, members: Ints) -> Iterator[tuple[Ints, Omnibus, Bools]]:
        identical = np.ptp(blocks.samples.constant[members], axis=1) == 0
        yield np.arange(len(members)), test(blocks, members), identical

    return run


def _paired(test: Callable[[Floats, Ints], Omnibus]) -> OmnibusTest:
    def run(blocks: Blocks, members: Ints) -> Iterator[tuple[Ints, Omnibus, Bools]]:
        assert blocks.pairing is not None
        # A split-plot design has its own ANOVA, among the factorial results.
        whole = np.flatnonzero(np.ptp(blocks.pairing.cohort[members], axis=1) == 0)
        for rows, positions in blocks.pairing.matched(members[whole]):
            by_subject = positions.swapaxes(1, 2)
            keys = blocks.samples.keys.values[by_subject]
            identical = ~np.ptp(keys, axis=2).any(axis=1)
            yield whole[rows], test(blocks.samples.values.values[by_subject], keys), identical

    return run


def _kruskal_wallis(blocks: Blocks, members: Ints) -> Omnibus:
    rank, variance = blocks.joint_ranks
    sizes = blocks.samples.moments.n[members]
    return omnibus.kruskal_wallis(rank[members], sizes, variance[members[:, 0]])


OMNIBUS_TESTS: dict[str, OmnibusTest] = {
    "kruskal-wallis": _independent(_kruskal_wallis),
    "anova": _independent(
        lambda blocks, members: omnibus.anova(blocks.samples.tested_moments.take(members))
    ),
    "welch-anova": _independent(
        lambda blocks, members: omnibus.welch_anova(blocks.samples.tested_moments.take(members))
    ),
    "friedman": _paired(lambda values, keys: omnibus.friedman(key_ranks(keys))),
    "rm-anova": _paired(lambda values, keys: omnibus.repeated_measures(values)),
}


def omnibus_table(blocks: Blocks, measures: tuple[Measure, ...]) -> pd.DataFrame:
    samples = blocks.samples
    # Each block's result is kept under its first sample.
    names = np.full(len(samples.sign), "", dtype=object)
    numbers = np.full((len(Omnibus._fields), len(names)), np.nan)
    for all_members in samples.blocks_of_at_least(3):
        for part in batches(samples.measure[all_members[:, 0]]):
            members = all_members[part]
            test = measures[samples.measure[members[0, 0]]].test
            if not (name := test and PAIR_METHODS[test].omnibus):
                continue
            for rows, result, identical in OMNIBUS_TESTS[name](blocks, members):
                result = result._replace(
                    statistic=np.where(identical, 0.0, result.statistic),
                    p=above_zero(np.where(identical, 1.0, result.p)),
                )
                names[members[rows, 0]] = name
                numbers[:, members[rows, 0]] = np.broadcast_arrays(*result)
    rows = np.flatnonzero(names != "")
    columns = {"test": names[rows], **dict(zip(Omnibus._fields, numbers[:, rows], strict=True))}
    return samples.table(rows, ["problem"], columns)
