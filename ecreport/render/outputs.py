"""Renders each format that is asked for, while another process draws the figures."""

from dataclasses import dataclass
from importlib import import_module

from ecreport.model.errors import OutputError
from ecreport.model.formats import FORMATS, Format, drawings_for, written_for
from ecreport.model.venues import venue_of
from ecreport.render.figures import Painted, Painter
from ecreport.render.figures.size import Room
from ecreport.render.job import Finish, Job


@dataclass
class Outputs:
    files: dict[str, bytes]
    notices: list[str]
    failures: dict[Format, OutputError]
    """Why a format is missing, on a system that can still write the others."""


def render_outputs(job: Job, painter: Painter | None) -> Outputs:
    """Every file but data/ and the archive. Without a painter there are no figures."""
    if painter is not None:
        _start_painting(job, painter)
    started: list[Finish] = []
    failures: dict[Format, OutputError] = {}
    for name in written_for(job.settings.format):
        if renderer := FORMATS[name].renderer:
            try:
                started.append(import_module(f"ecreport.render.{renderer}").start(job))
            except OutputError as error:
                failures[name] = error
    painted = Painted()
    if painter is not None:
        count = max(len(job.document.figures), 1)
        painted = painter.finish(lambda done: job.progress("Drawing figures", done / count))
    files = {path: content for finish in started for path, content in finish(painted).items()}
    return Outputs(files, [*job.notices, *painted.notices], failures)


def _start_painting(job: Job, painter: Painter) -> None:
    venue, drawings = venue_of(job.settings.venue), drawings_for(job.settings.format)
    room = Room(venue.figure_width, venue.figure_height, venue.figure_column_width)
    painter.start(job.document.figures, drawings, room)
