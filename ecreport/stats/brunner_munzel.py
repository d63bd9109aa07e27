"""Brunner and Munzel's studentised rank test, by permutation (Neubert and Brunner, 2007)."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special

from ecreport.stats.arrays import Floats, Side, Tested, quiet
from ecreport.stats.rank_sum import Overlap
from ecreport.stats.tails import t_p
from ecreport.stats.threads import threaded_map

DRAWS = 40_000
"""Of permutations, where there are too many to list."""
LISTED_PER_DRAW = 10
"""Listing a permutation costs about a tenth of drawing one."""
PERMUTED_UP_TO = 2_000
"""Both samples together. Beyond it, or if both have `ASYMPTOTIC_FROM` runs, the t form serves."""
ASYMPTOTIC_FROM = 200

_TILTS = np.array([0, 1, 2, 3, 4, 5, 6.5, 8, 10, 13, 17, 23, 32, 50, 90])
"""How far the drawn permutations are pushed into a tail, in standard deviations of U."""
_DOUBLED = np.array([[2], [4], [4]])
"""By how much doubled placements enlarge U and the two sums of squares."""

Counts = NDArray[np.signedinteger[Any]]


@dataclass(frozen=True, eq=False)
class _Null:
    """The statistic's values under permutation, ascending, and the probability from each on."""

    values: Floats
    from_here: Floats
    up_to_here: Floats
    method: str

    @classmethod
    def of(cls, values: Floats, weights: Floats, method: str) -> "_Null":
        order = np.argsort(values)
        weights = weights[order] / weights.sum()
        # Each tail is summed from its own end, so that a tiny one keeps its digits.
        from_here = np.append(np.cumsum(weights[::-1])[::-1], 0)
        return cls(values[order], from_here, np.cumsum(np.append(0, weights)), method)

    def p(self, statistic: Floats, side: Side) -> Floats:
        """Two-sided, it is P(|T| ≥ |t|). Values that differ by rounding count as equal."""
        low, high = (statistic, statistic) if side else (-np.abs(statistic), np.abs(statistic))
        slack = np.where(np.isfinite(statistic), 1e-9 * np.abs(statistic), 0) + 1e-12
        upper = self.from_here[self.values.searchsorted(high - slack)] * (side >= 0)
        lower = self.up_to_here[self.values.searchsorted(low + slack, "right")] * (side <= 0)
        return np.asarray(np.minimum(lower + upper, 1.0))


@quiet
def brunner_munzel(
    pairs: Overlap, side: Side = 0, seed: int = 0, draws: int = DRAWS, given_ties: bool = True
) -> Tested:
    """The statistic, positive where x tends to be larger, and its p-value under permutation.

    Without `given_ties` every pair is read against the distribution for untied samples, which is
    found once for all of them.
    """
    n1, n2 = pairs.n1, pairs.n2
    scatter_x, scatter_y = _scatters(n1, n2, pairs.u, *_squared_placements(pairs))
    statistic = _studentised(pairs.excess, scatter_x + scatter_y)
    if n1 + n2 > PERMUTED_UP_TO or min(n1, n2) >= ASYMPTOTIC_FROM:
        spread = scatter_x**2 / max(n1 - 1, 1) + scatter_y**2 / max(n2 - 1, 1)
        df = np.where(spread > 0, (scatter_x + scatter_y) ** 2 / spread, min(n1, n2))
        p = np.maximum(t_p(statistic, df, side), _one_labelling(n1, n2))
        return Tested(statistic, p, pairs.excess, "t", df)
    rows_by_ties: dict[tuple[int, ...], list[int]] = {}
    untied = (1,) * (n1 + n2)
    has_ties = given_ties & (pairs.largest_tie > 1)
    if not has_ties.all():
        rows_by_ties[untied] = np.flatnonzero(~has_ties).tolist()
    for row in np.flatnonzero(has_ties).tolist():
        ties = tuple(np.diff(np.flatnonzero(pairs.starts[row]), append=n1 + n2).tolist())
        # Small ties hardly move the distribution, and each pattern would need its own draws.
        if 10 * max(ties) <= n1 + n2 and not _can_list(n1, ties, draws):
            ties = untied
        rows_by_ties.setdefault(ties, []).append(row)
    p, method = np.empty(len(statistic)), np.empty(len(statistic), dtype=object)

    def tested(ties: tuple[int, ...]) -> tuple[Floats, str]:
        null = _null(n1, ties, seed, draws)
        return null.p(statistic[rows_by_ties[ties]], side), null.method

    for rows, found in zip(rows_by_ties.values(), threaded_map(tested, rows_by_ties), strict=True):
        p[rows], method[rows] = found
    return Tested(statistic, np.maximum(p, _one_labelling(n1, n2)), pairs.excess, method)


def _one_labelling(n1: int, n2: int) -> float:
    return float(1 / special.binom(n1 + n2, n1))


def _squared_placements(pairs: Overlap) -> tuple[Floats, Floats]:
    """Each sample's sum of squared placements: how many of the other's values lie below a value."""
    size = pairs.n1 + pairs.n2
    first = np.flatnonzero(pairs.starts)
    row_starts = np.searchsorted(first, np.arange(len(pairs.starts)) * size)
    x = np.add.reduceat(pairs.from_x.ravel(), first, dtype=np.int64)
    y = np.diff(first, append=pairs.starts.size) - x
    x_before = np.cumsum(x) - x - first // size * pairs.n1
    y_before = first % size - x_before
    return (
        np.add.reduceat(x * (y_before + y / 2) ** 2, row_starts),
        np.add.reduceat(y * (x_before + x / 2) ** 2, row_starts),
    )


