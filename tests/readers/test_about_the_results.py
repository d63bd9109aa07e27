"""A table is left out without a question only if it evidently adds nothing to the results."""

import json
import random
from itertools import product
from pathlib import Path
from statistics import mean

import pytest

from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.readers.files import InputFile
from ecreport.readers.guess.selection.globs import keeping
from ecreport.readers.table import Table
from tests.readers.support import offered, read, samples, workbook, write

NOISE = random.Random(0)
PROBLEMS = ("F1", "F2", "F3")
RUNS = {
    cell: [round(100 * NOISE.random(), 4) for _ in range(5)]
    for cell in product(("DE", "GA"), PROBLEMS)
}


def csv(header, rows):
    return "|".join([header, *(",".join(map(str, row)) for row in rows)])


def beside_runs(folder, text):
    rows = [(*cell, n, value) for cell, own in RUNS.items() for n, value in enumerate(own, 1)]
    return write(folder, {"a.csv": csv("algorithm,problem,run,error", rows), "b.csv": text})


def means(problem):
    return [round(mean(RUNS[name, problem]), 2) for name in ("DE", "GA")]


@pytest.mark.parametrize(
    "text",
    [
        csv("algorithm,problem,best", [(*cell, min(own)) for cell, own in RUNS.items()]),
        csv("algorithm,problem,zork", [(*cell, round(mean(own), 2)) for cell, own in RUNS.items()]),
        csv("problem,DE,GA", [(name, *means(name)) for name in PROBLEMS]),
        csv("algorithm,avg_rank", [("DE", 1.33), ("GA", 1.67)]),
        csv("algorithm,better,ties,worse", [("DE", 2, 0, 1), ("GA", 1, 0, 2)]),
        csv("problem,dimension,kind", [(name, 10, "2DSMOOTH") for name in PROBLEMS]),
        csv(
            "algorithm,problem,zork,max_gap",
            [(*cell, round(mean(own), 2), own[0] / 7) for cell, own in RUNS.items()],
        ),
    ],
)
def test_copies_and_summaries_are_left_out_and_listed(tmp_path, text):
    study = read(beside_runs(tmp_path, text))
    assert samples(study) == {"/".join(cell): own for cell, own in RUNS.items()}
    assert any("b.csv" in entry.place for entry in study.skipped)


@pytest.mark.parametrize(
    "text",
    [
        csv("problem,DE,GA,Rank-DE", [(name, *means(name), name[1] + ".25") for name in PROBLEMS]),
        csv("problem,error", [(name, min(RUNS["DE", name])) for name in PROBLEMS]),
        csv("algorithm,problem,error", [(f"X{a}", p, min(own)) for (a, p), own in RUNS.items()]),
    ],
)
def test_a_table_that_may_hold_another_algorithm_is_a_question(tmp_path, text):
    with pytest.raises(InputError):
        read(beside_runs(tmp_path, text))


def left_out(folder, name="b.csv"):
    """Whether a file is dropped without a question."""
    try:
        return any(own.place == name for own in read(folder).skipped)
    except InputError:
        return False


BESTS = [(*cell, min(own)) for cell, own in RUNS.items()]
MEANS = [(*cell, round(mean(own), 2)) for cell, own in RUNS.items()]


@pytest.mark.parametrize(
    "text",
    [
        csv("algorithm,problem,best", [(a, p.replace("3", "4"), x) for a, p, x in BESTS]),
        csv("algorithm,problem,run,zork", [(a, p, 1, x) for a, p, x in MEANS]),
        csv("algorithm,problem,zork", [("DE", "F1", round(RUNS["DE", "F1"][0]))]),
    ],
    ids=["another problem", "numbered runs", "a number that agrees by chance"],
)
def test_a_table_is_kept_without_proof(tmp_path, text):
    assert not left_out(beside_runs(tmp_path, text))


def test_the_ends_of_traces_may_be_the_results(tmp_path):
    steps = [(a, p, n, x + 9 - n) for a, p, x in BESTS for n in range(10)]
    files = {
        "a.csv": csv("algorithm,problem,generation,error", steps),
        "b.csv": csv("algorithm,problem,error", BESTS),
    }
    assert not left_out(write(tmp_path, files))


