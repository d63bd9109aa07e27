"""A Document to Word."""

from ecreport.render.job import Finish, Job
from ecreport.render.word.report import WordReport

__all__ = ["WordReport", "start"]


def start(job: Job) -> Finish:
    report = WordReport(job.document.in_print, job.settings)
    return lambda drawn: {"report.docx": report.to_bytes(drawn.word_pngs)}