def _scatters(
    n1: int, n2: int, u: Floats, squares_x: Floats, squares_y: Floats
) -> tuple[Floats, Floats]:
    """What each sample adds to the estimated variance of U."""
    scatter_x = (n1 * squares_x - u**2) / max(n1 - 1, 1)
    scatter_y = (n2 * squares_y - (n1 * n2 - u) ** 2) / max(n2 - 1, 1)
    return np.maximum(scatter_x, 0), np.maximum(scatter_y, 0)


def _studentised(excess: Floats, variance: Floats) -> Floats:
    """U's excess over its standard error; infinite for samples that do not overlap."""
    return np.where(excess == 0, 0.0, excess / np.sqrt(variance))


def _can_list(n1: int, ties: tuple[int, ...], draws: int) -> bool:
    """Whether there are few enough ways to share the ties between the samples."""
    ways = np.ones(1)
    for size in ties:
        ways = np.minimum(np.convolve(ways, np.ones(size + 1))[: n1 + 1], 1e18)
    return bool(ways[n1] <= draws * LISTED_PER_DRAW)


@lru_cache(maxsize=8)
def _null(n1: int, ties: tuple[int, ...], seed: int, draws: int) -> _Null:
    n2 = sum(ties) - n1
    listed = _can_list(n1, ties, draws)
    sums, weights = _listed(n1, ties) if listed else _drawn(n1, ties, seed, draws)
    statistic = _studentised(sums[0] - n1 * n2 / 2, np.add(*_scatters(n1, n2, *sums)))
    return _Null.of(statistic, weights, "exact" if listed else "permutation")


def _add_tie(sums: Counts, x_before: Counts, x: Counts, position: int, size: int) -> None:
    """Add to U and the two sums of squares a tie of `size` values, of which `x` are from x.

    Placements count double, so that they are whole numbers.
    """
    placement_y = 2 * x_before + x
    placement_x = 2 * position + size - placement_y
    sums[0] += (total := x * placement_x)
    sums[1] += total * placement_x
    sums[2] += (size - x) * placement_y * placement_y


def _listed(n1: int, ties: tuple[int, ...]) -> tuple[Floats, Floats]:
    """The sums for every way to share the ties, and how many permutations give each."""
    taken, sums, ways = np.zeros(1, np.int64), np.zeros((3, 1), np.int64), np.ones(1)
    position, total = 0, sum(ties)
    for size in ties:
        needed = n1 - taken[:, None] - np.arange(size + 1)
        earlier, x = np.nonzero((needed >= 0) & (needed <= total - position - size))
        taken, sums = taken[earlier], sums[:, earlier]
        ways = ways[earlier] * special.binom(size, np.arange(size + 1))[x]
        ways /= ways.max()
        _add_tie(sums, taken, x, position, size)
        taken, position = taken + x, position + size
    return sums / _DOUBLED, ways


def _drawn(n1: int, ties: tuple[int, ...], seed: int, draws: int) -> tuple[Floats, Floats]:
    """The sums of drawn permutations, and their importance weights.

    A correction over a table needs p-values near 1e-6, which plain draws never reach. So each
    draw favours large or small U by a factor exp(θU), and its weight undoes that.
    """
    sizes = np.array(ties)
    total = int(sizes.sum())
    scores = np.repeat(np.cumsum(sizes) - (sizes + total) / 2, sizes)
    error = np.sqrt(scores.var(ddof=1) * n1 * (total - n1) / total)
    thetas = np.concatenate([-_TILTS, _TILTS]) / error
    # [θ, k]: the log of the tilted number of ways to take k of the values from here on.
    log_ways = np.full((len(thetas), n1 + 1), -np.inf)
    log_ways[:, 0] = 0
    chances = np.zeros((total, *log_ways.shape), dtype=np.float32)
    for position in reversed(range(total)):
        with_this = log_ways[:, :-1] + thetas[:, None] * scores[position]
        log_ways[:, 1:] = np.logaddexp(log_ways[:, 1:], with_this)
        chances[position, :, 1:] = np.exp(with_this - log_ways[:, 1:])
    random = np.random.default_rng(seed)
    count = draws - draws % len(thetas)
    # Each draw's place in a position's chances: its θ, and how many values it has yet to take.
    state = np.arange(count) % len(thetas) * (n1 + 1) + n1
    # Narrow integers are twice as fast, and no sum exceeds total³.
    whole: Any = np.int32 if total**3 < 2**31 else np.int64
    taken, doubled, position = np.zeros(count, whole), np.zeros((3, count), whole), 0
    for size in ties:
        x = np.zeros(count, whole)
        for chance in chances[position : position + size]:
            takes = random.random(count, np.float32) < chance.take(state, mode="wrap")
            x += takes
            state -= takes
        _add_tie(doubled, taken, x, position, size)
        taken, position = taken + x, position + size
    sums = doubled / _DOUBLED
    excesses, members = np.unique(sums[0] - n1 * (total - n1) / 2, return_inverse=True)
    log_density = np.logaddexp.reduce(excesses[:, None] * thetas - log_ways[:, n1], axis=1)
    return sums, np.exp(log_density.min() - log_density)[members]
