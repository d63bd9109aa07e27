"""Reads tables back from Word, Excel and Markdown, in the form that reading.py describes."""

import io
import re

import docx
import openpyxl
from markdown_it import MarkdownIt

from tests.report.reading import parse_html, squeezed, text_of

_GREYS = {"E6E6E6": 1, "C4C4C4": 2}


def _columns(heads, rows):
    return dict(zip(heads, zip(*rows, strict=True), strict=True))


def word_blocks(content):
    """Each table's blocks by its number, which the caption before them gives."""
    blocks, number = {}, None
    for item in docx.Document(io.BytesIO(content)).iter_inner_content():
        if hasattr(item, "rows"):
            blocks.setdefault(number, []).append(item)
        elif item.style.name == "Caption" and (found := re.match(r"Table (\d+)\. ", item.text)):
            number = int(found[1])
    return blocks


def word_columns(block, table):
    rows = [row.cells for row in block.rows]
    depth = len(block._tbl.xpath("w:tr[w:trPr/w:tblHeader]"))
    skip = len(table.stubs)
    heads = [squeezed(cell.text) for cell in rows[depth - 1][skip:]]
    body = [row[skip:] for row in rows[depth:] if row[0]._tc is not row[-1]._tc]
    return _columns(heads, [list(map(_word_cell, row)) for row in body])


def _word_cell(cell):
    bold = any(run.bold for paragraph in cell.paragraphs for run in paragraph.runs)
    [fill] = cell._tc.xpath("w:tcPr/w:shd/@w:fill") or [None]
    return squeezed(cell.text), bold, _GREYS.get(fill, 0)


def excel_sheets(content):
    """Each table's sheet by its number."""
    _, *sheets = openpyxl.load_workbook(io.BytesIO(content))
    return {int(re.match(r"Table (\d+)\. ", sheet["A1"].value)[1]): sheet for sheet in sheets}


def excel_columns(sheet, table):
    """A heading owns the columns up to the next one. Frozen rows hold the headings."""
    body_starts = sheet[sheet.freeze_panes].row
    has_subheads = any(column.subhead for column in table.columns)
    *_, head = sheet.iter_rows(max_row=body_starts - 1 - has_subheads)
    starts = [cell.column for cell in head[len(table.stubs) :] if cell.value is not None]
    ranges = list(zip(starts, [*starts[1:], sheet.max_column + 1], strict=True))
    heads = [
        squeezed(
            "".join(sheet.cell(row, start).value or "" for row in range(head[0].row, body_starts))
        )
        for start in starts
    ]
    spanning = {r.min_row for r in sheet.merged_cells if r.min_col == 1 and r.max_col >= starts[0]}
    rows = [
        [_excel_cell([sheet.cell(row, column) for column in range(*own)]) for own in ranges]
        for row in range(body_starts, sheet.max_row + 1)
        if row not in spanning
    ]
    return _columns(heads, rows)


def _excel_cell(cells):
    shade = _GREYS.get(cells[0].fill.fgColor.rgb[2:], 0)
    return squeezed("".join(map(shown, cells))), bool(cells[0].font.b), shade


def shown(cell):
    """What a spreadsheet displays, by the rules of ECMA-376, part 1, 18.8.31."""
    if cell.data_type != "n" or cell.value is None:
        return cell.value or ""
    if bound := re.fullmatch(r'\[<(.*)\]"(.*)";General', cell.number_format):
        return bound[2] if cell.value < float(bound[1]) else str(cell.value)
    positive, *negative = cell.number_format.split(";")
    section = (negative or [f"-{positive}"])[0] if cell.value < 0 else positive
    pattern = r"(.*?)(#,##)?0(?:\.(0+))?(E\+00+)?(%?)(.*)"
    before, grouped, decimals, power, percent, after = re.fullmatch(pattern, section).groups("")
    form = f"{',' if grouped else ''}.{len(decimals)}{'E' if power else percent or 'f'}"
    return (before + format(abs(cell.value), form) + after).replace('"', "").replace("-", "−")


def parse_markdown(text):
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return parse_html(markdown.render(text).encode())


def markdown_columns(element, table):
    skip = len(table.stubs)
    heads = [text_of(th) for th in element.findall("thead/tr/th")[skip:]]
    heads = [
        squeezed(re.sub(r" \((.*)\)$", r"\1", head) if column.subhead else head)
        for head, column in zip(heads, table.columns, strict=True)
    ]
    rows = [tr.findall("td") for tr in element.findall("tbody/tr")]
    rows = [row[skip:] for row in rows if row[0].find("strong") is None]
    return _columns(heads, [list(map(_markdown_cell, row)) for row in rows])


def _markdown_cell(td):
    bold, light, dark = (td.find(f".//{tag}") is not None for tag in ("strong", "em", "ins"))
    return squeezed(text_of(td)), bold, light + 2 * dark