def test_means_of_a_column_for_each_run_are_left_out(tmp_path):
    rows = [(*cell, *own) for cell, own in RUNS.items()]
    files = {
        "a.csv": csv("algorithm,problem,run1,run2,run3,run4,run5", rows),
        "b.csv": csv("algorithm,problem,zork", MEANS),
    }
    assert left_out(write(tmp_path, files))


def test_a_table_of_ranks_is_left_out(tmp_path):
    runs = [(*cell, n, x) for cell, own in RUNS.items() for n, x in enumerate(own, 1)]
    runs += [("PSO", p, n, x + 0.5) for a, p, n, x in runs if a == "DE"]
    files = {
        "a.csv": csv("algorithm,problem,run,error", runs),
        "b.csv": "problem,DE,GA,PSO|F1,1,3,2|F2,2,1,3|F3,1,3,2",
    }
    assert left_out(write(tmp_path, files))


@pytest.mark.parametrize("rival", ["SHADE", "DE (paper)", "DE-GA"])
def test_an_algorithm_of_a_similar_name_may_find_the_same_optima(tmp_path, rival):
    optima = {name: min(RUNS["DE", name]) for name in PROBLEMS}
    runs = [(*cell, n, x) for cell, own in RUNS.items() for n, x in enumerate(own, 1)]
    runs += [("L-SHADE", p, n, x + 0.5) for a, p, n, x in runs if a == "DE"]
    files = {
        "a.csv": csv("algorithm,problem,run,error", runs),
        "b.csv": csv("algorithm,problem,error", [(rival, *own) for own in optima.items()]),
    }
    assert not left_out(write(tmp_path, files))


def test_a_file_named_after_a_variant_may_hold_the_same_optima(tmp_path):
    files = {
        f"{name}.csv": csv(
            "problem,run,error", [(p, *own) for p in PROBLEMS for own in enumerate(RUNS[name, p])]
        )
        for name in ("DE", "GA")
    }
    files["DE_paper.csv"] = csv("problem,error", [(p, min(RUNS["DE", p])) for p in PROBLEMS])
    with pytest.raises(InputError, match="same numbers"):
        read(write(tmp_path, files))


ROWS = [(*cell, n, x) for cell, own in RUNS.items() for n, x in enumerate(own, 1)]
HEADER = "algorithm,problem,run,error"
STUDY = {"/".join(cell): own for cell, own in RUNS.items()}
OTHER = [(a, p, x + 1.37) for a, p, x in MEANS]
STEPS = [*product(MEANS, range(1, 8), range(3))]
TESTS = [(p, "DE vs GA", 3.5, 0.01 * n) for n, p in enumerate(PROBLEMS, 1)]


