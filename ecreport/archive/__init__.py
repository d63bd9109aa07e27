"""An Analysis to and from a file. `diff` and `verify`, which no build needs, compare two."""

from ecreport.archive.container import AlteredArchiveError, is_archive
from ecreport.archive.overlap import shares_runs
from ecreport.archive.read import read_archive, was_read_from
from ecreport.archive.size import refuse_oversized_results, refuse_oversized_study
from ecreport.archive.write import Packed, pack

__all__ = [
    "AlteredArchiveError",
    "Packed",
    "is_archive",
    "pack",
    "read_archive",
    "refuse_oversized_results",
    "refuse_oversized_study",
    "shares_runs",
    "was_read_from",
]
