"""Rows, columns and files that stand beside the results neither join nor block them."""

import json
from itertools import product

import pytest

from tests.readers.support import offered, read, refusal, samples, write

WIDE = "problem,DE,GA|F1,1.5,2.5|F2,3.5,7.5|F3,7,2"
CELLS = {"DE/F1": [1.5], "DE/F2": [3.5], "DE/F3": [7], "GA/F1": [2.5], "GA/F2": [7.5], "GA/F3": [2]}
RUNS = "algorithm,problem,run,cost|DE,F1,1,1.5|DE,F1,2,2.5|GA,F1,1,3.5|GA,F1,2,4.5"
SAMPLES = {"DE/F1": [1.5, 2.5], "GA/F1": [3.5, 4.5]}


@pytest.mark.parametrize("footer", ["zork,12,12", "zork,4,4", "zork,12,12|quux,4,4", ",1.5,7.5"])
def test_rows_that_sum_up_those_above_are_left_out_and_listed(tmp_path, footer):
    study = read(write(tmp_path, f"{WIDE}|{footer}"))
    assert samples(study) == CELLS
    assert len(study.skipped) == footer.count("|") + 1


@pytest.mark.parametrize("footer", ["F4,12,11", "F4,1.5,2", "F4,12,12|F5,1,3"])
def test_rows_that_only_resemble_a_summary_stay(tmp_path, footer):
    assert "F4" in read(write(tmp_path, f"{WIDE}|{footer}")).problems


def test_a_file_that_repeats_the_runs_of_another_is_a_question(tmp_path):
    studies = offered(write(tmp_path, {"north.csv": RUNS, "south.csv": RUNS}))
    assert samples(next(iter(studies.values()))) == SAMPLES


def test_a_lone_row_of_another_shape_is_a_question(tmp_path):
    rows = "|".join(f"{key.replace('/', ',')},{value}" for key, (value,) in CELLS.items())
    files = {"a.csv": f"algorithm,problem,cost|{rows}", "b.csv": "problem,SA|F1,9.25"}
    assert CELLS in map(samples, offered(write(tmp_path, files)).values())


def test_a_time_of_day_that_only_some_files_have_is_no_metric(tmp_path):
    files = {
        "DE.csv": "run,cost,Time|1,1.5,2020-08-03 00:09:26|2,2.5,2020-08-03 04:09:15",
        "GA.csv": "run,cost|1,3.5|2,4.5",
    }
    assert samples(read(write(tmp_path, files))) == {"DE/all": [1.5, 2.5], "GA/all": [3.5, 4.5]}


def test_subsets_behind_the_results_are_no_labels(tmp_path):
    cells = product(("DE", "GA"), range(1, 13))
    rows = [f"{a},F{n},{n}.{len(a) + ord(a[0])},0-{min(n, 10)}-17" for a, n in cells]
    study = read(write(tmp_path, "|".join(["algorithm,problem,cost,S", *rows])))
    assert (study.algorithms, len(study.problems)) == (["DE", "GA"], 12)


def test_a_tour_beyond_the_header_can_be_ignored(tmp_path):
    header, *rows = RUNS.split("|")
    path = write(tmp_path, "|".join([header, *(f'{row},"[3, 1, 2]"' for row in rows)]))
    assert samples(next(iter(offered(path).values()))) == SAMPLES


def test_the_mean_and_deviation_of_a_population_are_metrics_of_a_trace(tmp_path):
    steps = "|".join(f"{n},{9 - n}.5,{19 - n}.25,0.{n + 1}" for n in range(8))
    names = product(("DE", "GA"), (1, 2))
    files = {f"{a}/run{n}.csv": f"generation,best,mean,std|{steps}" for a, n in names}
    study = read(write(tmp_path, files), metric="best")
    assert samples(study) == {"DE/all": [2.5, 2.5], "GA/all": [2.5, 2.5]}


