"""Word, Excel, Markdown and picture files: as files, and with names that look like syntax."""

import io
import math
import re
import subprocess
import sys
import zipfile
from dataclasses import replace

import docx
import openpyxl
import pytest
from lxml import etree
from PIL import Image

import ecreport
from ecreport.model.document import Paragraph
from ecreport.model.settings import Settings
from ecreport.model.table import Cell, Column
from ecreport.model.text import Link, Name
from ecreport.render.excel import workbook
from ecreport.render.markdown import markdown_report
from ecreport.render.word import WordReport
from tests.report import reading_office
from tests.report.documents import AWKWARD_NAMES, document_of, numbered, runs, table_of
from tests.report.reading import text_of

FORMATS = "docx,xlsx,markdown,png,svg"
NAMES = [
    *AWKWARD_NAMES,
    *("=1+1", "+1", "@A1", "{=A1}", "http://a.b/c", "<r>x</r>", "_x0041_", "007", "1E5"),
    *(
        "a|b",
        "*a*",
        "_a_",
        "`a`",
        "[a](b)",
        "![a](b)",
        "~~a~~",
        "a\\",
        "&amp;",
        "# a",
        "1. a",
        "差分",
    ),
]
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# The order of the children that we write, from the schema of ECMA-376, part 4.
ORDER = {
    "pPr": "pStyle keepNext keepLines widowControl pBdr shd tabs spacing ind jc outlineLvl sectPr",
    "rPr": "rStyle rFonts b i noProof color sz szCs vertAlign lang",
    "tbl": "tblPr tblGrid tr",
    "tblPr": "tblStyle tblW jc tblInd tblBorders tblLayout tblCellMar tblLook tblCaption",
    "tc": "tcPr p",
    "tcPr": "tcW gridSpan tcBorders shd vAlign",
    "sectPr": "footerReference pgSz pgMar",
    "style": "name basedOn next semiHidden qFormat pPr rPr tblPr",
    "settings": "compat doNotAutoCompressPictures",
}


def word_bytes(*blocks, **options):
    return WordReport(document_of(*blocks), Settings(**options)).to_bytes({})


def word_of(*blocks, **options):
    return docx.Document(io.BytesIO(word_bytes(*blocks, **options)))


def sheet_of(table):
    return reading_office.excel_sheets(workbook(document_of(table), Settings()))[1]


def banded(table):
    columns = [replace(column, spanner=("Both",)) for column in table.columns[:2]]
    rows = [replace(row, band=("Easy",)) for row in table.rows]
    return replace(table, columns=(*columns, *table.columns[2:]), rows=tuple(rows))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("office")
    ecreport.build(runs(numbered("A", 3), numbered("F", 2)), folder, format=FORMATS, title="A & B")
    return folder


def test_an_archive_renders_the_same_bytes(built, tmp_path):
    again = ecreport.build(ecreport.load(built / "study.ecreport"), tmp_path, format=FORMATS)
    assert {"report.docx", "tables.xlsx", "report.md"} < set(again.files)
    for name in again.files:
        assert (tmp_path / name).read_bytes() == (built / name).read_bytes(), name


@pytest.mark.parametrize("name", ["report.docx", "tables.xlsx"])
def test_the_title_is_the_only_property_and_no_part_is_dated(built, name):
    with zipfile.ZipFile(built / name) as file:
        assert {entry.date_time for entry in file.infolist()} == {(1980, 1, 1, 0, 0, 0)}
        assert [each.text for each in etree.fromstring(file.read("docProps/core.xml"))] == ["A & B"]
        assert not any(str(built).encode() in file.read(part) for part in file.namelist())


def test_markdown_brings_its_pictures_which_go_when_they_are_stale(tmp_path):
    frame = runs(["A", "B"], ["F1"])
    ecreport.build(frame, tmp_path, format="markdown")
    page = reading_office.parse_markdown((tmp_path / "report.md").read_text("utf-8"))
    pictures = {tmp_path / image.get("src") for image in page.iter("img")}
    assert pictures == set((tmp_path / "figures").iterdir()) != set()
    ecreport.build(frame, tmp_path, format="markdown", no_figures=True)
    assert not any(picture.exists() for picture in pictures)
    assert "![" not in (tmp_path / "report.md").read_text("utf-8")


