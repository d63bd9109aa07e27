"""Runs that were made with different settings are never pooled unasked."""

import json
import random
from itertools import product

import pytest

from tests.readers.support import inspected, read, refusal, table, write

DATA, SEEDS = ("iris", "wine", "sonar"), range(4)


def folders(tmp_path, name, text, levels=DATA):
    noise, files = random.Random(2), {}
    for n, (model, level, seed) in enumerate(product(("RF", "SVM"), levels, SEEDS)):
        folder = f"{model}/2024-03-05_10-{n:02}-00"
        files[f"{folder}/{name}"] = text.replace("LEVEL", str(level)).replace("SEED", str(seed))
        files[f"{folder}/metrics.json"] = json.dumps({"accuracy": round(noise.random(), 4)})
    return write(tmp_path, files)


def sizes(study):
    return {*study.runs.groupby(["algorithm", "problem"], observed=True).size()}


def likeliest(path):
    return read(path, **inspected(path).readings[0].keywords)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".hydra/config.yaml", "dataset: LEVEL|seed: SEED"),
        ("config.yaml", "dataset:|  name: LEVEL|optimizer:|  name: adam|seed: SEED"),
        ("args.json", '{"data": "LEVEL", "seed": SEED}'),
        ("args.txt", "Namespace(dataset='LEVEL', seed=SEED, lr=0.01)"),
    ],
)
def test_the_problem_may_stand_only_in_the_settings(tmp_path, name, text):
    study = likeliest(folders(tmp_path, name, text))
    assert ({*study.problems}, sizes(study)) == ({*DATA}, {4})


@pytest.mark.parametrize(("key", "levels"), [("lr", (0.1, 0.01)), ("augment", ("true", "false"))])
def test_any_setting_that_differs_is_a_question(tmp_path, key, levels):
    path = folders(tmp_path, "config.json", f'{{"{key}": LEVEL, "seed": SEED}}', levels)
    assert key in refusal(path)
    assert sizes(likeliest(path)) == {4}


def test_where_a_run_was_made_is_no_setting(tmp_path):
    path = folders(tmp_path, "config.json", '{"gpu": LEVEL, "seed": LEVELSEED}', (1, 2))
    assert sizes(read(path)) == {8}


@pytest.mark.parametrize(
    ("name", "levels"),
    [
        ("epochs", (10, 100)),
        ("smote", (True, False)),
        ("params", ("{'lr': 0.01}", "{'lr': 0.001}")),
    ],
)
def test_a_setting_behind_the_results_is_not_pooled(tmp_path, name, levels):
    text = table(f"model,dataset,{name},seed,accuracy", ("RF", "SVM"), DATA, levels, SEEDS)
    noise, (header, *rows) = random.Random(5), (line.split(",") for line in text.split("|"))
    rows = [[*row[:3], str(noise.randrange(10**6)), row[4]] for row in rows]
    lines = (",".join([*row[:2], *row[3:], row[2]]) for row in (header, *rows))
    assert sizes(likeliest(write(tmp_path, "|".join(lines)))) == {4}


def test_steps_without_progress_may_number_runs(tmp_path):
    path = write(tmp_path, table("algorithm,problem,Step,cost", ("GA", "SA"), DATA, range(1, 11)))
    assert "'Step'" in refusal(path)
