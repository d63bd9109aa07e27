"""EvoloPy's results: a row for each run, and a column for each iteration."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ecreport.readers.context import Context, find_name
from ecreport.readers.files import InputFile
from ecreport.readers.numbers import read_cells
from ecreport.readers.table import Cells, Table, Tool, header_of

_EVOLOPY = Tool("EvoloPy", ("fitness",))
_TIME = "ExecutionTime"
_DETAILS = ("experiment_details", "detailed_results")
_BESIDE_DETAILS = {
    **dict.fromkeys(("experiment", "experiment_avg"), "the averages of experiment_details"),
    "avg_results": "the averages of detailed_results",
}


def not_results(files: list[InputFile]) -> dict[InputFile, str]:
    detailed = {file.folders for file in files if file.stem in _DETAILS}
    found = {}
    for file in files:
        if file.stem in _BESIDE_DETAILS and file.folders in detailed:
            found[file] = _BESIDE_DETAILS[file.stem]
        elif file.path.name == "config.txt" and detailed and not file.given:
            found[file] = "the settings of EvoloPy"
    return found


def recognise(tables: list[Table], context: Context) -> list[Table]:
    found = []
    for table in tables:
        if table.header and {"Optimizer", "objfname", "Iter1"} <= set(table.names):
            # Every optimiser of EvoloPy minimises.
            context.declare("fitness", "lower", table.place())
            table = replace(table, columns=_without_unset_start(table), tool=_EVOLOPY)
            # The time is a metric of its own, with no trace.
            if any(find_name(name, [_TIME]) for name in context.settings.metric):
                table, times = (
                    _apart(table, lambda name: name != _TIME),
                    _apart(table, lambda name: not name.startswith("Iter")),
                )
                found += [table, replace(times, tool=Tool("EvoloPy", (_TIME,)))]
                continue
        found.append(table)
    return found


def _apart(table: Table, is_kept: Callable[[str], bool]) -> Table:
    kept = {n: cells for n, cells in zip(table.names, table.columns, strict=True) if is_kept(n)}
    return replace(table, header=header_of(*kept), columns=list(kept.values()))


def _without_unset_start(table: Table) -> list[Cells]:
    """SSA and MFO never fill in their first iteration, which stays 0 and would reach any target."""
    columns, names = list(table.columns), table.names
    if "Iter2" not in names:
        return columns
    at = names.index("Iter1")
    first, second = (np.array(columns[n], object) for n in (at, names.index("Iter2")))
    is_zero = [
        read_cells(c.astype(str).astype(object), table.marks).values == 0 for c in (first, second)
    ]
    if (unset := is_zero[0] & ~is_zero[1]).any():
        is_text = isinstance(first[0], str)
        first[unset] = "" if is_text else np.nan
        columns[at] = first if is_text else first.astype(np.float64)
    return columns
