import re

import numpy as np
import pandas as pd
import pytest

import ecreport
from ecreport.model.text import plain
from tests.compose.support import around, cells_of, document_of, random_runs, runs_of, table_of

THREE = runs_of(
    {
        "P1": {"C": around(2), "A": around(1), "B": around(3)},
        "P2": {"C": around(5), "A": around(5.00001), "B": around(4)},
    }
)


def main_cells(data, **options):
    return cells_of(table_of(document_of(data, **options), "results-error"))


def test_the_control_is_last_and_the_others_carry_marks_that_the_footer_counts():
    table = table_of(document_of(THREE, control="C"), "results-error")
    cells = cells_of(table)
    assert list(cells["P1"]) == ["A", "B", "C"]
    assert plain(table.columns[-1].subhead) == "control"
    assert [cell.mark for cell in cells["P1"].values()] == ["+", "−", ""]
    assert [cell.mark for cell in cells["P2"].values()] == ["≈", "+", ""]
    assert [cell.text for cell in cells["+/−/≈"].values()] == ["1/0/1", "1/1/0", ""]
    for fact in ("column’s algorithm is", "Mann–Whitney", "Holm", "4 comparisons", "0.05", "30"):
        assert fact in plain(table.note)


def test_marks_can_be_said_of_the_control():
    table = table_of(document_of(THREE, control="C", marks="control"), "results-error")
    cells = cells_of(table)
    assert [cell.mark for cell in cells["P1"].values()] == ["−", "+", ""]
    assert cells["+/−/≈"]["A"].text == "0/1/1"
    assert "C is significantly better (worse) than the column’s" in plain(table.note)


def test_without_a_control_the_unbeaten_are_shaded_and_tied_bests_are_bold():
    data = runs_of({"P": {"A": [0.0] * 30, "B": [0.0] * 30, "C": around(1)}})
    row = main_cells(data)["P"]
    assert [(cell.bold, cell.shade) for cell in row.values()] == [(True, 1), (True, 1), (False, 0)]


@pytest.mark.parametrize(
    ("style", "text", "spread"),
    [
        ("median-iqr", "5.50", "(4.50)"),
        ("mean-std", "5.50", "± 3.03"),
        ("median-ci", "5.50", "[2.00, 9.00]"),
        ("mean-ci", "5.50", "[3.33, 7.67]"),
        ("median", "5.50", ""),
        ("mean", "5.50", ""),
        ("platemo", "5.5000e+0", "(3.03e+0)"),
        ("jmetal", "5.50e+00", "4.5e+00"),
    ],
)
def test_styles(style, text, spread):
    # R on 1:10: IQR 4.5, sd 3.02765, t.test 3.334149 to 7.665851; the sign interval is 2 to 9.
    data = runs_of({"P": {"A": range(1, 11), "B": range(21, 31)}})
    cell = main_cells(data, style=style)["P"]["A"]
    assert (cell.text, cell.spread) == (text, spread)


def test_the_cec_style_has_five_lines_and_marks_the_one_that_was_tested():
    data = runs_of({"P": {"A": range(1, 11), "B": range(21, 31)}})
    for test, marked in (("wilcoxon", 2), ("t", 3)):
        rows = table_of(document_of(data, style="cec", test=test), "results-error").rows
        texts = [row.cells[-1].text for row in rows]
        assert texts == ["1.00E+00", "1.00E+01", "5.50E+00", "5.50E+00", "3.03E+00"]
        assert [index for index, row in enumerate(rows) if row.cells[0].mark] == [marked]


def test_a_table_gains_digits_only_where_it_would_hide_many_differences():
    close = {"A": around(1, step=1e-9), "B": around(1.0002, step=1e-9)}
    data = runs_of({"P": close})
    assert [cell.text for cell in main_cells(data)["P"].values()] == ["1.0002E+00", "1.0000E+00"]
    fixed = main_cells(data, digits=3)["P"]["B"]
    assert (fixed.text, fixed.mark) == ("1.00E+00", "−†")
    others = {f"Q{n}": {"A": around(10**n), "B": around(2 * 10**n)} for n in range(5)}
    cells = main_cells(runs_of({"P": close} | others))
    assert [cells[name]["B"].text for name in ("P", "Q4")] == ["1.00E+00", "2.00E+04"]
    assert cells["P"]["B"].mark == "−†"


