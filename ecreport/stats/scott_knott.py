"""Scott-Knott clusters on ranks, with a bootstrap that repeats the search for the split."""

from functools import lru_cache

import numpy as np

from ecreport.stats.arrays import Floats, Ints
from ecreport.stats.batches import Ragged, parts
from ecreport.stats.effects import magnitude
from ecreport.stats.ranks import key_ranks

_RESAMPLED_UP_TO = 500
"""The mean of a larger resample of ranks is drawn from its normal limit, in one step."""


def clusters(samples: list[Ints], alpha: float, seed: int) -> Ints:
    """The cluster of each sample of `tie_keys`, from 1 for the smallest values."""
    cluster = np.ones(len(samples), dtype=np.int64)
    lower = _lower_part(samples, alpha, seed) if len(samples) > 1 else None
    if lower is not None:
        upper = np.setdiff1d(np.arange(len(samples)), lower)
        cluster[lower] = clusters([samples[i] for i in lower], alpha, seed)
        cluster[upper] = clusters([samples[i] for i in upper], alpha, seed) + cluster[lower].max()
    return cluster


def _lower_part(samples: list[Ints], alpha: float, seed: int) -> Ints | None:
    """The samples below the best split, if that is significant and not negligible."""
    sizes = np.array([len(sample) for sample in samples])
    total = int(sizes.sum())
    ranks = key_ranks(np.concatenate(samples)) - (total + 1) / 2
    sums = np.add.reduceat(ranks, Ragged(ranks, sizes).starts)
    order, between = _splits(sums[None], sizes)
    lower = order[0, : np.argmax(between) + 1]
    size = sizes[lower].sum()
    if magnitude(np.array(0.5 + sums[lower].sum() / (size * (total - size)))) == "negligible":
        return None
    draws = max(999, round(min(50 / alpha, 1e5)))
    # Sorted, so that the order of the rows and of the algorithms changes no draw.
    null = _bootstrap(np.sort(ranks).tobytes(), tuple(sorted(sizes.tolist())), draws, seed)
    # Resampled ranks vary less than the ranks do, by this factor.
    extreme = np.count_nonzero(null * total / (total - 1) >= between.max())
    return lower if (extreme + 1) / (len(null) + 1) <= alpha else None


def _splits(sums: Floats, sizes: Ints) -> tuple[Ints, Floats]:
    """Order the samples by their means; the between-group sum of squares of each cut in that."""
    order = np.argsort(sums / sizes, axis=1, kind="stable")
    total = sizes.sum()
    size = np.cumsum(sizes[order], axis=1)[:, :-1]
    below = np.cumsum(np.take_along_axis(sums, order, axis=1), axis=1)
    excess = below[:, :-1] - below[:, -1:] * size / total
    return order, excess**2 * total / (size * (total - size))


@lru_cache(maxsize=32)
def _bootstrap(pooled: bytes, sample_sizes: tuple[int, ...], draws: int, seed: int) -> Floats:
    """The best split's sum of squares when every sample comes from the pooled, centred ranks.

    Without ties it depends on the sizes alone, so most problems share it.
    """
    ranks, sizes = np.frombuffer(pooled), np.array(sample_sizes)
    rng = np.random.default_rng(seed)
    sums = rng.standard_normal((draws, len(sizes))) * ranks.std() * np.sqrt(sizes)
    small = sizes[sizes <= _RESAMPLED_UP_TO]
    if count := int(small.sum()):
        for part in parts(draws, count):
            drawn = ranks.take(rng.integers(len(ranks), size=(len(sums[part]), count)))
            sums[part, : len(small)] = np.add.reduceat(drawn, np.cumsum(small) - small, axis=1)
    return np.asarray(_splits(sums, sizes)[1].max(axis=1))
