"""A Document to PDF: pages with a blank for each figure, then the figures laid over them."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from ecreport.render.job import Finish, Job


def start(job: Job) -> Finish:
    document = replace(job.document.in_print, values={}, table_links={})
    settings, typesetter = job.settings, job.processes.typesetter
    progress = partial(job.progress, "Setting pages")
    if typesetter is not None:
        # The other process has another working folder.
        templates = settings.templates and str(Path(settings.templates).absolute())
        typesetter.submit(document, replace(settings, templates=templates))
    # Only now, so that the other process does not wait for this import.
    from ecreport.render.pdf.overlay import assemble

    if typesetter is not None:
        return lambda drawn: {"report.pdf": assemble(typesetter.finish(progress), drawn.pages)}
    from ecreport.render.pdf.layout import lay_out

    pages = lay_out(document, settings, progress)
    return lambda drawn: {"report.pdf": assemble(pages, drawn.pages)}
