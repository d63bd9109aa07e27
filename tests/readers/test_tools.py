"""What the field's tools write, in the forms that the public data sets do not show."""

import json

import numpy as np
import pytest
from scipy.io import savemat

from tests.readers.support import directions, read, refusal, samples, trace, write


def matrix(rows, runs=30, last=None):
    lines = [" ".join(str((rows - row) * 100 + run) for run in range(runs)) for row in range(rows)]
    return "|".join(lines + ([" ".join(map(str, last))] if last else []))


@pytest.mark.parametrize(
    ("name", "rows", "unit", "first", "last"),
    [
        ("DE_1_30.txt", 11, "evaluations", 3000, 300_000),
        ("DE_1_7.txt", 11, "checkpoint", 1, 11),
        ("DE_1_30.txt", 17, "evaluations", 30, 300_000),
        ("DE_1_(010)_10.txt", 16, "evaluations", 200, 200_000),
        ("DE_1_30.txt", 14, "evaluations", 3000, 300_000),
        ("DE_1_5.txt", 16, "evaluations", 400, 50_000),
        ("DE_(010)_1_10.txt", 16, "evaluations", 200, 200_000),
        ("DE_1_10.txt", 16, "checkpoint", 1, 16),
    ],
)
def test_cec_budgets_follow_the_year(tmp_path, name, rows, unit, first, last):
    study = read(write(tmp_path, {name: matrix(rows)}))
    assert samples(study) == {"DE/1": list(range(100, 130))}
    assert (study.budget_name, trace(study, 0)[0][0], study.runs["spent"][0]) == (unit, first, last)


def test_the_last_row_of_cec_2022_counts_evaluations(tmp_path):
    study = read(write(tmp_path, {"DE_1_10.txt": matrix(16, last=[400] + [200_000] * 29)}))
    assert samples(study) == {"DE/1": list(range(100, 130))}
    assert trace(study, 0) == [(200, 1600), (316, 1500), (400, 100)]
    assert study.runs["spent"].tolist()[:2] == [400, 200_000]


def errors(rows, runs=30, scale=1e4):
    falling = np.random.default_rng(0).uniform(0.5, 1, (rows, runs)).cumprod(axis=0)
    return falling * scale


def text(numbers):
    return "|".join(" ".join(map(str, row)) for row in np.asarray(numbers).tolist())


@pytest.mark.parametrize("last", [17, 0, 900, np.nan, 200_000, 2e9 + 0.5])
@pytest.mark.parametrize("turn", [np.asarray, np.transpose])
def test_the_last_row_of_cec_2022_is_never_an_error(tmp_path, last, turn):
    unsolved, solved = errors(16, scale=1e9), errors(16) * (np.arange(16) < 3)[:, None]
    files = {
        "DE_1_10.txt": text(turn(np.vstack([solved, [4] * 30]))),
        "DE_2_10.txt": text(turn(np.vstack([unsolved, [last] * 30]))),
    }
    study = read(write(tmp_path, files))
    assert samples(study) == {"DE/1": [0] * 30, "DE/2": unsolved[-1].tolist()}
    assert set(study.runs["spent"]) == {200_000, last if last > 17 else 200_000}


def test_solved_functions_of_cec_2015_keep_their_last_row(tmp_path):
    solved = errors(17, 51) * (np.arange(17) < 16)[:, None]
    study = read(write(tmp_path, {"DE_1_10.txt": text(solved)}))
    assert (samples(study), study.runs["spent"][0]) == ({"DE/1": [0] * 51}, 100_000)


@pytest.mark.parametrize(("rows", "runs"), [(14, 51), (14, 20), (200, 25)])
def test_a_transposed_cec_matrix_that_is_soon_solved(tmp_path, rows, runs):
    numbers = errors(rows, runs)
    numbers[2:] = 0
    numbers[1:, -1] = 7
    study = read(write(tmp_path, {"DE_1_10.txt": text(numbers.T)}))
    assert samples(study) == {"DE/1": [0] * (runs - 1) + [7]}


