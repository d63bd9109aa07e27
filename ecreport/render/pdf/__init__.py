"""A Document to PDF: pages with a blank for each figure, then the figures laid over them."""

import os
from dataclasses import replace

from ecreport.render.job import Finish, Job
from ecreport.render.pdf.layout import LaidOut, lay_out
from ecreport.render.pdf.overlay import assemble
from ecreport.render.worker import Worker

__all__ = ["assemble", "lay_out", "start"]

_MOST_CELLS_IN_PROCESS = 5000
"""With more, the other formats take longer than it takes to start a process for the pages."""


def start(job: Job) -> Finish:
    document = replace(job.document.in_print, values={})

    def progress(done: float) -> None:
        job.progress("Setting pages", done)

    cells = sum(len(table.rows) * len(table.columns) for table in job.document.tables)
    # The other process has another working folder, where the user's templates are not.
    if cells <= _MOST_CELLS_IN_PROCESS or job.settings.templates or os.cpu_count() == 1:
        pages = lay_out(document, job.settings, progress)
        return lambda painted: {"report.pdf": assemble(pages, painted.pages)}
    failure = "The PDF could not be typeset: {}. Leave it out with --format html,latex,csv."
    worker = job.workers.enter_context(Worker[LaidOut]("ecreport.render.pdf:lay_out", failure))
    worker.submit(document, job.settings)
    return lambda painted: {"report.pdf": assemble(worker.finish(progress), painted.pages)}
