"""What fits the structure of a study, and could be read as part of it in silence."""

import json
import random

import pytest

from tests.readers.support import offered, read, refusal, samples, write


def test_pairs_of_mean_and_deviation_are_not_taken_for_runs(tmp_path):
    pairs = {"DE": {"F1": [9.5, 0.5], "F2": [7.5, 0.25]}, "GA": {"F1": [8.5, 1], "F2": [6.5, 0.5]}}
    path = write(tmp_path, {"r.json": json.dumps(pairs)})
    studies = offered(path)
    means = {"DE/F1": [9.5], "DE/F2": [7.5], "GA/F1": [8.5], "GA/F2": [6.5]}
    assert samples(studies["--column statistic=row"]) == means
    assert samples(studies["--column run=row"])["DE/F1"] == [9.5, 0.5]
    study = read(path, column={"statistic": "row"}, published_runs=30)
    assert sorted(study.published["std"]) == [0.25, 0.5, 0.5, 1]


def test_two_runs_in_no_order_are_runs(tmp_path):
    runs = {"DE": {"F1": [9.5, 8.5], "F2": [1.5, 2.5]}, "GA": {"F1": [3.5, 4], "F2": [6.5, 0.5]}}
    assert samples(read(write(tmp_path, {"r.json": json.dumps(runs)})))["DE/F2"] == [1.5, 2.5]


@pytest.mark.parametrize("name", ["ALL", "Overall", "Total", "all functions"])
def test_a_problem_named_like_a_total_is_a_question(tmp_path, name):
    rows = [f"{a},{p},{n},{n}.5" for a in ("DE", "GA") for p in ("F1", name, "F2") for n in (1, 2)]
    studies = offered(write(tmp_path, "algorithm,problem,run,error|" + "|".join(rows)))
    assert [{*own.problems} for own in studies.values()] == [{"F1", "F2"}, {"F1", "F2", name}]


@pytest.mark.parametrize(
    "name", ["F1_old", "F1 copy", "F1 - Copy (2)", "F1 (1)", "F1(1)", "Copy of F1"]
)
def test_a_file_named_like_a_copy_is_a_question(tmp_path, name):
    names = ["DE/F1", "DE/F2", "GA/F1", "GA/F2", f"DE/{name}"]
    files = {f"{own}.csv": f"run,error|1,{n}.5|2,{n}.75" for n, own in enumerate(names)}
    first = next(iter(offered(write(tmp_path, files)).values()))
    assert samples(first) == {own: [n + 0.5, n + 0.75] for n, own in enumerate(names[:4])}


def test_a_note_that_halves_every_sample_is_not_pooled(tmp_path):
    rows = [
        f"{a},{p},{n}.5,{info}"
        for a in ("DE", "GA")
        for p in ("F1", "F2")
        for n, info in enumerate(["cold", "cold", "warm", "warm"])
    ]
    studies = offered(write(tmp_path, "algorithm,problem,error,info|" + "|".join(rows)))
    assert len(studies["--column algorithm=algorithm,info"].algorithms) == 4


@pytest.mark.parametrize("row", ["{k} {mean}", "{mean} {std}", "{mean} {worst} {std}"])
def test_statistics_that_rise_with_the_functions_are_not_taken_for_traces(tmp_path, row):
    files = {
        f"{name}.txt": "|".join(
            row.format(k=k, mean=100 * k + at + k % 3, worst=100 * k + 9.5, std=k * at + k % 4)
            for k in range(1, 31)
        )
        for name, at in (("DE", 0.25), ("GA", 0.625))
    }
    studies = offered(write(tmp_path, files)).values()
    assert any((len(own.algorithms), len(own.problems)) == (2, 30) for own in studies)


