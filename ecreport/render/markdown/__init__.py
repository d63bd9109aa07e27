"""A Document to GitHub's Markdown."""

from ecreport.render.job import Finish, Job
from ecreport.render.markdown.report import markdown_report

__all__ = ["markdown_report", "start"]


def start(job: Job) -> Finish:
    return lambda drawn: {"report.md": markdown_report(job.document.in_print).encode()}
