"""A Document to HTML."""

from ecreport.render.html.report import html_report, html_tables
from ecreport.render.job import Finish, Job

__all__ = ["html_report", "html_tables", "start"]


def start(job: Job) -> Finish:
    latex = job.fitting_latex_tables()
    return lambda drawn: {"report.html": html_report(job.document, job.settings, drawn.svgs, latex)}
