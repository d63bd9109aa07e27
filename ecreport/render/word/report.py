"""The report as one Word file."""

from collections.abc import Iterator, Mapping
from io import BytesIO
from itertools import groupby
from typing import NamedTuple

from docx.image.image import Image
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.opc.package import OpcPackage
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls
from docx.oxml.shape import CT_Inline
from docx.shared import Emu, Pt

from ecreport.model.document import (
    Bibliography,
    Block,
    Checklist,
    Document,
    Facts,
    Figure,
    Paragraph,
    Section,
)
from ecreport.model.settings import Settings
from ecreport.model.table import Table
from ecreport.render.office_files import PROPERTIES_PART, without_author_or_time
from ecreport.render.prose import STATUS_WORDS, check_text, doi_address, printable, reference_text
from ecreport.render.templating import environment, fill
from ecreport.render.word.layout import lay_out
from ecreport.render.word.table import table_xml
from ecreport.render.word.text import TAB, Prose, field, paragraph, run, twips

_PAPER_SIZES = {"a4": (595.3, 841.9), "letter": (612.0, 792.0)}
_MARGIN = 56.7
_PARAGRAPH_STYLES = {"caveat": "Caveat", "aside": "Aside", "command": "Command"}
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_FOOTER_ID = "footer"
_SIDE_PARTS = {
    "styles": (CONTENT_TYPE.WML_STYLES, RELATIONSHIP_TYPE.STYLES),
    "settings": (CONTENT_TYPE.WML_SETTINGS, RELATIONSHIP_TYPE.SETTINGS),
    _FOOTER_ID: (CONTENT_TYPE.WML_FOOTER, RELATIONSHIP_TYPE.FOOTER),
}


class _Item(NamedTuple):
    content: str | Figure
    """Finished XML, or a figure that awaits its picture."""
    turned: bool = False


