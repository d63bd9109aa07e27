"""Fields and readings: what is offered, what `inspect` shows, and the shapes that need them."""

import json
import tomllib
from pathlib import Path

import click
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import ecreport
from ecreport.cli import program, studies
from tests.readers.support import inspected, offered, read, refusal, samples, trace, workbook, write

STUDY = {"Ant/maze": [3, 1], "Ant/pond": [7, 9], "Bee/maze": [2, 4], "Bee/pond": [8, 6]}
NESTED = {a: {p: STUDY[f"{a}/{p}"] for p in ("maze", "pond")} for a in ("Ant", "Bee")}
FILES = {f"{name}.json": json.dumps(scores) for name, scores in NESTED.items()}
RIGHT = "--column algorithm=file --column problem=key"


def test_unknown_names_are_offered_both_ways(tmp_path):
    readings = offered(write(tmp_path, FILES))
    assert samples(readings[RIGHT]) == STUDY
    assert readings["--column algorithm=key --column problem=file"].algorithms == ["maze", "pond"]


def test_a_control_shows_which_field_holds_the_algorithms(tmp_path):
    assert read(write(tmp_path, FILES), control="pond").algorithms == ["maze", "pond"]


def test_inspect_prints_fields_and_readings_where_build_stops(tmp_path):
    result = CliRunner().invoke(program, ["inspect", str(write(tmp_path, FILES)), "--json"])
    found = json.loads(result.stdout)
    assert result.exit_code == 2
    assert {"name": "file", "values": 2, "examples": ["Ant", "Bee"], "role": "algorithm"} in found[
        "fields"
    ]
    best = found["readings"][0]
    assert (best["options"], best["algorithms"], best["metrics"]) == (RIGHT.split(), 2, ["value"])
    again = CliRunner().invoke(program, ["inspect", str(tmp_path), "--json", *best["options"]])
    assert (again.exit_code, json.loads(again.stdout)["readings"][0]["options"]) == (0, [])


def test_inspect_prints_an_object_whatever_is_wrong(tmp_path):
    result = CliRunner().invoke(program, ["inspect", str(tmp_path / "none"), "--json"])
    assert json.loads(result.stdout)["readings"] == []
    blank = inspected(write(tmp_path, "algorithm,error|DE,1|DE,|GA,2|GA,3"))
    assert (len(blank.readings), blank.study, "--failed" in str(blank.error)) == (1, None, True)


def test_a_reading_that_is_picked_can_be_kept(tmp_path, monkeypatch):
    write(tmp_path / "results", FILES)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(studies, "_is_terminal", lambda: True)
    numbers = {own.command: n for n, own in enumerate(inspected(Path("results")).readings, 1)}
    number = numbers["--column algorithm=key --column problem=file"]
    monkeypatch.setattr(click, "prompt", lambda *_, **__: number)
    monkeypatch.setattr(click, "confirm", lambda *_, **__: True)
    arguments = ["build", "results", "--better", "lower", "--format", "csv"]
    assert "Algorithms: maze, pond" in CliRunner().invoke(program, arguments).stdout
    assert tomllib.loads(Path("ecreport.toml").read_text())["column"]["algorithm"] == ["key"]
    assert ecreport.inspect(config="ecreport.toml").study.algorithms == ["maze", "pond"]


@pytest.mark.parametrize(
    "data",
    [
        NESTED,
        {a: {p: np.array(v) for p, v in own.items()} for a, own in NESTED.items()},
        {a: pd.DataFrame(own) for a, own in NESTED.items()},
        [
            {"algorithm": k[:3], "problem": k[4:], "cost": v}
            for k, own in STUDY.items()
            for v in own
        ],
    ],
)
def test_data_in_python(data):
    best = ecreport.inspect(data).readings[0]
    assert samples(ecreport.inspect(data, **best.keywords).study) == STUDY


