"""Renders each format that is asked for, while another process draws the figures."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ecreport.model.document import Document
from ecreport.model.errors import OutputError
from ecreport.model.settings import Settings
from ecreport.render.figures import Painted, Painter
from ecreport.render.latex import latex_files, table_sources
from ecreport.render.venues import venue_of

Progress = Callable[[str, float], None]
"""Told what is being done, and what share of it is finished."""


@dataclass
class Outputs:
    files: dict[str, bytes] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    failure: OutputError | None = None
    """Why there is no PDF, on a system that can still write the other formats."""


def start_painting(document: Document, settings: Settings, painter: Painter) -> None:
    venue = venue_of(settings.venue)
    painter.start(
        document.figures,
        screen="html" in settings.format,
        page="pdf" in settings.format,
        venue=(venue.figure_width, venue.figure_height) if "latex" in settings.format else None,
    )


def render_outputs(
    document: Document, settings: Settings, painter: Painter | None, progress: Progress
) -> Outputs:
    """Every file but data/ and the archive. A painter must have been started on the document."""
    outputs, formats = Outputs(), settings.format
    sources = table_sources(document.tables, settings) if {"latex", "html"} & {*formats} else {}
    if "latex" in formats:
        outputs.files, outputs.notices = latex_files(document, settings, sources)
    laid_out = None
    if "pdf" in formats:
        from ecreport.render import pdf

        try:
            laid_out = pdf.lay_out(document, settings, lambda done: progress("Setting pages", done))
        except OutputError as error:
            outputs.failure = error
    painted = Painted()
    if painter is not None:
        count = max(len(document.figures), 1)
        painted = painter.finish(lambda done: progress("Drawing figures", done / count))
    outputs.files |= {f"figures/{key}.pdf": content for key, content in painted.files.items()}
    outputs.notices += painted.notices
    if "html" in formats:
        from ecreport.render.html import html_report

        outputs.files["report.html"] = html_report(document, settings, painted.svgs, sources)
    if laid_out is not None:
        outputs.files["report.pdf"] = pdf.assemble(laid_out, painted.pages)
    return outputs