@pytest.mark.parametrize(
    ("first", "budget"),
    [
        (np.arange(1, 15), 100_000),
        (np.linspace(0.01, 1, 14), 100_000),
        (np.arange(1, 15) * 50, 700),
    ],
)
def test_a_first_column_of_a_cec_matrix_may_count_anything(tmp_path, first, budget):
    study = read(write(tmp_path, {"DE_1_10.txt": text(np.column_stack([first, errors(14)]))}))
    assert (samples(study), study.runs["spent"][0]) == ({"DE/1": errors(14)[-1].tolist()}, budget)


def test_a_cec_matrix_under_the_numbers_of_its_runs(tmp_path):
    study = read(write(tmp_path, {"DE_1_10.txt": text([np.arange(1, 31), *errors(14)])}))
    assert trace(study, 0)[0] == (1000, errors(14)[0, 0])


@pytest.mark.parametrize(
    ("names", "rows", "found"),
    [
        (("A_(000)_1_10", "A_1_(010)_10"), 16, {"A/1 (000)", "A/1 (010)"}),
        (("DE_100_1_10", "DE_110_1_10"), 14, {"DE_100/1", "DE_110/1"}),
        (("Abc1_10_pop_50", "Xyz12_10_pop_50"), 14, {"Abc/1", "Xyz/12"}),
        (("A_F1_10", "B_01_10D", "C_1_D10"), 14, {"A/1", "B/1", "C/1"}),
    ],
)
def test_the_names_of_cec_files(tmp_path, names, rows, found):
    files = {f"{name}.txt": matrix(rows) for name in names}
    assert set(samples(read(write(tmp_path, files)))) == found


def test_the_shifts_and_rotations_of_a_cec_suite_are_no_results(tmp_path):
    files = {f"{name}/{name}_1_10.txt": matrix(14) for name in ("DE", "GA")}
    files |= {"input_data/shift_data_1.txt": "1.5 2.5", "input_data/M_1_D10.txt": "1 0|0 1"}
    study = read(write(tmp_path, files))
    assert (set(samples(study)), len(study.skipped)) == ({"DE/1", "GA/1"}, 2)


def test_cec_2022_beside_an_entry_without_its_last_row(tmp_path):
    files = {"A_1_10.txt": matrix(16, last=[200_000] * 30), "B_1_10.txt": matrix(16)}
    study = read(write(tmp_path, files))
    assert samples(study) == {name: list(range(100, 130)) for name in ("A/1", "B/1")}
    assert study.budget_name == "checkpoint"


def test_the_rows_of_a_cec_matrix_that_often_rises_are_no_problems(tmp_path):
    numbers = errors(14) * np.random.default_rng(1).lognormal(0, 1, (14, 30))
    path = write(tmp_path, {f"{a}_1_10.txt": text(numbers) for a in ("DE", "GA")})
    assert "--rows steps" in refusal(path)
    assert samples(read(path, rows="steps"))["GA/1"] == numbers[-1].tolist()


def test_values_that_only_rise_now_and_then_are_no_errors(tmp_path):
    numbers = errors(1) + (np.arange(40) > 5)[:, None]
    path = write(tmp_path, {"GA_1_10.txt": text(numbers)})
    assert directions(read(path, rows="steps")) == {"value": None}


def test_a_cec_matrix_that_is_cut_short(tmp_path):
    files = {"A_1_10.txt": text(errors(11)), "B_1_10.txt": text(errors(9))}
    assert "B_1_10.txt has 9 checkpoints" in refusal(write(tmp_path, files))


