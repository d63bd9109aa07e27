"""A table as real Word tables with three rules, and headings that repeat on each page."""

from collections.abc import Iterator
from html import escape

from ecreport.model.table import Cell, Row, Table, bands, spanners
from ecreport.model.text import Text, plain
from ecreport.render.office_files import SHADES
from ecreport.render.prose import printable
from ecreport.render.word.layout import CELL_MARGIN, TableLayout, WordTablePart, cell_lines
from ecreport.render.word.text import KEEP_WITH_NEXT, Prose, paragraph, run, twips

_STYLE_BY_SIZE = {9: "TableText", 8: "TableTextSmall", 7: "TableTextSmallest"}
_LEADING = 1.15
_ROW_GAP = 2
# In points: the tallest rows that share a page with their caption, headings and note.
_TALLEST_UPRIGHT, _TALLEST_TURNED = 560, 330
_LONGEST_DESCRIPTION = 255


def _rule(side: str, eighths_of_a_point: int) -> str:
    return f'<w:{side} w:val="single" w:sz="{eighths_of_a_point}" w:space="0" w:color="000000"/>'


# The rules are the table's own, so that they survive being pasted into a publisher's template.
_OUTER_RULES = f"<w:tblBorders>{_rule('top', 8)}{_rule('bottom', 8)}</w:tblBorders>"
_RULE_ABOVE = f"<w:tcBorders>{_rule('top', 4)}</w:tcBorders>"
_RULE_BELOW = f"<w:tcBorders>{_rule('bottom', 4)}</w:tcBorders>"
_AT_BOTTOM = '<w:vAlign w:val="bottom"/>'
_CENTRED = '<w:jc w:val="center"/>'


def table_xml(table: Table, layout: TableLayout, prose: Prose) -> Iterator[str]:
    """The caption, each part of the table, and the note."""
    yield prose.caption(table, KEEP_WITH_NEXT + '<w:spacing w:before="240" w:after="80"/>')
    for number, part in enumerate(layout.parts):
        if number:
            label = run(f"Table {table.number}, continued.", "i")
            yield paragraph(label, "TableNote", KEEP_WITH_NEXT)
        yield _PartWriter(table, layout, part, prose).xml()
    # Word joins tables that have no paragraph between them, so even an empty note is written.
    yield paragraph(prose.runs(table.note), "TableNote")


