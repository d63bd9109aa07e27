"""The tables of counts agree with one another, whichever way the marks are turned."""

import re

import pandas as pd
import pytest

import ecreport
from ecreport.model.text import plain
from tests.compose.support import (
    around,
    cells_of,
    document_of,
    methods_of,
    random_runs,
    runs_of,
    table_of,
)

# Against C, whose median is 10 everywhere, A wins by 1, 2 and 3, loses by 4, and ties twice.
SHIFTS = (-1, -2, -3, 4, 0, 0)
ONE = runs_of(
    {
        f"P{index}": {"A": around(10 + shift), "B": around(20 + index), "C": around(10)}
        for index, shift in enumerate(SHIFTS)
    }
)
GROUPS = pd.concat([ONE.assign(dim=10), ONE.assign(dim=30, error=-ONE["error"])])


def texts(cells):
    return {head: cell.text for head, cell in cells.items()}


def band_of(table, label):
    rows = [row for row in table.rows if plain(row.band) == label]
    heads = [plain(column.head) for column in table.columns]
    return {plain(r.labels[0]): texts(dict(zip(heads, r.cells, strict=True))) for r in rows}


@pytest.mark.parametrize(("marks", "counts"), [("algorithm", "3/1/2"), ("control", "1/3/2")])
def test_every_table_counts_wins_losses_and_inconclusive_in_that_order(marks, counts):
    document = document_of(ONE, control="C", marks=marks)
    assert cells_of(table_of(document, "results-error"))["+/−/≈"]["A"].text == counts
    assert cells_of(table_of(document, "corrections-error"))["A"]["As reported"].text == counts
    assert cells_of(table_of(document, "ranking-error"))["A"]["Wins/losses/ties"].text == counts
    summary = texts(cells_of(table_of(document, "summary"))["A"])
    assert list(summary)[1:] == ["Wins", "Losses", "Inconclusive"]
    assert "/".join(list(summary.values())[1:]) == counts
    whose = "of C against each" if marks == "control" else "of each algorithm against C"
    assert whose in plain(table_of(document, "summary").caption)
    # A paper's sentence about A's wins must not change with the marks.
    assert document.values["error", "*", "A", "wins"] == "3"


@pytest.mark.parametrize("marks", ["algorithm", "control"])
def test_one_table_covers_all_groups(marks):
    table = table_of(
        document_of(GROUPS, group_by="dim", control="C", marks=marks), "overview-error"
    )
    ahead, behind = ("dim = 10", "dim = 30")[:: 1 if marks == "algorithm" else -1]
    # B is behind C on all six problems, or ahead: R⁺ = 21 and p = 2/2⁶.
    assert list(band_of(table, behind)["B"].values())[:4] == ["6/0/0", "21.0", "0.0", "0.031"]
    assert list(band_of(table, ahead)["B"].values())[:4] == ["0/6/0", "0.0", "21.0", "0.031"]
    assert band_of(table, ahead)["A"]["+/−/≈"] == "3/1/2"
    assert band_of(table, "dim = 10")["A"]["Mean rank"] == "1.33"
    assert band_of(table, "All groups")["A"]["+/−/≈"] == "4/4/4"
    assert band_of(table, "All groups")["B"]["Mean rank"] == "2.00"


def test_without_a_control_each_group_is_set_against_its_best_ranked():
    table = table_of(document_of(GROUPS, group_by="dim"), "overview-error")
    assert band_of(table, "dim = 10")["C"]["+/−/≈"] == "1/3/2"
    assert band_of(table, "dim = 30")["C"]["+/−/≈"] == "0/6/0"
    assert band_of(table, "dim = 30")["B"]["R⁺"] == ""
    three = pd.concat([GROUPS, ONE.assign(dim=50)])
    overall = band_of(table_of(document_of(three, group_by="dim"), "overview-error"), "All groups")
    # A leads over all groups, and B loses two of them to it on every problem.
    assert (overall["A"]["+/−/≈"], overall["B"]["+/−/≈"]) == ("", "6/12/0")


@pytest.mark.parametrize("options", [{"control": "C"}, {"style": "mean-ci", "scott_knott": True}])
def test_every_number_of_every_table_has_a_name(options):
    document = document_of(GROUPS, group_by="dim", **options)
    number = re.compile(r"<?−?\d[\d.]*(?:E[−+]\d+)?")
    named = {found for text in document.values.values() for found in number.findall(text)}
    for table in document.tables:
        cells = (cell for row in (*table.rows, *table.footer) for cell in row.cells)
        printed = {
            found for cell in cells for found in number.findall(f"{cell.text} {cell.spread}")
        }
        assert printed <= named, table.key
    assert document.values["overview-error", "dim = 10/B", "Signed-rank/R⁻", "value"] == "21.0"


