"""Algorithms with one run, or with results on few problems, stay beside the others."""

import json

import pytest

from tests.readers.support import offered, read, samples, write

SUITE = ("F1", "F2", "F3")


def mixed(stochastic, *deterministic, kind=float):
    """By problem and algorithm: three runs of the first, and one number of the others."""
    return {
        p: {stochastic: [kind(100 * n + r + 0.5) for r in (3, 1, 2)]}
        | {name: kind(100 * n + 10 * k + 0.5) for k, name in enumerate(deterministic, 1)}
        for n, p in enumerate(SUITE, 1)
    }


def true_samples(results):
    return {
        f"{a}/{p}": own if isinstance(own, list) else [own]
        for p, row in results.items()
        for a, own in row.items()
    }


@pytest.mark.parametrize("kind", [float, int])
def test_one_number_beside_a_list_is_one_run(tmp_path, kind):
    results = mixed("GA", "greedy", "NEH", kind=kind)
    assert samples(read(write(tmp_path, {"r.json": json.dumps(results)}))) == true_samples(results)


def test_lists_beside_like_numbers_of_unknown_names_are_a_question(tmp_path):
    results = mixed("zork", "frob", "quux")
    found = offered(write(tmp_path, {"r.json": json.dumps(results)}))
    assert true_samples(results) in map(samples, found.values())


def test_a_record_with_more_algorithms_is_not_taken_for_settings(tmp_path):
    results = {p: {"fisa": n + 0.5, "rao": n + 0.75} for n, p in enumerate(SUITE)}
    results["F2"] |= {"jaya2x": 1.25}
    study = read(write(tmp_path, {"r.json": json.dumps(results)}), column={"algorithm": "key"})
    assert samples(study) == true_samples(results)


def test_rows_of_one_run_join_rows_of_several(tmp_path):
    results = mixed("zork", "frob")
    true = true_samples(results)
    files = {
        f"{a}.txt": "|".join(f"{p} " + " ".join(map(str, true[f"{a}/{p}"])) for p in SUITE)
        for a in ("zork", "frob")
    }
    files = {name: text.replace("F", "lake") for name, text in files.items()}
    true = {name.replace("F", "lake"): own for name, own in true.items()}
    assert true in map(samples, offered(write(tmp_path, files)).values())


def test_whole_numbers_that_no_run_changes_may_be_an_algorithm_s(tmp_path):
    rows = [
        f"F{p},{100 * p + 9},{100 * p + r},{100 * p + 5 - r}" for p in (1, 2, 3) for r in (1, 3, 2)
    ]
    found = offered(write(tmp_path, "|".join(["graph,ff,DSATUR,tabu", *rows])))
    assert {"ff", "DSATUR", "tabu"} in [{*own.algorithms} for own in found.values()]


def test_a_column_beside_numbered_algorithms_is_offered_as_one(tmp_path):
    files = {
        f"{p}.csv": f"BnB,LS1,LS2|{n}00,{n}07,{n}03|,{n}02,{n}09|,{n}05,{n}04"
        for n, p in enumerate(("email", "jazz", "karate"), 1)
    }
    found = map(samples, offered(write(tmp_path, files)).values())
    assert ([200], [207, 202, 205]) in [(own.get("BnB/jazz"), own.get("LS1/jazz")) for own in found]


def test_a_baseline_stays_beside_means_and_deviations(tmp_path):
    text = (
        "problem,greedy,GA_mean,GA_std,PSO_mean,PSO_std|F1,9.5,1.5,.1,2.5,.2|F2,8.5,3.5,.1,4.5,.3"
    )
    assert samples(read(write(tmp_path, text)))["greedy/F2"] == [8.5]


def test_a_first_table_with_fewer_algorithms_is_no_title(tmp_path):
    text = "F1|run,DE,GA|1,1.5,2.5||F2|run,DE,GA,PSO|1,3.5,4.5,5.5||F3|run,DE,GA,PSO|1,6.5,7.5,8.5"
    found = samples(read(write(tmp_path, text), where={"file": "*"}))
    assert (found["GA/F1"], found["PSO/F3"]) == ([2.5], [8.5])
