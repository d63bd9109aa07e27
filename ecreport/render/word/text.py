"""Runs, fields and paragraphs as WordprocessingML (ECMA-376, part 1, clause 17).

The XML is written as text, since python-docx's objects take time quadratic in a table's size.
Word refuses a file whose elements are out of the schema's order, so mind it in every property list.
"""

from collections.abc import Iterable
from html import escape

from ecreport.model.document import Document, Figure
from ecreport.model.table import Table
from ecreport.model.text import Text
from ecreport.render.prose import printable, spans

TAB = "<w:r><w:tab/></w:r>"
KEEP_WITH_NEXT = "<w:keepNext/>"

_RUN_PROPERTIES = {
    "code": '<w:rStyle w:val="Code"/>',
    "b": "<w:b/>",
    "i": "<w:i/>",
    "sub": '<w:vertAlign w:val="subscript"/>',
    "sup": '<w:vertAlign w:val="superscript"/>',
}


def twips(points: float) -> int:
    """A length in Word's unit, a twentieth of a point."""
    return round(20 * points)


def run(text: str, *tags: str) -> str:
    """Text in the styles that the tags of `Span` name."""
    if not text:
        return ""
    properties = "".join(xml for tag, xml in _RUN_PROPERTIES.items() if tag in tags)
    content = f'<w:t xml:space="preserve">{escape(printable(text), quote=False)}</w:t>'
    return (
        f"<w:r><w:rPr>{properties}</w:rPr>{content}</w:r>"
        if properties
        else f"<w:r>{content}</w:r>"
    )


def field(instruction: str, shown: str, bold: bool = False) -> str:
    """A field that Word can update, showing these runs until it does."""
    start = "<w:r><w:rPr><w:b/></w:rPr>" if bold else "<w:r>"
    begin, separate, end = (
        f'{start}<w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    code = f'{start}<w:instrText xml:space="preserve"> {escape(instruction)} </w:instrText></w:r>'
    return begin + code + separate + shown + end


def paragraph(runs: str, style: str, properties: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{runs}</w:p>'


class Prose:
    """Writes one document's text, with live cross-references to its tables, figures and works."""

    def __init__(self, document: Document) -> None:
        targets = [
            *(f"table-{table.key}" for table in document.tables),
            *(f"figure-{figure.key}" for figure in document.figures),
            *(f"ref-{work.key}" for work in document.references),
        ]
        self._bookmarks = {target: number for number, target in enumerate(targets, 1)}

    def runs(self, text: Text, *tags: str) -> str:
        return "".join(self._runs(text, tags))

    def _runs(self, text: Text, tags: tuple[str, ...]) -> Iterable[str]:
        for span in spans(text):
            shown = run(span.text, span.tag, *tags)
            if span.target not in self._bookmarks:
                yield shown
            elif span.target.startswith("ref-"):
                yield f'<w:hyperlink w:anchor="{self._name(span.target)}">{shown}</w:hyperlink>'
            else:
                yield field(rf"REF {self._name(span.target)} \h \* MERGEFORMAT", shown)

    def bookmarked(self, target: str, runs: str) -> str:
        number = self._bookmarks[target]
        start = f'<w:bookmarkStart w:id="{number}" w:name="{self._name(target)}"/>'
        return f'{start}{runs}<w:bookmarkEnd w:id="{number}"/>'

    def _name(self, target: str) -> str:
        return f"_Ref{self._bookmarks[target]:09}"

    def caption(self, block: Table | Figure, properties: str = "") -> str:
        """Numbered as by Word's Insert Caption, so that it renumbers when pasted into a paper."""
        label = "Table" if isinstance(block, Table) else "Figure"
        number = field(rf"SEQ {label} \* ARABIC", run(str(block.number), "b"), bold=True)
        name = self.bookmarked(f"{label.lower()}-{block.key}", run(f"{label} ", "b") + number)
        text = run(". ", "b") + self.runs(block.caption)
        return paragraph(name + text, "Caption", properties)
