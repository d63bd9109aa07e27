"""A Document to PDF: pages with a blank for each figure, then the figures laid over them."""

from ecreport.render.job import Finish, Job
from ecreport.render.pdf.layout import lay_out
from ecreport.render.pdf.overlay import assemble

__all__ = ["assemble", "lay_out", "start"]


def start(job: Job) -> Finish:
    pages = lay_out(
        job.document.in_print, job.settings, lambda done: job.progress("Setting pages", done)
    )
    return lambda painted: {"report.pdf": assemble(pages, painted.pages)}
