"""The faults that crown a wrong winner, in further spellings and shapes."""

import zipfile

import numpy as np
import pandas as pd
import pytest

import ecreport
from ecreport.model.functions import functions_of
from ecreport.model.grid import Axis, Box, Panel
from ecreport.readers.words.metric_names import direction_of
from ecreport.render.figures.contents import unplaced_runs
from tests.meaning.support import INPUTS, archived, mean_ranks, tables
from tests.readers.support import read, refusal, samples, write

ENDINGS = [
    ("state", "done", "running"),
    ("result", "SAT", "INDET"),
    ("estado", "ok", "fallo"),
    ("state", "TrialState.COMPLETE", "TrialState.PRUNED"),
    ("rc", 0, 137),
    ("crashes", 0, 1),
    ("n_errors", 0, 1),
    ("num_timeouts", 0, 1),
    ("exit_value", 0, 1),
    ("error", False, True),
    ("terminated_normally", True, False),
    ("is_optimal", 1, 0),
    ("target_hit", True, False),
    ("failure", "blank", "bad alloc"),
    ("error", "blank", "CUDA out of memory"),
]


def timed(column, good, bad):
    """Brittle's two short runs did not succeed."""
    return pd.DataFrame(
        {
            "algorithm": ["Steady"] * 3 + ["Brittle"] * 3,
            "run": [1, 2, 3] * 2,
            "runtime": [30.5, 31.5, 32.5, 1.5, 50.5, 2.5],
            column: [good] * 3 + [bad, good, bad],
        }
    ).replace("blank", "")


def assert_failures_count(path, good, metric):
    assert f"--success {good}" in refusal(path, metric=metric)
    times = samples(
        read(path, metric=metric, success=str(good), failed="worst"), ("metric", "algorithm")
    )
    assert times["runtime/Brittle"] == [None, 50.5, None]
    assert times["runtime/Steady"] == [30.5, 31.5, 32.5]


@pytest.mark.parametrize(("column", "good", "bad"), ENDINGS)
def test_a_status_holds_under_metric(tmp_path, column, good, bad):
    timed(column, good, bad).to_csv(path := tmp_path / "runs.csv", index=False)
    assert_failures_count(path, good, "runtime")


@pytest.mark.parametrize("metric", [None, "runtime"])
@pytest.mark.parametrize("shape", ["long", "wide"])
@pytest.mark.parametrize(
    ("column", "good", "bad"),
    [
        ("status", "ok", "crash"),
        ("exit_code", 0, 1),
        ("solved", True, False),
        ("error_message", "blank", "boom"),
    ],
)
def test_a_status_in_rows_or_for_each_algorithm(tmp_path, column, good, bad, shape, metric):
    frame, path = timed(column, good, bad), tmp_path / "runs.csv"
    if shape == "long":
        frame.melt(["algorithm", "run"], var_name="metric").to_csv(path, index=False)
    else:
        wide = frame.assign(problem="F1").pivot(index=["problem", "run"], columns="algorithm")
        wide.set_axis([f"{name}_{what}" for what, name in wide], axis=1).to_csv(path)
    assert_failures_count(path, good, metric)


@pytest.mark.parametrize(
    ("column", "one", "other"),
    [
        ("graph", "complete", "sparse"),
        ("domain", "SAT", "TSP"),
        ("cache_hit", True, False),
        ("state", "Ohio", "Utah"),
    ],
)
def test_other_labels_are_no_status(column, one, other):
    assert (
        "status"
        not in read(timed(column, one, other), metric="runtime", column={"ignore": column}).runs
    )


@pytest.mark.parametrize(
    ("column", "feasible", "infeasible"),
    [
        ("ConV", 0, 0.25),
        ("c_viol", 0, 0.25),
        ("primal_infeasibility", 0, 0.25),
        ("violation_norm", 0, 0.25),
        ("OverallConstraintViolation", 0, -0.25),
        ("violation", "[0, -1]", "[0.25, -1]"),
    ],
)
def test_more_names_of_a_violation(tmp_path, column, feasible, infeasible):
    frame = timed(column, feasible, infeasible).rename(columns={"runtime": "cost"})
    frame.to_csv(path := tmp_path / "runs.csv", index=False)
    assert read(path, metric="cost").runs["violation"].tolist() == [0, 0, 0, 0.25, 0, 0.25]


