"""EvoloPy's results: a row for each run, and a column for each iteration."""

from dataclasses import replace

import numpy as np

from ecreport.readers.context import Context, find_name
from ecreport.readers.files import InputFile, as_text
from ecreport.readers.numbers import read_cells
from ecreport.readers.table import Cells, Table, Tool

_EVOLOPY = Tool("EvoloPy", ("fitness",))
_TIME = "ExecutionTime"
_DETAILS = ("experiment_details", "detailed_results")
_BESIDE_DETAILS = {
    **dict.fromkeys(("experiment", "experiment_avg"), "the averages of experiment_details"),
    "avg_results": "the averages of detailed_results",
}
_SINCE_2026 = {"avg": "the averages of details", "best": "the best run of details"}
_REPEATED = ("BestFitness", "BestScore", "BestIndividual")


def not_results(files: list[InputFile]) -> dict[InputFile, str]:
    names = {(file.folders, file.stem) for file in files}
    found = {}
    for file in files:
        is_new = all((file.folders, stem) in names for stem in ("details", *_SINCE_2026))
        is_old = any((file.folders, stem) in names for stem in _DETAILS)
        if reason := (is_old and _BESIDE_DETAILS.get(file.stem)) or (
            is_new and _SINCE_2026.get(file.stem)
        ):
            found[file] = reason
    has_details = any(stem in (*_DETAILS, "details") for _, stem in names)
    settings = (file for file in files if file.path.name.endswith("config.txt") and not file.given)
    return found | dict.fromkeys(settings if has_details else (), "the settings of EvoloPy")


def recognise(tables: list[Table], context: Context) -> list[Table]:
    found = []
    for table in tables:
        names = set(table.names)
        if not (
            {"Optimizer", "Iter1"} <= names
            and ("objfname" in names or {"Run", "BestIndividual"} <= names)
        ):
            found.append(table)
            continue
        # Every optimiser of EvoloPy minimises.
        context.declare("fitness", "lower", table.place())
        table = replace(table, columns=_without_unset_start(table), tool=_EVOLOPY)
        folder = table.file.path.absolute().parent
        if "objfname" not in names and folder.name == "results" and table.file.stem == "details":
            table.labels = {"function": as_text(folder.parent.name)}
        columns = {name: own for name, own in table.by_name.items() if name not in _REPEATED}
        # The time is a metric of its own, with no trace.
        if _TIME in names and any(find_name(name, [_TIME]) for name in context.settings.metric):
            times = {name: own for name, own in columns.items() if not name.startswith("Iter")}
            del columns[_TIME]
            found += [
                table.with_columns(columns),
                table.with_columns(times, tool=Tool("EvoloPy", (_TIME,))),
            ]
        else:
            found.append(table.with_columns(columns))
    return found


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
