"""The parts of files' names, and tables of one study that are saved differently."""

from itertools import product

import pytest

from ecreport.readers.guess.stacking.names import parts_of, without_shared
from tests.readers.support import read, samples, write


def parts(names):
    found = [part for part in parts_of(tuple(names)) if part.varies]
    return [(part.word, sorted(set(part.labels))) for part in found]


@pytest.mark.parametrize(
    "stamp",
    [
        "21-05-30-17-48-1{}",
        "0{}-03-2026_18h44",
        "2026-3-{}",
        "Jan02_15-04-0{}",
        "Mon Jan  2 15:04:0{} 2026",
        "2026010215040{}",
        "260102_15040{}",
        "171234567{}",
        "2026-01-02T15:04:0{}.123456Z",
    ],
)
def test_a_time_stamp_is_one_part(stamp):
    stamps = [stamp.format(n) for n in (1, 2, 3)]
    names = [f"{own}_{name}" for own, name in zip(stamps, ("ant", "ant", "bee"), strict=True)]
    assert parts(names) == [("", ["ant", "bee"]), ("date", stamps)]


@pytest.mark.parametrize(
    ("form", "one", "other"),
    [("{}_F{}_CR{}", "F", "CR"), ("{}-mutation_rate={}-c1={}", "mutation_rate", "c1")],
)
def test_settings_are_fields(form, one, other):
    levels = [["ant", "bee"], ["0.5", "0.8"], ["0.1", "0.9"]]
    names = [form.format(*own) for own in product(*levels)]
    assert parts(names) == [*zip(("", one, other), levels, strict=True)]


def test_gaps_may_be_spelled_differently():
    names = [f"{name}{n}" for name in ("ant_run_a_", "bee_b ", "cat_c") for n in (1, 2, 3)]
    assert parts(names) == [("", ["ant_run_a", "bee_b", "cat_c"]), ("", ["1", "2", "3"])]


def test_a_large_study_may_lack_many_combinations():
    mazes, walkers = [f"m{c}-x" if c < "d" else c * 3 for c in "abcdefgh"], [*"pqrstuvw"]
    names = [
        f"{m}-{w}" for (a, m), (b, w) in product(*map(enumerate, (mazes, walkers))) if a + b & 3
    ]
    assert parts(names[:-3]) == [("", sorted(mazes)), ("", walkers)]


@pytest.mark.parametrize(
    ("names", "short"),
    [
        ("trees_vs_nets_taxi trees_vs_nets_wages", "taxi wages"),
        ("dqn_metrics ppo_metrics", "dqn ppo"),
        ("GA_rank GA_roulette GA_elite", None),
        ("random_forest deep_forest rotation_forest", None),
        ("case_1 case_2 case_3", None),
    ],
)
def test_shared_words_are_no_part_of_a_label(names, short):
    assert without_shared(names.split()) == (short or names).split()


SAVED = {
    "own names in the headings": {
        "DE.csv": "problem,de_cost,de_time|F1,1.5,9.5|F2,2.5,9.1",
        "GA.csv": "problem,ga_cost,ga_time|F1,3.5,9.2|F2,4.5,9.3",
    },
    "one file without the header": {
        "DE.csv": "F1,1.5,9.5|F2,2.5,9.1",
        "GA.csv": "problem,cost,time|F1,3.5,9.2|F2,4.5,9.3",
    },
    "other spellings": {
        "DE.csv": "problem,cost,run time|F1,1.5,9.5|F2,2.5,9.1",
        "GA.csv": "Problem,Cost,Run_Time|F1,3.5,9.2|F2,4.5,9.3",
    },
    "other corners": {
        "DE.csv": "DE results,cost,time|F1,1.5,9.5|F2,2.5,9.1",
        "GA.csv": "function,cost,time|F1,3.5,9.2|F2,4.5,9.3",
    },
    "a column twice": {
        "DE.csv": "problem,problem,cost,time|F1,F1,1.5,9.5|F2,F2,2.5,9.1",
        "GA.csv": "problem,problem,cost,time|F1,F1,3.5,9.2|F2,F2,4.5,9.3",
    },
    "settings of their own": {
        "DE.csv": "problem,base,cost,time|F1,rand,1.5,9.5|F2,rand,2.5,9.1",
        "GA.csv": "problem,parents,cost,time|F1,rank,3.5,9.2|F2,rank,4.5,9.3",
    },
}


@pytest.mark.parametrize("kind", SAVED)
def test_tables_of_one_study_are_read_together(tmp_path, kind):
    found = samples(read(write(tmp_path, SAVED[kind]), metric="cost"))
    assert found == {"DE/F1": [1.5], "DE/F2": [2.5], "GA/F1": [3.5], "GA/F2": [4.5]}