class WordReport:
    """Writes the text and the tables at once, and takes the pictures when they are drawn."""

    def __init__(self, document: Document, settings: Settings) -> None:
        self._title = document.title
        self._prose = Prose(document)
        self._paper = _PAPER_SIZES[settings.paper]
        self._room = self._paper[0] - 2 * _MARGIN
        templates = environment(settings.templates, autoescape=True)
        self._side_parts = {
            name: fill(templates, f"word/{name}.xml", settings=settings) for name in _SIDE_PARTS
        }
        self._items = [
            _Item(paragraph(run(document.title), "Title")),
            _Item(paragraph(self._prose.runs(document.design), "Subtitle")),
            *(item for section in document.sections for item in self._section(section, 1)),
        ]

    def to_bytes(self, pictures: Mapping[str, bytes]) -> bytes:
        """The file, given each figure as PNG by its key."""
        package = OpcPackage()
        body = (
            f"<w:document {nsdecls('w', 'r')}><w:body>{self._body(pictures)}</w:body></w:document>"
        )
        main = _part("word/document.xml", CONTENT_TYPE.WML_DOCUMENT_MAIN, _DECLARATION + body)
        package.relate_to(main, RELATIONSHIP_TYPE.OFFICE_DOCUMENT)
        properties = _part(PROPERTIES_PART, CONTENT_TYPE.OPC_CORE_PROPERTIES, "")
        package.relate_to(properties, RELATIONSHIP_TYPE.CORE_PROPERTIES)
        for name, (content_type, relation) in _SIDE_PARTS.items():
            part = _part(f"word/{name}.xml", content_type, self._side_parts[name])
            main.load_rel(relation, part, name)
        for key, picture in pictures.items():
            part = Part(PackURI(f"/word/media/{key}.png"), CONTENT_TYPE.PNG, picture)
            main.load_rel(RELATIONSHIP_TYPE.IMAGE, part, f"figure-{key}")
        written = BytesIO()
        package.save(written)
        return without_author_or_time(written.getvalue(), self._title)

    def _section(self, section: Section, level: int) -> list[_Item]:
        items = [item for block in section.blocks for item in self._block(block)]
        items += [item for each in section.subsections for item in self._section(each, level + 1)]
        heading = paragraph(self._prose.runs(section.title), f"Heading{level}")
        return [_Item(heading, bool(items) and items[0].turned), *items]

    def _block(self, block: Block) -> Iterator[_Item]:
        if isinstance(block, Figure):
            yield _Item(block)
        elif isinstance(block, Table):
            layout = lay_out(block, self._room, self._paper[1] - 2 * _MARGIN)
            yield _Item("".join(table_xml(block, layout, self._prose)), layout.turned)
        else:
            yield from map(_Item, self._paragraphs(block))

    def _paragraphs(self, block: Paragraph | Checklist | Facts | Bibliography) -> Iterator[str]:
        runs = self._prose.runs
        match block:
            case Paragraph():
                yield paragraph(runs(block.text), _PARAGRAPH_STYLES.get(block.role, "BodyText"))
            case Checklist():
                for line in block.lines:
                    status = run(STATUS_WORDS[line.status], "b" if line.status == "flagged" else "")
                    yield paragraph(status + TAB + runs(check_text(line)), "Check")
            case Facts():
                for term, value in block.entries:
                    yield paragraph(runs(term) + TAB + runs(value), "Fact")
            case Bibliography():
                for number, work in enumerate(block.references, 1):
                    entry = self._prose.bookmarked(f"ref-{work.key}", run(f"[{number}]"))
                    entry += TAB + runs(reference_text(work))
                    if work.doi:
                        link = field(f'HYPERLINK "{doi_address(work)}"', run(f"doi:{work.doi}"))
                        entry += run(" ") + link
                    yield paragraph(entry, "Bibliography")

    def _body(self, pictures: Mapping[str, bytes]) -> str:
        """The XML of the document's body.

        Each stretch of upright or turned pages ends with the description of its pages.
        """
        stretches = [
            (turned, list(own)) for turned, own in groupby(self._items, lambda i: i.turned)
        ]
        pieces = []
        for number, (turned, items) in enumerate(stretches, 1):
            for content, _ in items:
                if isinstance(content, str):
                    pieces.append(content)
                elif content.key in pictures:
                    pieces.append(self._figure(content, pictures[content.key]))
            pages = self._pages(turned)
            pieces.append(pages if number == len(stretches) else paragraph("", "PagesEnd", pages))
        return "".join(pieces)

    def _pages(self, turned: bool) -> str:
        width, height = map(twips, reversed(self._paper) if turned else self._paper)
        orientation = ' w:orient="landscape"' if turned else ""
        sides = " ".join(f'w:{s}="{twips(_MARGIN)}"' for s in ("top", "right", "bottom", "left"))
        return (
            f'<w:sectPr><w:footerReference w:type="default" r:id="{_FOOTER_ID}"/>'
            f'<w:pgSz w:w="{width}" w:h="{height}"{orientation}/>'
            f'<w:pgMar {sides} w:header="567" w:footer="567" w:gutter="0"/></w:sectPr>'
        )

    def _figure(self, figure: Figure, picture: bytes) -> str:
        image = Image.from_blob(picture)
        scale = min(Pt(self._room) / image.width, 1)
        size = Emu(round(image.width * scale)), Emu(round(image.height * scale))
        inline = CT_Inline.new_pic_inline(
            figure.number, f"figure-{figure.key}", f"{figure.key}.png", *size
        )
        inline.docPr.set("descr", printable(figure.alternative))
        drawing = serialize_part_xml(inline).decode().partition("?>")[2].strip()
        placed = paragraph(f"<w:r><w:drawing>{drawing}</w:drawing></w:r>", "Figure")
        return placed + self._prose.caption(figure)


def _part(name: str, content_type: str, xml: str) -> Part:
    return Part(PackURI(f"/{name}"), content_type, xml.encode())