def test_several_columns_make_a_group_of_each_combination():
    runs = pd.concat([GROUPS.assign(noise=level) for level in ("low", "a/b")])
    document = document_of(runs, group_by="dim,noise", control="C")
    table = table_of(document, "overview-error")
    assert band_of(table, "dim = 10, noise = a/b")["A"]["+/−/≈"] == "3/1/2"
    assert band_of(table, "All groups")["A"]["+/−/≈"] == "8/8/8"
    assert "(dim = 30, noise = low)" in plain(table_of(document, "results-error-30-low").caption)
    assert "4 combinations of dim and noise" in plain(document.design)
    assert "for each combination of dim and noise" in methods_of(document)
    assert document.values["error/30/low", "*", "A", "wins"] == "1"


def test_the_table_over_all_groups_is_found_by_its_metric():
    latex = ecreport.analyze(GROUPS, group_by="dim").to_latex("error", table="overview")
    assert "tab:ecreport:overview-error" in latex


@pytest.mark.parametrize("marks", ["algorithm", "control"])
def test_the_tests_over_all_groups_count_a_function_once(marks):
    runs = pd.concat([ONE.assign(dim=dim) for dim in (10, 30, 50)])
    table = table_of(document_of(runs, group_by="dim", control="C", marks=marks), "overview-error")
    spanners = [plain(column.spanner) for column in table.columns]
    assert spanners == ["", *["Signed-rank"] * 3, "", ""]
    assert plain(table.columns[-1].head) == "Sign test"
    behind = next(row for row in table.rows[-3:] if plain(row.labels[0]) == "B").cells
    # B loses 6 functions, not 18: p = 2/2⁶, and Holm doubles it for the two rivals.
    sums = ["0.0", "21.0"][:: 1 if marks == "algorithm" else -1]
    assert [cell.text for cell in behind[1:4]] == [*sums, "0.031"]
    assert behind[-1].text == "≈"
    assert band_of(table, "dim = 10")["B"]["Sign test"] == "≈"
    alone = document_of(runs.query("algorithm != 'A'"), group_by="dim", control="C", marks=marks)
    mark = band_of(table_of(alone, "overview-error"), "All groups")["B"]["Sign test"]
    assert mark == ("−" if marks == "algorithm" else "+")
    counted = ecreport.analyze(runs, group_by="dim", control="C", count_dimensions=True)
    assert counted.overall_tests.query("algorithm == 'B'")["p"].item() == pytest.approx(2 / 2**18)


@pytest.mark.parametrize("test", ["sign", "wilcoxon", "nemenyi", "quade"])
def test_the_tests_over_all_groups_are_those_of_the_study_without_groups(test):
    runs = pd.concat(random_runs(dim, 4, 7, 3).assign(dim=dim) for dim in (10, 30))
    grouped = ecreport.analyze(runs, group_by="dim", ranking_test=test)
    whole = ecreport.analyze(runs, ranking_test=test)
    pairs = whole.ranking_tests.dropna(subset="versus").reset_index(drop=True)
    pd.testing.assert_frame_equal(grouped.overall_tests, pairs)
    records = grouped.overall_head_to_head
    pd.testing.assert_frame_equal(records, whole.head_to_head[records.columns])


@pytest.mark.parametrize("venue", ["ieee", "elsevier-5p"])
def test_the_table_over_all_groups_takes_one_column_with_the_names_of_a_competition(venue):
    runs = pd.concat(random_runs(dim, 3, 29, 12).assign(dim=dim) for dim in (10, 30, 50, 100))
    runs["algorithm"] = runs["algorithm"].replace({"A1": "RB-IPOP-CMA-ES", "A2": "LSHADE_SPACMA"})
    analysis = ecreport.analyze(runs, group_by="dim", control="A0")
    assert r"\begin{table}" in analysis.to_latex(table="overview", venue=venue)


def test_the_note_over_all_groups_is_true_of_each_group():
    fewer = GROUPS.query("dim == 30 and problem != 'P0'").groupby(["problem", "algorithm"]).head(12)
    uneven = pd.concat([GROUPS.query("dim == 10"), fewer])
    note = plain(table_of(document_of(uneven, group_by="dim", control="C"), "overview-error").note)
    assert "12 to 30 runs" in note
    assert "over 12 comparisons" not in note
