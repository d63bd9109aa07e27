"""A table is left out without a question only if it provably adds nothing to the results."""

import random
from itertools import product
from statistics import mean

import pytest

from ecreport.model.errors import InputError
from tests.readers.support import read, samples, write

NOISE = random.Random(0)
PROBLEMS = ("F1", "F2", "F3")
RUNS = {
    cell: [round(100 * NOISE.random(), 4) for _ in range(5)]
    for cell in product(("DE", "GA"), PROBLEMS)
}


def csv(header, rows):
    return "|".join([header, *(",".join(map(str, row)) for row in rows)])


def beside_runs(folder, text):
    rows = [(*cell, n, value) for cell, own in RUNS.items() for n, value in enumerate(own, 1)]
    return write(folder, {"a.csv": csv("algorithm,problem,run,error", rows), "b.csv": text})


def means(problem):
    return [round(mean(RUNS[name, problem]), 2) for name in ("DE", "GA")]


@pytest.mark.parametrize(
    "text",
    [
        csv("algorithm,problem,best", [(*cell, min(own)) for cell, own in RUNS.items()]),
        csv("algorithm,problem,zork", [(*cell, round(mean(own), 2)) for cell, own in RUNS.items()]),
        csv("problem,DE,GA", [(name, *means(name)) for name in PROBLEMS]),
        csv("algorithm,avg_rank", [("DE", 1.33), ("GA", 1.67)]),
        csv("algorithm,better,ties,worse", [("DE", 2, 0, 1), ("GA", 1, 0, 2)]),
        csv("problem,dimension,kind", [(name, 10, "2DSMOOTH") for name in PROBLEMS]),
        csv(
            "algorithm,problem,zork,max_gap",
            [(*cell, round(mean(own), 2), own[0] / 7) for cell, own in RUNS.items()],
        ),
    ],
)
def test_copies_and_summaries_are_left_out_and_listed(tmp_path, text):
    study = read(beside_runs(tmp_path, text))
    assert samples(study) == {"/".join(cell): own for cell, own in RUNS.items()}
    assert any("b.csv" in entry.place for entry in study.skipped)


@pytest.mark.parametrize(
    "text",
    [
        csv("problem,DE,GA,Rank-DE", [(name, *means(name), name[1] + ".25") for name in PROBLEMS]),
        csv("problem,error", [(name, min(RUNS["DE", name])) for name in PROBLEMS]),
        csv("algorithm,problem,error", [(f"X{a}", p, min(own)) for (a, p), own in RUNS.items()]),
    ],
)
def test_a_table_that_may_hold_another_algorithm_is_a_question(tmp_path, text):
    with pytest.raises(InputError):
        read(beside_runs(tmp_path, text))
