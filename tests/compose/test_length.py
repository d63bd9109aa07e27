"""The tables of a very large study keep their first problems, and say where the rest is."""

import pytest

from ecreport.compose import length
from ecreport.model.text import plain
from tests.compose.support import document_of, random_runs

RUNS = random_runs(1, algorithms=2, problems=100, runs=3)


def main_table(document):
    return next(table for table in document.tables if table.key.startswith("results"))


def problems(table):
    return [plain(row.labels[0]) for row in table.rows if not row.continues]


@pytest.fixture
def small_pages(monkeypatch):
    for name, cells in {"_LONG_TABLE": 50, "_MOST_PRINTED": 100, "_MOST_DRAWN": 60}.items():
        monkeypatch.setattr(length, name, cells)


def test_print_has_the_first_rows_and_the_totals_of_all(small_pages):
    document = document_of(RUNS, no_figures=True)
    whole, printed = main_table(document), main_table(document.in_print)
    assert len(whole.rows) == 100 and printed.rows == whole.rows[:30]
    assert (printed.footer, printed.number) == (whole.footer, whole.number)
    assert plain(printed.caption).endswith(
        "The first 30 of the 100 problems are printed, and the totals cover them all. "
        "The rest is in report.html and in data/."
    )


def test_print_has_some_of_each_class_and_no_problem_in_part(small_pages):
    names = list(dict.fromkeys(RUNS["problem"]))
    classes = {"many": names[:90], "few": names[90:94], "some": names[94:]}
    document = document_of(RUNS, no_figures=True, classes=classes, style="cec", format="pdf")
    printed = main_table(document.in_print)
    assert problems(printed) == names[:20] + names[90:]
    assert len(printed.rows) == 30 * len(main_table(document).rows) // 100 > 30
    assert "each class, 30 of 100 in all" in plain(printed.caption)
    assert plain(printed.caption).endswith("The rest is in data/.")


def test_each_problem_prints_them_all(small_pages):
    document = document_of(RUNS, no_figures=True, each_problem=True)
    assert len(main_table(document.in_print).rows) == 100


def test_past_the_last_limit_every_format_has_the_first_problems(monkeypatch):
    whole = document_of(RUNS, no_figures=True, control="A0")
    rows, footer, values = main_table(whole).rows, main_table(whole).footer, dict(whole.values)
    monkeypatch.setattr(length, "_MOST_LISTED", 600)
    document = document_of(RUNS, no_figures=True, control="A0")
    table = main_table(document)
    assert (table.rows, table.footer) == (rows[:60], footer)
    assert "The first 60 of the 100 problems are listed" in plain(table.caption)
    assert len(document.table_links[table.key].problems) == 60
    assert document.values.items() < values.items()