def test_one_trace_in_each_file_is_no_cec_matrix(tmp_path):
    log = text(np.column_stack([np.arange(1, 21) * 100, errors(20, 1)]))
    path = write(tmp_path, {f"DE_1_{run}.txt": log for run in (1, 2, 3)})
    assert "dimension" not in " ".join(read(path).problems)
    study = read(path, pattern="{algorithm}_{problem}_{run}.txt")
    assert samples(study) == {"DE/1": [errors(20, 1)[-1, 0]] * 3}


def test_costs_at_times_that_hardly_advance_are_no_cec_matrix(tmp_path):
    log = text(np.column_stack([[0] * 10 + [0.06], errors(11, 1)]))
    path = write(tmp_path, {f"DE_1_{run}.txt": log for run in (10, 30)})
    columns = {"budget": "row", "value": "2"}
    study = read(path, pattern="{algorithm}_{problem}_{run}.txt", column=columns)
    assert samples(study) == {"DE/1": [errors(11, 1)[-1, 0]] * 2}


def test_cec_dimensions_are_never_pooled(tmp_path):
    path = write(tmp_path, {f"L_DE_1_{d}.txt": matrix(14) for d in (10, 30)})
    assert list(samples(read(path))) == ["L_DE/1 dimension=10", "L_DE/1 dimension=30"]


def test_cec_under_other_names(tmp_path):
    path = write(tmp_path, {"10/DE-7.txt": matrix(14)})
    study = read(path, pattern="{D}/{algorithm}-{problem}.txt")
    assert (list(samples(study)), study.runs["spent"][0]) == (["DE/7"], 100_000)


def test_platemo_snapshots_are_a_trace(tmp_path):
    result = np.array([[100, 0], [200, 0]], object)
    metric = {"runtime": 2.5, "IGD": [[0.5], [0.25]], "PD": [[100, 7], [200, 8]]}
    savemat(tmp_path / "GA_Sparse_NN_M2_D30_1.mat", {"result": result, "metric": metric})
    study = read(tmp_path)
    assert samples(study) == {"GA/Sparse_NN": [2.5, 0.25, 8]}
    assert directions(study) == {"runtime": "lower", "IGD": "lower", "PD": "higher"}
    assert [trace(study, row) for row in range(3)] == [
        [],
        [(100, 0.5), (200, 0.25)],
        [(100, 7), (200, 8)],
    ]


def test_platemo_directions_and_its_first_file_names(tmp_path):
    better = {"NHV": "higher", "Coverage": "lower", "Worst_HV": "higher"}
    better |= {"Task1_IGD": "lower", "Upper_level_Min_value": "lower"}
    savemat(tmp_path / "GA_ZDT1_M2_1.mat", {"metric": dict.fromkeys(better, 0.5)})
    study = read(tmp_path)
    assert (samples(study), directions(study)) == ({"GA/ZDT1": [0.5] * 5}, better)


def test_platemo_runs_may_start_infeasible(tmp_path):
    result = np.array([[100, 0], [200, 0]], object)
    metric = {"Min_value": [[np.nan], [3.0]]}
    savemat(tmp_path / "GA_P_M1_D30_1.mat", {"result": result, "metric": metric})
    assert samples(read(tmp_path)) == {"GA/P": [3]}


def coco_files(suite="bbob", final="2.0e-01"):
    info = f"suite = '{suite}', funcId = 1, DIM = 2, algId = 'A'\n%\n{suite}/f.dat, 1:9|{final}"
    return {f"{suite}.info": info.encode(), f"{suite}/f.dat": "% f evaluations|1 0 5|4 0 0.204"}


def test_coco_suites_have_their_own_functions(tmp_path):
    study = read(write(tmp_path, coco_files() | coco_files("bbob-constrained")))
    assert samples(study) == {"A/f1": [0.204], "A/constrained f1": [0.204]}


