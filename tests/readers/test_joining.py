"""Tables of one study that differ in some of their columns."""

import pytest

from tests.readers.support import offered, read, refusal, samples, write


def matrix(heading, count, start, corner="problem"):
    head = ",".join([corner, *(heading.format(n) for n in range(count))])
    rows = (
        ",".join([name, *(f"{start + row + (n * 7 % 10) / 10}" for n in range(count))])
        for row, name in enumerate(("Sphere", "Ackley"))
    )
    return "|".join((head, *rows))


def test_algorithms_may_have_different_numbers_of_runs(tmp_path):
    files = {"DE.csv": matrix("run{}", 10, 1), "hill.csv": matrix("run{}", 3, 5, "")}
    found = samples(read(write(tmp_path, files)))
    assert (len(found["DE/Ackley"]), found["hill/Ackley"]) == (10, [6, 6.7, 6.4])


def test_final_values_beside_longer_rows_are_a_question(tmp_path):
    files = {
        f"{name}_{kind}.csv": matrix("{}", count, start + count)
        for start, name in enumerate(("DE", "GA"))
        for kind, count in (("a", 5), ("b", 40))
    }
    assert offered(write(tmp_path, files))


@pytest.mark.parametrize(
    ("form", "metric"), [("cost_{}", "cost"), ("Cost (s) [{}]", "Cost (s)"), ("{}", "value")]
)
def test_a_heading_may_hold_the_name_of_its_table(tmp_path, form, metric):
    files = {
        f"{name}.csv": f"instance,{form.format(name)},time|a,{n}.5,1|b,{n}.25,2"
        for n, name in enumerate(("DE", "GA"), 1)
    }
    found = samples(read(write(tmp_path, files)), ("metric", "algorithm"))
    assert (found[f"{metric}/DE"], found[f"{metric}/GA"]) == ([1.5, 1.25], [2.5, 2.25])


def test_a_parameter_and_a_result_of_one_letter_stay_apart(tmp_path):
    files = {
        "DE.csv": "problem,cost,time,gap,F|a,1,2,3,0.5|b,2,3,4,0.5",
        "GA.csv": "problem,cost,time,gap,f|a,5,6,7,8.5|b,6,7,8,9.5",
    }
    found = samples(read(write(tmp_path, files), column={"value": "f"}), ("algorithm",))
    assert found == {"GA": [8.5, 9.5]}


EVERYTHING = {"where": {"file": "*"}}


def test_chosen_files_need_share_only_a_key_and_a_result(tmp_path):
    files = {
        "hill.csv": "Instance,seed,cost_hill,moves,restarts|a,1,5,9,1|a,2,6,8,0|b,1,7,3,2",
        "exact.csv": "problem,mode,cost_exact,nodes,gap|a,cuts,4,100,0|b,cuts,3,250,0.5",
    }
    roles = {"algorithm": "file", "value": "cost"}
    found = samples(read(write(tmp_path, files), column=roles, **EVERYTHING))
    assert found == {"exact/a": [4], "exact/b": [3], "hill/a": [5, 6], "hill/b": [7]}


def test_a_file_without_the_column_of_algorithms_gives_its_name(tmp_path):
    files = {
        "main.csv": "algorithm,problem,cost|DE,a,1|DE,b,2|GA,a,3|GA,b,4",
        "greedy.csv": "problem,cost|a,5|b,6",
    }
    study = read(write(tmp_path, files), **EVERYTHING)
    assert (sorted(study.algorithms), samples(study)["greedy/b"]) == (["DE", "GA", "greedy"], [6])


def test_chosen_runs_and_published_means_are_not_joined(tmp_path):
    files = {
        "ours.csv": "algorithm,problem,run,error|DE,a,1,1|DE,a,2,2|DE,b,1,3|DE,b,2,4",
        "theirs.csv": "algorithm,problem,error,error std|GA,a,5,0.5|GA,b,6,0.25",
    }
    study = read(write(tmp_path, files), published_runs=30, **EVERYTHING)
    assert (samples(study)["DE/b"], study.published["mean"].tolist()) == ([3, 4], [5, 6])


def test_chosen_runs_and_cells_with_deviations_are_not_joined(tmp_path):
    files = {
        "ours.csv": "algorithm,problem,run,error|DE,a,1,1|DE,a,2,2|DE,b,1,3|DE,b,2,4",
        "theirs.csv": "algorithm,problem,error|GA,a,5 ± 0.5|GA,b,6 ± 0.25",
    }
    study = read(write(tmp_path, files), published_runs=30, **EVERYTHING)
    assert (samples(study)["DE/b"], study.published["mean"].tolist()) == ([3, 4], [5, 6])


