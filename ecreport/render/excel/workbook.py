"""The workbook: a sheet of contents, then a sheet for each table."""

from io import BytesIO
from typing import Any

from xlsxwriter import Workbook

from ecreport.model.document import Document
from ecreport.model.settings import Settings
from ecreport.model.table import Table
from ecreport.model.text import plain
from ecreport.render.excel.cells import FONT, Look, Looks, write_text
from ecreport.render.excel.sheet import SheetWriter
from ecreport.render.office_files import without_author_or_time

_LONGEST_SHEET_NAME = 31
_PAPER_CODES = {"letter": 1, "a4": 9}


def workbook(document: Document, settings: Settings) -> bytes:
    written = BytesIO()
    book = Workbook(written, {"in_memory": True, "default_format_properties": FONT})
    looks = Looks(book)

    def add_sheet(name: str) -> Any:
        sheet = book.add_worksheet(name)
        sheet.hide_gridlines(2)
        sheet.set_paper(_PAPER_CODES[settings.paper])
        sheet.fit_to_pages(1, 0)
        # A problem may be called 7, and 3/1/8 is no date.
        sheet.ignore_errors(
            dict.fromkeys(("number_stored_as_text", "two_digit_text_year"), "A1:XFD1048576")
        )
        return sheet

    _write_contents(add_sheet("Contents"), document, book, looks)
    for table in document.tables:
        SheetWriter(add_sheet(sheet_name(table)), table, looks).write()
    book.close()
    return without_author_or_time(written.getvalue(), document.title)


def sheet_name(table: Table) -> str:
    """The table's number and key. A long key loses its middle, since its end names the problem."""
    name = f"{table.number} {table.key}"
    half = _LONGEST_SHEET_NAME // 2
    return name if len(name) <= _LONGEST_SHEET_NAME else f"{name[:half]}…{name[-half:]}"


def _write_contents(sheet: Any, document: Document, book: Any, looks: Looks) -> None:
    sheet.set_column(0, 0, _LONGEST_SHEET_NAME)
    sheet.set_column(1, 1, 110)
    sheet.set_landscape()
    write_text(sheet, 0, 0, document.title, Look(bold=True), looks)
    write_text(sheet, 1, 0, plain(document.design), Look(), looks)
    for column, heading in enumerate(("Sheet", "Table")):
        write_text(sheet, 3, column, heading, Look(bold=True, top=2, bottom=1), looks)
    sheet.freeze_panes(4, 0)
    link = book.add_format({"font_color": "#1F4E79", "underline": 1, "valign": "vcenter"})
    for row, table in enumerate(document.tables, 4):
        name = sheet_name(table)
        sheet.write_url(row, 0, f"internal:'{name}'!A1", link, name)
        write_text(sheet, row, 1, plain(table.caption), Look(wraps=True), looks)