def test_coco_with_two_objectives(tmp_path):
    info = b"suite = 'bbob-biobj', algorithm = 'A', indicator = 'hyp', folder = 'd'\n%\n"
    info += b"function =  1, dim =  2, f_hyp.dat, 1:9|2.5e-01"
    dat = "%|% instance = 1|% function evaluation|1\t1.5\t1.6|9\t0.25\t0.3"
    study = read(write(tmp_path, {"x_hyp.info": info, "d/f_hyp.dat": dat}))
    assert samples(study) == {"A/biobj f1": [0.25]}


def test_coco_traces_that_lack_the_last_improvement(tmp_path):
    path = write(tmp_path, coco_files(final="1.7e-01"))
    assert trace(read(path), 0) == [(1, 5), (4, 0.204), (9, 0.17)]
    write(tmp_path, {"bbob/f.tdat": "% f evaluations|1 0 5"})
    assert "cut short" in refusal(path)


def ioh_files(dat, **more):
    runs = [{"instance": 1, "evals": 50, "best": {"evals": 7, "y": y}} for y in (3.00000000001, 4)]
    index = {"function_id": 1, "function_name": "OneMax", "maximization": True}
    index |= {
        "algorithm": {"name": "EA"},
        "scenarios": [{"dimension": 9, "path": "d/f.dat", "runs": runs}],
        **more,
    }
    return {"f1.json": json.dumps(index), "d/f.dat": dat}


def test_ioh_index_alone_finds_its_traces(tmp_path):
    write(tmp_path, ioh_files("evaluations raw_y|1 1|7 3.0000000000|50 2|evaluations raw_y|7 4"))
    study = read(tmp_path / "f1.json")
    assert trace(study, 0) == [(1, 1), (7, 3.00000000001), (50, 2)]
    assert study.runs["spent"].tolist() == [50, 50]
    assert study.runs["run"].tolist() == ["1", "1 (2)"]
    assert (study.metrics[0].better, study.metrics[0].best_so_far) == ("higher", True)


def test_ioh_traces_that_lack_a_run_are_cut_short(tmp_path):
    assert "1 of the 2 runs" in refusal(write(tmp_path, ioh_files("evaluations raw_y|1 1")))


def test_an_ioh_index_that_omits_an_earlier_run(tmp_path):
    dat = "|".join(f"evaluations raw_y|7 {y}" for y in (9, 3, 4))
    assert "2 of the 3 runs" in refusal(write(tmp_path, ioh_files(dat)))


def test_ioh_attributes_name_no_runs(tmp_path):
    dat = "evaluations raw_y|1 1|7 3|evaluations raw_y|1 1|7 4"
    study = read(write(tmp_path, ioh_files(dat, experiment_attributes=[{"seed": "5"}])))
    assert study.runs["run"].tolist() == ["1", "1 (2)"]


@pytest.mark.parametrize("direction", [b'maximization = "T"', b"suite = 'PBO'"])
def test_the_older_format_of_ioh(tmp_path, direction):
    info = direction + b', funcId = 1, DIM = 4, algId = "EA"\n%\nd/f.dat, 1:9|3;0.5\n'
    dat = '"function evaluation" "current f(x)" "best-so-far f(x)"|1 2 2|5 3 3|9 1 3'
    study = read(write(tmp_path, {"IOHprofiler_f1.info": info, "d/f.dat": dat}))
    assert (samples(study), directions(study)) == ({"EA/f1": [3]}, {"raw_y": "higher"})


def test_an_index_cannot_reach_outside_its_folder(tmp_path):
    path = write(tmp_path, {"x.info": b"funcId = 1\n../other.dat, 1:5|1\n"})
    assert "no file within its folder" in refusal(path)


def test_mealpy_traces_replace_its_final_values(tmp_path):
    files = {
        "best_fit/DE_best_fit.csv": "P|1|2",
        "convergence/DE/P_convergence.csv": "trial_1,trial_2|5,6|1,2",
    }
    study = read(write(tmp_path, files))
    assert (samples(study), trace(study, 1)) == ({"DE/P": [1, 2]}, [(1, 6), (2, 2)])
    assert directions(study) == {"best_fit": None}


