"""Five classic problems with several objectives, all minimised, and their Pareto fronts.

Each takes a row of variables from 0 to 1 for each solution. On the Pareto front, the variables
after the first few are at their best value, so those few trace it.
"""

from functools import partial

import numpy as np


def zdt(shape, x):
    distance = 1 + 9 * x[:, 1:].mean(axis=1)
    return np.column_stack([x[:, 0], distance * shape(x[:, 0], x[:, 0] / distance)])


def sphere(objectives, x):
    """DTLZ2, whose front is a part of the unit sphere."""
    angles, ones = x[:, : objectives - 1] * np.pi / 2, np.ones((len(x), 1))
    radius = 1 + ((x[:, objectives - 1 :] - 0.5) ** 2).sum(axis=1, keepdims=True)
    cosines = np.hstack([ones, np.cos(angles).cumprod(axis=1)])
    return radius * (cosines * np.hstack([np.sin(angles), ones]))[:, ::-1]


def disconnected(first, ratio):
    return 1 - np.sqrt(ratio) - ratio * np.sin(10 * np.pi * first)


PROBLEMS = {
    "ZDT1": partial(zdt, lambda first, ratio: 1 - np.sqrt(ratio)),
    "ZDT2": partial(zdt, lambda first, ratio: 1 - ratio**2),
    "ZDT3": partial(zdt, disconnected),
    "DTLZ2-3": partial(sphere, 3),
    "DTLZ2-5": partial(sphere, 5),
}
VARIABLES = 10


def lattice(objectives, divisions):
    """All weights that are multiples of 1 / divisions and add up to 1."""
    grid = np.indices([divisions + 1] * objectives).reshape(objectives, -1).T
    return grid[grid.sum(axis=1) == divisions] / divisions


def pareto_front(name):
    if name.startswith("ZDT"):
        x = np.zeros((501, VARIABLES))
        x[:, 0] = np.linspace(0, 1, len(x))
        points = PROBLEMS[name](x)
        return points[points[:, 1] == np.minimum.accumulate(points[:, 1])]
    weights = lattice(3, 30) if name == "DTLZ2-3" else lattice(5, 8)
    return weights / np.linalg.norm(weights, axis=1, keepdims=True)
