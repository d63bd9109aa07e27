"""Runs that stand in lists within records are all read, and nothing beside them becomes a run."""

import json
from itertools import product
from random import Random
from statistics import fmean

import pandas as pd
import pytest

from tests.readers.support import offered, read, samples, write

PAIR, SUITE = ("GA", "PSO"), ("Sphere", "Ackley", "Rastrigin")
NOISE = Random(3)
TRUE = {
    f"{a}/{p}": [round(10 * n + NOISE.random(), 3) for _ in range(5)]
    for n, (p, a) in enumerate(product(SUITE, PAIR), 1)
}


def saved(folder, document):
    return write(folder, {"results.json": json.dumps(document)})


def records(a, p):
    return [{"seed": n, "status": "ok", "cost": own} for n, own in enumerate(TRUE[f"{a}/{p}"])]


def by_names(leaf):
    return {a: {p: leaf(TRUE[f"{a}/{p}"]) for p in SUITE} for a in PAIR}


DOCUMENTS = {
    "a list for each algorithm": [
        {"instance": p} | {a: records(a, p) for a in PAIR} for p in SUITE
    ],
    "a list for each problem": [
        {"algorithm": a, "results": {p: records(a, p) for p in SUITE}} for a in PAIR
    ],
    "lists one level down": [
        {"instance": p, "results": {a: {"runs": records(a, p)} for a in PAIR}} for p in SUITE
    ],
    "a mean beside the records": [
        {"algorithm": a, "problem": p, "mean_cost": fmean(TRUE[f"{a}/{p}"]), "runs": records(a, p)}
        for a, p in product(PAIR, SUITE)
    ],
    "the best beside seeds and costs": [
        {
            "algorithm": a,
            "problem": p,
            "best_cost": min(TRUE[f"{a}/{p}"]),
            "runs": [{"seed": own["seed"], "cost": own["cost"]} for own in records(a, p)],
        }
        for a, p in product(PAIR, SUITE)
    ],
    "statistics beside a list": by_names(
        lambda own: {"best_cost": min(own), "avg_cost": round(fmean(own), 4), "all_costs": own}
    ),
    "a list that is named like its file": by_names(
        lambda own: {"best": min(own), "mean": round(fmean(own), 4), "results": own}
    ),
    "the best beside the runs": by_names(lambda own: {"best_cost": min(own), "runs": own}),
    "a size beside the lists": {p: {"n": 10} | {a: TRUE[f"{a}/{p}"] for a in PAIR} for p in SUITE},
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_the_runs_are_the_study(tmp_path, name):
    assert samples(read(saved(tmp_path, DOCUMENTS[name]))) == TRUE


def test_a_list_beside_its_best_value_may_be_the_runs(tmp_path):
    path = saved(tmp_path, by_names(lambda own: {"best_cost": min(own), "costs": own}))
    assert samples(next(iter(offered(path).values()))) == TRUE


def test_the_list_of_one_run_is_not_taken_for_runs(tmp_path):
    files = {
        f"{name}/run{n}.json": json.dumps({"best_cost": own, "costs": [own + 2, own, own + 1]})
        for name, values in TRUE.items()
        for n, own in enumerate(values, 1)
    }
    assert samples(read(write(tmp_path, files))) == TRUE


GREEDY = {f"greedy/{p}": [n + 0.25] for n, p in enumerate(SUITE)}


def test_a_result_beside_a_list_of_runs_stands_once(tmp_path):
    document = [
        {
            "instance": p,
            "greedy": GREEDY[f"greedy/{p}"][0],
            "runs": [
                {"seed": n, "status": "ok"} | {a: TRUE[f"{a}/{p}"][n] for a in PAIR}
                for n in range(5)
            ],
        }
        for p in SUITE
    ]
    assert samples(read(saved(tmp_path, document))) == TRUE | GREEDY


def test_the_cost_of_a_baseline_stays_beside_lists_of_costs(tmp_path):
    document = {
        p: {f"{a}_cost": TRUE[f"{a}/{p}"] for a in PAIR} | {"greedy_cost": GREEDY[f"greedy/{p}"][0]}
        for p in SUITE
    }
    assert samples(read(saved(tmp_path, document))) == TRUE | GREEDY


def test_numbered_runs_are_no_settings_beside_a_baseline(tmp_path):
    document = by_names(lambda own: {f"run_{n}": value for n, value in enumerate(own, 1)})
    document["greedy"] = {p: GREEDY[f"greedy/{p}"][0] for p in SUITE}
    assert TRUE | GREEDY in map(samples, offered(saved(tmp_path, document)).values())


def test_a_matrix_under_two_names_is_not_runs_by_problems():
    curves = by_names(lambda own: [[value + 2**n - 1 for n in range(7, -1, -1)] for value in own])
    found = samples(next(iter(offered(curves).values())))
    assert found == {name: pytest.approx(own) for name, own in TRUE.items()}


def test_pandas_index_names_the_rows(tmp_path):
    frame = pd.DataFrame({p: {a: TRUE[f"{a}/{p}"][0] for a in PAIR} for p in SUITE})
    path = write(tmp_path, {"results.json": frame.to_json(orient="split")})
    assert samples(read(path)) == {name: own[:1] for name, own in TRUE.items()}


def test_pandas_tuples_are_names(tmp_path):
    columns = {(kind, a): dict.fromkeys(SUITE, 1.5) for kind, a in product(("mean", "std"), PAIR)}
    path = write(tmp_path, {"results.json": pd.DataFrame(columns).to_json()})
    assert read(path).algorithms == [*PAIR]


def test_a_limit_beside_lists_is_no_algorithm(tmp_path):
    document = {
        p: {f"{a}_time": TRUE[f"{a}/{p}"] for a in PAIR} | {"cutoff_time": 60} for p in SUITE
    }
    assert samples(read(saved(tmp_path, document))) == TRUE


def test_other_records_beside_the_runs_do_not_join_them(tmp_path):
    document = [
        {"algorithm": a, "problem": p, "runs": records(a, p), "warmup": records("GA", "Sphere")[:2]}
        for a, p in product(PAIR, SUITE)
    ]
    assert samples(read(saved(tmp_path, document))) == TRUE
