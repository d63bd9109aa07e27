"""A feasible run beats an infeasible one, in every result."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import ecreport
from ecreport.compose import compose
from ecreport.model.text import plain
from tests.meaning.support import INPUTS, archived, mean_ranks, tables, winners
from tests.readers.support import write

CONSTRAINED = INPUTS / "constrained.csv"
RIGHT = {("Beam", "cost"): "Repair", ("Truss", "cost"): "Penalty"}


def document(*inputs, **options):
    results = ecreport.analyze(list(inputs), **options).results
    return compose(results, results.settings)


def main_rows(doc):
    table = next(table for table in doc.tables if table.key.startswith("results-"))
    return table, [row.cells for row in table.rows]


@pytest.mark.parametrize(
    "options",
    [
        *({}, {"metric": "cost"}, {"failed": "drop"}, {"paired_by": "run"}),
        *({"test": test} for test in ("ranked-t", "dunn", "brunner-munzel")),
    ],
)
def test_the_algorithm_that_is_never_feasible_loses(options):
    found = tables(CONSTRAINED, **options)
    assert winners(found) == RIGHT
    assert mean_ranks(found) == {"Repair": 1.5, "Penalty": 1.5}
    beam = found["comparisons"].iloc[0]
    assert beam.a12 == 0
    assert np.isnan([beam.difference, beam.cohens_d]).all()
    assert found["summary"]["failed"].sum() == 0


@pytest.mark.parametrize("test", ["t", "student", "tukey"])
def test_means_are_not_fooled(test):
    found = tables(CONSTRAINED, test=test)
    assert winners(found)["Beam", "cost"] != "Penalty"
    assert mean_ranks(found) == {"Repair": 1.5, "Penalty": 1.5}


@pytest.mark.parametrize("style", ["median-iqr", "mean-std", "cec", "jmetal"])
def test_the_table_gives_the_share_and_never_marks_an_infeasible_winner(style):
    table, rows = main_rows(document(CONSTRAINED, style=style))
    beam = rows[: len(rows) // 2]
    assert [cell.text for cell in beam[-1]] == ["0%", "100%"]
    assert not any(row[0].bold or row[0].shade or "+" in row[0].mark for row in beam)
    assert "infeasible" in [row[0].text for row in beam]
    assert "feasible runs" in plain(table.caption)


def test_a_tolerance_makes_small_violations_feasible(tmp_path):
    archive = archived(tmp_path, CONSTRAINED)
    assert not ecreport.verify(archive)
    assert winners(tables(archive, violation_tolerance=0.5))["Beam", "cost"] == "Penalty"
    assert winners(tables(tmp_path / "data" / "runs.csv", better="lower")) == RIGHT


@pytest.mark.parametrize("better", ["lower", "higher"])
def test_against_comparing_each_pair_of_runs(better):
    random = np.random.default_rng(3)
    frame = pd.DataFrame(product("AB", range(9)), columns=["algorithm", "run"])
    frame["value"] = random.normal(size=18)
    frame["violation"] = random.exponential(size=18) * (random.random(18) < 0.4)
    found = tables(frame, better=better)
    sign = 1 if better == "lower" else -1
    order = [(run.violation, sign * run.value) for run in frame.itertuples()]
    a, b = ([sorted(order).index(run) for run in own] for own in (order[:9], order[9:]))
    comparison = found["comparisons"].iloc[0]
    assert comparison.a12 == pytest.approx(np.mean([y < x for x in a for y in b]))
    assert comparison.p == pytest.approx(stats.mannwhitneyu(a, b, method="exact").pvalue)
    feasible = frame[frame["violation"] == 0].groupby("algorithm")["value"]
    for name in ("mean", "median", "std"):
        assert found["feasibility"][f"feasible_{name}"].tolist() == pytest.approx(
            feasible.agg(name).tolist()
        )
    assert found["feasibility"]["feasible"].tolist() == feasible.size().tolist()


@pytest.mark.parametrize("rank_by", ["median", "mean"])
def test_infeasible_samples_rank_by_share_and_then_violation(rank_by):
    violations = {"Far": [9, 9, 9], "Near": [1, 1, 1], "Once": [0, 50, 50], "Always": [0, 0, 0]}
    rows = [
        (name, problem, float(place), violation)
        for place, (name, own) in enumerate(violations.items())
        for problem, violation in product(["F1", "F2"], own)
    ]
    frame = pd.DataFrame(rows, columns=["algorithm", "problem", "cost", "violation"])
    expected = {"Always": 1, "Once": 2, "Near": 3, "Far": 4}
    assert mean_ranks(tables(frame, rank_by=rank_by)) == expected
    _, cells = main_rows(document(frame[frame["algorithm"].isin(["Far", "Near"])]))
    assert not any(cell.bold for row in cells for cell in row)


@pytest.fixture
def traces(tmp_path):
    """A is infeasible at first, with a low cost. B never becomes feasible."""
    records = {"A": ["10,0,2", "20,5,0", "30,3,0"], "B": ["10,0,1", "20,0,1", "30,0,0.5"]}
    rows = [f"{name},{run},{each}" for name in "AB" for run in "1234" for each in records[name]]
    return write(tmp_path, "|".join(["algorithm,run,evaluations,cost,violation", *rows]))


@pytest.mark.parametrize("options", [{}, {"trace": "best"}, {"failed": "drop"}])
def test_only_feasible_records_count_in_a_trace(traces, options):
    found = tables(traces, target=4, **options)
    assert found["targets"]["ert"].tolist() == [30, np.inf]
    assert found["summary"]["median"].iloc[0] == 3
    ranks = found["convergence_ranks"].pivot(index="budget", columns="algorithm")["mean_rank"]
    assert ranks["A"].tolist() == [2, 1, 1]
    at = tables(traces, at=[10, 20], **options)["comparisons"]
    assert at["a12"].tolist() == [1, 0]


def test_the_text_says_what_was_done():
    def text(doc, key):
        section = next(section for section in doc.sections if section.key == key)
        return " ".join(plain(block.text) for block in section.blocks if hasattr(block, "text"))

    doc = document(CONSTRAINED, exclude="run=3", where="problem=Beam")
    assert "Deb’s rules" in text(doc, "methods")
    assert "problem Beam were used. The results for run 3 were left out." in text(doc, "methods")
    assert "found in 9 of the 18 runs. None was found by Penalty on Beam." in text(doc, "summary")
    assert all(plain(t.caption).endswith("Only problem Beam. Without run 3.") for t in doc.tables)
    doc = document(INPUTS / "status.csv", success="ok", failed="worst")
    assert "status crash. Failed runs (10 in all) were ranked behind" in text(doc, "methods")
