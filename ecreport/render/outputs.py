"""Renders each format that is asked for, while other processes draw figures and set pages."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from ecreport.model.errors import OutputError
from ecreport.model.formats import FORMATS, Format, drawings_for, written_for
from ecreport.model.venues import venue_of
from ecreport.render.figures import DrawnFigures, FigureProcess
from ecreport.render.figures.size import Room
from ecreport.render.job import Finish, Job


@dataclass
class Outputs:
    files: dict[str, bytes]
    notices: list[str]
    failures: dict[Format, OutputError]
    """Why a format is missing, on a system that can still write the others."""


def start_rendering(job: Job) -> Callable[[], Outputs]:
    """Start on every file but data/ and the archive, and give the function that waits for them."""
    figure_process = job.processes.figure_process
    started: dict[Format, Finish] = {}
    failures: dict[Format, OutputError] = {}
    if figure_process is not None:
        _start_drawing(job, figure_process)
    # The PDF takes longest, so it starts first and finishes last.
    for name in sorted(written_for(job.settings.format), key=lambda name: name != "pdf"):
        if renderer := FORMATS[name].renderer:
            try:
                started[name] = import_module(f"ecreport.render.{renderer}").start(job)
            except OutputError as error:
                failures[name] = error

    def finish() -> Outputs:
        drawn, files = DrawnFigures(), dict[str, bytes]()
        if figure_process is not None:
            count = max(len(job.document.figures), 1)
            drawn = figure_process.finish(
                lambda done: job.progress("Drawing figures", done / count)
            )
        for name, finish_format in reversed(started.items()):
            try:
                files |= finish_format(drawn)
            except OutputError as error:
                failures[name] = error
        return Outputs(files, [*job.notices, *drawn.notices], failures)

    return finish


def _start_drawing(job: Job, figure_process: FigureProcess) -> None:
    venue, drawings = venue_of(job.settings.venue), drawings_for(job.settings.format)
    room = Room(venue.figure_width, venue.figure_height, venue.figure_column_width)
    figure_process.start(job.document.figures, drawings, room)
