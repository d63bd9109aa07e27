"""The indicators straight from their definitions, without moocore. Objectives are minimised."""

from itertools import combinations

import numpy as np


def nondominated(points):
    distinct = np.unique(points, axis=0)
    return np.array([p for p in distinct if (distinct <= p).all(axis=1).sum() == 1])


def hypervolume(points, bound):
    """By inclusion and exclusion, so for a dozen points at most."""
    points = nondominated(points)
    return sum(
        (-1) ** (size + 1) * np.maximum(bound - np.max(some, axis=0), 0).prod()
        for size in range(1, len(points) + 1)
        for some in combinations(points, size)
    )


def igd(points, reference):
    return np.mean([np.linalg.norm(nondominated(points) - r, axis=1).min() for r in reference])


def igd_plus(points, reference):
    return np.mean([np.linalg.norm(np.maximum(points - r, 0), axis=1).min() for r in reference])


def epsilon(points, reference):
    return max((points - r).max(axis=1).min() for r in reference)


def indicators(points, reference, bound=1.1):
    """All four, with the objectives scaled to the reference front."""
    low, extent = reference.min(axis=0), np.ptp(reference, axis=0)
    points, reference = (points - low) / extent, (reference - low) / extent
    return {
        "HV": hypervolume(points, bound),
        "IGD": igd(points, reference),
        "IGD+": igd_plus(points, reference),
        "epsilon": epsilon(points, reference),
    }


def share_attaining(fronts, point):
    return np.mean([len(front) and (front <= point).all(axis=1).any() for front in fronts])