@pytest.mark.parametrize("kind", [np.array, list])
def test_a_matrix_in_python_is_runs_by_problems(kind):
    data = {"Ant": kind([[3, 7], [1, 9], [2, 5]]), "Bee": kind([[2, 8], [4, 6], [0, 7]])}
    found = samples(ecreport.inspect(data).study)
    assert (len(found), found["Ant/2"], found["Bee/1"]) == (4, [7, 9, 5], [2, 4, 0])


def test_filters_take_globs_and_parts_of_names(tmp_path):
    files = {f"{a}_{p}.txt": "2|1" for a in ("DE", "PSO", "PSO2", "RRT*") for p in ("F1", "F2")}
    path = write(tmp_path, files)
    assert read(path, exclude="file=PSO*").algorithms == ["DE", "RRT*"]
    assert read(path, where="algorithm=PSO?").algorithms == ["PSO2"]
    assert read(path, where="file.2=F2", exclude="algorithm=RRT*").problems == ["F2"]


def test_several_fields_make_groups(tmp_path):
    rows = [f"{a},F1,{d},{n},1.5" for a in "AB" for d in (10, 30) for n in ("low", "high")]
    path = write(tmp_path, "|".join(["algorithm,problem,D,noise,error", *rows]))
    study = read(path, group_by="D,noise")
    assert (study.groups, study.group_parts) == (
        ["10/low", "10/high", "30/low", "30/high"],
        ("D", "noise"),
    )
    assert read(base=study, group_by="D,noise").groups == study.groups


def test_a_heading_centred_over_its_columns(tmp_path):
    def sheet(name, first):
        head = [[name, None, "F1", None, None, "F2", None], [None, *["cost", "gap", "time"] * 2]]
        return [*head, ["Run 1", first, 0, 1, 50, 0, 1], ["Run 2", 11, 1, 2, 51, 2, 3]]

    path = workbook(tmp_path / "a.xlsx", {"Ant": sheet("Ant", 10), "Bee": sheet("Bee", 12)})
    found = samples(read(path, metric="cost"))
    assert (found["Bee/F1"], found["Ant/F2"], len(found)) == ([12, 11], [50, 51], 4)


@pytest.mark.parametrize(
    "text",
    [
        "Results D10|problem,Ant,Bee|F1,1,2|F2,3,4||Results D30|problem,Ant,Bee|F1,5,6|F2,7,8",
        "10D,,,,30D,,|problem,Ant,Bee,,problem,Ant,Bee|F1,1,2,,F1,5,6|F2,3,4,,F2,7,8",
    ],
)
def test_tables_stacked_or_side_by_side(tmp_path, text):
    found = samples(read(write(tmp_path, text)))
    assert (found["Bee/F1 dimension=30"], found["Ant/F2 dimension=10"], len(found)) == ([6], [3], 8)


def test_lists_in_records_are_traces_over_a_list_that_rises(tmp_path):
    records = [
        {"method": a, "seed": s, "xs": [10, 20], "ys": [s, 5 + s]} for a in "AB" for s in (1, 2)
    ]
    study = read(write(tmp_path, {"runs.json": json.dumps(records)}))
    assert (samples(study), trace(study, 1)) == (
        {"A/all": [6, 7], "B/all": [6, 7]},
        [(10, 2), (20, 7)],
    )


LOG = "|".join(
    f"Loading instance {p}|solver {a} is ready|Mean cost: 5 over 2 runs|"
    + "|".join(f"Best cost run {n}: {v} in 3 s" for n, v in enumerate(own, 1))
    for a, problems in NESTED.items()
    for p, own in problems.items()
)


def test_lines_of_a_log_label_those_below_them(tmp_path):
    lines = ["instance {problem}", "solver {algorithm} is", "run {run}: {value}"]
    assert samples(read(write(tmp_path, {"out.log": LOG}), line=lines)) == STUDY
    assert "needs 1 to 16" in refusal(tmp_path / "out.log", line="no names")


def test_the_lines_that_a_log_repeats_are_offered(tmp_path):
    assert STUDY in map(samples, offered(write(tmp_path, {"out.log": LOG})).values())


