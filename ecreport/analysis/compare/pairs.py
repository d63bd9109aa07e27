"""Lists the pairs of samples to compare, and cuts them into batches for the tests."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ecreport.analysis.prepare.blocks import Blocks
from ecreport.analysis.prepare.samples import Samples
from ecreport.model.limits import MAX_COMPARISONS, refuse_beyond
from ecreport.stats import rank_sum, signed_rank
from ecreport.stats.arrays import Bools, Floats, Ints, Side
from ecreport.stats.batches import batches
from ecreport.stats.describe import Moments, moments
from ecreport.stats.ranks import tie_keys


def refuse_too_many_pairs(samples: Samples, control: int | None) -> None:
    widths = samples.blocks.sizes
    refuse_beyond(
        MAX_COMPARISONS,
        int((widths * (widths - 1) // 2 if control is None else np.maximum(widths - 1, 0)).sum()),
        "comparisons",
        ("Name a --control, or keep" if control is None else "Keep")
        + " fewer algorithms, problems or metrics with --where or --metric.",
    )


def compared_columns(algorithms: Ints, control: int | None) -> tuple[Ints, Ints, Ints]:
    """For rows of algorithms: the row, the algorithm's column and its opponent's, of each pair."""
    if control is None:
        versus, own = np.triu_indices(algorithms.shape[1], 1)
        rows = np.arange(len(algorithms))
        return rows.repeat(len(own)), np.tile(own, len(rows)), np.tile(versus, len(rows))
    is_control = algorithms == control
    rows, own = np.nonzero(~is_control & is_control.any(axis=1, keepdims=True))
    return rows, own, is_control.argmax(axis=1)[rows]


def pairs_of(samples: Samples, control: int | None) -> Ints:
    """A row (sample, the sample it meets) for each comparison, in display order."""
    found = [np.empty((0, 2), dtype=np.int64)]
    for members in samples.blocks_of_at_least(2):
        rows, own, versus = compared_columns(samples.algorithm[members], control)
        found.append(np.stack([members[rows, own], members[rows, versus]], axis=1))
    pairs = np.concatenate(found)
    return pairs[np.lexsort(pairs.T)]


class Runs(NamedTuple):
    """One side of a batch. A published sample has only its moments."""

    samples: Ints
    values: Floats
    """A failed run is the worse infinity here; its key ranks it behind even that."""
    keys: Ints
    moments: Moments


class TestSettings(NamedTuple):
    """What the settings ask of the tests of one measure."""

    side: Side
    sigma: float
    test_fraction: float
    seed: int


@dataclass(frozen=True, eq=False)
class Pairs:
    """Comparisons of one shape: `x` is the algorithm and `y` its opponent, in their own units."""

    x: Runs
    y: Runs
    blocks: Blocks
    settings: TestSettings
    alpha: Floats
    """The level of the intervals."""

    @cached_property
    def overlap(self) -> rank_sum.Overlap:
        return rank_sum.overlap(self.x.keys, self.y.keys)

    @cached_property
    def signed_ranks(self) -> signed_rank.SignedRanks:
        signs = np.sign(self.x.keys - self.y.keys)
        return signed_rank.signed_ranks(self.x.values, self.y.values, signs)

    @cached_property
    def tied(self) -> Bools:
        """Which paired runs tie with their partner."""
        return np.asarray(self.x.keys == self.y.keys)

    @cached_property
    def differences(self) -> Moments:
        """The moments of the paired differences.

        Differences that agree but for rounding have no spread.
        """
        differences = self.x.values - self.y.values
        n, mean, std = moments(np.where(self.tied, differences * 0, differences))
        return Moments(n, mean, np.where(self.signed_ranks.constant, std * 0, std))

    def shifted(self, shift: float, side: Side) -> "Pairs":
        """The same pairs with `shift` added to x, for a one-sided test."""
        x = self.x
        # What is left of a value that ties with the shift is rounding error.
        values = np.where(x.keys == tie_keys(np.array(-shift)), 0.0, x.values + shift)
        keys = np.where(np.isfinite(x.values), tie_keys(values), x.keys)
        moved = Runs(x.samples, values, keys, x.moments._replace(mean=x.moments.mean + shift))
        return replace(self, x=moved, settings=self.settings._replace(side=side))


def batches_of(blocks: Blocks, pairs: Ints, paired: bool) -> Iterator[tuple[Ints, Runs, Runs]]:
    """Cut the pairs into batches of one shape: (rows of `pairs`, x, y)."""
    samples = blocks.samples

    def runs(members: Ints, positions: Ints) -> Runs:
        values = samples.values.values[positions]
        values = np.where(np.isnan(values), samples.sign[members, None] * np.inf, values)
        lost_partners = paired and (samples.values.sizes[members] > values.shape[1]).any()
        summary = moments(values) if lost_partners else samples.tested_moments.take(members)
        return Runs(members, values, samples.keys.values[positions], summary)

    if paired and blocks.pairing is not None:
        for rows, positions in blocks.pairing.matched(pairs):
            yield rows, runs(pairs[rows, 0], positions[:, 0]), runs(pairs[rows, 1], positions[:, 1])
        return
    sizes = samples.values.sizes[pairs]
    for rows in batches(*sizes.T, cost=sizes.sum(axis=1)):
        x, y = (runs(members, samples.values.positions(members)) for members in pairs[rows].T)
        yield rows, x, y
