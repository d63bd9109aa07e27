"""Lists of names in JSON and in Python's dicts label the axes of the results beside them."""

import json
import random

import numpy as np
import pytest

from tests.readers.support import read, samples, write

ALGORITHMS, PROBLEMS = ["DE", "GA"], ["north", "south", "east"]
VALUES = np.array([round(random.Random(n).random(), 4) for n in range(30)]).reshape(2, 3, 5)
TRUE = {
    f"{a}/{p}": VALUES[m, n].tolist()
    for m, a in enumerate(ALGORITHMS)
    for n, p in enumerate(PROBLEMS)
}


def by_algorithm(values):
    return dict(zip(ALGORITHMS, values.tolist(), strict=True))


@pytest.mark.parametrize("is_file", [True, False])
@pytest.mark.parametrize(
    "data",
    [
        {"problems": PROBLEMS} | by_algorithm(VALUES),
        {"problems": PROBLEMS} | by_algorithm(VALUES.transpose(0, 2, 1)),
        {"datasets": PROBLEMS, "algorithms": ALGORITHMS, "errors": by_algorithm(VALUES)},
        {"instances": PROBLEMS, "methods": ALGORITHMS, "errors": VALUES.tolist()},
        {"problem_names": PROBLEMS, "seeds": [7, 8, 9, 3, 4], "errors": by_algorithm(VALUES)},
    ],
)
def test_a_list_names_the_axis_of_its_length(tmp_path, data, is_file):
    given = write(tmp_path, {"study.json": json.dumps(data)}) if is_file else data
    assert samples(read(given)) == TRUE


def test_single_values_get_the_names_of_their_problems():
    study = read({"functions": PROBLEMS, "errors": by_algorithm(VALUES[:, :, 0])})
    assert samples(study) == {key: own[:1] for key, own in TRUE.items()}


def test_a_list_that_repeats_the_keys_names_no_runs():
    lists = {
        a: {f"F{n + 1}": VALUES[m, n, :3].tolist() for n in range(3)}
        for m, a in enumerate(ALGORITHMS)
    }
    study = read({"problems": ["F1", "F2", "F3"], "errors": lists})
    assert samples(study)["GA/F2"] == VALUES[1, 1, :3].tolist()


@pytest.mark.parametrize(
    ("name", "labels"),
    [("datasets", ["iris", "wine", "sonar", "glass", "zoo"]), ("models", ["DE", *"BCEF"])],
)
def test_a_list_of_which_the_keys_have_some_names_no_runs(name, labels):
    scores = {
        a: dict(zip(("iris", "wine", "zoo"), own, strict=True))
        for a, own in by_algorithm(VALUES).items()
    }
    assert samples(read({name: labels, "errors": scores}))["GA/wine"] == TRUE["GA/south"]
