"""The report as one HTML file that needs nothing else."""

from collections.abc import Mapping, Sequence

from jinja2 import Environment

from ecreport.model.document import Document
from ecreport.model.settings import Settings
from ecreport.model.table import Table, spanners
from ecreport.render.figures.size import REPORT_HEIGHT, REPORT_WIDTH, figure_size
from ecreport.render.html.links import Links
from ecreport.render.html.table import PRINTED_ROOM, aligned
from ecreport.render.html.text import html_templates
from ecreport.render.templating import fill
from ecreport.render.times import width


def html_report(
    document: Document, settings: Settings, svgs: Mapping[str, str], latex: Mapping[str, str]
) -> bytes:
    """The report, given each figure's `<svg>` element and each table's LaTeX by their keys."""
    return fill(
        _templates(settings, document),
        "html/report.html",
        document=document,
        settings=settings,
        svgs=svgs,
        sizes={f.key: figure_size(f.plot, REPORT_WIDTH, REPORT_HEIGHT) for f in document.figures},
        latex=latex,
    ).encode()


def html_tables(tables: Sequence[Table], settings: Settings) -> str:
    """Tables alone, with styles that stay inside their own element of a notebook's page."""
    templates = _templates(settings, Document("", (), (), (), {}))
    return fill(templates, "html/notebook.html", tables=tables)


def _templates(settings: Settings, document: Document) -> Environment:
    templates, links = html_templates(settings.templates), Links(document)
    templates.filters |= {
        "aligned": lambda table: aligned(table, links.offers_choice(table)),
        "spanners": spanners,
        "width": width,
    }
    templates.globals |= {"links": links, "printed_room": PRINTED_ROOM}
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return templates