def test_the_metric_that_a_method_optimised_may_be_part_of_its_name(tmp_path):
    rows = [
        f"{d},{m},{goal},{n},0.{n}{k}5,0.{k}{n}"
        for d in ("iris", "wine")
        for m in ("forward", "backward")
        for k, goal in enumerate(["accuracy", "recall"])
        for n in (1, 2, 3)
    ]
    header = "dataset,method,criterion,run,test_accuracy,test_recall|"
    readings = offered(write(tmp_path, header + "|".join(rows)))
    assert len(readings["--column algorithm=method,criterion"].algorithms) == 4


def test_the_scores_of_models_beside_a_time_may_be_metrics(tmp_path):
    results = {
        data: {
            name: {"catboost": 0.5 + n / 8, "knn": 0.25 + n / 16, "execution_time": 1.5 + n}
            for n, name in enumerate(["ant", "bee", "wasp"])
        }
        for data in ("iris", "wine")
    }
    studies = offered(write(tmp_path, {"r.json": json.dumps(results)})).values()
    assert ["ant", "bee", "wasp"] in [own.algorithms for own in studies]


def test_headings_may_cross_two_measures_with_the_methods(tmp_path):
    header = ",".join(f"{m} - {a}" for m in ("Score", "Rank") for a in ("Ant", "Bee", "Wasp"))
    rows = "iris,SVM,0.5,0.6,0.7,3,2,1|iris,RF,0.8,0.9,0.4,2,1,3"
    studies = offered(write(tmp_path, f"dataset,classifier,{header}|{rows}")).values()
    assert any("RF / Bee" in own.algorithms for own in studies)


def iterations(gain):
    draw = random.Random(1).random
    rows = [
        f"{a},F{p},{n},{draw() + gain * n},{draw() - gain * n}"
        for a in ("DE", "GA")
        for p in range(1, 101)
        for n in range(5)
    ]
    return "algorithm,problem,iteration,accuracy,loss|" + "|".join(rows)


def test_iterations_without_progress_in_many_samples_are_runs(tmp_path):
    study = read(write(tmp_path, iterations(0)))
    assert study.traces is None
    assert len(study.runs) == 2 * 2 * 100 * 5


def test_iterations_with_slight_progress_are_a_question(tmp_path):
    assert "--column budget=iteration" in offered(write(tmp_path, iterations(0.05)))


def test_the_times_of_iterations_that_are_runs_are_a_metric(tmp_path):
    study = read(write(tmp_path, iterations(0).replace("loss", "time")))
    assert [metric.name for metric in study.metrics] == ["accuracy", "time"]


@pytest.mark.parametrize("run", ["run,", ""])
def test_the_number_of_features_that_each_run_chose_is_a_metric(tmp_path, run):
    draw = random.Random(1)
    rows = [
        f"{d},{m},{f'{n},' * bool(run)}{draw.randint(3, 9)},{draw.random()}"
        for d in ("iris", "wine")
        for m in ("DE", "GA")
        for n in range(6)
    ]
    study = read(write(tmp_path, f"dataset,method,{run}n_features,accuracy|" + "|".join(rows)))
    assert study.problems == ["iris", "wine"]
    assert {metric.name for metric in study.metrics} == {"n_features", "accuracy"}


def test_p_values_beside_the_results_are_no_metric(tmp_path):
    rows = [f"{a},{p},{n},{n}.5" for a in ("DE", "GA") for p in ("F1", "F2") for n in (1, 2)]
    files = {
        "runs.csv": "algorithm,problem,run,error|" + "|".join(rows),
        "tests.csv": "problem,algorithm,statistic,p_value|F1,GA,3.5,0.04|F2,GA,1.5,0.3",
    }
    assert [metric.name for metric in read(write(tmp_path, files)).metrics] == ["error"]


