"""What a format's renderer is given, and what it hands back."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from ecreport.model.document import Document
from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.render.figures import DrawnFigures
from ecreport.render.processes import Processes

Progress = Callable[[str, float], None]
"""Told what is being done, and what share of it is finished."""

Finish = Callable[[DrawnFigures], dict[str, bytes]]
"""Given the figures, returns a format's files by their paths in the bundle.

A renderer's `start(job)` does all that needs no figure while they are drawn, and returns this.
"""


@dataclass
class Job:
    """The document and the settings to render, and the processes that help with it."""

    document: Document
    settings: Settings
    progress: Progress = lambda task, done: None
    notices: list[str] = field(default_factory=list)
    """For the user; a renderer adds its own."""
    processes: Processes = field(default_factory=Processes)

    @cached_property
    def latex_tables(self) -> dict[str, str]:
        """Each table's LaTeX by its key."""
        from ecreport.render.latex.tables import table_sources

        return table_sources(self.document.tables, self.settings)

    def fitting_latex_tables(self) -> dict[str, str]:
        """The same for the HTML report to offer, without any table that fits no printed page."""
        from ecreport.render.latex.tables import table_sources

        with suppress(InputError):
            return self.latex_tables
        sources: dict[str, str] = {}
        for table in self.document.tables:
            with suppress(InputError):
                sources |= table_sources([table], self.settings)
        return sources
