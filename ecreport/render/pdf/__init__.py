"""A Document to PDF: pages with a blank for each figure, then the figures laid over them."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from ecreport.render.job import Finish, Job
from ecreport.render.pdf.layout import lay_out
from ecreport.render.pdf.overlay import assemble

__all__ = ["assemble", "lay_out", "start"]


def start(job: Job) -> Finish:
    document = replace(job.document.in_print, values={}, table_links={})
    settings, typesetter = job.settings, job.processes.typesetter
    progress = partial(job.progress, "Setting pages")
    if typesetter is None:
        pages = lay_out(document, settings, progress)
        return lambda painted: {"report.pdf": assemble(pages, painted.pages)}
    if settings.templates:
        # The other process has another working folder.
        settings = replace(settings, templates=str(Path(settings.templates).absolute()))
    typesetter.submit(document, settings)
    return lambda painted: {"report.pdf": assemble(typesetter.finish(progress), painted.pages)}