def test_an_unknown_ending_is_read_only_where_there_is_nothing_else(tmp_path):
    files = {"DE.report": "1.125|3.125|2.125", "GA.report": "5.125|4.125|6.125", "a.py": "x = 1"}
    assert read(write(tmp_path, files)).algorithms == ["DE", "GA"]
    assert samples(read(write(tmp_path, files | {"runs.csv": RUNS}))) == SAMPLES


def test_options_name_both_a_column_called_file_and_the_name_of_the_file(tmp_path):
    files = {"a.csv": "file,DE,GA|u,1.5,2.5|v,3.5,4.5", "b.csv": "file,DE,GA|u,5.5,6.5|v,7.5,8.5"}
    assert len(read(write(tmp_path, files), column="problem=file,@file").problems) == 4


def test_a_report_is_left_out_unless_its_name_may_be_of_another_algorithm(tmp_path):
    prose = "Friedman: stat=7.00, p=0.07 (not significant)|Wilcoxon DE vs GA: p=0.25"
    study = read(write(tmp_path / "a", {"runs.csv": RUNS, "statistical_report.txt": prose}))
    assert [own.place for own in study.skipped] == ["statistical_report.txt"]
    assert "PSO" in refusal(write(tmp_path / "b", {"runs.csv": RUNS, "PSO_report.txt": prose}))


def test_the_records_of_solvers_are_results_even_if_they_are_called_a_history(tmp_path):
    def document(name):
        solvers = [{"solver": a, "cost": CELLS[f"{a}/{name}"][0]} for a in ("DE", "GA")]
        return json.dumps({"instance": name, "known": {"best_cost": 1}, "history": solvers})

    folder = write(tmp_path, {f"{name}.json": document(name) for name in ("F1", "F2", "F3")})
    assert samples(read(folder, where="title=history")) == CELLS


def test_a_last_row_without_a_name_goes_with_the_summary_above(tmp_path):
    study = read(write(tmp_path, f"{WIDE}|F4,1,3|Mean,3.25,3.75|,0.75,0.25"))
    assert samples(study) == CELLS | {"DE/F4": [1], "GA/F4": [3]}
    assert len(study.skipped) == 2


def test_the_difference_of_two_means_is_no_algorithm(tmp_path):
    names = ",".join(f"{a}_{s}" for a in ("DE", "GA", "DE_minus_GA") for s in ("mean", "std"))
    path = write(tmp_path, f"problem,{names}|F1,9.5,1,7.5,1,2,0.5|F2,6.5,1,5.5,1,1,0.25")
    first = next(iter(offered(path).values()))
    assert samples(first) == {"DE/F1": [9.5], "DE/F2": [6.5], "GA/F1": [7.5], "GA/F2": [5.5]}


def test_scores_on_parts_of_the_data_belong_to_their_record(tmp_path):
    files = {
        f"{a}/iris_seed{seed}.json": json.dumps(
            {"time": 0.5, "val": {"accuracy": n / 8}, "test": {"accuracy": n / 16}}
        )
        for n, (a, seed) in enumerate(product(("knn", "svm"), (1, 2)))
    }
    found = samples(read(write(tmp_path, files)), ("algorithm", "metric"))
    assert (found["svm/val.accuracy"], found["knn/test.accuracy"]) == ([0.25, 0.375], [0, 0.0625])


def test_solutions_beside_traces_are_offered(tmp_path):
    files = {}
    for n, name in enumerate(f"{p}_{a}" for a in ("LS1", "LS2") for p in ("Atlanta", "Boston")):
        files |= {f"{name}.sol": f"10{n}|1,4,2,3,0", f"{name}.trace": f"0.1,30{n}|0.5,20{n}"}
    costs = {"LS1/Atlanta": [100], "LS1/Boston": [101], "LS2/Atlanta": [102], "LS2/Boston": [103]}
    assert costs in map(samples, offered(write(tmp_path, files)).values())