def test_each_figure_is_a_sharp_png_and_an_svg_and_stands_in_word(built):
    pngs = sorted((built / "figures").glob("*.png"))
    for png in pngs:
        assert min(Image.open(png).info["dpi"]) >= 299.99
        assert etree.parse(png.with_suffix(".svg")).getroot().tag.endswith("}svg")
    report = docx.Document(built / "report.docx")
    assert len(report.inline_shapes) == len(pngs) > 0
    for shape in report.inline_shapes:
        picture = report.part.related_parts[shape._inline.xpath(".//a:blip/@r:embed")[0]]
        assert picture.image.px_width / shape.width.inches >= 299
        assert shape._inline.docPr.get("descr")


def test_a_library_is_imported_only_for_its_format(tmp_path):
    runs(["A", "B"], ["F1"]).to_csv(tmp_path / "runs.csv", index=False)
    script = (
        "import sys, ecreport; ecreport.build('runs.csv', format='xlsx');"
        "print(*{'docx', 'xlsxwriter', 'matplotlib', 'weasyprint'} & sys.modules.keys())"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.split() == ["xlsxwriter"]


def test_word_elements_are_in_the_schemas_order_and_use_only_defined_styles(built):
    shaded = table_of(numbered("A", 12), numbered("F", 9), lambda *_: Cell("1.23E−04", shade=1))
    for content in ((built / "report.docx").read_bytes(), word_bytes(banded(shaded))):
        with zipfile.ZipFile(io.BytesIO(content)) as file:
            names = [name for name in file.namelist() if re.fullmatch(r"word/\w+\.xml", name)]
            elements = [each for name in names for each in etree.fromstring(file.read(name)).iter()]
        for element in elements:
            if order := ORDER.get(element.tag.removeprefix(W)):
                places = [order.split().index(child.tag.removeprefix(W)) for child in element]
                assert places == sorted(places)
        defined = {element.get(f"{W}styleId") for element in elements}
        assert {each.get(f"{W}val") for each in elements if each.tag.endswith("Style")} <= defined


def test_word_has_its_own_headings_captions_and_cross_references():
    mention = Paragraph(("See ", Link("table", "t1", "Table 1")))
    report = word_of(mention, table_of(["A"], ["F1"]))
    styles = {paragraph.text: paragraph.style for paragraph in report.paragraphs}
    for text, name in {"Results": "Heading 1", "Table 1. Some values.": "Caption"}.items():
        assert (styles[text].name, styles[text].builtin) == (name, True)
    [bookmark] = report.element.xpath("//w:bookmarkStart/@w:name")
    fields = [code.split()[:2] for code in report.element.xpath("//w:instrText/text()")]
    assert fields == [["REF", bookmark], ["SEQ", "Table"]]


@pytest.mark.parametrize(
    ("count", "parts", "turned"), [(9, 1, False), (14, 1, True), (40, 5, False)]
)
def test_a_wide_word_table_fits_its_page_and_repeats_the_control(count, parts, turned):
    cell = Cell("5.69E+01", "± 1.23E+01", "+")
    report = word_of(table_of(numbered("A", count), numbered("F", 9), lambda *_: cell))
    page = report.sections[-1]
    assert (page.page_width > page.page_height) == turned
    assert len(report.tables) == parts
    for table in report.tables:
        room = page.page_width - page.left_margin - page.right_margin
        assert sum(column.width for column in table.columns) <= room
        assert table.rows[0].cells[-1].text == f"A{count}"


def test_bands_and_spanning_headings():
    table = banded(table_of(["A", "B", "C"], ["F1"]))
    rows = [[cell.text for cell in row.cells] for row in word_of(table).tables[0].rows]
    assert (rows[0], rows[2]) == (["", "Both", "Both", ""], ["Easy"] * 4)
    sheet = sheet_of(table)
    assert (sheet["B2"].value, sheet["A4"].value, sheet.freeze_panes) == ("Both", "Easy", "B4")
    assert {"B2:C2", "A4:D4"} <= set(map(str, sheet.merged_cells))
    page = reading_office.parse_markdown(markdown_report(document_of(table)))
    assert [text_of(th) for th in page.iter("th")] == ["Problem", "Both: A", "Both: B", "C"]
    assert text_of(page.find(".//td/strong")) == "Easy"


def test_names_stay_text():
    table = table_of(["A"], [*map(Name, NAMES), "a\x01\tb\nc"])
    expected = [*NAMES, "a\ufffd b c"]
    assert [row.cells[0].text for row in word_of(table).tables[0].rows[1:]] == expected
    cells = sheet_of(table)["A"][2:-1]
    assert [cell.value for cell in cells] == expected
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None)}
    assert cells[NAMES.index("=1+1")].quotePrefix
    paragraphs = [Paragraph((Name(name),)) for name in NAMES]
    page = reading_office.parse_markdown(markdown_report(document_of(table, *paragraphs)))
    for elements in (page.findall(".//tbody/tr/td[1]")[:-1], page.findall("body/p")[-len(NAMES) :]):
        assert [(each.text, len(each)) for each in elements] == [(name, 0) for name in NAMES]


