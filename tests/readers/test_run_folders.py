"""What lies beside the files of runs neither joins a sample nor hides one."""

import json
from itertools import product
from random import Random

import pytest

from tests.readers.support import inspected, offered, read, refusal, samples, table, write

PAIR, SUITE = ("GA", "PSO"), ("Sphere", "Ackley", "Rastrigin")
NOISE = Random(5)
TRUE = {
    f"{a}/{p}": [round(100 * n + 9 * NOISE.random(), 3) for _ in range(4)]
    for n, (p, a) in enumerate(product(SUITE, PAIR), 1)
}
RUNS = [(*name.split("/"), n, value) for name in TRUE for n, value in enumerate(TRUE[name], 1)]
LISTS = {f"{name}.txt": "|".join(map(str, own)) for name, own in TRUE.items()}


def curve(last):
    return [round(last + n * n / 4, 3) for n in range(8, -1, -1)]


def progress(values):
    return "generation,best_cost|" + "|".join(f"{n},{own}" for n, own in enumerate(values))


def first_offer(path, **options):
    return samples(next(iter(offered(path, **options).values())))


def test_a_baseline_needs_no_number(tmp_path):
    files = {f"{p}/{a}_{n}.txt": str(value) for a, p, n, value in RUNS}
    files |= {f"{p}/greedy.txt": "999.5" for p in SUITE}
    assert samples(read(write(tmp_path, files))) == TRUE | {f"greedy/{p}": [999.5] for p in SUITE}


@pytest.mark.parametrize("name", ["config.json", "config.yaml"])
def test_settings_name_the_problem_of_their_folder(tmp_path, name):
    files = {}
    for number, (a, p, _, value) in enumerate(RUNS):
        files[f"{a}/run_{number}/{name}"] = json.dumps({"problem": p, "pop_size": 50})
        files[f"{a}/run_{number}/progress.csv"] = progress(curve(value))
    assert samples(read(write(tmp_path, files))) == TRUE


def test_a_comment_names_the_algorithm(tmp_path):
    files = {
        f"{p}/run{number}.csv": f"# algorithm={a} seed={n}|{progress(curve(value))}"
        for number, (a, p, n, value) in enumerate(RUNS)
    }
    assert samples(read(write(tmp_path, files))) == TRUE


def test_logs_are_not_hidden_by_their_summary(tmp_path):
    files = {f"{a}/{p}_run{n}.log": f"Starting now|Best cost: {value}" for a, p, n, value in RUNS}
    files["summary.csv"] = table("algorithm,problem,best_cost", PAIR, SUITE)
    assert first_offer(write(tmp_path, files)) == TRUE


def test_the_logs_of_one_algorithm_are_not_hidden_by_tables(tmp_path):
    files = {name.replace(".txt", ".log") if "GA" in name else name: LISTS[name] for name in LISTS}
    assert samples(read(write(tmp_path, files))) == TRUE


@pytest.mark.parametrize("ending", ["solution", "mean", "convergence", "seeds"])
def test_a_file_that_goes_with_another_is_a_question(tmp_path, ending):
    files = {name.replace(".", f"_{ending}."): "0.3|0.1|0.7|0.2" for name in LISTS}
    assert first_offer(write(tmp_path, LISTS | files)) == TRUE


def test_a_file_of_times_holds_another_metric(tmp_path):
    files = {name.replace(".", "_time."): "0.3|0.1|0.7|0.2" for name in LISTS}
    found = samples(read(write(tmp_path, LISTS | files)), ("metric", "algorithm", "problem"))
    assert found["time/GA/Sphere"] == [0.3, 0.1, 0.7, 0.2]
    assert found["value/GA/Sphere"] == TRUE["GA/Sphere"]


@pytest.mark.parametrize("name", ["avg", "latest"])
def test_a_name_among_time_stamps_may_be_no_run(tmp_path, name):
    files = {f"{a}/{p}/2024031{n}_10{n}527.txt": str(value) for a, p, n, value in RUNS}
    files |= {f"{own}/{name}.txt": str(TRUE[own][-1]) for own in TRUE}
    assert first_offer(write(tmp_path, files)) == TRUE


def test_a_seed_that_was_run_again_is_a_question(tmp_path):
    files = {f"{a}/{p}_seed{n}_2024031{n}_101500.txt": str(value) for a, p, n, value in RUNS}
    files["GA/Sphere_seed2_20240301_090000.txt"] = "1.5"
    assert TRUE in map(samples, offered(write(tmp_path, files)).values())


def test_trials_within_a_seed_are_a_question(tmp_path):
    files = {f"{a}/{p}/seed{n}.csv": table("trial,loss", range(n, 9)) for a, p, n, _ in RUNS}
    assert "nothing settles the role of 'trial'" in refusal(write(tmp_path, files))


def test_the_routes_of_a_solution_are_not_taken_for_runs(tmp_path):
    files = {f"{name}.csv": table("vehicle,load", range(1, 6)) for name in TRUE}
    assert "nothing settles the role of 'vehicle'" in refusal(write(tmp_path, files))


def test_a_summary_of_each_run_may_have_a_better_result_than_its_trace(tmp_path):
    files = {}
    for a, p, n, value in RUNS:
        files[f"{a}/{p}/run{n}/progress.csv"] = progress(curve(value + 20.1234))
        files[f"{a}/{p}/run{n}/summary.json"] = json.dumps({"best_cost": value})
    assert TRUE in map(samples, offered(write(tmp_path, files)).values())


