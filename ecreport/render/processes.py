"""The processes that draw figures, set pages or write LaTeX, beside the one that builds."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, NamedTuple

from ecreport.model.formats import drawings_for
from ecreport.model.settings import Settings
from ecreport.render.figures import FigureProcess
from ecreport.render.worker import Worker

if TYPE_CHECKING:
    from ecreport.render.latex import Written
    from ecreport.render.pdf.laid_out import LaidOut


class Processes(NamedTuple):
    figure_process: FigureProcess | None = None
    """Without it there are no figures."""
    typesetter: "Worker[LaidOut] | None" = None
    """Without it the pages are set in this process."""
    latex_writer: "Worker[Written] | None" = None
    """Only for LaTeX without figures, where the other core has nothing else to do."""


@contextmanager
def processes_for(settings: Settings) -> Iterator[Processes]:
    """Start the processes that these settings need, and end them afterwards.

    Enter it early: they import their libraries while this process reads and analyses.
    """
    figure_process, typesetter, latex_writer = None, None, None
    with ExitStack() as running:
        if "pdf" in settings.format and _gains_from_a_typesetter():
            typesetter = running.enter_context(
                Worker["LaidOut"](
                    "ecreport.render.pdf.layout:ready_to_lay_out",
                    "The PDF could not be typeset: {}. Leave it out with --format html,latex,csv.",
                )
            )
        if drawings_for(settings.format) and not settings.no_figures:
            figure_process = running.enter_context(FigureProcess())
            if typesetter is not None:  # The pages take longer than the figures.
                figure_process.give_way()
        elif _gains_from_a_latex_writer(settings):
            latex_writer = running.enter_context(
                Worker["Written"](
                    "ecreport.render.latex.files:ready_to_write",
                    "The LaTeX files could not be written: {}.",
                )
            )
        yield Processes(figure_process, typesetter, latex_writer)


def _gains_from_a_typesetter() -> bool:
    """Whether another process would save time: not on one core, nor with WeasyPrint loaded."""
    return os.cpu_count() != 1 and "weasyprint" not in sys.modules


def _gains_from_a_latex_writer(settings: Settings) -> bool:
    """It takes as long to get ready as this process takes to import pandas."""
    is_alone = set(settings.format) - {"csv"} == {"latex"} and not settings.templates
    return is_alone and os.cpu_count() != 1 and "pandas" not in sys.modules