@pytest.mark.parametrize("problems", [("1", "2"), ("Step", "Sum")])
def test_mealpy_problems_may_have_any_name(tmp_path, problems):
    path = write(tmp_path, {"best_fit/A_best_fit.csv": ",".join(problems) + "|0.5,3.5|1.5,2.5"})
    assert samples(read(path)) == {f"A/{problems[0]}": [0.5, 1.5], f"A/{problems[1]}": [3.5, 2.5]}


def test_mealpy_with_one_trial(tmp_path):
    files = {f"convergence/A/{p}_convergence.csv": "trial_1|5|2" for p in ("F1", "F2")}
    assert samples(read(write(tmp_path, files))) == {"A/F1": [2], "A/F2": [2]}


def test_mealpy_trials_may_stop_early(tmp_path):
    path = write(tmp_path, {"convergence/A/P_convergence.csv": "trial_1,trial_2|5,6|4,3|,2"})
    assert samples(read(path)) == {"A/P": [4, 2]}


def test_not_every_best_fit_is_of_mealpy(tmp_path):
    files = {f"{a}_best_fit.csv": "run,fitness|1,5|2,7" for a in ("GA", "DE")}
    assert list(samples(read(write(tmp_path, files))).values()) == [[5, 7], [5, 7]]


def test_mealpy_as_json(tmp_path):
    files = {f"best_fit/{a}_best_fit.json": '{"P": {"0": 1.5, "1": 2.5}}' for a in "AB"}
    assert samples(read(write(tmp_path, files))) == {"A/P": [1.5, 2.5], "B/P": [1.5, 2.5]}


def test_evolopy_averages_are_not_runs(tmp_path):
    head = "Optimizer,objfname,ExecutionTime,Iter1,Iter2"
    files = {
        "experiment_details.csv": f"{head}|GA,F1,1,4,3|GA,F1,2,6,5",
        "experiment.csv": f"{head}|GA,F1,1.5,5,4",
    }
    assert samples(read(write(tmp_path, files))) == {"GA/F1": [3, 5]}
    assert samples(read(tmp_path, metric=["fitness", "ExecutionTime"])) == {"GA/F1": [3, 5, 1, 2]}


def test_evolopy_with_a_folder_for_each_function(tmp_path):
    head = "Run,Optimizer,objfname,ExecutionTime,Best,Iter1,Iter2,Iter3"
    files = {
        "SSA/F1/detailed_results.csv": f"{head}|1,SSA,F1,1,0,0.0,4,3|2,SSA,F1,2,0,0,6,5",
        "SSA/F1/avg_results.csv": "Optimizer,objfname,ExecutionTime,Iter1,Iter2|SSA,F1,1.5,5,4",
        "SSA/config.txt": "Optimizer: SSA|Dimension: 30|Iterations: 3",
    }
    study = read(write(tmp_path, files))
    assert (samples(study), directions(study)) == ({"SSA/F1": [3, 5]}, {"fitness": "lower"})
    assert trace(study, 0) == [(2, 4), (3, 3)]


def test_the_statistics_of_jmetalpy_are_no_runs(tmp_path):
    head = "Algorithm,Problem,ExecutionId,IndicatorName,IndicatorValue"
    files = {
        "QualityIndicatorSummary.csv": f"{head}|A,ZDT1,0,HV,1|B,ZDT1,0,HV,2",
        "latex/statistical/Median-HV.csv": "Problem\tA\tB|ZDT1\t1\t2",
        "data/A/ZDT1/TIME.0": "0.5",
    }
    assert samples(read(write(tmp_path, files))) == {"A/ZDT1": [1], "B/ZDT1": [2]}


