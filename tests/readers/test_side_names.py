"""What only goes with the results never becomes an algorithm, a problem or a run unasked."""

import random
import statistics
from itertools import product

import pytest

from tests.readers.support import offered, read, refusal, samples, workbook, write

OPTIMA = {"berlin52": 7542, "eil51": 426, "kroA100": 21282, "st70": 675}
ALGORITHMS = ("GA", "SA", "ACO")
_NOISE = random.Random(3)
TRUE = {
    f"{a}/{p}": [OPTIMA[p] + _NOISE.randrange(300) for _ in range(10)]
    for a, p in product(ALGORITHMS, OPTIMA)
}


def lists(lines=lambda own: own):
    return {f"{key}.txt": "|".join(map(str, lines(own))) for key, own in TRUE.items()}


def times(key):
    noise = random.Random(key)
    return "|".join(str(round(noise.uniform(1, 9), 3)) for _ in range(10))


def sample(own):
    return random.Random(own[0]).sample(range(own[0], own[0] + 300), 30)


def first(path):
    return samples(next(iter(offered(path).values())))


def tidy(rows, header="algorithm,problem,run,cost"):
    return "|".join([header, *(",".join(map(str, row)) for row in rows)])


def rows():
    return [(*key.split("/"), n, v) for key, own in TRUE.items() for n, v in enumerate(own, 1)]


@pytest.mark.parametrize(
    "name", ["{a}/time_{p}", "{a}/tour_{p}", "{a}/{p}Time", "{a}/best_{p}", "times/{p}", "old/{p}"]
)
def test_side_files_are_a_question(tmp_path, name):
    names = (name.format(a=a, p=p) for a, p in product(ALGORITHMS, OPTIMA))
    assert first(write(tmp_path, lists() | {f"{n}.txt": times(n) for n in names})) == TRUE


def test_a_variant_may_be_called_best(tmp_path):
    files = lists() | {f"GA_best/{p}.txt": times(p) for p in OPTIMA}
    assert "GA_best" in read(write(tmp_path, files)).algorithms


def test_a_sheet_that_copies_another_is_a_question(tmp_path):
    sheets = {
        p: [ALGORITHMS, *zip(*(TRUE[f"{a}/{p}"] for a in ALGORITHMS), strict=True)] for p in OPTIMA
    }
    assert first(workbook(tmp_path / "a.xlsx", sheets | {"Boxplot": sheets["eil51"]})) == TRUE


def test_the_best_known_values_may_stand_among_the_algorithms(tmp_path):
    known = [("BKS", p, 1, optimum) for p, optimum in OPTIMA.items()]
    assert first(write(tmp_path, tidy(rows() + known))) == TRUE


@pytest.mark.parametrize("name", ["ARPD", "CPU (s)", "Solved", "Tiempo", "Hits"])
def test_a_measure_under_the_problems_may_be_none(tmp_path, name):
    lines = [(p, *(TRUE[f"{a}/{p}"][0] for a in ALGORITHMS)) for p in OPTIMA]
    path = write(tmp_path, tidy([*lines, (name, 2, 7, 3)], "Instance,GA,SA,ACO"))
    assert first(path) == {key: own[:1] for key, own in TRUE.items()}


@pytest.mark.parametrize(
    "lines",
    [
        lambda own: [*own, min(own)],
        lambda own: [*own, int(statistics.mean(own))],
        lambda own: [*own, statistics.median(own)],
        lambda own: [*own, own[0] % 7 + 0.25],
        lambda own: [*own, min(own), max(own)],
        lambda own: [statistics.mean(own), round(statistics.variance(own)), *own],
    ],
)
def test_a_statistic_or_a_time_at_the_end_of_every_list_is_a_question(tmp_path, lines):
    assert TRUE in map(samples, offered(write(tmp_path, lists(lines))).values())


@pytest.mark.parametrize("number", [0, -1])
def test_a_numbered_run_may_hold_the_mean(tmp_path, number):
    means = [(*key.split("/"), number, statistics.mean(own)) for key, own in TRUE.items()]
    assert first(write(tmp_path, tidy(rows() + means))) == TRUE


def test_one_seed_may_be_the_worst_everywhere(tmp_path):
    last = [(*key.split("/"), 11, max(own) + 5) for key, own in TRUE.items()]
    assert len(read(write(tmp_path, tidy(rows() + last))).runs) == 132


def test_costs_and_times_in_turn_are_no_runs(tmp_path):
    files = lists(lambda own: [x for cost in own for x in (cost, cost % 13 + 0.5)])
    assert "in turn" in refusal(write(tmp_path, files))


def test_curves_one_below_the_other_are_no_runs(tmp_path):
    files = lists(
        lambda own: [cost + 90 * (9 - step) for cost in sample(own) for step in range(10)]
    )
    assert "as curves do" in refusal(write(tmp_path, files))


@pytest.mark.parametrize(
    "forms",
    [("F0{}", "F{}"), ("{}.0", "{}"), ("{}", "F{}"), ("data/x{}.tsp", "../data/x{}.tsp")],
)
def test_two_spellings_of_each_problem_are_a_question(tmp_path, forms):
    numbers = {p: n for n, p in enumerate(OPTIMA, 1)}
    lines = [(a, forms[a == "SA"].format(numbers[p]), n, v) for a, p, n, v in rows()]
    assert sorted(first(write(tmp_path, tidy(lines))).values()) == sorted(TRUE.values())


def test_an_algorithm_in_a_format_that_is_not_read_is_a_question(tmp_path):
    files = lists() | {f"PSO/{p}.pkl": b"\x80" for p in OPTIMA}
    assert "PSO has only .pkl files" in refusal(write(tmp_path, files))


def test_a_folder_of_problems_with_time_windows_holds_no_times(tmp_path):
    for name, metric in (("time_windows", "value"), ("results_time", "time")):
        assert read(write(tmp_path / name, lists())).metrics[0].name == metric


def test_ditto_marks_repeat_the_name_above(tmp_path):
    lines = [(a, p if n == 1 else '"', n, v) for a, p, n, v in rows()]
    sheet = [("algorithm", "problem", "run", "cost"), *lines]
    assert samples(read(workbook(tmp_path / "a.xlsx", {"runs": sheet}))) == TRUE


def test_sorted_runs_need_only_one_answer(tmp_path):
    study = read(write(tmp_path, lists(sorted)), column={"run": "row"})
    assert samples(study) == {key: sorted(own) for key, own in TRUE.items()}


def test_a_difference_within_the_headings_may_be_no_algorithm(tmp_path):
    header = "Instance,BaselineBest,OursBest,BestDelta,BaselineAvg,OursAvg,AvgDelta"
    lines = [(p, v + 9, v, -9, v + 20.5, v + 4.25, -16.25) for p, v in OPTIMA.items()]
    study, *_ = offered(write(tmp_path, tidy(lines, header))).values()
    assert study.algorithms == ["Baseline", "Ours"]
