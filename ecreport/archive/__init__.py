"""An Analysis to and from a file, and the differences between two of them."""

from ecreport.archive.container import AlteredArchiveError, is_archive
from ecreport.archive.diff import changes
from ecreport.archive.overlap import shares_runs
from ecreport.archive.read import read_archive, was_read_from
from ecreport.archive.size import refuse_oversized_results, refuse_oversized_study
from ecreport.archive.verify import discrepancies
from ecreport.archive.write import Packed, pack

__all__ = [
    "AlteredArchiveError",
    "Packed",
    "changes",
    "discrepancies",
    "is_archive",
    "pack",
    "read_archive",
    "refuse_oversized_results",
    "refuse_oversized_study",
    "shares_runs",
    "was_read_from",
]
