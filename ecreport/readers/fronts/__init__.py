"""Multi-objective input, in which each run is a front of points.

The points are put aside in a `store`, and each front's number stands in the tables as its run's
value. So fronts are named, filtered and grouped like any other results. `study` then turns the
numbers into the metrics that the analysis will compute.
"""

from collections.abc import Sequence

from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.readers.attempt import Input
from ecreport.readers.files import InputFile
from ecreport.readers.tools.jmetal import is_front


def input_of(given: Sequence[object], settings: Settings, base: Study | None) -> Input:
    """The input, as one of fronts if the options, the archive or the names of its files say so."""
    source = Input(given, base)
    is_stated = settings.objectives or settings.indicator or settings.across == "objectives"
    has_options = settings.reference_front is not None or bool(settings.reference_point)
    has_options = has_options or settings.scaling != Settings.scaling
    is_stored = base is not None and base.fronts is not None
    if not (is_stated or has_options or is_stored or any(map(_may_be_front, source.files))):
        return source
    from ecreport.readers.fronts.input import front_input

    return front_input(source, settings, bool(is_stated or is_stored), has_options)


def _may_be_front(file: InputFile) -> bool:
    return is_front(file) or (file.suffix == ".mat" and "_M" in file.stem)