@pytest.mark.parametrize(
    "files",
    [
        {"b.csv": csv("algorithm,problem,mean,gap,seconds", [(*r, r[2] / 7, 1.5) for r in MEANS])},
        {"b.csv": csv("problem,pair,statistic,p_value", TESTS)},
        {"b.csv": "test,statistic,p_value|Friedman,3.5,0.04"},
        {"summary.csv": csv("algorithm,problem,mean", MEANS)},
        {f"{p}.csv": csv(HEADER, [row for row in ROWS if row[1] == p]) for p in PROBLEMS},
        {"a_checkpoint.csv": csv(HEADER, [(*row[:3], row[3] * (1 + 4e-16)) for row in ROWS])},
        {"b.csv": csv("problem,pair,W,p", TESTS)},
        {"bks.csv": "problem,bks|F1,99|F2,98|F3,97"},
        {"a.json": json.dumps([dict(zip(HEADER.split(","), row, strict=True)) for row in ROWS])},
        {"New Text Document.txt": ""},
        {"ranks.csv": "algorithm,rank|DE,1.5,x|GA,2.5,y|GA,1.5,z"},
    ],
    ids=[
        *("means", "tests", "a test", "named", "parts", "saved again", "p", "optima", "twice"),
        *("empty", "untidy"),
    ],
)
def test_what_is_about_the_study_is_listed_first(tmp_path, files):
    study = read(write(tmp_path, {"a.csv": csv(HEADER, ROWS), "a.png": "", **files}))
    assert samples(study) == STUDY
    assert [own.place for own in study.skipped[: len(files)]] == [*files]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("summary.csv", csv("algorithm,problem,mean", [*MEANS, ("Zork", "F1", 1.5)])),
        ("summary.csv", csv("algorithm,problem,mean", [*MEANS, ("DE", "F4", 1.5)])),
        ("summary.csv", csv("problem,DE,GA,Zork", [(p, *means(p), 2.5) for p in PROBLEMS])),
        ("summary.csv", csv("algorithm,problem,mean,accuracy", [(*r, r[2] / 99) for r in MEANS])),
        ("Zork_summary.csv", csv("problem,mean,std", [(*r[1:], 0.5) for r in OTHER[:3]])),
        ("b.csv", csv("algorithm,problem,mean", OTHER)),
        ("b.csv", csv("algorithm,problem,mean", [*MEANS, ("Zork", "F1", MEANS[0][2])])),
        ("b.csv", csv("problem,zork_mean,p_value", [(*r[1:], 0.04) for r in OTHER[:3]])),
        ("b.csv", csv(HEADER, [*ROWS[:9], ("DE", "F1", 6, 1.5)])),
        ("summary_D50.csv", csv("algorithm,problem,mean", OTHER)),
        ("summary.csv", csv("algorithm,problem,mean", [*MEANS[:5], OTHER[5]])),
        ("summary.csv", "problem,Zork,Quux|F1,3,4|F2,5,6|F3,9,7"),
        ("summary.csv", csv("algorithm,problem,mean", OTHER)),
        ("b.csv", csv("algorithm,problem,error,test_error", [(*r, r[2] / 7) for r in MEANS])),
        ("b.csv", csv("problem,Zork,Quux,p_value", [(*r[1:], r[2] / 7, 0.04) for r in OTHER[:3]])),
        ("b.csv", csv("problem,DE,Quux,p_value", [(*r[1:], r[2] / 7, 0.04) for r in MEANS[:3]])),
        ("b.csv", csv("problem,run,status", [(p, 1, "timeout") for p in PROBLEMS])),
        ("history.csv", csv(f"{HEADER},step", [(*r[:2], n, 9 - s, s) for r, n, s in STEPS])),
        ("b.csv", ""),
        ("b.xlsx", b"no workbook"),
    ],
    ids=[
        *("algorithm", "problem", "column", "metric", "named after another", "other numbers"),
        *("equal mean", "test of another", "further run", "other experiment", "lost runs"),
        *("unknown columns", "other runs", "test error", "rivals", "a rival", "timeouts"),
        *("more traces than runs", "empty", "damaged"),
    ],
)
def test_what_may_add_to_the_study_is_never_left_out(tmp_path, name, text):
    assert not left_out(write(tmp_path, {"a.csv": csv(HEADER, ROWS), name: text}), name)


def test_a_summary_may_have_the_results_where_the_runs_have_only_times(tmp_path):
    rows = [(*row, row[2] / 7) for row in MEANS]
    files = {
        "a.csv": csv("algorithm,problem,run,time", ROWS),
        "summary.csv": csv("algorithm,problem,mean_time,mean_fitness", rows),
    }
    assert not left_out(write(tmp_path, files), "summary.csv")


def test_the_same_table_in_two_formats_counts_once(tmp_path):
    write(tmp_path, {"a.csv": csv(HEADER, ROWS)})
    workbook(tmp_path / "a.xlsx", {"Sheet1": [HEADER.split(","), *ROWS]})
    assert samples(read(tmp_path)) == STUDY


def test_a_variant_may_be_called_all(tmp_path):
    names = ("ALL", "ALL-LS", "BASE", "BASE-LS")
    files = {
        f"{name}.csv": csv("problem,run,error", [(*row[1:3], row[3] + n) for row in ROWS[:15]])
        for n, name in enumerate(names)
    }
    studies = offered(write(tmp_path, files)).values()
    assert {*names} in [{*study.algorithms} for study in studies]


@pytest.mark.parametrize(
    ("kept", "others", "choice"),
    [
        ("u_r.txt v_r.txt", "u.txt v.txt", {"where": {"file": ("*_r.txt",)}}),
        ("a/mw-u.csv b/mw-v.csv", "a/u.csv b/v.csv", {"where": {"file": ("mw-*",)}}),
        ("u.csv v.csv w.csv", "x.csv", {"exclude": {"file": ("x.csv",)}}),
    ],
)
def test_filters_are_short(kept, others, choice):
    kept, others = (
        [Table(InputFile(Path(name), name), None, [], []) for name in own.split()]
        for own in (kept, others)
    )
    assert keeping(kept, [*kept, *others], Settings()) == choice