def test_what_a_repeated_run_found_is_no_part_of_its_algorithm(tmp_path):
    found = ["a, b", "c, d", "a, b", "e, f", "a, b", "c, d"]
    runs = ["DE,1", "DE,2", "DE,2", "GA,1", "GA,2", "GA,3"]
    rows = [f'F1,{run},{n}.5,"{found[n]}"' for n, run in enumerate(runs)] * 2
    studies = offered(write(tmp_path, "problem,algorithm,seed,error,chosen|" + "|".join(rows)))
    assert studies["--column run=seed,row"].algorithms == ["DE", "GA"]


def test_a_lone_run_above_its_wider_summary_is_no_title(tmp_path):
    summary = "avg_time;avg_cost;best_cost;worst_cost;avg_gap|1.5;7;7;7;0.5"
    files = {f"{name}/F1.csv": f"time;gap;cost|1.5;0.5;7||{summary}" for name in ("DE", "GA")}
    study = read(write(tmp_path, files), metric="cost")
    assert samples(study) == {"DE/F1": [7], "GA/F1": [7]}


def _records_of_traces(with_budgets):
    return [
        {"algorithm": name, "problem": problem, "gen": 4 + shift}
        | {"cost_list": [[9.5, 8.5, 7.5, run + shift + 0.5] for run in (1, 2)]}
        | ({"evaluation_list": [[10, 20, 30, 40]] * 2} if with_budgets else {})
        for shift, name in enumerate(("DE", "GA"))
        for problem in ("F1", "F2")
    ]


def test_lists_of_traces_beside_their_budgets_are_runs(tmp_path):
    study = read(write(tmp_path, {"r.json": json.dumps(_records_of_traces(True))}))
    assert [metric.name for metric in study.metrics] == ["cost_list"]
    assert samples(study)["GA/F2"] == [2.5, 3.5]


def test_lists_of_lists_of_results_are_not_dropped(tmp_path):
    path = write(tmp_path, {"r.json": json.dumps(_records_of_traces(False))})
    assert "'cost_list' holds lists of lists" in refusal(path)


def test_a_version_may_be_the_problems(tmp_path):
    rows = [
        f"{p},v{v},{n},{n}.{v}5,{n}.{v}7" for p in ("tar", "zip") for v in (1, 2) for n in (1, 2, 3)
    ]
    path = write(tmp_path, "problem,version,run,DE,GA|" + "|".join(rows))
    assert {(2, 4), (4, 2)} <= {
        (len(s.algorithms), len(s.problems)) for s in offered(path).values()
    }


def test_a_count_of_runs_and_two_budgets_make_no_runs_or_traces_unasked(tmp_path):
    rows = [
        f"{a},F{p},{budget},{9 if (p, budget) == (2, 60) else 10},{p}.{budget}1"
        for a in ("DE", "GA")
        for p in (1, 2, 3)
        for budget in (20, 60)
    ]
    studies = offered(write(tmp_path, "algorithm,problem,budget,runs,cost|" + "|".join(rows)))
    assert {len(study.problems) for study in studies.values()} == {3, 6}
    assert not any("runs" in options for options in studies)


def test_tests_of_pairs_are_no_results_even_alone(tmp_path):
    rows = "iris,DE,GA,3.5,0.02|iris,DE,PSO,1.5,0.2|wine,DE,GA,2.5,0.04|wine,DE,PSO,0.5,0.7"
    path = write(tmp_path, f"dataset,algorithm_a,algorithm_b,statistic,p_value|{rows}")
    assert "has p-values, and may hold no results" in refusal(path)


def test_medians_of_other_algorithms_are_not_taken_for_single_runs(tmp_path):
    files = {
        "runs.csv": "algorithm,problem,seed,cost|DE,F1,1,1.5|DE,F1,2,2.5|GA,F1,1,3.5|GA,F1,2,4.5",
        "summary.csv": "algorithm,problem,seed,cost,size|SA,F1,1.5,5.5,7|PSO,F1,1.5,6.5,9",
    }
    studies = offered(write(tmp_path, files)).values()
    assert ["DE", "GA"] in [own.algorithms for own in studies]