def test_jmetal_fronts_are_not_indicators(tmp_path):
    names = ("HV", "IGD+", "FUN0.csv", "VAR.1.tsv", "BEST_HV_FUN.csv")
    files = {
        f"data/{a}/{p}/{name}": "1|2" for a in ("Mine", "Theirs") for p in "XY" for name in names
    }
    study = read(write(tmp_path, files))
    assert (study.algorithms, study.problems) == (["Mine", "Theirs"], ["X", "Y"])
    assert directions(study) == {"HV": "higher", "IGD+": "lower"}


def test_saes_directions(tmp_path):
    files = {
        "m.csv": "MetricName,Maximize|Q,True|R,False",
        "r.csv": "Algorithm,MetricName,MetricValue|A,Q,1|A,R,2",
    }
    assert directions(read(write(tmp_path, files))) == {"Q": "higher", "R": "lower"}


def test_weka_schemes_with_different_options_are_different_algorithms(tmp_path):
    head = "Key_Dataset,Key_Run,Key_Scheme,Key_Scheme_options,Percent_correct,Kappa_statistic"
    study = read(
        write(tmp_path, f"{head}|iris,1,weka.J48,'-C 1',90,0.5|iris,1,weka.J48,'-C 2',80,0.4")
    )
    assert samples(study) == {"J48 -C 1/iris": [90], "J48 -C 2/iris": [80]}
    assert study.resampling == ("resample",)


def test_weka_schemes_are_named_by_the_options_that_differ_in_any_file(tmp_path):
    head = "Key_Dataset,Key_Run,Key_Scheme,Key_Scheme_options,Root_mean_squared_error"
    files = {
        f"{k}.csv": rf"""{head}|'my {k}',1,weka.IBk,'-K {k} -W 0 -A \"a.Search -K 9\"',0.{k}"""
        for k in (1, 3)
    }
    assert samples(read(write(tmp_path, files))) == {"IBk -K 1/my 1": [0.1], "IBk -K 3/my 3": [0.3]}


def test_the_sizes_of_a_weka_learning_curve_are_never_pooled(tmp_path):
    head = "Key_Dataset,Key_Run,Key_Fold,Key_Scheme,Key_Total_instances,Percent_correct"
    study = read(write(tmp_path, f"{head}|iris,1,1,weka.J48,30,70|iris,1,1,weka.J48,60,80"))
    assert samples(study) == {"J48/iris n=30": [70], "J48/iris n=60": [80]}


def test_the_options_in_wekas_csv_may_hold_commas(tmp_path):
    head = "Key_Dataset,Key_Run,Key_Scheme,Key_Scheme_options,Percent_correct"
    path = write(tmp_path, f"{head}|iris,1,weka.MLP,'-H 3,2',90|iris,1,weka.MLP,'-H 4',80")
    assert samples(read(path)) == {"MLP -H 3,2/iris": [90], "MLP -H 4/iris": [80]}


def test_traces_without_an_index_make_no_algorithm(tmp_path):
    files = ioh_files("evaluations raw_y|7 3|evaluations raw_y|7 4")
    files["d/IOHprofiler_f2_DIM9.dat"] = "evaluations raw_y|1 1|7 3"
    assert "no .json or .info file" in refusal(write(tmp_path, files))


def test_cec_2024_as_its_entrants_wrote_it(tmp_path):
    errors = np.arange(1000.0, 0, -1)[:, None] + np.arange(25) / 32
    start, spent = np.full((1, 25), 5000.0), np.full((1, 25), 300_000.0)
    savemat(tmp_path / "A_F1_Min_EV.mat", {"combinedMatrix": np.vstack([start, errors])})
    savemat(tmp_path / "B_F1_Min_EV.mat", {"data": errors})
    np.savetxt(tmp_path / "C_F#1_D#30.mat", errors)
    np.savetxt(tmp_path / "D_F1_D30.txt", np.vstack([errors, spent]).T)
    np.savetxt(tmp_path / "E_D30_F1.txt", np.vstack([start, errors, spent]))
    study = read(tmp_path)
    assert samples(study) == {f"{name}/F1": list(errors[-1]) for name in "ABCDE"}
    for row in range(0, 125, 25):
        assert trace(study, row) == [(300 * step, 1001 - step) for step in range(1, 1001)]
    assert study.metrics[0].precision == 1e-8


