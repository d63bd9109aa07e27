"""Run the multi-objective optimisers, and write their fronts and the true ones."""

import csv
from itertools import islice, product
from pathlib import Path

import numpy as np
from front_optimisers import OPTIMISERS
from front_problems import PROBLEMS, VARIABLES, pareto_front
from make_samples import RUNS, generator

POPULATION = 36
GENERATIONS = 70
HERE = Path(__file__).parent


def last_population(name, problem, run):
    rng = generator(problem, name, run)
    search = OPTIMISERS[name](PROBLEMS[problem], rng.random((POPULATION, VARIABLES)), rng)
    return next(islice(search, GENERATIONS - 1, None))


def cells(point):
    return [f"{value:.5g}" for value in np.round(point, 6) + 0.0]


def write(path, rows):
    path.parent.mkdir(exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def fronts():
    yield "algorithm", "problem", "run", "f1", "f2", "f3", "f4", "f5"
    for name, problem, run in product(OPTIMISERS, PROBLEMS, RUNS):
        for point in last_population(name, problem, run):
            yield name, problem, run, *cells(point), *[""] * (5 - len(point))


if __name__ == "__main__":
    write(HERE / "fronts.csv", fronts())
    for problem in PROBLEMS:
        write(HERE / "reference_fronts" / f"{problem}.csv", map(cells, pareto_front(problem)))
