"""A Document to LaTeX that fits the venue's page, worked out without running TeX."""

from posixpath import normpath

from ecreport.render.job import Finish, Job
from ecreport.render.latex.files import latex_files
from ecreport.render.latex.paths import Paths
from ecreport.render.latex.tables import table_sources

__all__ = ["latex_files", "start", "table_sources"]


def start(job: Job) -> Finish:
    files, notices = latex_files(job.document, job.settings, job.latex_tables)
    job.notices += notices
    drawing = Paths.of(job.settings).drawing
    return lambda drawn: (
        files | {normpath(f"latex/{drawing(key)}"): pdf for key, pdf in drawn.files.items()}
    )