def test_variants_may_lie_one_folder_deeper(tmp_path):
    folders = ("DE", "GA/small", "GA/large")
    files = {f"{own}/F{n}.csv": f"run,cost|1,{n}.5|2,{n}.25" for own in folders for n in (1, 2)}
    study = read(write(tmp_path, files), column=["algorithm=folder2", "problem=file"])
    assert sorted(study.algorithms) == ["DE", "large", "small"]


@pytest.mark.parametrize("form", ["{}/{}.txt", "{}_{}.txt"])
def test_a_setting_in_brackets_stays_in_the_name(tmp_path, form):
    names = ["PSO (w=0.4)", "PSO (w=0.9)"]
    files = {form.format(*own): "1.5|3.5|2.5" for own in product(names, ("F1", "F2"))}
    study = read(write(tmp_path, files))
    assert (study.algorithms, study.problems) == (names, ["F1", "F2"])


@pytest.mark.parametrize("form", ["{0}_F{1}_{2}", "{0}_{2}_F{1}"])
def test_a_function_is_no_level_of_the_scale_factor(form):
    levels = [["DE", "JADE"], ["0.5", "0.8"], ["F1", "F2"]]
    names = [form.format(*own) for own in product(*levels)]
    assert parts(names) == [("", levels[0]), ("", levels[2]), ("F", levels[1])]


@pytest.mark.parametrize("names", [["DE_F0.5", "DE_F0.9"], ["PPO_bs32", "PPO_bs64"]])
def test_variants_of_one_algorithm_keep_their_names(tmp_path, names):
    files = {"{}_{}.txt".format(*own): "1.5|3.5|2.5" for own in product(names, ("F1", "F2"))}
    study = read(write(tmp_path, files))
    assert (study.algorithms, study.problems) == (names, ["F1", "F2"])


def test_a_deterministic_algorithm_has_no_run_in_its_names():
    names = [f"{a}_{p}_seed{n}" for a, p, n in product(("ant", "bee"), ("maze", "pond"), (1, 2))]
    expected = [("", ["ant", "bee", "cat"]), ("", ["maze", "pond"]), ("run", ["", "1", "2"])]
    assert parts([*names, "cat_maze", "cat_pond"]) == expected
    for others in (["mean_maze", "mean_pond"], ["overview"], ["ant_maze_old"], ["ant_maze"]):
        assert "run" not in dict(parts([*names, *others]))


@pytest.mark.parametrize("form", ["{:07d}", "a{:07x}"])
def test_a_random_seed_or_a_hash_is_a_part(form):
    runs = product(("ant", "bee"), ("maze", "pond"), range(2))
    names = [f"{a}_{p}_{form.format(7919 * n**3)}" for n, (a, p, _) in enumerate(runs, 3)]
    assert parts(names)[:2] == [("", ["ant", "bee"]), ("", ["maze", "pond"])]


def test_the_dimension_is_the_number_behind_its_letter():
    names = [f"F_{f}_D_{d}" for f, d in product((1, 2, 3), (10, 30))]
    assert dict(parts(names))["dimension"] == ["10", "30"]


def test_a_lone_setting_names_the_variants_of_an_algorithm(tmp_path):
    files = {f"PSO_w={w}.csv": f"problem,cost|F1,1.5|F2,{w}" for w in ("0.4", "0.7")}
    assert list(read(write(tmp_path, files)).algorithms) == ["PSO w=0.4", "PSO w=0.7"]


def test_a_name_is_cut_behind_the_file_of_its_instance():
    names = ["chr12a.dat_greedy", "chr12a.dat_zork", "nug20.dat_zork", "tai15b.dat_blip"]
    assert [labels for _, labels in parts(names)] == [
        ["chr12a.dat", "nug20.dat", "tai15b.dat"],
        ["blip", "greedy", "zork"],
    ]


def test_a_file_is_cut_where_it_repeats_its_column_of_algorithms(tmp_path):
    names = (("maze", "ppo"), ("maze", "soft-q"), ("big-pond", "ppo"), ("big-pond", "dqn"))
    files = {
        f"{p}-{a}.csv": f"algorithm,seed,reward|{a},1,{n}.5|{a},2,{n}.25"
        for n, (p, a) in enumerate(names)
    }
    expected = {f"{a}/{p}": [n + 0.5, n + 0.25] for n, (p, a) in enumerate(names)}
    assert samples(read(write(tmp_path, files))) == expected
