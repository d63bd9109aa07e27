"""Every cell of every table is the same in every format."""

import pytest

from ecreport.model.text import plain
from ecreport.render.excel import workbook
from ecreport.render.html import html_report
from ecreport.render.latex.tables import table_sources
from ecreport.render.markdown import markdown_report
from ecreport.render.pdf.layout import lay_out
from ecreport.render.word import WordReport
from tests.report import reading, reading_office
from tests.report.documents import composed, numbered, runs

STUDIES = {
    "blocks of columns under a control": (14, 3, {"control": "A3"}),
    "all pairs, shaded": (4, 3, {}),
    "means on one line": (2, 2, {"test": "t", "venue": "ieee"}),
    "intervals": (5, 2, {"control": "A1", "style": "median-ci", "paper": "letter"}),
    "subscripts and two greys": (3, 2, {"style": "jmetal"}),
    "five lines for a problem, over two pages": (3, 9, {"control": "A1", "style": "cec"}),
    "scores, posteriors and unsolved runs": (
        3,
        3,
        {"normalize": "range", "bayesian": True, "margin": 0.1, "cutoff": 3e4, "cec_score": 2021},
    ),
}


def described(table):
    rows = (*table.rows, *table.footer)
    return {
        reading.squeezed(plain(column.head) + plain(column.subhead)): tuple(
            (reading.squeezed(cell.text + cell.spread + cell.mark), cell.bold, cell.shade)
            for cell in (row.cells[index] for row in rows)
        )
        for index, column in enumerate(table.columns)
    }


@pytest.mark.parametrize("study", STUDIES)
def test_every_cell_is_the_same_in_every_format(study):
    algorithms, problems, options = STUDIES[study]
    frame = runs(numbered("A", algorithms), numbered("F", problems))
    document, settings = composed(frame, no_figures=True, **options)
    sources = table_sources(document.tables, settings)
    page = reading.parse_html(html_report(document, settings, {}, sources))
    printed = reading.pdf_stretches(lay_out(document, settings).pdf)
    in_word = reading_office.word_blocks(WordReport(document, settings).to_bytes({}))
    sheets = reading_office.excel_sheets(workbook(document, settings))
    in_markdown = reading_office.parse_markdown(markdown_report(document)).iter("table")

    assert len(document.tables) > problems
    for table in document.tables:
        on_screen = reading.html_columns(page, table)
        assert on_screen == described(table)
        in_latex = reading.latex_blocks(sources[table.key], table)
        in_pdf = reading.pdf_blocks(printed[table.number], table)
        assert reading_office.excel_columns(sheets[table.number], table) == on_screen
        assert reading_office.markdown_columns(next(in_markdown), table) == on_screen
        word = [reading_office.word_columns(block, table) for block in in_word[table.number]]
        for blocks in (in_latex, in_pdf, word):
            assert {head for block in blocks for head in block} == set(on_screen), table.key
            for block in blocks:
                assert block == {head: on_screen[head] for head in block}, table.key