def test_the_latest_file_of_each_algorithm_is_offered(tmp_path):
    days = (("DE", 1), ("DE", 2), ("PSO", 1), ("GA", 3))
    files = {
        f"{name}_2026-01-0{day}.csv": f"problem,run,cost|F1,1,{n}.5|F1,2,{n}.25"
        for n, (name, day) in enumerate(days)
    }
    latest = {"DE/F1": [1.5, 1.25], "PSO/F1": [2.5, 2.25], "GA/F1": [3.5, 3.25]}
    assert latest in map(samples, offered(write(tmp_path, files)).values())


def test_a_column_beside_means_is_a_metric_if_it_is_asked_for(tmp_path):
    path = write(tmp_path, "algorithm,problem,mean,std,turns|DE,F1,1.5,0.5,7.5|GA,F1,2.5,0.25,9.5")
    study = read(path)
    assert samples(study) == {"DE/F1": [1.5], "GA/F1": [2.5]}
    assert any("--metric" in own.reason for own in study.skipped if "turns" in own.place)
    assert samples(read(path, metric="turns")) == {"DE/F1": [7.5], "GA/F1": [9.5]}


def test_a_list_as_long_as_the_number_of_runs_holds_the_runs(tmp_path):
    runs = {"DE/F1": [0.5, 0.7, 0.6], "GA/F1": [0.3, 0.2, 0.4]}
    files = {
        f"{name}.json": json.dumps({"medianHV": sorted(own)[1], "allHV": own, "numRuns": 3})
        for name, own in runs.items()
    }
    assert samples(read(write(tmp_path, files))) == runs


@pytest.mark.parametrize("count", ["n", "num_runs"])
def test_a_list_that_is_only_as_long_as_some_count_replaces_no_result(tmp_path, count):
    files = {
        f"{name}/F1.json": json.dumps(
            {count: 3, "makespan": own, "completion_times": [2, 5.5, own]}
        )
        for name, own in (("DE", 10.5), ("GA", 12.5))
    }
    found = samples(read(write(tmp_path, files)), ("algorithm", "metric"))
    assert (found["DE/makespan"], found["GA/makespan"]) == ([10.5], [12.5])


def test_a_gap_to_something_else_is_a_metric(tmp_path):
    head = "algorithm,problem,gap_vs_bks_mean,gap_vs_bks_std,time_mean,time_std"
    study = read(write(tmp_path, f"{head}|DE,F1,1.5,0.5,7,1|GA,F1,2.5,0.25,9,2"))
    assert samples(study, ["metric"]) == {"gap_vs_bks": [1.5, 2.5], "time": [7, 9]}


def test_other_files_beside_logs_are_no_runs(tmp_path):
    files = {}
    for name, base in (("DE", 1), ("GA", 2)):
        files[f"{name}/F1.log"] = f"cost={base}.5 evals=100|cost={base}.25 evals=100"
        files[f"{name}/F1.time"] = "1000.511000000000000000"
    assert samples(read(write(tmp_path, files))) == {"DE/F1": [1.5, 1.25], "GA/F1": [2.5, 2.25]}


def test_problems_may_be_called_tests(tmp_path):
    files = {
        f"{name}.json": json.dumps(
            {
                "algorithm": name,
                "test_small": {"cost": [n, 3, 2]},
                "test_large": {"cost": [n, 30, 20]},
            }
        )
        for n, name in enumerate(("DE", "GA"), 5)
    }
    assert samples(read(write(tmp_path, files)))["GA/test_large"] == [6, 30, 20]


def test_a_numbered_run_under_a_summary_is_not_dropped(tmp_path):
    assert "line 7 has no algorithm" in refusal(write(tmp_path, f"{RUNS}|Mean,,,3|,F1,3,5.5"))


def test_the_mean_of_a_single_run_is_that_run(tmp_path):
    path = write(tmp_path, "algorithm,problem,n,mean,std|DE,F1,1,1.5,0|GA,F1,1,2.5,0")
    assert samples(read(path)) == {"DE/F1": [1.5], "GA/F1": [2.5]}
