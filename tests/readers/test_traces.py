"""Steps are never counted as runs, and a trace keeps the points where it changes."""

import pytest

from tests.readers.support import offered, read, refusal, samples, trace, write

CURVES = {"DE": [[9, 5, 5, 5], [8, 8, 2, 1]], "GA": [[7, 6, 6, 3], [9, 9, 9, 9]]}
STEPS = [
    (a, r, n, v)
    for a, runs in CURVES.items()
    for r, curve in enumerate(runs, 1)
    for n, v in enumerate(curve, 1)
]
CHANGES = [
    [(1, 9), (2, 5), (4, 5)],
    [(1, 8), (3, 2), (4, 1)],
    [(1, 7), (2, 6), (4, 3)],
    [(1, 9), (4, 9)],
]


def table(header, row, steps=STEPS):
    return "|".join([header, *(row.format(*step) for step in steps)])


def own_steps(algorithm, run):
    return [step for step in STEPS if step[:2] == (algorithm, run)]


LAYOUTS = {
    "tidy": table("algorithm,run,evaluations,error", "{},{},{},{}"),
    "by step": table("algorithm,run,gen,error", "{},{},{},{}", sorted(STEPS, key=lambda s: s[2])),
    "no run column": table("algorithm,generation,error", "{0},{2},{3}"),
    "time": table("algorithm,run,time,error", "{},{},{},{}"),
    "two budgets": table("algorithm,run,gen,nevals,time,error", "{0},{1},{2},50,0.{2},{3}"),
    "column for each step": (
        "algorithm,Iter1,Iter2,Iter3,Iter4|DE,9,5,5,5|DE,8,8,2,1|GA,7,6,6,3|GA,9,9,9,9"
    ),
    "column for each algorithm": (
        "run,iter,DE,GA|1,1,9,7|1,2,5,6|1,3,5,6|1,4,5,3|2,1,8,9|2,2,8,9|2,3,2,9|2,4,1,9"
    ),
    "column for each run": {
        "DE.csv": "gen,run1,run2|1,9,8|2,5,8|3,5,2|4,5,1",
        "GA.csv": "gen,run1,run2|1,7,9|2,6,9|3,6,9|4,3,9",
    },
    "file for each run": {
        f"{a}/seed{r}.csv": table("epoch,loss", "{2},{3}", own_steps(a, r))
        for a in CURVES
        for r in (1, 2)
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_traces(tmp_path, layout):
    study = read(write(tmp_path, LAYOUTS[layout]))
    assert samples(study) == {"DE/all": [5, 1], "GA/all": [3, 9]}
    rows = study.runs.sort_values(["algorithm", "run"]).index
    assert [trace(study, row) for row in rows] == CHANGES
    assert study.runs["spent"].tolist() == [4] * 4
    assert not study.metrics[0].best_so_far


def test_evaluations_used_are_a_result(tmp_path):
    study = read(write(tmp_path, "algorithm,run,evaluations,error|A,1,10,3|A,2,20,2|A,3,30,1"))
    assert study.traces is None
    assert [metric.name for metric in study.metrics] == ["evaluations", "error"]


def test_a_run_may_stop_early(tmp_path):
    study = read(write(tmp_path, "algorithm,gen1,gen2,gen3|A,3,2,1|A,5,4,"))
    assert study.runs[["value", "spent"]].to_numpy().tolist() == [[1, 3], [4, 2]]


def test_a_metric_may_be_logged_less_often(tmp_path):
    study = read(write(tmp_path, "algorithm,run,epoch,loss,acc|A,1,1,3,|A,1,2,2,0.5|A,1,3,1,"))
    assert trace(study, 1) == [(2, 0.5)]


def test_a_run_that_ends_without_a_value_has_failed(tmp_path):
    path = write(tmp_path, "algorithm,run,gen,error|A,1,1,3|A,1,2,|A,2,1,3|A,2,2,1")
    assert "line 3: run 1 of A has no value" in refusal(path)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("A,1,10,x,5|A,1,30,x,4|A,1,20,x,3", "line 4: 'evals' goes back from 30 to 20"),
        ("A,1,10,x,5|A,1,20,x,4|A,1,20,x,3", "line 4: 'evals' is 20 again"),
        ("A,1,10,x,5|A,1,20,x,4|A,1,10,y,3|A,1,20,y,3", "--column algorithm=noise"),
        ("A,1,10,x,5|A,1,20,y,4", "'noise' (x, y)"),
    ],
)
def test_faulty_budgets(tmp_path, rows, expected):
    assert expected in refusal(write(tmp_path, f"algorithm,run,evals,noise,error|{rows}"))


def test_budgets_of_different_kinds_share_no_axis(tmp_path):
    files = {
        f"{a}.csv": f"algorithm,run,{unit},error|{a},1,1,5|{a},1,2,4"
        for a, unit in [("A", "FEs"), ("B", "evals")]
    }
    assert read(write(tmp_path, files)).budget_name == "FEs"
    files["C.csv"] = "algorithm,run,gen,error|C,1,1,5|C,1,2,4"
    assert "count different things" in refusal(write(tmp_path, files))


