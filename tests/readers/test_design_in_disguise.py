"""Parts of the design that look like notes or results, and so could be misread in silence."""

import json
from itertools import product

import pytest

from tests.readers.support import offered, read, samples, write


def test_statistics_under_a_heading_for_notes_are_no_runs(tmp_path):
    rows = "F1,Best,1,2|,Mean,3,4|,Std,5,6|,Time,7,8|F2,Best,1,2|,Mean,9,8|,Std,5,6|,Time,7,8"
    study = read(write(tmp_path, f"Function,Index,DE,GA|{rows}"))
    assert samples(study) == {"DE/F1": [3], "DE/F2": [9], "GA/F1": [4], "GA/F2": [8]}


def test_a_tag_may_name_the_algorithms(tmp_path):
    rows = "|".join(f"{a},maze,{n + 0.5}" for n, a in enumerate(["Ant"] * 3 + ["Bee"] * 3))
    assert read(write(tmp_path, f"tag,instance,cost|{rows}")).algorithms == ["Ant", "Bee"]


@pytest.mark.parametrize(
    "header",
    [
        "Ant_cost,Ant_time,Bee_cost,Bee_time,optimal",
        "cost (Ant),time (Ant),cost (Bee),time (Bee)",
        "AntCost,AntTime,BeeCost,BeeTime",
    ],
)
def test_headings_that_cross_names_with_metrics(tmp_path, header):
    count = header.count(",") + 1
    rows = (",".join([p, *(f"{n}.{len(p)}" for n in range(count))]) for p in ("maze", "ponds"))
    study = read(write(tmp_path, "|".join([f"instance,{header}", *rows])))
    assert study.algorithms == ["Ant", "Bee"]


def test_runs_are_preferred_to_their_mean(tmp_path):
    text = "algorithm,problem,fold1,fold2,mean,std|DE,F1,1,3,2,1|GA,F1,4,6,5,1"
    assert samples(read(write(tmp_path, text))) == {"DE/F1": [1, 3], "GA/F1": [4, 6]}


def test_a_column_for_each_dimension(tmp_path):
    study = read(write(tmp_path, "problem,algorithm,10D,30D|F1,DE,1.5,3.5|F1,GA,2.5,4.5"))
    assert study.problems == ["F1 dimension=10", "F1 dimension=30"]


def test_the_average_of_each_group_of_problems_is_none(tmp_path):
    text = "instance,DE,GA|a,1,2|b,3,4|Avg,2,3|c,5,6|d,7,8|Avg,6,7"
    assert read(write(tmp_path, text)).problems == ["a", "b", "c", "d"]


def test_curves_below_each_other_are_runs(tmp_path):
    text = "|".join(f"{step} {run + 1 / (step + 1)}" for run in range(3) for step in range(12))
    found = samples(read(write(tmp_path, {"DE_F1.txt": text, "GA_F1.txt": text})))
    assert [len(runs) for runs in found.values()] == [3, 3]


def test_a_table_without_a_header_may_end_in_the_run(tmp_path):
    cases = [(a, p, run) for a in ("DE", "GA") for p in ("F1", "F2") for run in range(3)]
    text = "|".join(f"{n * 7 % 12}.5,{a},{p},{run}" for n, (a, p, run) in enumerate(cases))
    assert samples(read(write(tmp_path, text)))["DE/F1"] == [0.5, 7.5, 2.5]


def test_switches_are_not_pooled_with_the_seeds(tmp_path):
    cases = [(a, b, seed) for a in (True, False) for b in (0, 1) for seed in range(3)]
    rows = "|".join(f"F1,{a},{b},{seed},{n * 7 % 12}.5" for n, (a, b, seed) in enumerate(cases))
    readings = offered(write(tmp_path, f"problem,repair,elitism,seed,fitness|{rows}"))
    assert len(readings["--factor repair --factor elitism"].algorithms) == 4


def test_the_members_of_a_population_are_runs_only_if_the_user_says_so(tmp_path):
    rows = "|".join(f"{g},{n},{10 - g + n / 7}" for g in range(5) for n in range(3))
    text = f"generation,individual,fitness|{rows}"
    readings = offered(write(tmp_path, {"DE.csv": text, "GA.csv": text}))
    assert any("--column run=individual" in options for options in readings)


def test_a_column_of_another_kind_before_the_algorithms_is_asked_about(tmp_path):
    text = "dataset,IR,Ant,Bee,Cat|maze,9.1,0.7,0.8,0.9|pond,15.2,0.6,0.7,0.5"
    readings = offered(write(tmp_path, text))
    assert readings["--exclude algorithm=IR"].algorithms == ["Ant", "Bee", "Cat"]


def test_other_suffixes_are_read_where_there_is_nothing_else(tmp_path):
    study = read(write(tmp_path, {"DE_F1.result": "3|1|2", "GA_F1.result": "5|6|4"}))
    assert samples(study) == {"DE/F1": [3, 1, 2], "GA/F1": [5, 6, 4]}


def test_what_a_run_found_is_no_part_of_the_design(tmp_path):
    found = ["age;bmi", "sex", "age;bmi", "bmi;sex", "age;bmi", "sex"] * 2
    rows = "|".join(f"{'AB'[n // 6]},{text},0.{n * 7 % 12}1" for n, text in enumerate(found))
    study = read(write(tmp_path, f"method,selected,accuracy|{rows}"))
    assert [len(runs) for runs in samples(study).values()] == [6, 6]


def test_one_measure_of_several_methods(tmp_path):
    header = "dataset,classifier,Score - Ant,Score - Mutual Info,Score - Bee-2"
    path = write(tmp_path, f"{header}|iris,SVM,0.5,0.6,0.7|iris,RF,0.8,0.9,0.4")
    assert "RF / Mutual Info" in offered(path)["--column algorithm=classifier,header.1"].algorithms


@pytest.mark.parametrize(
    "header", ["DE,DE gap(%),GA,GA gap(%)", "DE,p-value DE,GA,p-value GA", "DE,time,GA,time"]
)
def test_columns_about_an_algorithm_are_no_algorithms(tmp_path, header):
    text = f"instance,{header}|maze,1.5,0.1,2.5,0.2|pond,3.5,0.3,4.5,0.4"
    assert read(write(tmp_path, text)).algorithms == ["DE", "GA"]


def test_the_commas_of_lists_in_json_are_no_decimal_marks(tmp_path):
    records = {
        "DE": {"accuracy": [0.125, 0.375], "selected": [1, 2, 3], "time": 1.125},
        "GA": {"accuracy": [0.5, 0.25], "selected": [4, 5], "time": 1.5},
    }
    study = read(write(tmp_path, {"r.json": json.dumps({"iris": records})}))
    assert samples(study) == {"DE/iris": [0.125, 0.375], "GA/iris": [0.5, 0.25]}


@pytest.mark.parametrize(("name", "levels"), [("version", (1, 2)), ("budget", (1000, 5000))])
def test_a_setting_beside_distinct_seeds_is_not_pooled(tmp_path, name, levels):
    cells = product(levels, ("DE", "GA"), ("F1", "F2"), range(3))
    rows = [f"{a},{p},{own},{n * 7919 % 10007},{n % 7}.5" for n, (own, a, p, _) in enumerate(cells)]
    path = write(tmp_path, "|".join([f"algorithm,problem,{name},seed,cost", *rows]))
    assert {*map(len, samples(next(iter(offered(path).values()))).values())} == {3}
