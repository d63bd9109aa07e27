"""Headings that are made of a thing, a measure and a statistic."""

import pytest

from tests.readers.support import inspected, read, samples, write

BOTH = {"cost/DE/F1": [1.5], "time/DE/F1": [2.5], "cost/GA/F1": [3.5], "time/GA/F1": [4.5]}


def on_first_problem(folder, header, **options):
    """The study of a table whose first row is 1.5, 2.5, …"""
    columns = range(1, header.count(",") + 2)
    rows = [f"F{p}," + ",".join(str(c * p + 0.5) for c in columns) for p in (1, 2, 3)]
    study = read(write(folder, "|".join([f"problem,{header}", *rows])), **options)
    found = samples(study, ("metric", "algorithm", "problem"))
    return {key: values for key, values in found.items() if key.endswith("/F1")}


@pytest.mark.parametrize(
    "header",
    [
        "DE cost,DE time,GA cost,GA time",
        "cost (DE),time (DE),cost (GA),time (GA)",
        "DE_cost,time_DE,GA-Cost,time GA",
        "costDE,timeDE,costGA,timeGA,best_cost",
        "DE_mean_cost,DE_mean_time,GA_mean_cost,GA_mean_time,DE_sd_cost,GA_sd_cost",
    ],
)
def test_things_and_measures_are_found_wherever_they_stand(tmp_path, header):
    assert on_first_problem(tmp_path, header) == BOTH


def test_a_thing_may_lack_a_measure_and_features_are_left_out(tmp_path):
    header = "service time,CK W,Run time CK_W,RCL,Run time RCL,exact,X,Run time X"
    assert on_first_problem(tmp_path, header) == {
        "value/CK W/F1": [2.5],
        "Run time/CK W/F1": [3.5],
        "value/RCL/F1": [4.5],
        "Run time/RCL/F1": [5.5],
        "value/exact/F1": [6.5],
        "value/X/F1": [7.5],
        "Run time/X/F1": [8.5],
    }


def test_a_dimension_before_a_statistic_joins_the_problem(tmp_path):
    text = (
        "algorithm,problem,D2_Mean,D2_Std,D10_Mean,D10_Std|DE,F1,1.5,.1,2.5,.2|GA,F1,3.5,.1,4.5,.2"
    )
    assert sorted(samples(read(write(tmp_path, text))).values()) == [[1.5], [2.5], [3.5], [4.5]]


def test_the_mean_of_something_else_does_not_hide_the_results(tmp_path):
    text = "model,rmse,mean_residual,residual_std|SVM,1.5,.1,.3|RF,2.5,.2,.4"
    assert samples(read(write(tmp_path, text)), ("metric", "algorithm"))["rmse/RF"] == [2.5]


def test_chinese_headings_have_no_gaps(tmp_path):
    found = on_first_problem(tmp_path, "DE平均值,DE标准差,遗传算法平均值,遗传算法标准差")
    assert found == {"value/DE/F1": [1.5], "value/遗传算法/F1": [3.5]}


def test_the_phases_of_one_algorithm_are_no_algorithms(tmp_path):
    path = write(tmp_path, "run,build_time,search_time,best_cost|1,.1,.5,7.5|2,.2,.4,6.5")
    assert "header.1" not in [field.name for field in inspected(path).fields]


def test_a_column_of_winners_is_no_algorithm(tmp_path):
    text = "problem,DE cost,GA cost,Winner|F1,1.5,2.5,DE|F2,4.5,3.5,GA|F3,5.5,6.5,DE"
    assert list(read(write(tmp_path, text)).algorithms) == ["DE", "GA"]


def test_the_time_of_one_algorithm_does_not_name_the_results_of_all(tmp_path):
    text = "problem,DE,GA,GA_time|F1,0.5,0.75,9.5|F2,0.25,0.125,8.5"
    study = read(write(tmp_path, text))
    assert {own.name: own.better for own in study.metrics} == {"value": None, "time": "lower"}
    assert samples(study, ("metric", "algorithm")) == {
        "value/DE": [0.5, 0.25],
        "value/GA": [0.75, 0.125],
        "time/GA": [9.5, 8.5],
    }


def test_metrics_without_a_deviation_stay_beside_those_with_one(tmp_path):
    text = "model,CV_MAE_Mean,CV_MAE_Std,Test_MAE,Test_RMSE|SVM,1.5,.1,2.5,3.5|RF,4.5,.2,5.5,6.5"
    path = write(tmp_path, text)
    found = samples(read(path), ("metric", "algorithm"))
    assert [found[f"{name}/RF"] for name in ("CV_MAE", "Test_MAE", "Test_RMSE")] == [
        [4.5],
        [5.5],
        [6.5],
    ]
    study = read(path, published_runs=5)
    assert study.published["std"].tolist() == [0.1, 0.2]
    assert samples(study, ("metric", "algorithm"))["Test_MAE/SVM"] == [2.5]


def test_runs_are_numbered_behind_the_measure(tmp_path):
    found = on_first_problem(tmp_path, "DE_0,DE_time_0,GA_0,GA_time_0,GA_1,GA_time_1")
    assert (found["value/DE/F1"], found["time/GA/F1"]) == ([1.5], [4.5, 6.5])


def test_measures_of_other_names_do_not_make_each_column_an_algorithm(tmp_path):
    header = "DE_cost,DE_time,GA_cost,GA_time,PSO_obj,PSO_runtime"
    metrics = ["cost", "time", "obj", "runtime"]
    found = on_first_problem(tmp_path, header, column={"algorithm": "header.1"}, metric=metrics)
    assert found == BOTH | {"obj/PSO/F1": [5.5], "runtime/PSO/F1": [6.5]}


def test_a_comparison_of_two_algorithms_is_no_third(tmp_path):
    text = "problem,DE,GA,GA vs. DE|F1,1.5,2.5,1.7|F2,4.5,3.5,2.8|F3,5.5,6.5,3.2"
    assert list(read(write(tmp_path, text)).algorithms) == ["DE", "GA"]


def test_the_same_numbers_over_every_table_are_headings(tmp_path):
    files = {"GA.csv": "1464,31,1046|0.5,0.6,0.7|0.1,0.2,0.3", "DE.csv": "1464,31,1046|0.4,0.8,0.9"}
    assert samples(read(write(tmp_path, files), across="problems"))["GA/31"] == [0.6, 0.2]
