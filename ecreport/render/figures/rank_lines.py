"""Where the lines and bars of a rank diagram lie, in any unit and however it is drawn."""

import math

import numpy as np

from ecreport.model.grid import Floats

_MOST_ON_FULL_AXIS = 15


def spread(places: Floats, gap: float) -> Floats:
    """Ascending places moved as little as possible to lie `gap` apart.

    A bar that ends at one of two equal ranks would otherwise seem to join both.
    """
    steps = gap * np.arange(len(places))
    # Pool adjacent violators: neighbours that are too close move around their common centre.
    pools: list[list[float]] = []
    for place in (places - steps).tolist():
        pools.append([place])
        while len(pools) > 1 and np.mean(pools[-2]) > np.mean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    centres: Floats = np.array([np.mean(pool) for pool in pools for _ in pool])
    return np.asarray(centres + steps)


def rank_limits(ranks: tuple[float, ...]) -> tuple[int, int]:
    """The ends of the axis. Many algorithms need it all for the ranks that they actually have."""
    best, worst = math.floor(min(ranks)), math.ceil(max(ranks))
    if len(ranks) <= _MOST_ON_FULL_AXIS or worst - best < _MOST_ON_FULL_AXIS / 2:
        return 1, max(worst, len(ranks), 2)
    return best, worst


def bar_ends(places: Floats, bars: tuple[tuple[int, int], ...], most: float) -> Floats:
    """Where each bar starts and ends.

    A bar sticks out by up to `most`, but never so far that it seems to join a neighbour.
    """
    beyond = np.minimum(np.diff(places, prepend=-np.inf, append=np.inf) / 4, most)
    return np.array([(places[i] - beyond[i], places[j] + beyond[j + 1]) for i, j in bars])
