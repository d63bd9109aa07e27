"""A Document's tables to Excel."""

from ecreport.render.excel.workbook import workbook
from ecreport.render.job import Finish, Job

__all__ = ["start", "workbook"]


def start(job: Job) -> Finish:
    content = workbook(job.document, job.settings)
    return lambda drawn: {"tables.xlsx": content}