class _PartWriter:
    def __init__(
        self, table: Table, layout: TableLayout, part: WordTablePart, prose: Prose
    ) -> None:
        self.table, self.layout, self.part, self.prose = table, layout, part, prose
        self.columns = [table.columns[index] for index in part.columns]
        # In twentieths of a point, rounded down so that their sum still fits.
        self.widths = [int(20 * each) for each in (*part.stub_widths, *part.widths)]
        self.style = _STYLE_BY_SIZE[layout.size]
        self.stub_count = len(table.stubs)

    def xml(self) -> str:
        margins = "".join(
            f'<w:{side} w:w="{twips(CELL_MARGIN)}" w:type="dxa"/>' for side in ("left", "right")
        )
        description = escape(printable(plain(self.table.caption))[:_LONGEST_DESCRIPTION])
        properties = (
            f'<w:tblStyle w:val="ThreeRules"/><w:tblW w:w="{sum(self.widths)}" w:type="dxa"/>'
            f'{_CENTRED}{_OUTER_RULES}<w:tblLayout w:type="fixed"/>'
            f'<w:tblCellMar>{margins}</w:tblCellMar><w:tblLook w:val="0620"/>'
            f'<w:tblCaption w:val="{description}"/>'
        )
        grid = "".join(f'<w:gridCol w:w="{each}"/>' for each in self.widths)
        rows = "".join([*self._head(), *self._body(), *self._footer()])
        return f"<w:tbl><w:tblPr>{properties}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"

    def _head(self) -> Iterator[str]:
        if spans := spanners(self.columns):
            cells, start = [self._cell(i, self._text(())) for i in range(self.stub_count)], 0
            for heading, count in spans:
                rule = _RULE_BELOW if heading else ""
                text = self._text(heading, _CENTRED)
                cells.append(self._cell(self.stub_count + start, text, rule + _AT_BOTTOM, count))
                start += count
            yield _row(cells, repeated=True)
        texts = [self._text(stub) for stub in self.table.stubs]
        for column in self.columns:
            align = "" if column.align == "left" else _CENTRED
            subhead = self._text(column.subhead, align, "i") if column.subhead else ""
            texts.append(self._text(column.head, align) + subhead)
        cells = [self._cell(i, text, _RULE_BELOW + _AT_BOTTOM) for i, text in enumerate(texts)]
        yield _row(cells, repeated=True)

    def _body(self) -> Iterator[str]:
        rows, index = self.table.rows, 0
        height = len(rows) * ((1 + self.layout.stacked) * _LEADING * self.layout.size + _ROW_GAP)
        is_short = height <= (_TALLEST_TURNED if self.layout.turned else _TALLEST_UPRIGHT)
        for label, own in bands(rows):
            if label:
                text = self._text(label, '<w:spacing w:before="80"/>', "i")
                yield _row([self._cell(0, text, span=len(self.widths))])
            for row in own:
                index += 1
                # A page never ends after the first row, or before the last two.
                keeps = is_short or index == 1 or index >= len(rows) - 1 or rows[index].continues
                keeps = keeps and (index < len(rows) or self._ends_with_more())
                yield self._body_row(row, KEEP_WITH_NEXT if keeps else "")

    def _ends_with_more(self) -> bool:
        """Whether totals or the note follow the last row."""
        return bool(self.table.footer) or self.part is self.layout.parts[-1]

    def _body_row(self, row: Row, keep: str) -> str:
        labels = ((), *row.labels[1:]) if row.continues else row.labels
        cells = [
            self._cell(place, paragraph(self.prose.runs(label), self.style, keep))
            for place, label in enumerate(labels)
        ]
        for place, index in enumerate(self.part.columns, self.stub_count):
            cell = row.cells[index]
            cells.append(self._cell(place, self._value(cell, index, keep), _shading(cell)))
        return _row(cells)

    def _footer(self) -> Iterator[str]:
        for number, row in enumerate(self.table.footer, 1):
            rule = _RULE_ABOVE if number == 1 else ""
            is_last = number == len(self.table.footer) and self.part is not self.layout.parts[-1]
            keep = "" if is_last else KEEP_WITH_NEXT
            label = paragraph(self.prose.runs(row.labels[0]), self.style, keep)
            cells = [self._cell(0, label, rule, self.stub_count)]
            for place, index in enumerate(self.part.columns, self.stub_count):
                cell = row.cells[index]
                text = paragraph(self._runs(cell, False)[0], self.style, keep + _CENTRED)
                cells.append(self._cell(place, text, rule + _shading(cell)))
            yield _row(cells)

    def _value(self, cell: Cell, index: int, keep: str) -> str:
        """A cell's paragraphs. Indents line up the points; a decimal tab would obey the locale."""
        align, stacked = self.table.columns[index].align, self.layout.stacked
        lines = cell_lines(cell, stacked)
        paragraphs = []
        for number, (line, runs) in enumerate(zip(lines, self._runs(cell, stacked), strict=True)):
            properties = keep
            if len(lines) > 1:
                properties += '<w:spacing w:before="0"/>' if number else '<w:spacing w:after="0"/>'
            if align == "decimal" and not self.table.spread_as_subscript:
                padding = self.layout.alignments[index][number].padding(line)
                left, right = (twips(ems * self.layout.size) for ems in padding)
                # Centring needs only their difference, and the rest stays as room to spare.
                if left != right:
                    side = "left" if left > right else "right"
                    properties += f'<w:ind w:{side}="{abs(left - right)}"/>'
            properties += "" if align == "left" else _CENTRED
            paragraphs.append(paragraph(runs, self.style, properties))
        return "".join(paragraphs)

    def _runs(self, cell: Cell, stacked: bool) -> tuple[str, ...]:
        value = run(cell.text, "b" if cell.bold else "")
        mark = run(cell.mark and f" {cell.mark}")
        if stacked and cell.spread:
            return value + mark, run(cell.spread)
        if self.table.spread_as_subscript:
            return (value + run(cell.spread, "sub") + mark,)
        return (value + run(cell.spread and f" {cell.spread}") + mark,)

    def _text(self, text: Text, properties: str = "", tag: str = "") -> str:
        return paragraph(self.prose.runs(text, tag), self.style, KEEP_WITH_NEXT + properties)

    def _cell(self, place: int, paragraphs: str, properties: str = "", span: int = 1) -> str:
        size = f'<w:tcW w:w="{sum(self.widths[place : place + span])}" w:type="dxa"/>'
        spanning = f'<w:gridSpan w:val="{span}"/>' if span > 1 else ""
        return f"<w:tc><w:tcPr>{size}{spanning}{properties}</w:tcPr>{paragraphs}</w:tc>"


def _row(cells: list[str], repeated: bool = False) -> str:
    heading = "<w:tblHeader/>" if repeated else ""
    return f"<w:tr><w:trPr><w:cantSplit/>{heading}</w:trPr>{''.join(cells)}</w:tr>"


def _shading(cell: Cell) -> str:
    fill = SHADES[cell.shade]
    return fill and f'<w:shd w:val="clear" w:color="auto" w:fill="{fill}"/>'
