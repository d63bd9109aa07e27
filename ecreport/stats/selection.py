"""Order statistics of all sums aᵢ + bⱼ, without building them all when they are many."""

from collections.abc import Callable

import numpy as np

from ecreport.stats.arrays import Bools, Floats, Ints, quiet
from ecreport.stats.batches import parts
from ecreport.stats.threads import threaded_map

_BUILT_UP_TO = 1 << 15
"""With more sums than this, narrowing them down first is faster than sorting them."""
_MOST_IN_SAMPLE = 1000


@quiet
def select_sums(a: Floats, b: Floats, places: Ints, upper_half: bool = False) -> Floats:
    """The sums at `places` (from 0) of their ascending order, a row for each pair of samples.

    With `upper_half`, `a` and `b` are one sample and only the sums with j ≥ i count.
    """
    n1, n2 = a.shape[1], b.shape[1]
    chosen = np.empty(places.shape)
    if n1 * n2 > _BUILT_UP_TO:
        start = np.arange(n1) if upper_half else np.zeros(n1, dtype=np.int64)
        for row, wanted in enumerate(places):
            distinct, back = np.unique(wanted, return_inverse=True)
            found = _select(np.sort(a[row]), np.sort(b[row]), start, distinct)
            chosen[row] = found[back]
        return chosen

    def select_in(part: slice) -> Floats:
        sums = a[part, :, None] + b[part, None, :]
        sums = sums[:, *np.triu_indices(n1)] if upper_half else sums.reshape(len(sums), -1)
        sums.sort(axis=1)
        return np.take_along_axis(sums, places[part], axis=1)

    return np.concatenate([chosen[:0], *threaded_map(select_in, parts(len(a), n1 * n2))])


def _select(a: Floats, b: Floats, start: Ints, places: Ints) -> Floats:
    """Among aᵢ + b[startᵢ:], for sorted samples and ascending places.

    The sums of evenly spaced values say roughly where each place lies. Only the sums near that
    guess are searched, and all of them only where it proves wrong.
    """
    stop = np.full(len(a), len(b))
    total = int((stop - start).sum())
    rough = np.sort(np.add.outer(_spaced(a), _spaced(b)), axis=None)
    stretches = np.split(places, np.flatnonzero(np.diff(places) > 1) + 1)
    ends = np.array([(stretch[0], stretch[-1]) for stretch in stretches]) * (len(rough) / total)
    margin = 2.5 * len(rough) ** 0.25
    bounds = rough.take((ends + np.array([-margin, margin])).astype(np.int64), mode="clip")
    found = []
    for stretch, (low, high) in zip(stretches, bounds, strict=True):
        # A search is fastest with ascending keys.
        first = np.maximum(b.searchsorted(low - a[::-1])[::-1], start)
        last = np.maximum(b.searchsorted(high - a[::-1], "right")[::-1], first)
        within = stretch - (first - start).sum()
        if within[0] >= 0 and within[-1] < (last - first).sum():
            sums = _narrow(a, b, first, last, within)
            too_low = (first > start) & (a + b.take(first - 1, mode="clip") > sums[0])
            too_high = (last < stop) & (a + b.take(last, mode="clip") < sums[-1])
            if not (too_low | too_high).any():
                found.append(sums)
                continue
        found.append(_narrow(a, b, start, stop, stretch))
    return np.concatenate(found)


def _spaced(values: Floats) -> Floats:
    """The middles of equal parts of a sorted sample."""
    count = min(int(4 * len(values) ** 0.5), len(values), _MOST_IN_SAMPLE)
    return values[(2 * np.arange(count) + 1) * len(values) // (2 * count)]


def _narrow(a: Floats, b: Floats, start: Ints, stop: Ints, places: Ints) -> Floats:
    """Quickselect among aᵢ + b[startᵢ:stopᵢ], with pivots from a sample (Floyd and Rivest)."""
    if not len(places):
        return np.empty(0)
    if not (alive := start < stop).all():
        a, start, stop = a[alive], start[alive], stop[alive]
    total = int((stop - start).sum())

    def sums_at(positions: Ints) -> Floats:
        ends = np.cumsum(stop - start, dtype=np.int64)
        rows = np.searchsorted(ends, positions, "right")
        return np.sort(a[rows] + b.take(stop[rows] - (ends[rows] - positions)))

    if total <= max(_BUILT_UP_TO, len(a)):
        sizes = stop - start
        columns = np.arange(total) + (stop - sizes.cumsum()).repeat(sizes)
        return np.sort(a.repeat(sizes) + b.take(columns))[places]
    drawn = np.random.default_rng(0).integers(total, size=max(1024, len(a) // 4))
    pivot = _pivot(sums_at(np.sort(drawn)), places[0] / total, places[-1] / total)
    guess = np.clip(np.searchsorted(b, pivot - a), start, stop)
    less = _boundary(a, b, start, stop, guess, lambda sums: sums < pivot)
    through = _boundary(a, b, less, stop, less, lambda sums: sums <= pivot)
    del drawn, guess  # Each level of the recursion would hold on to them.
    below, reached = int((less - start).sum()), int((through - start).sum())
    return np.concatenate(
        [
            _narrow(a, b, start, less, places[places < below]),
            np.full(np.count_nonzero((places >= below) & (places < reached)), pivot),
            _narrow(a, b, through, stop, places[places >= reached] - reached),
        ]
    )


def _pivot(sample: Floats, first: float, last: float) -> float:
    """A value that cuts off the widest stretch in which no place is wanted."""
    margin = 1.5 / np.sqrt(len(sample))
    if last - first > 1 / 3:
        share = (first + last) / 2
    else:
        share = first - margin if first > 1 - last else last + margin
    return float(sample[int(share * len(sample))])


def _boundary(
    a: Floats, b: Floats, start: Ints, stop: Ints, guess: Ints, holds: Callable[[Floats], Bools]
) -> Ints:
    """For each i, the first j at which aᵢ + bⱼ fails `holds`.

    Rounding and ties spoil the guess in some rows, and those are bisected.
    """
    early = (guess < stop) & holds(a + b.take(guess, mode="clip"))
    late = (guess > start) & ~holds(a + b.take(guess - 1, mode="clip"))
    rows = np.flatnonzero(early | late)
    wrong, low, high = a[rows], start[rows], stop[rows]
    while (searching := low < high).any():
        middle = (low + high) // 2
        right = searching & holds(wrong + b.take(middle, mode="clip"))
        low, high = np.where(right, middle + 1, low), np.where(right, high, middle)
    found = guess.copy()
    found[rows] = low
    return found