def test_the_unused_rest_of_an_array_is_a_question(tmp_path):
    files = {f"{a}/{p}/run{n}.csv": progress([*curve(value), 0, 0]) for a, p, n, value in RUNS}
    assert first_offer(write(tmp_path, files)) == TRUE


def test_a_trace_may_well_reach_zero(tmp_path):
    files = {f"{a}/{p}/run{n}.csv": progress([*curve(0), 0, 0]) for a, p, n, _ in RUNS}
    assert samples(read(write(tmp_path, files))) == {name: [0] * 4 for name in TRUE}


def test_a_time_under_a_trace_is_a_question(tmp_path):
    files = {f"{a}/{p}/run{n}.txt": "|".join(map(str, [*curve(v), 2.5])) for a, p, n, v in RUNS}
    assert first_offer(write(tmp_path, files)) == TRUE


def test_two_numbers_are_not_taken_for_a_trace(tmp_path):
    files = {f"{a}/{p}/run{n}.txt": f"{value}|2.{n}" for a, p, n, value in RUNS}
    assert "nothing settles the role of the rows" in refusal(write(tmp_path, files))


def test_a_first_line_may_count_the_runs(tmp_path):
    assert first_offer(write(tmp_path, {name: f"4|{own}" for name, own in LISTS.items()})) == TRUE


def test_solomon_s_instances_are_no_runs(tmp_path):
    files = {f"{a}/r10{SUITE.index(p) + 1}/run{n}.txt": str(value) for a, p, n, value in RUNS}
    assert read(write(tmp_path, files)).problems == ["r101", "r102", "r103"]


def test_a_depth_is_not_taken_for_a_dimension(tmp_path):
    files = {n.replace("GA", "minimax_d2").replace("PSO", "minimax_d4"): LISTS[n] for n in LISTS}
    assert sorted(first_offer(write(tmp_path, files)).values()) == sorted(TRUE.values())


def test_two_numbers_beside_a_baseline_may_be_variants(tmp_path):
    files = {f"{p}/{a}_{n}.txt": str(value) for a, p, n, value in RUNS if n < 3}
    files |= {f"{p}/greedy.txt": "999.5" for p in SUITE}
    assert {3, 5} <= {len(own.algorithms) for own in offered(write(tmp_path, files)).values()}


def test_settings_add_nothing_that_the_folders_tell(tmp_path):
    files = {}
    for a, p, n, value in RUNS:
        folder, settings = f"v{PAIR.index(a)}/{p}/seed{n}", {"dim": 64 * len(a)}
        files |= {f"{folder}/config.json": json.dumps(settings), f"{folder}/cost.txt": str(value)}
    found = samples(read(write(tmp_path, files), column={"algorithm": "folder1"}))
    assert found["v1/Ackley"] == TRUE["PSO/Ackley"]


def test_runs_with_other_settings_are_not_pooled(tmp_path):
    files = {}
    for number, (a, p, _, value) in enumerate(RUNS):
        settings = {"algorithm": a, "mutation_rate": SUITE.index(p) / 10}
        files[f"run_{number}/config.json"] = json.dumps(settings)
        files[f"run_{number}/result.json"] = json.dumps({"cost": value})
    assert sorted(first_offer(write(tmp_path, files)).values()) == sorted(TRUE.values())


def test_behind_a_problem_r101_is_a_run(tmp_path):
    names = (f"{a}_{p}_r{n}.txt" for a in ("DE", "GA") for p in ("F1", "F2") for n in (101, 102))
    study = read(write(tmp_path, {name: f"{n}.5" for n, name in enumerate(names)}))
    assert samples(study)["DE/F2"] == [2.5, 3.5]


def test_only_some_algorithms_have_a_seed_behind_their_time_limit(tmp_path):
    graphs, ends = ("hep-th", "star_2", "jazz", "as-22_n10"), ("BnB_3600", "LS1_600_1", "LS2_600_0")
    files = {
        f"{g}_{e}.txt": f"{10 * m + n}.5" for m, g in enumerate(graphs) for n, e in enumerate(ends)
    }
    studies = (read(tmp_path, **own.keywords) for own in inspected(write(tmp_path, files)).readings)
    assert {*graphs} in [{*study.problems} for study in studies if len(study.algorithms) == 3]


def test_an_exponent_in_a_name_numbers_no_run(tmp_path):
    names = ("F2_1e-1", "F2_1e-2", "F7_1e-1", "F8_1e-3", "F9_1e-2", "F4_1e-3")
    write(tmp_path, {f"{name}.csv": f"DE,GA|0.{n}1,0.{n}7" for n, name in enumerate(names)})
    first = inspected(tmp_path).readings[0]
    assert (first.algorithms, first.problems) == (2, 6)


def test_runs_are_counted_behind_the_functions_of_cec(tmp_path):
    names = (f"{a}-cec{p}-{n}.txt" for a in ("DE", "GA") for p in (2, 10) for n in (1, 2, 3))
    study = read(write(tmp_path, {name: f"{n * 7 % 5}.5" for n, name in enumerate(names)}))
    assert study.problems == ["cec2", "cec10"]
