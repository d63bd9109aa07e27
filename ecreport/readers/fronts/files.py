"""Files and Python's objects to tables of fronts, once it is known that they hold fronts."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.fronts import FRONT
from ecreport.model.settings import Settings
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.formats import numpy_files
from ecreport.readers.formats.documents import RepeatedKeyError, mapping_of
from ecreport.readers.formats.frames import table_of as table_of_frame
from ecreport.readers.fronts.names import (
    are_positions,
    chosen_columns,
    objective_columns,
    refuse_unnamed_columns,
)
from ecreport.readers.fronts.nested import Found, fronts_in
from ecreport.readers.fronts.store import Store, total_violation
from ecreport.readers.fronts.text import PointSets, broken_text, point_sets
from ecreport.readers.table import Table, header_of
from ecreport.readers.words.vocabulary import role_of

TEXT = ("", ".csv", ".tsv", ".tab", ".txt", ".dat", ".out", ".res", ".pf", ".rf", ".pof", ".fun")
ARRAYS = (".npy", ".npz", ".mat", ".json", ".jsonl", ".ndjson")
_OF_ONE_RUN = re.compile(r"(?<![a-z])(?:run|seed|trial|rep)[\W_]?\d", re.IGNORECASE)


def content_of(file: InputFile, settings: Settings) -> Any:
    """The arrays in a file, perhaps under names."""
    if file.suffix == ".mat":
        from ecreport.readers.formats import matlab

        return _of_matlab(matlab.variables(file))
    if file.suffix in (".npy", ".npz"):
        arrays = numpy_files.variables(file)
        return arrays.get("", {key: a.item() if a.ndim == 0 else a for key, a in arrays.items()})
    text = file.read_text(settings.encoding)
    decode = json.JSONDecoder(object_pairs_hook=mapping_of).decode
    try:
        if file.suffix == ".json":
            return decode(text)
        return [decode(line) for line in text.splitlines() if line.strip()]
    except (ValueError, RecursionError, RepeatedKeyError):
        return {}  # The reader of JSON tables says what is wrong with it.


def _of_matlab(value: Any) -> Any:
    """Cells as lists. MATLAB puts the runs of a 3-D array on its last axis."""
    if isinstance(value, dict):
        return {name: _of_matlab(own) for name, own in value.items()}
    if not isinstance(value, np.ndarray):
        return value
    if value.dtype == object:
        return [
            _of_matlab(cell) for cell in (value.ravel() if value.size in value.shape else value)
        ]
    if value.size == 1:
        return value.item()
    return np.moveaxis(value, (0, 1), (-2, -1)) if value.ndim > 2 else value


def tables_of_arrays(
    content: Any, file: InputFile, store: Store, context: Context, violation: Any = None
) -> Iterator[Table]:
    """A table for the fronts under each key, and for each DataFrame the table of its points."""
    rows: dict[tuple[tuple[str, ...], tuple[str, ...]], list[tuple[object, ...]]] = {}
    for found in fronts_in(content, Found(file.name), store.settings, violation):
        context.layouts[file.name] = "fronts in arrays"
        labels = _labels(found, file, store.settings)
        if isinstance(found.points, pd.DataFrame):
            table = table_of_frame(found.points, file, context)
            yield replace(table, titles=found.titles, labels=labels, nesting="key")
        else:
            points = chosen_columns(found.points, found.place, store.settings.objectives)
            number = store.add(points, found.place, found.violation)
            rows.setdefault((found.titles, (*labels,)), []).append((*labels.values(), number))
    for (titles, names), own in rows.items():
        *texts, numbers = zip(*own, strict=True)
        columns: list[Any] = [*map(list, texts), np.array(numbers)]
        lines = np.arange(1, len(own) + 1)
        header = header_of(*names, FRONT)
        yield Table(file, header, columns, lines, titles=titles, unit="front", nesting="key")


def _labels(found: Found, file: InputFile, settings: Settings) -> dict[str, str]:
    """A list of records that name their runs only holds them. Other lists count something."""
    axes = found.axes["run" in map(role_of, found.labels) :]
    names = [f"axis{number}" for number in range(1, len(axes))]
    names.append(_name_of_sets(file, (*found.titles, *found.labels), settings))
    return found.labels | dict(zip(names, map(str, axes), strict=False))


def table_of_text(
    file: InputFile, constraints: InputFile | None, store: Store, context: Context
) -> Table | None:
    """A row for each set of points, or a table of points if it has other columns too.

    None if the text is not just numbers. `constraints` has a line for each of its points.
    """
    settings = store.settings
    if (sets := point_sets(file, settings.encoding)) is None:
        return None
    context.layouts[file.name] = "a front" if len(sets.sizes) == 1 else "fronts between blank lines"
    width, runs = sets.points.shape[1], np.arange(1, len(sets.sizes) + 1)
    by_set = {_name_of_sets(file, (), settings): runs} if len(runs) > 1 else {}
    names = sets.names if len(sets.names) == width else []
    violation = None if constraints is None else _violation(sets, file, constraints, settings)
    if are_positions(settings.objectives):
        names = [str(number) for number in range(1, width + 1)]
    if width and objective_columns(names, settings.objectives) not in (None, [*range(width)]):
        columns = {name: own.repeat(sets.sizes) for name, own in by_set.items()}
        columns |= dict(zip(names, sets.points.T, strict=True))
        columns |= {} if violation is None else {"violation": violation}
        return Table(file, header_of(*columns), list(columns.values()), sets.lines)
    refuse_unnamed_columns(width, settings.objectives, file.name)
    numbers, ends = [], np.cumsum(sets.sizes)
    for start, end in zip(ends - sets.sizes, ends, strict=True):
        number = store.add(
            sets.points[start:end],
            f"{file.name}, line {sets.lines[start]}" if by_set else file.name,
            None if violation is None else violation[start:end],
            place_of_point=lambda row, start=start: f"{file.name}, line {sets.lines[start + row]}",  # type: ignore[misc]
        )
        numbers.append(number)
    lines = sets.lines[ends - sets.sizes] if by_set else [0]
    return Table(file, header_of(*by_set, FRONT), [*by_set.values(), np.array(numbers)], lines)


def _name_of_sets(file: InputFile, keys: tuple[str, ...], settings: Settings) -> str:
    """The field that counts the fronts in a row. They are runs, or the snapshots of a named run."""
    if any("set" in names for names in settings.column.values()):
        return "set"
    is_one_run = any(map(_OF_ONE_RUN.search, (file.name, *keys)))
    return "step" if is_one_run or "run" in map(role_of, (*file.fields, *keys)) else "run"


def _violation(
    sets: PointSets, file: InputFile, constraints: InputFile, settings: Settings
) -> np.ndarray | None:
    found = point_sets(constraints, settings.encoding)
    if found is not None and not found.points.size:
        return None  # pymoo's G has no columns on a problem without constraints.
    if found is None or len(found.points) != len(sets.points):
        raise InputError(
            f"{constraints.name} does not have a line of numbers for each point of {file.name}. "
            "Save the violations of the same solutions, or add --violation none."
        )
    return total_violation(found.points)


def refuse_broken_lines(file: InputFile, tables: list[Table], settings: Settings) -> None:
    """Lines of unequal length, or blank ones, which only `table_of_text` knows how to read."""
    has_gaps = len(tables) > 1 or bool((np.diff(tables[0].lines) > 1).any())
    is_ragged = any("" in cells for cells in tables[0].columns if isinstance(cells, list | tuple))
    if is_ragged or (has_gaps and not are_positions(settings.objectives)):
        raise broken_text(file, settings.encoding)
