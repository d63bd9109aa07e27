"""A word or a number in the name of an algorithm is not taken for a metric, a step or a run."""

from itertools import product

import pytest

from tests.readers.support import offered, read, samples, table, write

SUITE = ("F1", "F2", "F3")


def test_a_metric_amid_the_names_of_files_is_no_part_of_the_algorithm(tmp_path):
    names = product(("ao_{}_new", "ao_{}_no_hybrid_new", "pso_{}_new", "big_gwo_{}_base"), (0, 1))
    files = {
        name.format(("fitness", "time")[k]) + ".csv": "seed,F1,F2,F3|"
        + "|".join(f"{seed},{n}.{seed}1,{n}.{seed}2,{n}.{seed}3" for seed in (1, 2))
        for n, (name, k) in enumerate(names)
    }
    study = read(write(tmp_path, files))
    assert {*study.algorithms} == {"ao_new", "ao_no_hybrid_new", "pso_new", "big_gwo_base"}
    assert samples(study, ("algorithm", "problem", "metric"))["pso_new/F2/time"] == [5.12, 5.22]


@pytest.mark.parametrize("names", [("greedy_{}", "tabu_{}"), ("greedy_min_{}_first", "tabu_{}_v2")])
def test_a_word_in_the_names_of_files_does_not_rename_what_a_heading_measures(tmp_path, names):
    names = [name.format(word) for name in names for word in ("cost", "time")]
    files = {
        f"{name}.csv": table("instance,run,makespan", SUITE, range(1, 6), value=lambda *_, n=n: n)
        for n, name in enumerate(names)
    }
    folder = write(tmp_path, files)
    studies = offered(folder).values()
    assert (4, "makespan") in [(len(own.algorithms), own.metrics[0].name) for own in studies]
    assert read(folder, column="algorithm=file").algorithms == names


def test_algorithms_may_be_named_for_rewards_and_losses_beside_another_metric(tmp_path):
    names = ["ppo_dense_reward", "ppo_sparse_reward", "sac_base", "sac_entropy_loss"]
    files = {
        f"{name}.csv": table("instance,run,makespan", SUITE, range(1, 6), value=lambda *_, n=n: n)
        for n, name in enumerate(names)
    }
    assert read(write(tmp_path, files)).algorithms == names


@pytest.mark.parametrize("headings", ["cost,time", "makespan,vehicles", "total_cost", "fitness"])
def test_files_and_headings_that_both_name_metrics_are_a_question(tmp_path, headings):
    names = ["greedy_cost", "greedy_time", "tabu_cost", "tabu_time"]
    rest = ",{n}.{run}" * headings.count(",")
    files = {
        f"{name}.csv": f"instance,run,{headings}|"
        + "|".join(
            f"{p},{run},{n}{p[1]}.{run * 3 % 5}5" + rest.format(n=n, run=run * 2 % 5)
            for p, run in product(SUITE, range(1, 6))
        )
        for n, name in enumerate(names, 1)
    }
    assert names in [own.algorithms for own in offered(write(tmp_path, files)).values()]


def wide(names):
    cells = enumerate(product(SUITE, range(1, 6)))
    return f"problem,run,{','.join(names)}|" + "|".join(
        f"{p},{run}," + ",".join(f"0.{p[1]}{(n * 7 + k * k) % 10}{k}" for k in range(len(names)))
        for n, (p, run) in cells
    )


@pytest.mark.parametrize(
    ("file", "names"),
    [
        ("reward", "SARSA_step1 SARSA_step4 SARSA_step8 Tree_step1 Tree_step4 Tree_step8"),
        ("cost", "GA_gen100 GA_gen500 DE_gen100 DE_gen500"),
        ("accuracy", "DT_d3 DT_d5 RF_d3 RF_d5"),
        ("accuracy", "ABC_trial10 ABC_trial50 GA_trial10 GA_trial50"),
        ("accuracy", "unet_dice_loss unet_focal_loss unet_ce_loss"),
        ("makespan", "greedy_cost greedy_time tabu_cost tabu_time"),
    ],
)
def test_headings_that_may_be_variants_are_a_question(tmp_path, file, names):
    path = write(tmp_path, {f"{file}.csv": wide(names.split())})
    found = [(own.algorithms, own.metrics[0].name) for own in offered(path).values()]
    assert (names.split(), file) in found


def test_headings_may_repeat_the_metric_of_their_file(tmp_path):
    study = read(write(tmp_path, {"accuracy.csv": wide(["SVM_acc", "KNN_acc"])}))
    assert study.algorithms == ["SVM", "KNN"]


@pytest.mark.parametrize("name", ["default_params", "GA_best_config"])
def test_a_deterministic_algorithm_may_be_named_like_settings(tmp_path, name):
    files = {
        f"{a}/{p}.txt": f"{n}.5|{n}.25|{n}.75"
        for n, (a, p) in enumerate(product(("GA", "SA"), SUITE))
    }
    files |= {f"{name}/{p}.txt": f"9.{p[1]}" for p in SUITE}
    assert samples(read(write(tmp_path, files)))[f"{name}/F2"] == [9.2]


def test_the_drilling_problems_of_tsplib_are_no_dimensions(tmp_path):
    files = {
        f"d{n}.csv": table("algorithm,run,cost", ("GA", "SA"), (1, 2, 3), value=lambda *_, n=n: n)
        for n in (198, 493, 657)
    }
    assert read(write(tmp_path, files)).problems == ["d198", "d493", "d657"]


@pytest.mark.parametrize("form", ["{}_d{}", "{}_{}d"])
def test_a_dimension_beside_data_sets_may_be_that_of_the_model(tmp_path, form):
    files = {
        form.format(*name)
        + ".csv": f"dataset,fold,accuracy|iris,1,0.{n}1|iris,2,0.{n}2|wine,1,0.{n}3|wine,2,0.{n}4"
        for n, name in enumerate(product(("DT", "RF"), (3, 5)))
    }
    studies = offered(write(tmp_path, files)).values()
    assert (4, ["iris", "wine"]) in [(len(own.algorithms), own.problems) for own in studies]


def test_algorithms_may_be_single_letters(tmp_path):
    text = "Formula,G_Error,G_Time,P_Error,P_Time|F1,0.5,11.5,0.25,21.5|F2,0.75,12.5,0.125,22.5"
    found = samples(read(write(tmp_path, text)), ("algorithm", "metric"))
    assert (found["G/Error"], found["P/Time"]) == ([0.5, 0.75], [21.5, 22.5])


def test_an_ending_that_one_algorithm_has_to_itself_names_a_variant(tmp_path):
    names = ["dqn_default", "ppo_default", "ppo_tuned", "sac_default"]
    files = {
        f"{name}.csv": table(
            "algorithm,seed,reward", [name[:3]], (1, 2, 3), value=lambda *_, n=n: n
        )
        for n, name in enumerate(names)
    }
    assert read(write(tmp_path, files)).algorithms == names


def test_a_second_version_of_each_algorithm_keeps_its_name(tmp_path):
    names = ["DE", "DE_2", "GA", "GA_2"]
    files = {
        f"{name}_{problem}.csv": table("run,cost", (1, 2, 3), value=lambda _, n=n: n)
        for n, (name, problem) in enumerate(product(names, SUITE))
    }
    assert sorted(read(write(tmp_path, files)).algorithms) == names