def test_chosen_folds_and_seeds_are_not_pooled(tmp_path):
    files = {
        f"{name}.csv": f"algorithm,problem,{word},error|DE,a,1,{n}|DE,a,2,2|GA,a,1,3|GA,a,2,4"
        for n, (name, word) in enumerate([("a", "fold"), ("b", "seed")])
    }
    assert "repeats" in refusal(write(tmp_path, files), **EVERYTHING)


def test_a_filter_that_keeps_every_file_drops_no_row(tmp_path):
    files = {f"{a}/F{n}.csv": f"error|{n}|{len(a)}.5" for a in ("DE", "PSO") for n in (1, 2)}
    found = samples(read(write(tmp_path, files), where={"file": "F*.csv"}))
    assert found == {"DE/F1": [1, 2.5], "DE/F2": [2, 2.5], "PSO/F1": [1, 3.5], "PSO/F2": [2, 3.5]}


@pytest.mark.parametrize("heading", ["cost", "{}"])
@pytest.mark.parametrize("indexed", [(), ("DE",), ("GA",), ("DE", "GA")])
def test_some_lists_may_have_been_saved_with_an_index(tmp_path, heading, indexed):
    runs = {"DE": [1.5, 3.5, 2.5], "GA": [4.5, 6.5, 5.5]}
    files = {
        f"{name}.csv": "|".join(
            f"{index}," * (name in indexed) + str(cell)
            for index, cell in zip(("", 0, 1, 2), (heading.format(name), *values), strict=True)
        )
        for name, values in runs.items()
    }
    assert samples(read(write(tmp_path, files)), ["algorithm"]) == runs


def test_long_and_short_files_give_their_values_as_typed(tmp_path):
    runs = {"DE": [n * 7919 % 1009 / 7 for n in range(9000)], "GA": [0.1, 1e-300, 2.5]}
    files = {
        f"{name}.csv": "run,cost|" + "|".join(f"{n},{own!r}" for n, own in enumerate(values))
        for name, values in runs.items()
    }
    assert samples(read(write(tmp_path, files)), ["algorithm"]) == runs


def test_problems_that_two_programs_spell_with_other_gaps_are_a_question(tmp_path):
    head = "task,reward|cat,1.5"
    path = write(tmp_path, {"DE.csv": f"{head}|dog-trot,2.5", "GA.csv": f"{head}|dog_trot,3.5"})
    found = {command: own.problems for command, own in offered(path).items()}
    assert found == {
        "--letter-case ignore": ["cat", "dog-trot"],
        "--letter-case keep": ["cat", "dog-trot", "dog_trot"],
    }


def test_an_algorithm_that_has_both_spellings_has_two_problems(tmp_path):
    text = "algorithm,task,reward|DE,a-1,1.5|DE,a_1,2.5|GA,a-1,3.5|GA,a_1,4.5"
    assert read(write(tmp_path, text)).problems == ["a-1", "a_1"]


def test_unknown_headings_beside_a_file_for_each_algorithm_are_a_question(tmp_path):
    rows = "Alien,1,{0}.5|Alien,2,{0}.25|Pong,1,{0}.75|Pong,2,{0}.125"
    files = {f"{a}.csv": "game,seed,score|" + rows.format(n) for n, a in enumerate(("DQN", "PPO"))}
    files["zork.csv"] = "game,seed,Qa,Qb|" + rows.format("7.5,8")
    found = [own.algorithms for own in offered(write(tmp_path, files)).values()]
    assert ["DQN", "PPO"] in found


@pytest.mark.parametrize("cell", ['"1|2"', "1;2"])
def test_a_bad_cell_of_a_short_file_is_named_beside_a_long_one(tmp_path, cell):
    files = {
        "DE.csv": "run,cost|" + "|".join(f"{n},{n * 7919 % 1009}.5" for n in range(9000)),
        "GA.csv": f"run,cost|1,{cell}|2,3.5|3,1.5",
    }
    assert "GA.csv, line 2, column 'cost'" in refusal(write(tmp_path, files))


def test_a_budget_that_some_tables_lack_is_named(tmp_path):
    steps = (f"F1,{9 - n}.5,{9 - n}.75,{9 - n}.25,{n}" for n in range(8))
    files = {
        "GA.csv": "|".join(["problem,mae,rmse,mse,generation", *steps]),
        "SVR.csv": "problem,mae,rmse,mse|F1,1.25,2.25,5.5",
    }
    message = refusal(write(tmp_path, files), column="budget=generation")
    assert "SVR.csv lacks 'generation'" in message
