"""Columns that repeat as settings do, and are results or steps."""

import random
from itertools import product

from tests.readers.support import read, refusal, write

NOISE = random.Random(0).random
CELLS = list(product(range(4), range(1, 6)))


def table(folder, header, rows):
    return write(folder, "|".join([header, *(",".join(map(str, row)) for row in rows)]))


def test_the_first_algorithm_may_be_deterministic_with_many_digits(tmp_path):
    rows = [(f"F{p}", n, 2.34567 + p, 2 + p + NOISE()) for p, n in CELLS]
    assert read(table(tmp_path, "scenario,fold,AS,MMAS", rows)).algorithms == ["AS", "MMAS"]


def test_the_first_algorithm_may_be_deterministic_and_headed_like_the_others(tmp_path):
    rows = [(f"g{p}", *(x for a in range(3) for x in (226 + 9 * p - a, NOISE()))) for p, _ in CELLS]
    study = read(table(tmp_path, "graph,ff_sol,ff_time,wp_sol,wp_time,rlf_sol,rlf_time", rows))
    assert study.algorithms == ["ff", "wp", "rlf"]


def test_a_column_before_the_number_of_the_run_may_be_no_algorithm(tmp_path):
    rows = [(f"F{p}", 0.71345 + p / 30, n, 99 + NOISE(), 99 + NOISE()) for p, n in CELLS]
    assert "'density'" in refusal(table(tmp_path, "instance,density,run,GA,SA", rows))


def test_generations_behind_the_run_are_steps_in_a_grid_of_operators(tmp_path):
    grid = product(("tournament", "roulette"), ("one_point", "uniform"), (1, 2, 3), (50, 100, 150))
    rows = [(*row, NOISE()) for row in grid]
    study = read(table(tmp_path, "selection,crossover,run,generation,fitness", rows))
    assert (len(study.algorithms), len(study.traces)) == (4, 36)


def test_costs_and_times_are_not_taken_for_algorithms(tmp_path):
    rows = [(f"F{p}", *(NOISE() for _ in range(5))) for p in range(4)]
    source = table(tmp_path, "instance,GA_cost,GA_time,SA_cost,SA_time,greedy", rows)
    assert "nothing settles" in refusal(source)


def test_a_line_of_very_many_words_is_refused(tmp_path):
    assert "over 1,000 words" in refusal(write(tmp_path, {"a.txt": "zork," * 1100 + "5"}))
