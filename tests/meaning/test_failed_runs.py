"""Runs that crashed, were cut short or left a blank must not win."""

import pandas as pd
import pytest

import ecreport
from tests.meaning.support import INPUTS, archived, mean_ranks, stop, tables
from tests.readers.support import read, refusal, samples, write

STATUS, CUT = INPUTS / "status.csv", INPUTS / "cut-short.csv"
STEADY_WINS_ALL = {"Steady": 1, "Brittle": 2}


@pytest.mark.parametrize(
    ("column", "good", "bad"),
    [
        ("runstatus", "ok", "crash"),
        ("Run Status", "FINISHED", "FAILED"),
        ("exit_code", 0, 139),
        ("returncode", 0, -9),
        ("exitflag", 1, 0),
        ("timed_out", False, True),
        ("TimedOut", 0, 1),
        ("crashed", "no", "yes"),
        ("finished", True, False),
        ("solved", 1, 0),
        ("state", "COMPLETE", "FAIL"),
        ("answer", "SAT", "MEMOUT"),
        ("termination_reason", "target", "segv"),
        ("signal", 0, 11),
        ("verdict", "AC", "RE"),
        ("status", 1, 0),
        ("error", "blank", "Segfault at 0x1"),
        ("info", "blank", "MemoryError in line 3"),
        ("exception", "blank", "KeyError in /home/ann"),
    ],
)
@pytest.mark.parametrize("metric", [None, "runtime"])
def test_a_status_stops_and_its_advice_ranks_failures_last(tmp_path, column, good, bad, metric):
    frame = pd.read_csv(STATUS)
    frame[column] = frame.pop("runstatus").map({"ok": good, "crash": bad})
    frame.replace("blank", "").to_csv(path := tmp_path / "runs.csv", index=False)
    assert f"--success {good}, with --failed worst" in refusal(path, metric=metric, failed=None)
    study = read(path, metric=metric, success=str(good), failed="worst")
    times = samples(study, ("metric", "algorithm"))
    assert times["runtime/Brittle"] == [56.916, 36.756, *[None] * 10]
    assert None not in times["runtime/Steady"]


def test_both_answers_are_needed():
    assert "--success ok" in refusal(STATUS, failed="worst")
    assert "--failed worst" in refusal(STATUS, success="ok")
    assert "Did you mean 'ok'" in stop(STATUS, success="okk", failed="worst")
    assert mean_ranks(tables(STATUS, success="OK", failed="worst")) == STEADY_WINS_ALL


def test_a_status_that_is_constant_in_each_file_still_varies(tmp_path):
    files = {"A.csv": "run,time,status|1,5,ok|2,6,ok", "B.csv": "run,time,status|1,1,oom|2,2,oom"}
    assert "--success ok" in refusal(write(tmp_path, files))
    assert "status" not in read(tmp_path / "A.csv").runs


def test_several_columns_make_one_status(tmp_path):
    path = write(tmp_path, "algorithm,time,exit_code,timed_out|A,5,0,no|A,9,0,yes|A,1,1,no")
    assert "--success 0/no," in refusal(path)
    assert samples(read(path, success="0/no", failed="drop")) == {"A/all": [5, None, None]}


def test_each_algorithm_may_have_its_own_column_of_statuses(tmp_path):
    path = write(tmp_path, "problem,DE,DE_status,GA,GA_status|F1,5.5,ok,1.5,crash|F2,6.5,ok,7.5,ok")
    study = read(path, success="ok", failed="worst")
    assert samples(study, ("algorithm",)) == {"DE": [5.5, 6.5], "GA": [None, 7.5]}


def test_any_column_can_be_named_as_the_status(tmp_path):
    path = write(tmp_path, "algorithm,time,rc|A,5,10|A,6,20|A,1,0")
    study = read(path, status="rc", success="10,20", failed="drop")
    assert samples(study) == {"A/all": [5, 6, None]}
    assert "no such column" in refusal(path, status="code")


def test_the_status_of_runs_without_a_value_needs_no_answer(tmp_path):
    path = write(tmp_path, "algorithm,cost,status|A,5,ok|A,,crash|A,6,ok")
    assert samples(read(path, failed="drop")) == {"A/all": [5, None, 6]}


def test_success_beside_an_error_is_only_a_metric(tmp_path):
    study = read(write(tmp_path, "algorithm,error,time,success|A,0,5,true|A,3.5,6,false"))
    assert study.runs["value"].notna().all()


