"""Quality indicators of a front, which has a row for each point. All objectives are minimised."""

from collections.abc import Iterable
from hashlib import sha256

import moocore
import numpy as np

from ecreport.model.fronts import HYPERVOLUME_SAMPLES
from ecreport.stats.arrays import Floats, Ints

DISTANCES = {"igd": moocore.igd, "igd+": moocore.igd_plus, "epsilon": moocore.epsilon_additive}
"""Each takes a front and the reference front."""

# By the number of objectives, the most points whose exact hypervolume takes about 0.2 seconds.
_MOST_EXACT = {5: 5000, 6: 450, 7: 150, 8: 80, 9: 50, 10: 35, 11: 25, 12: 20}
_ALWAYS_EXACT = 15
_WORD = 64
_POINTS_AT_ONCE = 8 * _WORD


def nondominated(points: Floats) -> Floats:
    """The points that no other dominates, each once."""
    return points[moocore.is_nondominated(points)] if len(points) > 1 else points


def has_quick_exact_hypervolume(points: int, objectives: int) -> bool:
    """Whether the exact hypervolume is quick. Its time grows as points ** (objectives - 2)."""
    return objectives <= 4 or points <= _MOST_EXACT.get(objectives, _ALWAYS_EXACT)


def hypervolume(points: Floats, reference_point: Floats) -> float:
    return float(moocore.hypervolume(points, ref=reference_point))


def estimated_hypervolume(points: Floats, reference_point: Floats, seed: int) -> float:
    """The share of a Latin hypercube sample of the front's bounding box that the front dominates.

    The estimate is unbiased, and the sample is seeded by the points, so that equal fronts tie and
    different ones have independent errors. With one sample for all, an algorithm that always
    finds much the same points would always get the same error, and a test would take it for real.
    """
    sides = reference_point - points[(points < reference_point).all(axis=1)]
    if not len(sides):
        return 0.0
    sides = sides[np.lexsort(sides.T)]
    digest = sha256(sides.astype("<f8").tobytes() + str(seed).encode()).digest()
    # NumPy promises that this generator's numbers never change, which lets an archive verify.
    generator = np.random.RandomState(np.frombuffer(digest, "<u4"))
    box = sides.max(axis=0)
    offsets = generator.random_sample(len(box))
    # For each point and objective, how many of the equal strata of the box it reaches into.
    reach = np.floor(sides / box * HYPERVOLUME_SAMPLES + offsets).astype(np.int64)
    strata = [generator.permutation(HYPERVOLUME_SAMPLES) for _ in box]
    dominated = np.zeros(HYPERVOLUME_SAMPLES, bool)
    for start in range(0, len(reach), _POINTS_AT_ONCE):
        dominated |= _reached_in_all(reach[start : start + _POINTS_AT_ONCE], strata)
    return float(dominated.mean() * box.prod())


def _reached_in_all(reach: Ints, strata: Iterable[Ints]) -> np.ndarray:
    """Whether one point reaches a sample in every objective. A set of points is a row of bits."""
    count = len(reach)
    numbers = np.arange(count)
    bits = np.zeros((count + 1, -(-count // _WORD)), np.uint64)
    bits[numbers, numbers // _WORD] = np.uint64(1) << (numbers % _WORD).astype(np.uint64)
    common = np.full((HYPERVOLUME_SAMPLES, bits.shape[1]), ~np.uint64(0))
    for own, stratum in zip(reach.T, strata, strict=True):
        order = np.argsort(own)
        # Row i holds the points that reach at least as far as the i-th shortest; the last, none.
        reaching = np.bitwise_or.accumulate(bits[np.append(order, count)][::-1])[::-1]
        lengths = np.diff(np.minimum(own[order], len(stratum)), prepend=0, append=len(stratum))
        common &= reaching.take(np.repeat(np.arange(count + 1), lengths)[stratum], axis=0)
    return np.asarray(common.any(axis=1))
