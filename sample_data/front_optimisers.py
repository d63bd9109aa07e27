"""Three small multi-objective optimisers. Each yields its population's objectives, a generation at
a time. All search the cube from 0 to 1, and start from the population that they are given.
"""

import numpy as np
from front_problems import lattice


def dominance_ranks(values):
    """0 for the points that none dominates, 1 for those that only these do, and so on."""
    beats = (values[:, None] <= values).all(axis=2) & (values[:, None] < values).any(axis=2)
    ranks, left = np.zeros(len(values), int), np.ones(len(values), bool)
    while left.any():
        left = beats[left].any(axis=0) & left
        ranks += left
    return ranks


def best_first(values):
    """By dominance rank, and within a rank the least crowded first."""
    ranks, room = dominance_ranks(values), np.zeros(len(values))
    for rank in range(ranks.max() + 1):
        members = np.flatnonzero(ranks == rank)
        for column in values[members].T:
            order = column.argsort(kind="stable")
            gaps = (column[order][2:] - column[order][:-2]) / (np.ptp(column) or 1)
            room[members[order[1:-1]]] += gaps
            room[members[order[[0, -1]]]] = np.inf
    return np.lexsort((-room, ranks))


def offspring(mothers, fathers, rng):
    """Simulated binary crossover and polynomial mutation, both with the index 20."""
    draws = rng.random((2, *mothers.shape))
    spread = np.where(draws[0] < 0.5, 2 * draws[0], 1 / (2 - 2 * draws[0])) ** (1 / 21)
    spread *= rng.choice([-1, 1], mothers.shape)
    crossed = (mothers + fathers + spread * (mothers - fathers)) / 2
    children = np.where(rng.random(mothers.shape) < 0.5, crossed, mothers)
    steps = np.sign(draws[1] - 0.5) * (1 - (1 - np.abs(2 * draws[1] - 1)) ** (1 / 21))
    return np.clip(children + steps * (rng.random(mothers.shape) < 1 / mothers.shape[1]), 0, 1)


def surviving(evaluate, x, vary):
    """The best of parents and children live on, and `vary` gets them with the best first."""
    size, values = len(x), evaluate(x)
    while True:
        kept = best_first(values)[:size]
        x, values = x[kept], values[kept]
        yield values
        children = vary(x)
        x, values = np.vstack([x, children]), np.vstack([values, evaluate(children)])


def nsga2(evaluate, x, rng):
    def by_tournaments(x):
        return offspring(*x[rng.integers(len(x), size=(2, 2, len(x))).min(axis=0)], rng)

    return surviving(evaluate, x, by_tournaments)


def differential_evolution(evaluate, x, rng):
    """DE/rand/1/bin, with the survival of NSGA-II."""

    def by_differences(x):
        others = (rng.random((len(x), len(x))) + np.eye(len(x))).argsort(axis=1)
        a, b, c = x[others[:, :3].T]
        return np.where(rng.random(x.shape) < 0.3, np.clip(a + 0.5 * (b - c), 0, 1), x)

    return surviving(evaluate, x, by_differences)


def moead(evaluate, x, rng):
    """A Tchebycheff subproblem for each weight, which takes the best child of its neighbours."""
    values = evaluate(x)
    divisions = {2: len(x) - 1, 3: 7, 5: 3}[values.shape[1]]
    weights = np.maximum(lattice(values.shape[1], divisions), 1e-3)
    own = np.arange(len(weights))
    x, values, ideal = x[own], values[own], values.min(axis=0)
    near = np.linalg.norm(weights[:, None] - weights, axis=2).argsort(axis=1, kind="stable")[:, :6]
    while True:
        yield values
        children = offspring(*x[near[own, rng.integers(6, size=(2, len(own)))]], rng)
        x, values = np.vstack([x, children]), np.vstack([values, evaluate(children)])
        ideal = np.minimum(ideal, values.min(axis=0))
        rivals = np.column_stack([own, len(own) + near])
        costs = ((values[rivals] - ideal) / weights[:, None]).max(axis=2)
        kept = rivals[own, costs.argmin(axis=1)]
        x, values = x[kept], values[kept]


OPTIMISERS = {"NSGA-II": nsga2, "MOEA/D": moead, "MODE": differential_evolution}
