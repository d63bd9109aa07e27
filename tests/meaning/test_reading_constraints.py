"""However feasibility is written down, each run gets its violation."""

from math import inf

import pytest

from tests.readers.support import assert_same, directions, read, refusal, write


@pytest.mark.parametrize(
    ("text", "violations"),
    [
        ("algorithm,cost,violation|A,5,0|A,1,0.25", [0, 0.25]),
        ("algorithm,cost,Total Constraint Violation|A,5,-1|A,1,0.25", [0, 0.25]),
        ("algorithm,cost,g_violation|A,5,0|A,1,0.25", [0, 0.25]),
        ("algorithm,cost,CV|A,5,0|A,1,0.25", [0, 0.25]),
        ("algorithm,cost,violation_1,violation_2|A,5,0,-1|A,1,0.25,0.5", [0, 0.75]),
        ("algorithm,cost,is_feasible|A,5,1|A,1,0", [0, inf]),
        ("algorithm,cost,infeasible|A,5,no|A,1,yes", [0, inf]),
        ("algorithm,cost,feasibility|A,5,feasible|A,1,infeasible", [0, inf]),
        ("algorithm,cost,violation,feasible|A,5,1e-9,True|A,1,0.25,False", [0, 0.25]),
        ("algorithm,metric,value|A,cost,5|A,cost,1|A,violation,0|A,violation,2", [0, 2]),
        ("algorithm,metric,value,violation|A,cost,5,0|A,cost,1,2", [0, 2]),
        ("run,DE_cost,DE_violation,GA_cost,GA_violation|1,5.5,0,1.5,0.25", [0, 0.25]),
        ("algorithm,problem,cost,violation|A,F1,5,|A,F2,1,0.25", [0, 0.25]),
    ],
)
@pytest.mark.parametrize("metric", [None, "cost"])
def test_spellings_and_shapes(tmp_path, text, violations, metric):
    study = read(write(tmp_path, text), metric=metric)
    assert directions(study) == {"cost": "lower"}
    assert study.runs["violation"].tolist() == violations
    assert_same(read(base=study, metric=metric), study)


def test_the_options(tmp_path):
    path = write(tmp_path, "algorithm,value,g1,g2|A,5,-1,0|A,1,0.25,0.5")
    study = read(path, violation="g1,g2", better="higher")
    assert (directions(study), study.runs["violation"].tolist()) == ({"value": "higher"}, [0, 0.75])
    assert "no such column" in refusal(path, violation="g11")
    assert "--violation COLUMN" in refusal(path, violation_tolerance=0.1)
    path = write(tmp_path, "algorithm,cost,violation|A,5,0|A,1,0.25")
    assert "violation" not in read(path, violation="none").runs
    assert list(directions(read(path, metric=["cost", "violation"]))) == ["cost", "violation"]
    assert list(directions(read(path, metric="violation"))) == ["violation"]


def test_a_run_of_unknown_feasibility_stops(tmp_path):
    path = write(tmp_path, "algorithm,cost,violation|A,5,0|A,6,1|B,1,|B,2,0")
    assert "run 1 of B has no 'violation'" in refusal(path)


def test_a_cross_validated_score_is_no_violation(tmp_path):
    assert "violation" not in read(write(tmp_path, "algorithm,acc,cv|A,.5,.45|A,.6,.7")).runs


def test_a_trace_has_the_violation_of_each_record(tmp_path):
    rows = "A,1,10,1,3|A,1,20,1,2|A,1,30,4,0|A,1,40,4,0|A,1,50,3,0"
    study = read(write(tmp_path, f"algorithm,run,evaluations,cost,violation|{rows}"))
    assert study.traces.to_numpy().tolist() == [
        [0, 10, 1, 3],
        [0, 20, 1, 2],
        [0, 30, 4, 0],
        [0, 50, 3, 0],
    ]
