"""What a file holds twice counts once, and statistics never count as runs."""

import json
import random
import statistics
from itertools import product

import pytest

from tests.readers.support import offered, read, refusal, samples, trace, write

CELLS = list(product(("DE", "GA", "PSO"), ("F1", "F2", "F3", "F4")))


def runs(count=5, digits=4):
    noise = random.Random(count)
    return {f"{a}/{p}": [round(3 + noise.random(), digits) for _ in range(count)] for a, p in CELLS}


def rows(true, numbered=False):
    return [
        ",".join([*key.split("/"), *[str(n)] * numbered, str(value)])
        for key, own in true.items()
        for n, value in enumerate(own, 1)
    ]


def first(path):
    return next(iter(offered(path).values()))


@pytest.mark.parametrize("parts", [(60, 60), (60, 20), (23, 60), (60, 60, 60)])
def test_runs_that_were_appended_again_are_a_question(tmp_path, parts):
    true = runs()
    lines = [row for count in parts for row in rows(true)[:count]]
    path = write(tmp_path, "|".join(["algorithm,problem,error", *lines]))
    assert samples(first(path)) == true
    assert len(read(path, rows="runs").runs) == sum(parts)


def test_the_times_of_one_copy_stay_with_its_results(tmp_path):
    lines = [
        f"{row},{copy}.{n * 37 % 61:03}" for copy in (1, 2) for n, row in enumerate(rows(runs()), 1)
    ]
    study = first(write(tmp_path, "|".join(["algorithm,problem,error,time", *lines])))
    times = study.runs.loc[study.runs["metric"] == "time", "value"]
    assert sorted(times) == [float(f"2.{n:03}") for n in range(1, 61)]


def test_numbered_runs_that_were_appended_again_can_count_once(tmp_path):
    true = runs()
    path = write(tmp_path, "|".join(["algorithm,problem,run,error", *rows(true, True) * 2]))
    assert samples(first(path)) == true


def test_of_a_row_that_was_made_again_the_last_can_be_kept(tmp_path):
    path = write(tmp_path, "|".join(["algorithm,problem,error", *rows(runs(1)), "GA,F2,9.5"]))
    assert samples(read(path, restarted="last")) == runs(1) | {"GA/F2": [9.5]}
    assert "--restarted last" in offered(path)


@pytest.mark.parametrize("seed", range(5))
def test_results_with_few_values_recur_by_chance(tmp_path, seed):
    noise = random.Random(seed)
    cells = product(("DE", "GA", "PSO"), range(1, 101))
    true = {f"{a}/F{n}": [noise.choice((0, 0, 1, 2)) for _ in range(8)] for a, n in cells}
    path = write(tmp_path, "|".join(["algorithm,problem,error", *rows(true)]))
    assert samples(read(path)) == true


@pytest.mark.parametrize(
    "kinds",
    [("min", "mean", "max", "stdev"), ("mean", "stdev", "min", "max"), ("mean", "max", "min")],
)
def test_unnamed_statistics_are_no_runs(tmp_path, kinds):
    compute = {"min": min, "max": max, "mean": statistics.mean, "stdev": statistics.stdev}
    lists = {key: [round(compute[kind](own), 4) for kind in kinds] for key, own in runs().items()}
    files = {f"{key}.txt": "|".join(map(str, own)) for key, own in lists.items()}
    means = {key: [own[kinds.index("mean")]] for key, own in lists.items()}
    assert means in map(samples, offered(write(tmp_path, files)).values())


@pytest.mark.parametrize("count", [3, 4, 5, 7])
def test_a_few_unnamed_runs_are_read_at_once(tmp_path, count):
    true = runs(count)
    files = {f"{key}.json": json.dumps(own) for key, own in true.items()}
    assert samples(read(write(tmp_path, files))) == true


def steps(*budgets):
    lines = (f"{a},{p},{n},{b},{b / 10 + n}" for a, p in CELLS for n in (1, 2) for b in budgets)
    return "|".join(["algorithm,problem,run,step,reward", *lines])


def test_budgets_that_were_sorted_as_text_are_put_in_order(tmp_path):
    study = read(write(tmp_path, steps(100, 1000, 200, 50)))
    assert trace(study, 0) == [(50, 6), (100, 11), (200, 21), (1000, 101)]


def test_budgets_that_recur_are_not_sorted_into_one_trace(tmp_path):
    assert "goes back" in refusal(write(tmp_path, steps(50, 100, 200, 50, 100)))


def test_a_budget_that_counts_down_does_not_turn_the_trace_round(tmp_path):
    assert "goes back" in refusal(write(tmp_path, steps(400, 300, 200, 100)))


def test_runs_beside_deterministic_algorithms_are_no_copies(tmp_path):
    true = runs(1) | {key: own for key, own in runs().items() if key.startswith("GA")}
    path = write(tmp_path, "|".join(["algorithm,problem,error", *rows(true)]))
    assert samples(read(path, rows="runs", restarted="last")) == true


def test_a_doubled_list_is_seen_when_it_extends_an_archive(tmp_path):
    base = read(write(tmp_path, "|".join(["algorithm,problem,error", *rows(runs())[:40]])))
    more = write(tmp_path, {"b.csv": "|".join(["algorithm,problem,error", *rows(runs())[40:] * 2])})
    assert samples(read(more, base=base, restarted="longest")) == runs()


def test_equal_values_lose_their_copy_with_the_others(tmp_path):
    true = runs() | {"DE/F1": [0.0] * 5, "GA/F1": [0.0, 0.0, 0.0, 1.5, 0.0]}
    path = write(tmp_path, "|".join(["algorithm,problem,error", *rows(true) * 2]))
    assert samples(first(path)) == true
