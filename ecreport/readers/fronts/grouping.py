"""Which rows of a table of points make one front."""

import re

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.readers.context import find_name, named_fields, quoted, typed
from ecreport.readers.fields import Field
from ecreport.readers.labels import count_distinct, count_of, groups_of
from ecreport.readers.words.vocabulary import key_of, role_of

_OF_FRONTS = ("algorithm", "problem", "run", "fold", "dimension", "objectives")
_OF_POINTS = re.compile(
    r"(?:x|var|variable|dec|gene|param|f|obj|objective)\d+|x|(?:point|solution|sol|individual|ind)"
    r"(?:id|index|idx|no|number)?|unnamed\d*|(?:pareto|front|domination)?rank"
    r"|crowding(?:distance)?|(?:is)?(?:non)?dominated|(?:is)?pareto(?:optimal)?|"
)
_OF_EITHER = ("id", "index", "idx", "front")
"""These describe points in a table that names its runs. Elsewhere they may count the runs."""
_SMALLEST_POPULATION = 8


def labels_of_fronts(
    columns: list[Field], tables: np.ndarray, place: str, settings: Settings
) -> tuple[list[Field], np.ndarray]:
    """The columns that describe fronts and not points, and the number of each row's front.

    `tables` numbers the table of each row. No front reaches over two.
    """
    ignored = [c for c in columns if find_name(c.name, settings.column.get("ignore", ()))]
    columns = [column for column in columns if column not in ignored]
    named = (*named_fields(settings), *settings.column.get("budget", ()))
    kept = [c for c in columns if find_name(c.name, named) or role_of(c.name) in _OF_FRONTS]
    has_runs = "run" in settings.column or any(role_of(c.name) == "run" for c in kept)
    # A file without any labels is one run's, if there are others like it.
    has_runs = has_runs or (not kept and tables[-1] > 0)
    rest = [
        column
        for column in columns
        if column not in kept
        and not _OF_POINTS.fullmatch(key_of(column.name))
        and not (has_runs and key_of(column.name) in _OF_EITHER)
    ]
    codes = {c: pd.factorize(c.cells, use_na_sentinel=False)[0] for c in (*kept, *rest)}
    groups = groups_of([tables, *(codes[column] for column in kept)], len(tables))
    if count_of(groups) == len(tables) > count_of(tables):
        raise InputError(
            f"{place}: no two rows agree in {quoted(c.name for c in kept)}, so every front would "
            "be a single point. If one of these columns numbers the points, say so with --column "
            "ignore=NAME."
        )
    # From the coarsest to the finest, so that each is judged within the fronts of those before.
    for column in sorted(rest, key=lambda column: _changes(codes[column])):
        parts = groups_of([groups, codes[column]], len(tables))
        splits = _splits(column.name, codes[column], groups, parts, has_runs)
        if splits is None:
            raise _unclear(column.name, place)
        if splits or count_of(parts) == count_of(groups):
            kept, groups = [*kept, column], parts
    return [*(column for column in columns if column in kept), *ignored], groups


def _changes(codes: np.ndarray) -> int:
    return int(np.count_nonzero(codes[1:] != codes[:-1]))


def _splits(
    name: str, codes: np.ndarray, groups: np.ndarray, parts: np.ndarray, has_runs: bool
) -> bool | None:
    """Whether a column cuts the fronts so far (`groups`) into `parts`; None if that is unclear.

    A setting or a snapshot has its rows together, and the same values or as many rows in each
    run. A variable of the solutions has neither.
    """
    size, count = len(groups), count_of(parts)
    if count == count_of(groups) or 2 * count > size:
        return False
    is_together = _changes(parts[np.argsort(groups, kind="stable")]) + 1 == count
    sharers = np.bincount(codes[np.unique(parts, return_index=True)[1]])
    is_crossed = sharers.min() == count_of(groups)
    are_even = count_distinct([groups, np.bincount(parts)[parts]], size) == count_of(groups)
    if role_of(name) == "budget":
        # Snapshots are whole populations. The generation in which each point was found is not.
        return True if is_together and (are_even or size > _SMALLEST_POPULATION * count) else None
    if is_together and (are_even or is_crossed) and key_of(name) not in _OF_EITHER:
        return True
    return None if is_together or is_crossed or not has_runs else False


def _unclear(name: str, place: str) -> InputError:
    fix = f"--column {typed(f'run={name}')}, or another role,"
    if role_of(name) == "budget":
        fix = f"--column {typed(f'budget={name}')} if each value is a snapshot,"
    return InputError(
        f"{place}: '{name}' could tell fronts apart, or describe single points. Add {fix} or "
        f"--column {typed(f'ignore={name}')}."
    )