@pytest.mark.parametrize("is_long", [False, True])
@pytest.mark.parametrize("column", ["G", "g1", "penalty", "tw_violation"])
def test_a_possible_violation_stops(column, is_long):
    frame = timed(column, 0, 0.25).rename(columns={"runtime": "cost"})
    frame = frame.melt(["algorithm", "run"], var_name="metric") if is_long else frame
    assert f"--violation {column}" in refusal(frame, metric="cost")
    assert read(frame, metric="cost", violation=column).runs["violation"].sum() == 0.5
    assert "violation" not in read(frame, metric="cost", violation="none").runs
    assert "violation" not in read(frame, better={column: "lower"}).runs


@pytest.mark.parametrize("is_long", [False, True])
@pytest.mark.parametrize("column", ["capacity_excess", "penalty"])
def test_a_possible_violation_stops_where_only_the_time_is_chosen(column, is_long):
    frame = timed(column, 0, 0.25)
    frame = frame.melt(["algorithm", "run"], var_name="metric") if is_long else frame
    assert f"--violation {column}" in refusal(frame, metric="runtime")
    assert read(frame, metric="runtime", violation=column).runs["violation"].sum() == 0.5
    assert "violation" not in read(frame, metric="runtime", violation="none").runs


def test_a_violation_that_is_never_positive_stops():
    assert "without its sign" in refusal(timed("violation", 0, -0.25))


def test_problems_called_g1_are_no_constraints(tmp_path):
    path = write(tmp_path, "algorithm,g01,g02|DE,0,0.5|DE,0.25,0|GA,0,0.75|GA,1.5,0")
    assert read(path, across="problems").problems == ["g01", "g02"]


def test_blanks_stop_only_where_they_decide_who_leads(tmp_path):
    path = INPUTS / "blank-cells.csv"
    assert "Lucky leads only because it has no value on 7 problems" in refusal(path, better="lower")
    assert mean_ranks(tables(path, better="lower", failed="drop"))["Lucky"] == 1
    path = write(tmp_path, "problem,DE,GA|F1,1.5,2.5|F2,1.5,2.5|F3,,2.5")
    assert read(path, better="lower").algorithms == ["DE", "GA"]


@pytest.mark.parametrize(("start", "stops"), [(50, True), (100, False), (200, False)])
def test_a_shorter_budget_stops_where_it_decides_the_winner(start, stops):
    rows = [
        (name, run, step, first / step + run / 10)
        for name, first, last in (("Short", start, 3), ("Long", 100, 10))
        for run in (1, 2, 3)
        for step in range(1, last + 1)
    ]
    frame = pd.DataFrame(rows, columns=["algorithm", "run", "step", "error"])
    assert read(frame, **({"cut_short": "by-design"} if stops else {})).runs["value"].notna().all()
    if stops:
        assert "--at 3" in refusal(frame)


@pytest.mark.parametrize(
    ("name", "better"),
    [
        ("error ↑", "higher"),
        ("FID↓", "lower"),
        ("test/-loss", None),
        ("–loss", None),
        ("errors found", None),
        ("test-loss", "lower"),
    ],
)
def test_signs_and_arrows_in_a_name(name, better):
    assert direction_of(name) == better


@pytest.mark.parametrize(
    "form", ["{} n={}", "{} size={}", "{}_{}", "{} Dim. {}", "{} Dimensión={}", "{} {}-dimensional"]
)
def test_dimensions_spelt_otherwise(form):
    found = functions_of([form.format(name, size) for name in ("F1", "F2") for size in (10, 30)])
    assert found[0] == found[1] != found[2] == found[3]