def test_a_log_with_the_same_keys_on_every_line_is_a_table(tmp_path):
    lines = [
        f"solver={k[:3]} instance={k[4:]} best cost={v}" for k, own in STUDY.items() for v in own
    ]
    assert samples(read(write(tmp_path, {"out.txt": "|".join(lines)}))) == STUDY


def test_a_file_of_means_is_never_taken_for_another_run(tmp_path):
    files = {f"{a}.csv": "run,error|1,1.5|2,2.5" for a in ("Ant", "Bee")}
    path = write(tmp_path, files | {"table.csv": "algorithm,error|Ant,2|Bee,2"})
    command, study = next(iter(offered(path).items()))
    assert (command, samples(study)["Ant/all"]) == ("--exclude file=table.csv", [1.5, 2.5])


def test_a_count_of_wins_above_the_problems_is_none_of_them(tmp_path):
    study = read(write(tmp_path, ",Ant,Bee|Best,2,1|F1,1.5,2.5|F2,3.5,4.5|F3,6.5,5.5"))
    assert study.problems == ["F1", "F2", "F3"]


def test_functions_whose_optima_rise_are_no_trace_without_a_question(tmp_path):
    tables = 100 * np.arange(1, 11)[:, None] + np.random.default_rng(0).random((2, 10, 4))
    texts = ("|".join(",".join(map(str, row)) for row in rows) for rows in tables.tolist())
    readings = offered(write(tmp_path, dict(zip(("DE.csv", "GA.csv"), texts, strict=True))))
    assert 10 in (len(study.problems) for study in readings.values())


def test_a_run_that_began_again(tmp_path):
    path = write(tmp_path, "algorithm,seed,step,reward|A,1,0,1|A,1,9,5|A,1,0,2|A,2,0,1|A,2,9,6")
    assert inspected(path).readings[0].command == "--restarted longest"
    assert samples(read(path, restarted="longest")) == {"A/all": [5, 6]}
    assert samples(read(path, restarted="last", cut_short="by-design")) == {"A/all": [2, 6]}


def test_a_parameter_that_an_algorithm_adapts_does_not_name_it(tmp_path):
    rows = "Fixed,1,10,5|Fixed,2,10,6|Fixed,1,20,7|Fixed,2,20,8|Adaptive,1,13,4|Adaptive,2,17,3"
    study = read(write(tmp_path, f"method,run,kick,cost|{rows}"), column="algorithm=method,kick")
    assert study.algorithms == ["Fixed kick=10", "Fixed kick=20", "Adaptive"]


def test_a_long_curve_with_settings_below_it(tmp_path):
    curve = [round(1 / n, 9) for n in range(1, 900)]
    text = "|".join(map(str, curve)) + "||=== arguments ===|NP: 20"
    study = read(write(tmp_path, {f"{a}/run{n}.txt": text for a in ("DE", "GA") for n in (1, 2)}))
    assert (samples(study)["GA/all"], len(trace(study, 0))) == ([curve[-1]] * 2, len(curve))


def test_a_file_of_keys_and_values_for_each_run(tmp_path):
    files = {
        f"{key}_{n}.txt": f"Instance: {key[4:]}|Best cost: {value}|Best tour: [1, 3, 2]"
        for key, values in STUDY.items()
        for n, value in enumerate(values)
    }
    readings = inspected(write(tmp_path, files)).readings
    assert samples(read(tmp_path, **readings[0].keywords)) == STUDY


def test_histories_beside_single_values_may_hold_the_runs(tmp_path):
    files = {f"{a}_history.csv": "run,step,cost|1,1,9|1,2,1|2,1,8|2,2,3" for a in ("DE", "GA")}
    path = write(tmp_path, files | {"results.csv": "algorithm,cost|DE,2|GA,2"})
    assert {"DE/all": [1, 3], "GA/all": [1, 3]} in map(samples, offered(path).values())
