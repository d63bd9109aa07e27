"""How results depend on labels and on their order. Ranks keep the size of the values out of it."""

import math
from typing import NamedTuple

import numpy as np

from ecreport.readers.labels import starts_of


class Effect(NamedTuple):
    """A one-way analysis of variance, after the means of groups are taken out."""

    share: float = 0.0
    """Of the variance that the labels explain, adjusted so that chance gives about 0."""
    f: float = 0.0
    freedom: int = 0
    """The degrees of freedom of the error. It is 0 where the values cannot tell."""


def go_up_and_down(steps: np.ndarray) -> bool:
    """Whether the differences of neighbours have both signs, as among runs that nobody sorted."""
    return bool((steps > 0).any() and (steps < 0).any())


def ranks_in(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The rank of each value in its group, scaled to lie between -0.5 and 0.5. Ties share one."""
    order = np.lexsort((values, groups))
    groups, sizes = groups[order], np.bincount(groups)
    ties = np.cumsum(starts_of(groups) | starts_of(values[order])) - 1
    places = np.arange(1, len(values) + 1) - (sizes.cumsum() - sizes)[groups]
    ranks = np.empty(len(values))
    ranks[order] = means_in(ties, places) / (sizes[groups] + 1) - 0.5
    return ranks


def means_in(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each value, the mean of its group."""
    return np.asarray(np.bincount(groups, values)[groups] / np.bincount(groups)[groups])


def effect_of(codes: np.ndarray, ranks: np.ndarray, groups: np.ndarray | None = None) -> Effect:
    """Of the labels with these codes on the ranks, within each group if there are any."""
    groups = np.zeros(len(ranks), int) if groups is None else groups
    within = ranks - means_in(groups, ranks)
    freedom = len(ranks) - int(np.count_nonzero(np.bincount(groups)))
    levels, total = int(np.count_nonzero(np.bincount(codes))), float(within @ within)
    if total < 1e-12 or not 2 <= levels <= freedom:
        return Effect()
    between, left = float((means_in(codes, within) ** 2).sum()), freedom - levels + 1
    error = max(total - between, 1e-12) / left
    return Effect(1 - error * freedom / total, between / (levels - 1) / error, left)


def trend_in(groups: np.ndarray, ranks: np.ndarray) -> tuple[float, float]:
    """How strongly `ranks_in` correlate with the order of their group's rows, and the z score."""
    places = ranks_in(groups, np.arange(len(ranks)))
    spread = math.sqrt((ranks @ ranks) * (places @ places))
    trend = float(abs(ranks @ places) / spread) if spread else 0.0
    return trend, trend * math.sqrt(len(ranks) - np.count_nonzero(np.bincount(groups)))
