"""A Document to LaTeX that fits the venue's page, worked out without running TeX."""

from dataclasses import replace
from posixpath import normpath

from ecreport.render.figures import DrawnFigures
from ecreport.render.job import Finish, Job
from ecreport.render.latex.paths import Paths
from ecreport.render.worker import Worker

Written = tuple[dict[str, bytes], list[str]]
"""The files by their path in the bundle, and notices for the user."""


def start(job: Job) -> Finish:
    # The other process is ready for the built-in templates only.
    if job.processes.latex_writer is not None and not job.settings.templates:
        return _start_in(job.processes.latex_writer, job)
    from ecreport.render.latex.files import latex_files

    files, notices = latex_files(job.document, job.settings, job.latex_tables)
    job.notices += notices
    drawing = Paths.of(job.settings).drawing
    return lambda drawn: (
        files | {normpath(f"latex/{drawing(key)}"): pdf for key, pdf in drawn.files.items()}
    )


def _start_in(writer: Worker[Written], job: Job) -> Finish:
    values = dict(job.document.values.items())
    writer.submit(replace(job.document, values=values, table_links={}), job.settings)

    def finish(_: DrawnFigures) -> dict[str, bytes]:
        files, notices = writer.finish()
        job.notices += notices
        return files

    return finish