def test_a_run_without_a_result_cannot_win_on_time(tmp_path):
    study = read(write(tmp_path, "algorithm,error,time|A,2.5,60|A,,1|A,1.5,70"), failed="worst")
    assert samples(study, ("metric",))["time"] == [60, None, 70]


def test_an_archive_keeps_the_status_and_can_read_it_otherwise(tmp_path):
    archive = archived(tmp_path, STATUS, success="ok", failed="worst")
    assert not ecreport.verify(archive)
    assert ecreport.load(archive).results.study.runs["status"].value_counts()["crash"] == 10
    assert mean_ranks(tables(archive, alpha=0.1)) == STEADY_WINS_ALL
    assert mean_ranks(tables(archive, success="ok,crash"))["Brittle"] == pytest.approx(14 / 12)
    rival = write(tmp_path, "instance,algorithm,runtime,status|i0,New,1,success")
    assert 'success=["ok", "success"]' in stop(archive, rival)


def test_a_trace_that_is_cut_short_stops_until_it_is_explained(tmp_path):
    assert "run 2 of Ant on Maze ends at step 1000" in refusal(CUT)
    assert "--failed worst" in refusal(CUT, cut_short="failed")
    for options in {"cut_short": "failed", "failed": "drop"}, {"failed": "worst"}:
        assert samples(read(CUT, **options))["Ant/Maze"] == [893.95, None, None]
    for options in {"cut_short": "by-design"}, {"at": 1000}:
        assert samples(read(CUT, **options))["Ant/Maze"] == [893.95, 354.43, 357.78]
    archive = archived(tmp_path, CUT, cut_short="failed", failed="drop")
    assert tables(archive, cut_short="by-design")["runs"]["value"].notna().all()


def curves(tmp_path, runs):
    rows = [
        f"{name[0]},{name[1]},{step},{value}"
        for name, records in runs.items()
        for step, value in records.items()
    ]
    return write(tmp_path, "|".join(["algorithm,run,evaluations,error", *rows]))


FULL = {10: 9, 20: 7, 30: 5, 40: 4, 50: 3}


@pytest.mark.parametrize(
    ("runs", "stops"),
    [
        ({"A1": FULL, "A2": FULL, "B1": FULL, "B2": {10: 9, 20: 8}}, True),
        ({"A1": FULL, "B1": {10: 9, 20: 8, 30: 7}}, True),
        ({"A1": FULL, "A2": FULL, "B1": {10: 9, 20: 8}, "B2": {10: 9, 20: 8, 30: 7}}, True),
        # It stopped at the optimum.
        ({"A1": FULL, "A2": FULL, "B1": FULL, "B2": {10: 9, 20: 0}}, False),
        # B has a budget of its own.
        ({"A1": FULL, "A2": FULL, "B1": {10: 9, 20: 8}, "B2": {10: 8, 20: 6}}, False),
        # A log of improvements.
        ({"A1": {1: 9, 17: 4, 48: 3}, "A2": {1: 8, 6: 7, 9: 6}, "B1": {1: 9, 30: 2}}, False),
    ],
)
def test_which_traces_count_as_cut_short(tmp_path, runs, stops):
    if stops:
        assert "--cut-short" in refusal(curves(tmp_path, runs))
    else:
        assert read(curves(tmp_path, runs)).runs["value"].notna().all()


@pytest.mark.parametrize("name", ["blank-cells", "unsolved-blank", "unsolved-word"])
def test_under_failed_a_blank_is_a_failure(name):
    found = tables(INPUTS / f"{name}.csv", better="lower", failed="worst")
    assert found["runs"]["problem"].nunique() == 12
    # Steady is second on 3 problems, first on 7, and tied on the 2 that nobody solved.
    assert mean_ranks(found)["Steady"] == pytest.approx((3 * 2 + 7 + 2 * 1.5) / 12)


def test_dropping_leaves_no_rank_for_a_problem_that_nobody_finished():
    assert mean_ranks(tables(INPUTS / "unsolved-blank.csv", failed="drop"))["Lucky"] == 1


@pytest.mark.parametrize(
    "text",
    [
        "problem,DE,GA|F1,1.5,|F1,2.5,",
        "algorithm,problem,run1,run2|DE,F1,1.5,2.5|GA,F1,,",
        "algorithm,F1,F2|DE,1.5,3.5|DE,2.5,4.5|GA,,5.5|GA,,6.5",
    ],
)
def test_an_algorithm_that_never_finished_has_failed(tmp_path, text):
    found = samples(read(write(tmp_path, text), failed="worst"))
    assert (found["DE/F1"], found["GA/F1"]) == ([1.5, 2.5], [None, None])
