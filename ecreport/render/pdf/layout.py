"""Typesets the pages, with a blank for each figure."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from jinja2 import Environment

from ecreport.model.document import Document
from ecreport.model.settings import Settings
from ecreport.model.table import Table
from ecreport.render.html.text import html_templates
from ecreport.render.pdf.fonts import SCRIPT_SIZE, exact_width
from ecreport.render.pdf.laid_out import Blank, LaidOut
from ecreport.render.pdf.pages import POINTS_PER_PIXEL, Paginator, Sheet, size_of, weight
from ecreport.render.pdf.table import table_parts
from ecreport.render.pdf.weasyprint_setup import StyleSheet, TemplateRenderer, skip_library_search
from ecreport.render.templating import fill

_LAYOUT_SHARE = 0.65
_NEAR_THE_TOP = 30
_SAMPLE = (
    '<!DOCTYPE html><title>A</title><p class="body">A <b>b</b> <i>c</i>&nbsp;<a href="#">d</a></p>'
)


class Continued(NamedTuple):
    """A table that runs on from the page before, and where it resumes, in pixels."""

    table: Table
    left: float
    top: float


class Margins(NamedTuple):
    section: str
    """The one that the page begins in."""
    continued: list[Continued]


def ready_to_lay_out() -> Callable[..., LaidOut]:
    """Load all that needs no document, and return the function for a `Worker` to call."""
    skip_library_search()
    templates = _own_templates()
    for name in (*templates.list_templates(filter_func=_is_for_pdf), "html/blocks.html"):
        templates.get_template(name)
    for tag in ("", "b", "i", "sub"):
        exact_width("", tag)
    usual = StyleSheet(
        fill(templates, "pdf/style.css", settings=Settings(), script_size=SCRIPT_SIZE)
    )
    # WeasyPrint does much on first use, such as parsing C declarations.
    usual.lay_out(_SAMPLE).write_pdf()
    return partial(lay_out, prepared=usual)


def lay_out(
    document: Document,
    settings: Settings,
    progress: Callable[[float], None] | None = None,
    prepared: StyleSheet | None = None,
) -> LaidOut:
    """Typeset all but the figures. `progress` is told the share that is done, up to 1.

    A `prepared` style sheet is used if it is the one that these settings give.
    """
    report = progress or (lambda share: None)
    templates = _templates(settings.templates) if settings.templates else _own_templates()
    context = {"document": document, "settings": settings, "script_size": SCRIPT_SIZE}
    css = fill(templates, "pdf/style.css", **context)
    style = prepared if prepared and prepared.css == css else StyleSheet(css)
    renderer = TemplateRenderer(templates, style, **context)
    pages = Paginator(renderer)
    chunks = pages.chunks(document)
    done, total = 0, sum(weight(item) for chunk in chunks for item in chunk)
    for chunk in chunks:
        pages.add(chunk)
        done += sum(map(weight, chunk))
        report(_LAYOUT_SHARE * done / max(total, 1))
    sheets = pages.sheets
    margins = renderer.lay_out("pdf/margins.html", pages=list(_margins(document, pages)))
    for number, (sheet, page) in enumerate(zip(sheets, margins.pages, strict=False), 1):
        sheet.add(page)
        sheet.on_painted = partial(report, 1 - (1 - _LAYOUT_SHARE) * (1 - number / len(sheets)))
    return LaidOut(margins.copy(sheets).write_pdf(), _blanks(document, sheets))


def _templates(overrides: str | None) -> Environment:
    templates = html_templates(overrides)
    templates.filters |= {"parts": table_parts, "size": size_of}
    return templates


@cache
def _own_templates() -> Environment:
    """The built-in templates, compiled once: unlike a user's, they do not change between builds."""
    return _templates(None)


def _is_for_pdf(template: str) -> bool:
    return template.startswith("pdf/")


def _margins(document: Document, pages: Paginator) -> Iterator[Margins]:
    tables = {table.key: table for table in document.tables}
    current, before = "", set[str]()
    for sheet in pages.sheets:
        parts = {name for name in sheet.anchors if name.startswith("part-")}
        continued = [
            Continued(
                tables[name.split("-", 2)[2]],
                sheet.anchors[name][0] - pages.left,
                sheet.anchors[name][1] - pages.top,
            )
            for name in sorted(parts & before)
        ]
        headings = [(label, y) for level, label, (_, y), _ in sheet.bookmarks if level == 1]
        opens = headings and headings[0][1] < pages.top + _NEAR_THE_TOP
        yield Margins(headings[0][0] if opens else current, continued)
        current, before = headings[-1][0] if headings else current, parts


def _blanks(document: Document, sheets: list[Sheet]) -> dict[int, Blank]:
    positions = {f"blank-{figure.key}": index for index, figure in enumerate(document.figures)}
    blanks = {}
    for number, sheet in enumerate(sheets):
        for name in sheet.anchors.keys() & positions.keys():
            left, top, right, bottom = sheet.anchors[name]
            box = left, sheet.height - bottom, right, sheet.height - top
            blanks[positions[name]] = Blank(number, *(side * POINTS_PER_PIXEL for side in box))
    return dict(sorted(blanks.items()))