def test_excluded_files_and_paths_in_a_status_stay_out(tmp_path):
    (folder := tmp_path / "results").mkdir()
    for name in ("runs.csv", "secret-draft.csv"):
        timed("status", "ok", "died in /home/secret/run.py").to_csv(folder / name, index=False)
    options = {"exclude": {"file": "secret-draft.csv"}, "success": "ok", "failed": "worst"}
    path = archived(tmp_path / "out", folder, **options)
    with zipfile.ZipFile(path) as archive:
        assert not [name for name in archive.namelist() if b"secret" in archive.read(name)]
        assert b"1 file" in archive.read("study.json")
    assert ecreport.verify(path) == []
    assert len(ecreport.analyze(path).runs) == 6


def test_a_box_counts_infeasible_runs_apart():
    box = Box(None, 0, np.array([1, np.nan, np.nan, np.nan]), 1, 1, 1, infeasible=2)
    assert unplaced_runs(Panel((box,), Axis(), Axis())) == {"infeasible": {0: 2}, "failed": {0: 1}}


@pytest.mark.parametrize("column", ["penalty", "C", "c1"])
def test_a_setting_is_no_violation(column):
    frame = timed("cost", 2.5, 1.5).assign(**{column: [0, 0, 0, 10, 10, 10]})
    assert "violation" not in read(frame, metric="cost").runs


def test_a_cv_that_is_seldom_0_stops():
    frame = pd.DataFrame({"algorithm": ["A", "B"] * 10, "error": 1.5, "CV": np.arange(20) / 40})
    assert "--violation CV" in refusal(frame, metric="error")


def test_a_bare_direction_for_a_cv_does_not_turn_the_accuracy_round(tmp_path):
    path = write(tmp_path, "algorithm,accuracy,cv|A,.5,.45|A,.6,.7|B,.4,.35|B,.3,.2")
    assert "contradicts the name of 'accuracy'" in refusal(path, better="lower")


def test_a_flag_can_be_a_result():
    assert "status" not in read(timed("correct", True, False)).runs
    assert "status" not in read(timed("done", True, False), better={"done": "higher"}).runs


@pytest.mark.parametrize("cost", ["solve_time_s", "expansions", "path_length"])
def test_giving_up_wins_no_cost(cost):
    frame = timed("success", True, False).rename(columns={"runtime": cost})
    options = {"metric": cost, "better": "lower"}
    assert "--success True" in refusal(frame, **options)
    study = read(frame, success="True", failed="worst", **options)
    assert study.runs["value"].isna().tolist() == [False, False, False, True, False, True]


def test_a_violation_may_be_the_only_result_of_a_file(tmp_path):
    frame = timed("violation", 0, 0.25).rename(columns={"runtime": "cost"})
    for name in ("cost", "violation"):
        frame[["algorithm", "run", name]].to_csv(tmp_path / f"{name}.csv", index=False)
    assert read(tmp_path).runs["violation"].tolist() == [0, 0, 0, 0.25, 0, 0.25]
    assert read(tmp_path / "violation.csv").runs["value"].sum() == 0.5


@pytest.mark.parametrize("metric", [None, "runtime"])
def test_solved_holds_from_a_file_of_its_own(tmp_path, metric):
    table = timed("solved", 1, 0)
    table.drop(columns="solved").to_csv(tmp_path / "runtime.csv", index=False)
    table.drop(columns="runtime").to_csv(tmp_path / "solved.csv", index=False)
    assert_failures_count(tmp_path, 1, metric)


def test_an_optimisers_message_is_a_status():
    table = timed("message", "Optimization terminated successfully.", "ABNORMAL_TERMINATION")
    with pytest.raises(ecreport.InputError, match="tells how runs ended"):
        ecreport.analyze(table)


def test_an_equality_is_violated_in_both_directions():
    summary = ecreport.analyze(timed("h1", 0.0, -2.0), violation="h1").summary
    assert summary.set_index("algorithm")["best"]["Brittle"] == 50.5


@pytest.mark.parametrize("column", ["g_mean", "G-mean", "G Mean"])
def test_the_g_mean_of_a_classifier_is_no_violation(column):
    frame = timed(column, 0, 0.25).rename(columns={"runtime": "accuracy"})
    assert "violation" not in read(frame, metric="accuracy").runs
