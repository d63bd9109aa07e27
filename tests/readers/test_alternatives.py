"""The ranking of what a doubtful input could be, on studies whose names are in no word list."""

import re
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from ecreport.readers import alternatives
from ecreport.readers.alternatives import clues
from ecreport.readers.alternatives.weights import WEIGHTS, costs_of
from tests.readers.support import inspected, offered, read, samples, write

METHODS, PLACES = ("zorbo", "klix", "wumpa"), ("norte", "lago", "puente", "valle", "cima")


def study(sizes=("",), runs=6):
    """Rows of method, place, size, run and value. Places differ most, and runs least."""
    rng = np.random.default_rng(0)
    scales = dict(zip(PLACES, (1, 300, 20, 4000, 70), strict=True))
    return [
        (m, p, size, run, round(scales[p] * (1 + n + k / 4 + rng.random() / 3), 4))
        for (k, m), p, (n, size), run in product(
            enumerate(METHODS), PLACES, enumerate(sizes), range(1, runs + 1)
        )
    ]


def table(header, rows):
    return "|".join([header, *(",".join(map(str, row)) for row in rows)])


def first(path):
    return read(path, **inspected(path).readings[0].keywords)


def test_the_field_that_explains_most_is_the_problem_wherever_it_stands(tmp_path):
    for header, order in (("qa,qb,qc,qd", (0, 1, 3, 4)), ("qb,qc,qa,qd", (1, 3, 0, 4))):
        found = first(write(tmp_path, table(header, ([r[n] for n in order] for r in study()))))
        assert (found.algorithms, found.problems) == (list(METHODS), list(PLACES))
        assert {len(own) for own in samples(found).values()} == {6}


def test_a_column_of_numbers_behind_the_results_may_be_a_label(tmp_path):
    rows = [(m, p, value, size) for m, p, size, _, value in study((10, 30, 50), runs=1)]
    studies = offered(write(tmp_path, table("solver,instance,cost,koko", rows))).values()
    assert (3, 15) in [(len(own.algorithms), len(own.problems)) for own in studies]


def test_the_runs_come_before_the_tables_that_stand_beside_them(tmp_path):
    files = {
        "a_legend.csv": table(
            "qb,weight,height", [(p, n, 7 * n % 5) for n, p in enumerate(PLACES)]
        ),
        "b.csv": table("qa,qb,seed,cost", [(m, p, r, v) for m, p, _, r, v in study()]),
        "c_hosts.csv": table("qe,cores", [("uno", 4), ("dos", 8), ("tres", 2)]),
    }
    found = first(write(tmp_path, files))
    assert [source.name for source in found.sources] == ["b.csv"]
    assert len(found.runs) == 3 * 5 * 6


def test_a_filter_on_files_stands_beside_a_role_for_their_names(tmp_path):
    files = {f"{m}_{kind}.csv": "cost|3.5|1.5" for m in METHODS for kind in ("long", "short")}
    found = read(write(tmp_path, files), where="file=*_long.csv", column="algorithm=file")
    assert len(found.algorithms) == 3


def test_the_share_that_labels_explain_is_the_adjusted_r_squared():
    codes, values = np.array([0, 0, 0, 1, 1, 1] * 4), np.random.default_rng(1).random(24)
    ranks = values + codes / 2 - np.mean(values + codes / 2)
    residuals = ranks - np.where(codes, ranks[codes == 1].mean(), ranks[codes == 0].mean())
    adjusted = 1 - (residuals @ residuals / 22) / (ranks @ ranks / 23)
    found = clues.effects(codes, np.zeros(24, int), ranks[None])
    assert found["explains"] == pytest.approx(adjusted * 22 / (22 + 8))


def test_costs_are_those_of_chances_that_add_up_to_one():
    assert np.exp(-costs_of(np.log([1.0, 3.0]) + 800)) == pytest.approx([0.25, 0.75])


def test_every_weight_is_that_of_a_clue():
    folder = Path(alternatives.__file__).parent
    source = "".join(path.read_text("utf-8") for path in folder.glob("*.py"))
    names = {name for own in WEIGHTS.values() for name in own}
    composed = {name for name in names if re.match("named_|hints_|beside_", name)}
    assert {name for name in names - composed if f'"{name}"' not in source} == set()


def test_labels_that_join_algorithm_and_problem_are_offered_in_parts(tmp_path):
    rows = [(f"{m} {p}", run, value) for m, p, _, run, value in study()]
    studies = offered(write(tmp_path, table("setup,seed,cost", rows))).values()
    assert (list(METHODS), list(PLACES)) in [(own.algorithms, own.problems) for own in studies]


def test_files_that_share_only_their_key_and_result_are_offered_as_one_study(tmp_path):
    extras = dict(zip(METHODS, ("qa,qb,qc", "qd,qe,qf", "qg,qh,qi"), strict=True))
    files = {
        f"{name}.csv": table(
            f"instance,seed,cost,{own}",
            [(p, r, v, v / 3, v / 7, r * v) for m, p, _, r, v in study() if m == name],
        )
        for name, own in extras.items()
    }
    found = first(write(tmp_path, files))
    assert (sorted(found.algorithms), found.problems) == (sorted(METHODS), list(PLACES))
    costs = found.runs.loc[found.runs["metric"] == "cost", "value"]
    assert sorted(costs) == sorted(row[-1] for row in study())


def test_the_mean_and_deviation_of_a_population_are_offered_as_metrics(tmp_path):
    files = {
        f"{m}/{p}/run_{run}.csv": table(
            "gen,best,mean,std", [(n, value + 5 - n, value + 9 - n, value / n) for n in range(1, 6)]
        )
        for m, p, _, run, value in study(runs=3)
    }
    found = first(write(tmp_path, files))
    assert (len(found.algorithms), len(found.problems), found.budget_name) == (3, 5, "gen")
    assert [metric.name for metric in found.metrics] == ["best", "mean", "std"]
