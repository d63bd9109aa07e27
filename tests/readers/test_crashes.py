"""A run that crashed is a failed run or a question, and is never passed over."""

from itertools import product

import pytest

from tests.readers.support import offered, read, refusal, samples, workbook, write

RUNS = list(enumerate(product(("DE", "GA"), ("Sphere", "Ackley"), (1, 2, 3))))
FORMS = {
    "txt": "{}",
    "csv": "error,time|{0},{0}",
    "json": '{{"error": {0}, "time": {0}}}',
    "out": "cost: {0}|time: {0}",
}


def with_last_run(folder, suffix, text):
    files = {
        f"{a}/{p}_run{r}.{suffix}": FORMS[suffix].format(n * 7 % 12 + 0.5) for n, (a, p, r) in RUNS
    }
    return write(folder, files | {f"GA/Ackley_run3.{suffix}": text})


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("txt", 'Traceback (most recent call last):|  File "a.py", line 2, in f|MemoryError'),
        ("csv", "error,time"),
        ("json", '{"status": "crashed"}'),
    ],
)
def test_a_file_without_numbers_among_its_like_is_a_question(tmp_path, suffix, text):
    source = with_last_run(tmp_path, suffix, text)
    assert f"GA/Ackley_run3.{suffix} has no results" in refusal(source)


@pytest.mark.parametrize("suffix", FORMS)
def test_a_file_of_nothing_but_nan_is_a_failed_run(tmp_path, suffix):
    source = with_last_run(tmp_path, suffix, FORMS[suffix].format("NaN"))
    assert "run 3 of GA on Ackley has no value" in refusal(source)


def test_a_note_beside_the_results_is_only_listed(tmp_path):
    with_last_run(tmp_path, "txt", "1.5")
    study = read(write(tmp_path, {"GA/todo.txt": "plot it", "GA/ask.txt": "why"}))
    assert samples(study)["GA/Ackley"] == [3.5, 10.5, 1.5]


def test_a_folder_with_only_the_settings_of_a_run_is_a_question(tmp_path):
    folders = [f"{name}/seed{n}" for name in ("DE", "GA") for n in (1, 2, 3)]
    files = {f"{own}/config.yaml": "rate: 0.1" for own in folders}
    files |= {f"{own}/result.txt": f"{n}.5" for n, own in enumerate(folders[:-1])}
    assert "GA/seed3 has no results" in refusal(write(tmp_path, files))
    study = next(iter(offered(tmp_path).values()))
    assert samples(study, ["algorithm"]) == {"DE": [0.5, 1.5, 2.5], "GA": [3.5, 4.5]}
    study = read(tmp_path, exclude={"file": ["GA/seed3/*", "DE/seed1/result.txt"]})
    assert samples(study, ["algorithm"])["DE"] == [1.5, 2.5]


def test_a_file_without_the_chosen_sheet_is_no_crash(tmp_path):
    for n, sheet in enumerate(("DE", "DE", "GA"), 1):
        workbook(tmp_path / f"F{n}.xlsx", {sheet: [["run", "error"], [1, n], [2, 0.5]]})
    assert read(tmp_path, where={"sheet": "DE"}).problems == ["F1", "F2"]


def test_an_algorithm_may_fail_in_every_run(tmp_path):
    files = {"DE.txt": "1.5|0.5", "GA.txt": "2.5|3.5", "PSO.txt": "timeout|timeout"}
    assert "run 1 of PSO" in refusal(write(tmp_path, files))
