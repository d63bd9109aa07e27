"""A Document to HTML."""

import re
from functools import partial

from ecreport.render.html.report import html_report, html_tables
from ecreport.render.job import Finish, Job

__all__ = ["html_report", "html_tables", "start"]

_BLANK = "<!--figure {}-->"
"""It holds a figure's place. No user's text looks like it, since `<` is escaped there."""


def start(job: Job) -> Finish:
    page_with = partial(html_report, job.document, job.settings, latex=job.fitting_latex_tables())
    # A user's own templates may look into the figures.
    if job.processes.figure_process is None or job.settings.templates:
        return lambda drawn: {"report.html": page_with(drawn.svgs)}
    keys = [figure.key for figure in job.document.figures]
    page = page_with({key: _BLANK.format(number) for number, key in enumerate(keys)})
    blanks = re.compile(_BLANK.format(r"(\d+)").encode())
    return lambda drawn: {
        "report.html": blanks.sub(lambda blank: drawn.svgs[keys[int(blank[1])]].encode(), page)
    }
