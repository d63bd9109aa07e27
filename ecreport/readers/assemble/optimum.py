"""`--optimum`: each problem's best possible value, from a column or from a file."""

import os
from pathlib import Path

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError, did_you_mean
from ecreport.readers.assemble.design import Design, find_attribute, sample_labels
from ecreport.readers.assemble.runs import Runs
from ecreport.readers.context import Context, find_name, quoted
from ecreport.readers.fields import Field
from ecreport.readers.files import InputFile
from ecreport.readers.labels import Labels, first_rows, groups_of, names_in, taken, where
from ecreport.readers.meaning.columns import without_constraints
from ecreport.readers.words.metric_names import direction_of, is_effort, is_metric, is_success
from ecreport.readers.words.vocabulary import is_optimum, is_parameter, role_of

Optima = tuple[str, list[Field]]
"""The name of a file of optima, and its columns."""


def optimum_file(context: Context) -> InputFile | None:
    """The file that the option names, unless it names a column."""
    name = context.settings.optimum
    if not name or not os.path.isfile(name):  # noqa: PTH113
        return None
    file = InputFile(Path(name), Path(name).name)
    context.companions[file.path] = file
    context.layouts[file.name] = "optima of problems"
    return file


def attach_optimum(
    runs: Runs, own_names: Labels, design: Design, file: Optima | None, context: Context
) -> None:
    """`own_names` are the problems' names without their other parts."""
    name = context.settings.optimum
    if name is None:
        if "optimum" in runs.numbers:
            _extend_stored(runs, design)
        return
    if file:
        optima, by_metric = _looked_up(runs, own_names, *file)
    elif "optimum" in runs.numbers and find_name(name, context.columns):
        optima, by_metric = runs.numbers["optimum"], False
    else:
        hint = did_you_mean(name, context.columns)
        raise InputError(f"--optimum {name}: there is no such file or column. {hint}")
    if not by_metric:
        concerned = where(runs.names["metric"], _objective(runs, context).__eq__)
        _refuse_missing(
            runs, concerned & ~np.isfinite(optima), f"--optimum {file[0] if file else name}"
        )
        optima = np.where(concerned, optima, np.nan)
    runs.numbers["optimum"] = optima


def _refuse_missing(runs: Runs, missing: np.ndarray, source: str) -> None:
    if missing.any():
        problems = quoted(taken(runs.names["problem"], np.flatnonzero(missing)).unique())
        raise InputError(f"{source} has no optimum for {problems}. Add it, or use --exclude.")


def _objective(runs: Runs, context: Context) -> str:
    names = without_constraints(names_in(runs.names["metric"]), context.settings)
    others = [name for name in names if not is_effort(name) and not is_success(name)]
    raw = [name for name in others if direction_of(name) is None]
    for candidates in (names, others, raw):
        if len(candidates) == 1:
            return candidates[0]
    raise InputError(
        f"--optimum could concern any of {quoted(others or names)}. Choose one with --metric, or "
        "give the file of optima a column called metric."
    )


def _looked_up(
    runs: Runs, own_names: Labels, name: str, columns: list[Field]
) -> tuple[np.ndarray, bool]:
    numeric = [
        c
        for c in columns[1:]
        if c.is_numeric and role_of(c.word) not in ("dimension", "objectives")
    ]
    if not numeric:
        raise InputError(f"{name} needs one table, with a column of problems and one of optima.")
    values = next(
        (c for c in numeric if is_optimum(c.name) or is_parameter(c.name) or is_metric(c.name)),
        numeric[-1],
    )
    problem = next((column for column in columns if role_of(column.word) == "problem"), columns[0])
    keys = {c: runs.names["metric"] for c in columns if role_of(c.word) == "metric"}
    by_metric = bool(keys)
    for column in columns:
        if column not in (values, problem) and (found := find_attribute(column.name, runs)):
            keys[column] = runs.attributes[found]
    table: dict[tuple[str, ...], float] = {}
    rows = zip(*(column.labels.tolist() for column in (problem, *keys)), strict=True)
    for key, value in zip(rows, values.numbers.values.tolist(), strict=True):
        if np.isfinite(value) and table.setdefault(key, value) != value:
            raise InputError(f"{name} has two optima for {key[0]}. Remove one.")
    groups = groups_of([runs.names["problem"], *keys.values()], len(runs))
    wanted = [
        taken(own, first_rows(groups)).tolist()
        for own in (runs.names["problem"], own_names, *keys.values())
    ]
    found_optima = [
        table.get((whole, *rest), table.get((own, *rest), np.nan))
        for whole, own, *rest in zip(*wanted, strict=True)
    ]
    optima = np.array(found_optima)[groups]
    if by_metric:
        _refuse_missing(runs, _lacking(runs, optima), name)
    return optima, by_metric


def _lacking(runs: Runs, optima: np.ndarray) -> np.ndarray:
    """The rows without an optimum, of the metrics that have one elsewhere."""
    metrics = runs.names["metric"].codes
    return np.isnan(optima) & np.isin(metrics, metrics[~np.isnan(optima)])  # type: ignore[no-any-return]


def _extend_stored(runs: Runs, design: Design) -> None:
    """New runs take the optimum that the archive has for their problem."""
    optima = runs.numbers["optimum"]
    cells = groups_of(sample_labels(runs, design)[:-1], len(runs))
    known = pd.Series(optima).groupby(cells).agg(["min", "max"]).to_numpy()[cells]
    runs.numbers["optimum"] = np.where(
        np.isnan(optima) & (known[:, 0] == known[:, 1]), known[:, 0], optima
    )
    _refuse_missing(runs, _lacking(runs, runs.numbers["optimum"]), "The archive")
