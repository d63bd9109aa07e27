"""mealpy's Multitask: best_fit/ALG_best_fit and convergence/ALG/PROBLEM_convergence."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.table import Table, Tool, header_of
from ecreport.readers.words.metric_names import is_surely_metric
from ecreport.readers.words.vocabulary import role_of

_FINAL, _TRACE = "_best_fit", "_convergence"
_METRIC = "best_fit"


def _folder(file: InputFile) -> Path:
    return file.path.absolute().parent


def not_results(files: list[InputFile]) -> dict[InputFile, str]:
    traced = {_folder(file) for file in files if file.stem.endswith(_TRACE)}
    return {
        file: "its runs are read from their convergence files"
        for file in files
        if file.stem.endswith(_FINAL)
        and _folder(file).parent / "convergence" / file.stem.removesuffix(_FINAL) in traced
    }


def recognise(tables: list[Table], context: Context) -> list[Table]:
    found = []
    for table in tables:
        stem = "" if table.file.fields or table.tool else table.file.stem
        if stem.endswith(_FINAL) and _has_problems(table):
            found += _final_values(table)
        elif stem.endswith(_TRACE) and _has_trials(table):
            found.append(_traces(table))
        else:
            found.append(table)
    return found


def _has_problems(table: Table) -> bool:
    """GA_best_fit.csv may also be anyone's table of generations and fitness."""
    if table.header is None:
        is_inside = _folder(table.file).name == _METRIC
        return (
            is_inside and len(table.lines) > 1 and all(str(c[0]).isdecimal() for c in table.columns)
        )
    names = set(table.names) - {"Step"}  # That is a benchmark function.
    return not any(role_of(name) or is_surely_metric(name) for name in names)


def _has_trials(table: Table) -> bool:
    names = [name for name in table.names if name]
    return bool(names) and all(name.startswith("trial_") for name in names)


def _final_values(table: Table) -> list[Table]:
    """A table for each problem. Problems called 1, 2, … look like a first row of values."""
    start = 0 if table.header else 1
    names = table.names or [str(cells[0]) for cells in table.columns]
    return [
        replace(
            table,
            header=header_of(_METRIC),
            columns=[cells[start:]],
            lines=table.lines[start:],
            labels={"algorithm": table.file.stem.removesuffix(_FINAL), "problem": name},
            tool=Tool("mealpy", (_METRIC,)),
        )
        for name, cells in zip(names, table.columns, strict=True)
        if name
    ]


def _traces(table: Table) -> Table:
    trials = {name: cells for name, cells in zip(table.names, table.columns, strict=True) if name}
    labels = {
        "algorithm": _folder(table.file).name,
        "problem": table.file.stem.removesuffix(_TRACE),
    }
    return replace(
        table,
        header=header_of("epoch", *(trials if len(trials) > 1 else [_METRIC])),
        columns=[np.arange(1, len(table.lines) + 1), *trials.values()],
        labels=labels if len(trials) > 1 else labels | {"run": "1"},
        tool=Tool("mealpy", (_METRIC,), "epoch"),
    )