def test_filters_reach_steps_and_keep_traces_with_their_runs(tmp_path):
    study = read(write(tmp_path, LAYOUTS["tidy"]), exclude=["evaluations=1", "algorithm=DE"])
    assert [trace(study, row) for row in (0, 1)] == [[(2, 6), (4, 3)], [(2, 9), (4, 9)]]


def test_a_logbook_of_deap_runs_over_its_generations(tmp_path):
    def logbook(curve):
        rows = zip(range(4), (50, 41, 47, 44), curve, strict=True)
        lines = (f"{gen},{n},{best + 2.5},{1.5 + gen / 8},{best}" for gen, n, best in rows)
        return "|".join(["gen,nevals,avg,std,min", *lines])

    files = {
        f"{name}/run{run}.csv": logbook(curve)
        for name, runs in CURVES.items()
        for run, curve in enumerate(runs, 1)
    }
    study = read(write(tmp_path, files), metric="min", better="lower")
    assert study.budget_name == "gen"
    assert list(samples(study).values()) == [[5, 1], [3, 9]]


def test_a_trace_in_json_may_have_a_single_step(tmp_path):
    files = {
        "DE_F1_seed1.json": '{"memory": 7, "time": [0.5], "cost": [159]}',
        "DE_F1_seed2.json": '{"memory": 8, "time": [0.1, 0.7], "cost": [170, 161]}',
        "GA_F1_seed1.json": '{"memory": 9, "time": [0.2, 0.4, 0.9], "cost": [190, 180, 165]}',
        "GA_F1_seed2.json": '{"memory": 6, "time": [0.3], "cost": [167]}',
    }
    study = read(write(tmp_path, files), column="budget=time", cut_short="by-design")
    assert samples(study) == {"DE/F1": [159, 161], "GA/F1": [165, 167]}


def test_a_last_step_that_is_logged_twice_is_a_question(tmp_path):
    rows = [
        f"{a},1,{step},{base - step}" for a, base in (("DE", 50), ("GA", 60)) for step in range(9)
    ]
    path = write(tmp_path, "|".join(["algorithm,run,step,cost", *rows, "GA,1,8,51.5"]))
    assert "--restarted last" in refusal(path)
    study = read(path, restarted="last")
    assert samples(study, ["algorithm"]) == {"DE": [42], "GA": [51.5]}
    assert [own.reason for own in study.skipped] == ["replaces 1 record"]


def with_final_line(folder, final):
    curve = "generation,best|0,9.5|10,4.25|20,3.5|30,3.25|40,3.125"
    names = (f"{a}_F1_run{n}.csv" for a in ("DE", "GA") for n in (1, 2))
    return write(folder, dict.fromkeys(names, f"{curve}|Final best: {final}"))


def test_a_final_value_under_a_trace_that_lacks_it_is_a_question(tmp_path):
    first, *_ = offered(with_final_line(tmp_path, 3.01)).values()
    assert samples(first)["DE/F1"] == [3.01, 3.01]


def test_a_final_value_may_repeat_the_end_of_its_trace(tmp_path):
    assert samples(read(with_final_line(tmp_path, 3.13)))["DE/F1"] == [3.125, 3.125]


@pytest.mark.parametrize("has_episodes", [True, False])
def test_the_evaluation_episodes_of_each_step_can_be_averaged(tmp_path, has_episodes):
    rows = [
        f"{a},{seed},{step},{step / 100 + seed + gain}" + f",{episode}" * has_episodes
        for a in ("PPO", "SAC")
        for seed in (1, 2)
        for step in range(100, 900, 100)
        for episode, gain in enumerate((0.5, -1, 3, 0.25, -0.25))
    ]
    header = "algorithm,seed,step,reward" + ",episode" * has_episodes
    study = offered(write(tmp_path, "|".join([header, *rows])))["--restarted mean"]
    assert trace(study, 0) == [(100 * n, n + 1.5) for n in range(1, 9)]


def test_curves_in_one_column_may_stand_under_the_numbers_of_their_runs(tmp_path):
    text = "|".join(f"Run {n}|9{n}|50|41|30|2{n}|1{n}|{n}.5" for n in (1, 2, 3))
    study, *_ = offered(write(tmp_path, {f"{a}/F1.txt": text for a in ("DE", "GA")})).values()
    assert samples(study)["GA/F1"] == [1.5, 2.5, 3.5]


def test_a_list_of_runs_may_begin_with_the_optimum(tmp_path):
    files = {f"{a}/eil51.txt": "Optimum: 426|430|451|428|440|433" for a in ("DE", "GA")}
    assert samples(read(write(tmp_path, files)))["GA/eil51"] == [430, 451, 428, 440, 433]
