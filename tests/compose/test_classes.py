"""Problems in classes: the bands of the main table, and the results by class."""

import pandas as pd
import pytest

import ecreport
from ecreport.model.table import bands
from ecreport.model.text import plain
from tests.compose.support import around, document_of, random_runs, runs_of, table_of

KINDS = {"P0": "smooth", "P1": "rough", "P2": "smooth", "P3": "rough", "P4": "rough", "P5": "odd"}
RUNS = random_runs(3).assign(kind=lambda runs: runs["problem"].map(KINDS))


def banded(table):
    return [(plain(label), [plain(r.labels[0]) for r in rows]) for label, rows in bands(table.rows)]


@pytest.mark.parametrize("control", ["A1", None])
def test_each_class_sums_up_the_same_tests(control):
    analysis = ecreport.analyze(RUNS, control=control, classes="kind")
    pairs = analysis.comparisons
    pd.testing.assert_frame_equal(pairs, ecreport.analyze(RUNS, control=control).comparisons)
    medians = RUNS.groupby(["problem", "algorithm"])["error"].median().unstack()
    ranks = medians.rank(axis=1).groupby(KINDS).mean()
    assert len(analysis.classes) == 12
    for row in analysis.classes.itertuples():
        own = pairs[pairs["problem"].astype(str).map(KINDS) == row.problem_class]
        first = own[own["algorithm"] == row.algorithm]
        second = own[(own["versus"] == row.algorithm) & (control is None)]
        assert row.better == sum(first["outcome"] == "better") + sum(second["outcome"] == "worse")
        assert row.worse == sum(first["outcome"] == "worse") + sum(second["outcome"] == "better")
        assert row.better + row.worse + row.inconclusive == len(first) + len(second)
        effects = pd.Series([*first["a12"], *(1 - second["a12"])], dtype=float)
        assert row.mean_a12 == pytest.approx(effects.mean(), nan_ok=True)
        assert row.mean_rank == pytest.approx(ranks.loc[row.problem_class, row.algorithm])


@pytest.mark.parametrize(
    "classes", ["KIND", KINDS, {"smooth": ["P0", "P2"], "rough": ["P1", "P3", "P4"], "odd": "P5"}]
)
def test_tables_of_problems_get_a_band_for_each_class(classes):
    document = document_of(RUNS, control="A0", classes=classes)
    expected = [("smooth", ["P0", "P2"]), ("rough", ["P1", "P3", "P4"]), ("odd", ["P5"])]
    assert banded(table_of(document, "results-error")) == expected
    assert banded(table_of(document, "p-values-error")) == expected


def test_the_table_by_class_follows_the_marks_and_keeps_unlisted_problems():
    samples = {f"P{n}": {"A": around(1 + 2 * (n == 2)), "C": around(2)} for n in range(4)}
    options = {"control": "C", "classes": {"first": ["P0", "P1", "P2"]}, "marks": "control"}
    rows = table_of(document_of(runs_of(samples), **options), "classes-error").rows
    assert [[*map(plain, row.labels), *(cell.text for cell in row.cells)] for row in rows] == [
        ["first", "+/−/≈", "1/2/0", ""],
        ["", "Mean rank", "1.33", "1.67"],
        ["", "Mean Â₁₂", "0.67", ""],
        ["Other", "+/−/≈", "0/1/0", ""],
        ["", "Mean rank", "1.00", "2.00"],
        ["", "Mean Â₁₂", "1.00", ""],
    ]


def test_single_values_have_ranks_by_class():
    means = RUNS.groupby(["problem", "algorithm", "kind"], as_index=False)["error"].mean()
    table = table_of(document_of(means, classes="kind"), "classes-error")
    assert [plain(row.labels[1]) for row in table.rows] == ["Mean rank"] * 3


def test_classes_come_back_from_an_archive(tmp_path):
    (tmp_path / "s.toml").write_text('[classes]\nsmooth = ["P0", "P2"]\n')
    for name, options in {
        "file": {"config": tmp_path / "s.toml"},
        "column": {"classes": "kind"},
    }.items():
        ecreport.build(RUNS, tmp_path / name, format="csv", **options)
        archive = tmp_path / name / "study.ecreport"
        assert ecreport.verify(archive) == []
        assert r"\textit{smooth}" in ecreport.load(archive).to_latex()


@pytest.mark.parametrize(
    ("classes", "message"),
    [
        ("kinds", "kinds"),
        ("half", "several values"),
        ({"a": ["P0"], "b": ["P0"]}, "two classes"),
        ({"a": ["p0"]}, "Did you mean 'P0'"),
    ],
)
def test_classes_that_do_not_fit_are_refused(classes, message):
    runs = RUNS.assign(half=(RUNS["run"] > 7).map({True: "late", False: "early"}))
    with pytest.raises(ecreport.InputError, match=message):
        ecreport.analyze(runs, classes=classes)


def test_the_unlisted_problems_come_last_in_every_table():
    samples = {f"P{n}": {"A": around(1), "C": around(2)} for n in range(4)}
    document = document_of(runs_of(samples), classes={"first": ["P1"], "second": ["P3"]})
    bands = [plain(row.band) for row in table_of(document, "results-error").rows]
    assert bands == ["first", "second", "Other", "Other"]
    labels = [plain(row.labels[0]) for row in table_of(document, "classes-error").rows]
    assert [*filter(None, labels)] == ["first", "second", "Other"]
