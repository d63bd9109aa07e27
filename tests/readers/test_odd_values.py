"""Numbers that are not what they seem: codes, signs, scales, and marks between digits."""

import json
import random

import numpy as np
import pytest

import ecreport
from tests.readers.support import directions, offered, read, refusal, samples, table, write

RUNS = ("DE", "GA"), ("F1", "F2"), range(1, 6)


def with_code(metric, code=-1, level=400):
    text = table(f"algorithm,problem,run,{metric}", *RUNS, value=lambda *_: level)
    return f"{text}|DE,F1,6,{code}"


@pytest.mark.parametrize(
    "text", [with_code("cost"), with_code("cost", -999), with_code("time", level=0)]
)
def test_a_code_among_positive_values_may_be_a_failure(tmp_path, text):
    path = write(tmp_path, text)
    assert "run 6 of DE on F1" in refusal(path)
    assert samples(read(path, failed="worst"))["DE/F1"][-1] is None
    assert samples(read(path, status="none"))["DE/F1"][-1] < 0


@pytest.mark.parametrize("text", [with_code("reward"), with_code("fitness", level=0)])
def test_minus_one_may_be_a_result(tmp_path, text):
    assert samples(read(write(tmp_path, text), failed="drop"))["DE/F1"][-1] == -1


def test_a_code_stays_a_failure_when_the_archive_is_built_again(tmp_path):
    study = read(write(tmp_path, with_code("cost")), failed="worst")
    assert samples(read(base=study, failed="drop"))["DE/F1"][-1] is None


def test_a_negative_error_has_no_direction_by_its_name(tmp_path):
    path = write(tmp_path, table("algorithm,problem,run,rmse", *RUNS, value=lambda *_: -3))
    assert "--better rmse=higher" in refusal(path)
    assert directions(read(path, better="higher")) == {"rmse": "higher"}


def test_fractions_beside_percentages_stop(tmp_path):
    text = table("algorithm,problem,run,accuracy", *RUNS, value=lambda a, *_: 80 * (a == "GA"))
    assert "DE looks like a fraction" in refusal(write(tmp_path, text))


def test_algorithms_in_different_units_stop(tmp_path):
    text = "problem,DE (ms),PSO (s)|F1,1500,2.5|F2,3500,7.5|F3,7000,2"
    assert "different units" in refusal(write(tmp_path, text), across="algorithms")


def lists(cell):
    noise = random.Random(1)
    names = (f"{a}/{p}.txt" for a in RUNS[0] for p in RUNS[1])
    return {name: "|".join(cell(noise) for _ in range(10)) for name in names}


def test_two_columns_of_whole_numbers_are_no_decimals(tmp_path):
    files = lists(lambda noise: f"{noise.randrange(8000, 9000)},{noise.randrange(5, 9)}")
    costs = [float(line[:4]) for line in files["GA/F2.txt"].split("|")]
    found = offered(write(tmp_path, files)).values()
    by = "metric", "algorithm", "problem"
    assert any(samples(study, by).get("1/GA/F2") == costs for study in found)


def test_decimal_commas_show_by_their_zeros(tmp_path):
    files = lists(lambda noise: f"{noise.uniform(8000, 9000):.2f}".replace(".", ","))
    true = [float(line.replace(",", ".")) for line in files["GA/F2.txt"].split("|")]
    assert samples(read(write(tmp_path, files)))["GA/F2"] == true


def test_beside_hundreds_a_point_may_group_thousands(tmp_path):
    costs = {"F1": "7.962|8.020|8.321", "F2": "426|431|447"}
    files = {f"{a}/{p}.txt": f"Kosten|{own}" for a in RUNS[0] for p, own in costs.items()}
    first, second, *_ = map(samples, offered(write(tmp_path, files)).values())
    assert (first["GA/F1"][1], second["GA/F1"][1]) == (8020, 8.02)


def test_a_heading_may_say_that_brackets_hold_another_result(tmp_path):
    rows = "eil51,426 (431.5),428 (439.2)|st70,675 (690.1),677 (699.4)"
    found = samples(read(write(tmp_path, f"Instance,GA best (avg),SA best (avg)|{rows}")))
    assert found["SA/st70"] == [699.4]


def test_lists_under_known_names_are_the_results_beside_a_time(tmp_path):
    runs = {"berlin52": [7629, 7686, 7542], "eil51": [428, 442, 433]}
    text = json.dumps({name: runs | {"time": 3.1 + n} for n, name in enumerate(("GA", "SA"))})
    assert samples(read(write(tmp_path, {"r.json": text})))["SA/eil51"] == runs["eil51"]


def test_a_list_of_costs_is_no_solution(tmp_path):
    record = {"res": [7629, 7686, 7542], "time": 3.1}
    text = json.dumps({a: dict.fromkeys(RUNS[1], record) for a in RUNS[0]})
    found = offered(write(tmp_path, {"r.json": text})).values()
    assert record["res"] in [samples(study).get("GA/F1") for study in found]


def test_lists_as_numpy_2_prints_them(tmp_path):
    cell = '"[np.float64(0.91), np.float64(0.85), np.float64(0.9)]"'
    path = write(tmp_path, f"model,dataset,accuracy|RF,iris,{cell}|SVM,iris,{cell}")
    assert samples(read(path))["RF/iris"] == [0.91, 0.85, 0.9]


def test_curves_in_python_are_no_problems():
    noise = np.random.default_rng(1)
    curves = {a: np.arange(50) + noise.normal(0, 5, (4, 50)) for a in ("PPO", "SAC")}
    found = ecreport.inspect(curves)
    assert found.study is None
    assert 1 in [own.problems for own in found.readings]


def test_a_code_stays_a_failure_when_the_archive_gets_smaller_values(tmp_path):
    study = read(write(tmp_path, with_code("cost")), failed="worst")
    more = write(tmp_path, {"more.csv": table("algorithm,problem,run,cost", ["SA"], *RUNS[1:])})
    assert samples(read(more, base=study, failed="worst"))["DE/F1"][-1] is None


def test_a_list_may_group_its_thousands_by_commas(tmp_path):
    files = {f"{a}.txt": "8,053|8,120|7,998|960" for a in RUNS[0]}
    assert samples(read(write(tmp_path, files), decimal="point"))["GA/all"][::3] == [8053, 960]


@pytest.mark.parametrize("heading", ["Time (min)", "Error (mean)"])
def test_a_heading_with_a_unit_or_a_statistic_keeps_its_deviations(tmp_path, heading):
    text = f"algorithm,problem,{heading}|DE,F1,9.5 (0.9)|GA,F1,7.5 (0.7)"
    assert read(write(tmp_path, text), published_runs=5).published["std"].tolist() == [0.9, 0.7]


def test_gaps_may_stand_under_each_other(tmp_path):
    text = "method,F1,F2|DE,20.2 (1.0%),41.0 (2.5%)|GA,20.5 (2.5%),40.2 (0.5%)"
    assert read(write(tmp_path, text), published_runs=5).published is None