def test_a_notation_can_be_chosen_and_a_false_zero_is_explained():
    assert main_cells(THREE, notation="scientific")["P1"]["A"][:2] == ("1.00E+00", "(1.45E−02)")
    data = runs_of({"P": {"A": around(1e-9, step=1e-12), "B": around(5000)}})
    table = table_of(document_of(data, notation="fixed", style="cec"), "results-error")
    assert [cell.text for cell in table.rows[2].cells] == ["5000.00", "0.00"]
    assert "0.00 also stands for values that round to it" in plain(table.note)


def test_a_cell_keeps_its_numbers_unrounded():
    # R on 1:10: sd 3.02765.
    cell = main_cells(runs_of({"P": {"A": range(1, 11)}}), style="mean-std")["P"]["A"]
    assert cell.numbers == pytest.approx((5.5, 3.0276503541))


def test_inconclusive_marks_can_be_hidden_but_are_still_counted():
    table = table_of(document_of(THREE, control="C", hide_inconclusive=True), "results-error")
    cells = cells_of(table)
    assert [cell.mark for cell in cells["P2"].values()] == ["", "+", ""]
    assert cells["+/−/≈"]["A"].text == "1/0/1"
    assert "no mark (≈): inconclusive" in plain(table.note)


def test_a_dagger_explains_a_win_that_six_digits_cannot_show():
    data = runs_of({"P": {"A": [0.0] * 60, "B": [0.0] * 35 + [1.0] * 25}})
    table = table_of(document_of(data), "results-error")
    assert cells_of(table)["P"]["B"].mark == "−†"
    assert "†" in plain(table.note)


def test_a_missing_sample_is_a_dash_and_a_failed_median_says_so():
    samples = {"P1": {"A": around(1), "B": [np.nan] * 20 + [1.0] * 10}, "P2": {"A": around(1)}}
    cells = main_cells(runs_of(samples), failed="worst")
    assert (cells["P1"]["B"].text, cells["P2"]["B"].text) == ("failed", "–")


def test_a_composite_problem_gets_a_column_for_each_part():
    data = pd.concat(THREE.assign(M=m) for m in (2, 3))
    table = table_of(document_of(data, column={"problem": "problem,M"}), "results-error")
    assert [plain(stub) for stub in table.stubs] == ["problem", "M"]
    assert sorted(tuple(map(plain, row.labels)) for row in table.rows) == [
        ("P1", "2"),
        ("P1", "3"),
        ("P2", "2"),
        ("P2", "3"),
    ]


def test_the_summary_over_groups_adds_up_the_groups():
    data = pd.concat([THREE.assign(dim=10), THREE.assign(dim=30, error=THREE["error"] * 2)])
    cells = cells_of(table_of(document_of(data, group_by="dim", control="C"), "summary"))
    assert cells["error 10"]["B"].spread == "(1/1/0)"
    assert cells["error all"]["B"][:2] == ("2.00", "(2/2/0)")


def test_names_that_differ_in_case_or_punctuation_get_different_safe_keys():
    names = ["f 1", "f-1", "F_1", "α", "β", "../x"]
    data = runs_of({name: {"A": around(1), "B": around(2)} for name in names})
    document = document_of(data, letter_case="keep")
    keys = [block.key for block in (*document.tables, *document.figures)]
    assert len(set(keys)) == len(keys)
    assert all(re.fullmatch("[a-z0-9-]+", key) for key in keys)


def test_display_names_captions_and_notes_come_from_the_settings():
    document = document_of(
        THREE,
        names={"algorithm": {"A": "Alpha"}},
        captions={"results-error": "Ours."},
        notes={"results-error": ""},
    )
    table = table_of(document, "results-error")
    assert (plain(table.caption), table.note) == ("Ours.", ())
    assert "Alpha" in cells_of(table)["P1"]
    with pytest.raises(ecreport.InputError, match="Did you mean 'P1'"):
        document_of(THREE, names={"problem": {"p1": "One"}})


def test_named_values_are_the_cells_of_the_tables():
    document = document_of(random_runs(1), control="A0")
    for problem, row in cells_of(table_of(document, "results-error")).items():
        for name, cell in row.items():
            if problem.startswith("P"):
                assert document.values["error", problem, name, "median"] == cell.text
                assert f"({document.values['error', problem, name, 'iqr']})" == cell.spread


def test_the_note_speaks_of_rounding_only_where_a_tie_is_not_bold():
    for options, is_tied in (({"digits": 2}, True), ({"digits": 9}, False)):
        runs = runs_of({"P1": {"A": around(5), "B": around(5.001)}})
        table = table_of(document_of(runs, **options), "results-error")
        assert ("before rounding" in plain(table.note)) == is_tied