@pytest.mark.parametrize("rows", [11, 14])
def test_a_last_column_or_row_of_a_cec_matrix_may_count_evaluations(tmp_path, rows):
    with_column = (f"{line} {n * 700}" for n, line in enumerate(matrix(rows).split("|"), 1))
    files = {"A_1_10.txt": "|".join(with_column), "B_1_10.txt": matrix(rows, last=[100_000] * 30)}
    study = read(write(tmp_path, files))
    assert samples(study) == {name: list(range(100, 130)) for name in ("A/1", "B/1")}
    assert (study.runs["spent"][0], study.runs["spent"][30]) == (rows * 700, 100_000)


def test_cec_names_with_the_dimension_first(tmp_path):
    files = {f"A_{f}_{d}.txt": matrix(14, 5) for f in (1, 3, 10) for d in (10, 100)}
    files |= {f"B_{d}_{f}.txt": matrix(14, 5) for f in (1, 3, 10) for d in (10, 100)}
    study = read(write(tmp_path, files))
    assert (len(study.problems), len(samples(study))) == (6, 12)


def test_cec_rows_that_state_their_evaluations(tmp_path):
    header = "A_1_10.csv," + ",".join(f"Run {n}" for n in range(1, 31))
    lines = matrix(14).replace(" ", ",").split("|")
    rows = [f"Error values when FEs = {n * 700},{line}" for n, line in enumerate(lines, 1)]
    study = read(write(tmp_path, {"A_1_10.csv": "|".join([header, *rows])}))
    assert (samples(study), trace(study, 0)[0]) == ({"A/1": list(range(100, 130))}, (700, 1400))


@pytest.mark.parametrize("best", ["BestFitness", "BestScore"])
def test_evolopy_since_2026(tmp_path, best):
    header = f"Optimizer,Run,ExecutionTime,{best},BestIndividual,Iter1,Iter2,Iter3"
    rows = [f"{a},{n},0.{n},{n},[0.5 0.25],0.0,9,{n}" for a in ("SSA", "MFO") for n in (1, 2)]
    own = {"details.csv": "|".join([header, *rows]), "SSA_config.txt": "Dimension: 2"}
    own |= {"avg.csv": "Optimizer,AvgIter1|SSA,0", "best.csv": "Optimizer,Iter1|SSA,0"}
    write(
        tmp_path, {f"{f}/results/{name}": text for f in ("F1", "F2") for name, text in own.items()}
    )
    study = read(tmp_path)
    assert samples(study) == {f"{a}/{f}": [1, 2] for a in ("SSA", "MFO") for f in ("F1", "F2")}
    assert (trace(study, 0), directions(study)) == ([(2, 9), (3, 1)], {"fitness": "lower"})
    assert samples(read(tmp_path, metric="ExecutionTime"))["SSA/F1"] == [0.1, 0.2]


def test_the_averages_of_weka_are_resamples(tmp_path):
    header = "Key_Dataset,Key_Run,Key_Scheme,Key_Scheme_options,Num_Fold,Avg_Date_time,"
    header += "Avg_Percent_correct,Dev_Percent_correct"
    rows = [f"iris,{n},weka.trees.{a},'-M 2',10.0,2.0E7,9{n}.5,2.{n}" for a in "AB" for n in (1, 2)]
    study = read(write(tmp_path, "|".join([header, *rows])))
    assert samples(study) == {"A/iris": [91.5, 92.5], "B/iris": [91.5, 92.5]}
    assert (directions(study), "resample" in study.attributes) == (
        {"Percent_correct": "higher"},
        True,
    )
