"""The exports of Weights & Biases and MLflow, without their notes on people and machines."""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np

from ecreport.model.errors import InputError
from ecreport.readers.context import Context, is_asked
from ecreport.readers.fields import joined_cells
from ecreport.readers.table import Cells, Table, Tool
from ecreport.readers.words.vocabulary import role_of

_WANDB = "Weights & Biases"
_WANDB_COLUMNS = re.compile(
    r"Name|State|Notes|User|Tags|Created|Updated|Runtime|End Time|Sweep|ID|Hostname|Description"
    r"|Commit|GitHub|GPU (?:Count|Type)|_.*|"
)
_MADE_UP_NAME = re.compile(r"[a-z]+-[a-z]+-\d+")
"""As both tools call a run that was given no name."""


def recognise(tables: list[Table], context: Context) -> list[Table]:
    found = []
    for table in tables:
        names = {*table.names}
        if any(" - " in name and f"{name}__MIN" in names for name in names):
            found += _chart(table, context)
        elif "Name" in names and len(names & {"State", "Created", "Runtime", "Sweep"}) > 1:
            found += _wandb_runs(table, context)
        elif {"run_id", "experiment_id"} <= names and any("metrics." in name for name in names):
            found += _mlflow_runs(table, context)
        else:
            found.append(table)
    return found


def _chart(table: Table, context: Context) -> list[Table]:
    """A table for each run and metric, from columns such as `ant_seed1 - eval/reward`."""
    budget, found = table.names[0], []
    for name in (name for name in table.names if f"{name}__MIN" in table.by_name):
        run, _, metric = name.rpartition(" - ")
        if metric.startswith("_"):
            continue
        if table.texts(f"{name}__MIN") != table.texts(name):
            if ": " in run:
                raise InputError(
                    f"{table.place()}: '{name}' is the mean of a group of runs, and tests need the "
                    f"runs. Turn the chart's grouping off, and export it again{table.or_omit}."
                )
            context.skip(table.place(), "the export has averaged neighbouring steps", public=True)
        rows = np.flatnonzero([bool(text) for text in table.texts(name)])
        columns = {budget: table.by_name[budget], metric: table.by_name[name]}
        own = _rows(table, columns, rows, Tool(_WANDB, (metric,), budget))
        found += [_named(own, run)] * bool(len(rows))
    return found


def _rows(table: Table, columns: dict[str, Cells], rows: np.ndarray, tool: Tool | None) -> Table:
    kept = {name: joined_cells([cells])[rows] for name, cells in columns.items()}
    return table.with_columns(kept, lines=np.asarray(table.lines)[rows], tool=tool)


def _named(table: Table, run: str) -> Table:
    """The parts of a name that the user chose are fields."""
    if _MADE_UP_NAME.fullmatch(run):
        return replace(table, labels=table.labels | {"name": run})
    return replace(table, titles=(*table.titles, run), nesting="name")


def _is_telling(table: Table, name: str, short: str, context: Context) -> bool:
    return len({*table.texts(name)}) > 1 or bool(role_of(short)) or is_asked(short, context)


def _wandb_runs(table: Table, context: Context) -> list[Table]:
    """The export does not say which columns are settings and which are results."""
    columns = {
        name: cells
        for name, cells in table.by_name.items()
        if not _WANDB_COLUMNS.fullmatch(name) or (name != "State" and is_asked(name, context))
    }
    columns |= {"status": table.texts("State")} if "State" in table.by_name else {}
    return _runs(table, columns, table.texts("Name"), None)


def _mlflow_runs(table: Table, context: Context) -> list[Table]:
    kinds: dict[str, dict[str, Cells]] = defaultdict(dict)
    for name, cells in table.by_name.items():
        kind, _, short = name.partition(".")
        is_setting = kind in ("params", "tags") and not short.startswith("mlflow.")
        if kind == "metrics":
            kinds[kind][short] = cells
        elif is_setting and _is_telling(table, name, short, context):
            kinds["settings"][short] = cells
        elif name == "experiment_id" and len({*table.texts(name)}) > 1:
            kinds["settings"]["MLflow experiment"] = cells
    columns = kinds["settings"] | kinds["metrics"]
    columns |= {"status": table.texts("status")} if "status" in table.by_name else {}
    settings = tuple(name for name in kinds["settings"] if name not in kinds["metrics"])
    names = table.texts("tags.mlflow.runName")
    tool = Tool("MLflow", tuple(kinds["metrics"]))
    return _runs(replace(table, design=settings), columns, names, tool)


def _runs(
    table: Table, columns: dict[str, Cells], names: list[str], tool: Tool | None
) -> list[Table]:
    """The runs' names count unless they are made up, or columns say what the runs are."""
    roles = {role_of(name) for name in columns}
    if {"algorithm", "problem"} <= roles or all(map(_MADE_UP_NAME.fullmatch, filter(None, names))):
        return [table.with_columns(columns, tool=tool)]
    rows = defaultdict(list)
    for row, name in enumerate(names):
        rows[name].append(row)
    columns = {name: joined_cells([cells]) for name, cells in columns.items()}
    return [
        replace(_rows(table, columns, np.array(own), tool), titles=(name,), nesting="name")
        for name, own in rows.items()
    ]