@pytest.mark.parametrize(
    ("cell", "values"),
    [
        (Cell("0.300", numbers=(0.1 + 0.2,)), [0.30000000000000004]),
        (Cell("5.69E+01", "± 1.00E−09", "−†", numbers=(56.94, 1e-9)), [56.94, 1e-9, "−†"]),
        (Cell("−1.2", "[−3.0, ∞]", numbers=(-1.24, -3.04, math.inf)), [-1.24, -3.04, "∞]"]),
        (Cell("[0.10, 0.20]", numbers=(0.101, 0.202)), [0.101, 0.202]),
        (Cell("<0.001", "(0.98)", "=", numbers=(2e-9, 0.984)), [2e-9, 0.984, "="]),
        (Cell("45%", numbers=(0.451,)), [0.451]),
        (Cell("2.08", "(54/7/11)", numbers=(25 / 12,)), [25 / 12, "(54/7/11)"]),
        (Cell("failed", "(1.5)", numbers=(math.inf, 1.51)), ["failed", 1.51]),
        (Cell("1,200"), [1200]),
        (Cell("3/1/8"), ["3/1/8"]),
        (Cell("2 of 3"), ["2 of 3"]),
    ],
)
def test_excel_holds_each_number_unrounded_and_shows_it_as_printed(cell, values):
    row = sheet_of(table_of(["A"], ["F1"], lambda *_: cell))[3][1 : 1 + len(values)]
    assert [each.value for each in row] == values
    printed = cell.text + cell.spread + cell.mark
    assert "".join(map(reading_office.shown, row)).replace(" ", "") == printed.replace(" ", "")


def test_the_limits_of_a_rate_are_rates_too():
    cell = Cell("3%", "[0.1, 17]", numbers=(1 / 30, 0.00084, 0.172))
    row = sheet_of(table_of(["A"], ["F1"], lambda *_: cell))[3][1:4]
    assert tuple(each.value for each in row) == cell.numbers
    assert list(map(reading_office.shown, row)) == ["3%", "[0.1%,", "17%]"]


def test_excel_never_holds_a_number_that_is_not_the_printed_one():
    sheet = sheet_of(table_of(["A"], ["F1"], lambda *_: Cell("0.25", numbers=(0.75,))))
    assert sheet["B3"].value == 0.25


def test_a_column_of_names_in_excel_stays_text():
    table = table_of(["A"], ["F1"], lambda *_: Cell("007"))
    assert sheet_of(replace(table, columns=(Column(("Best",), align="left"),)))["B3"].value == "007"


def test_sheets_have_short_distinct_names_and_the_contents_lead_to_each():
    keys = [f"statistics-{'long-' * 5}{middle}-{'name-' * 5}f1" for middle in "ab"]
    tables = [replace(table_of(["A"], ["F1"], number=n), key=k) for n, k in enumerate(keys, 1)]
    contents, *sheets = openpyxl.load_workbook(
        io.BytesIO(workbook(document_of(*tables), Settings()))
    )
    assert [len(sheet.title) for sheet in sheets] == [31, 31]
    links = [cell.hyperlink.location for cell in contents["A"] if cell.hyperlink]
    assert links == [f"'{sheet.title}'!A1" for sheet in sheets]
