"""Names that join an algorithm, a problem and a run are cut where they were joined."""

from itertools import product
from random import Random

import pytest

from tests.readers.support import offered, read, samples, write

SUITE = ("Sphere", "Ackley", "Rastrigin")


def study_in(folder, form, pairs, runs=(1, 2, 3)):
    """A file for each run, whose value tells its sample. Returns the true samples."""
    noise = Random(0)
    true = {
        f"{a}/{p}": [round(100 * n + noise.random(), 3) for _ in runs]
        for n, (a, p) in enumerate(pairs)
    }
    for a, p in pairs:
        for r, value in zip(runs, true[f"{a}/{p}"], strict=True):
            write(folder, {form.format(a=a, p=p, r=r): str(value)})
    return true


def shares(found):
    return sorted(found.values())


@pytest.mark.parametrize(
    ("form", "algorithms", "problems"),
    [
        ("{a}.{p}.{r}.out", ("DE", "GA"), ("F1", "F2", "F10")),
        ("{a}.{p}.{r}.out", ("neat", "neat_sigma"), ("enemy4", "enemy5", "enemy6")),
        ("{a}_{p}_run{r}.txt", ("ALNS", "ILS"), ("r2_10_1", "c2_2_7", "r1_4_1")),
        ("{a}_{p}_{r}.txt", ("VND", "ILS"), ("ta051", "ta053", "ta083")),
        (
            "{a}_{p}_run{r}.txt",
            ("de", "de_rand", "de_rand_bin", "pso"),
            ("iris_a", "wine_b", "zoo"),
        ),
        ("{p}_{a}_run{r}.txt", ("GA", "GA-LS", "PSO"), ("sphere", "bent_cigar", "ackley")),
        ("{p}/{a}/{r}.txt", ("GA", "PSO"), ("t1_n7_r20.dat", "t1_n9_r10.dat", "t2_n9_r40.dat")),
    ],
)
def test_whole_names_are_found(tmp_path, form, algorithms, problems):
    true = study_in(tmp_path, form, list(product(algorithms, problems)))
    assert samples(read(tmp_path)) == true


def test_a_decimal_point_stays_among_dots_that_part_words(tmp_path):
    true = study_in(tmp_path, "{a}.{p}.txt", list(product(("DE", "GA"), ("w_0.1", "w_0.2"))), [1])
    found = offered(tmp_path).values()
    assert shares(true) in [shares(samples(own)) for own in found if len(own.problems) == 2]


def test_a_variant_with_one_problem_keeps_its_name(tmp_path):
    pairs = [
        *product(("sac", "ppo", "td3"), ("hopper", "reacher", "swimmer")),
        ("ppo-px", "hopper"),
    ]
    true = study_in(tmp_path, "{a}.{p}.{r}.txt", pairs)
    assert samples(read(tmp_path)) == true


def test_halves_that_are_seldom_crossed_are_offered(tmp_path):
    losses = ("Base", "Focal", "Smooth", "Relaxed", "Weighted", "Harmonic")
    pairs = [*product(losses, ["baf"]), *product(losses[:2], ["ieee"])]
    true = study_in(tmp_path, "{p}-{a}_run{r}.txt", pairs)
    assert true in map(samples, offered(tmp_path).values())


def test_a_part_of_a_part_can_be_named(tmp_path):
    pairs = [*product(("ox", "pmx", "cx", "erx", "mpx", "obx"), ["lake"]), ("ox", "hill")]
    true = study_in(tmp_path, "{a}_{p}-GA-{r}.txt", [*pairs, ("pmx", "hill")])
    roles = {"algorithm": "file.1.1", "problem": "file.1.2", "run": "file.2"}
    assert shares(samples(read(tmp_path, column=roles))) == shares(true)


def test_a_dimension_that_few_algorithms_share_may_belong_to_them(tmp_path):
    models = ("sat_2d", "sat_3d", "cp_2d", "cp_lazy_2d", "scip_3d", "scip_cuts_3d")
    true = study_in(tmp_path, "{a}/{p}_run{r}.txt", list(product(models, SUITE)))
    assert shares(true) in [shares(samples(own)) for own in offered(tmp_path).values()]


def test_words_on_both_sides_of_the_problem_are_not_joined_unasked(tmp_path):
    problems = [f"{data}_{model}" for data, model in product(("iris", "wine"), ("mlp", "svm"))]
    true = study_in(tmp_path, "{a}-{p}-run{r}.txt", list(product(("pso", "cmaes"), problems)))
    assert true in map(samples, offered(tmp_path).values())


def test_numbers_behind_sizes_may_be_those_of_instances(tmp_path):
    names = [f"{size}_{n}" for size, n in product(("20_5", "50_10", "100_20"), (1, 2, 3))]
    files = {
        f"{a}/{name}.txt": str(1000 + n * 37 % 11 * 50 + gap)
        for gap, a in enumerate(("NEH", "ILS", "GA"))
        for n, name in enumerate(names)
    }
    assert 9 in [len(own.problems) for own in offered(write(tmp_path, files)).values()]


def test_problems_that_begin_like_an_algorithm_do_not_take_its_role_unasked(tmp_path):
    pairs = [(a, p) for p in ("acs_income", "acs_travel", "bank") for a in ("plain", "fair")]
    true = study_in(tmp_path, "{p}/{a}/run{r}.txt", pairs)
    assert true in map(samples, offered(tmp_path).values())


def test_a_series_with_a_word_of_a_metric_may_be_the_problems(tmp_path):
    problems = [f"target_coverage_range_{n}" for n in (1.5, 2.5, 5)]
    true = study_in(tmp_path, "{a}/{p}/run{r}.txt", list(product(("PPO", "DQN"), problems)))
    assert true in map(samples, offered(tmp_path).values())


def test_the_measure_of_a_heading_is_no_more_than_its_metric(tmp_path):
    names = [f"{a}_{b}" for a, b in product(("random", "bayes"), ("XGBoost", "RandomForest"))]
    header = ",".join(f"{name}_{metric}" for metric in ("cost", "time") for name in names)
    rows = [f"F{p}," + ",".join(f"{p}{n}.5" for n in range(8)) for p in (1, 2, 3)]
    study = read(write(tmp_path, "|".join([f"instance,{header}", *rows])))
    assert sorted(study.algorithms) == sorted(names)


def test_a_name_is_offered_whole_though_a_part_of_it_is_an_algorithm(tmp_path):
    problems = [f"{data}_{model}" for data, model in product(("iris", "wine"), ("mlp", "rf"))]
    true = study_in(tmp_path, "{a}/{p}/run{r}.txt", list(product(("cmaes", "pso"), problems)))
    assert true in map(samples, offered(tmp_path).values())


def test_experiments_may_be_problems(tmp_path):
    files = {f"{a}/experiment_{n}.txt": f"{n}.5|{n}.1|{n}.7" for a in ("GA", "DE") for n in (2, 3)}
    assert [2.5, 2.1, 2.7] in [
        samples(s).get("GA/experiment_2") for s in offered(write(tmp_path, files)).values()
    ]
