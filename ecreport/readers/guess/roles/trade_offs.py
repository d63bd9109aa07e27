"""Rows that may be the points of a front, and so must not pass for runs or for a trace."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from ecreport.model.limits import MAX_OBJECTIVES
from ecreport.readers.choices import Choice, DoubtError
from ecreport.readers.fields import Field, Stack
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.labels import groups_of
from ecreport.readers.words.metric_names import direction_of
from ecreport.readers.words.vocabulary import role_of

_OBJECTIVE = re.compile(r"(?:f|obj|objective)[\s_.-]*\d+", re.IGNORECASE)
_OF_POINTS = re.compile(r"point|sol|ind|id", re.IGNORECASE)
_SAMPLED_GROUPS = 12
_SAMPLED_ROWS = 80
_FEWEST_ROWS = 4
_MANY_PAIRS = 200
_AS_ROWS: dict[str, Choice] = {
    "each row is a step": {"rows": "steps"},
    "each row is a run": {"rows": "runs"},
}
_AS_ARRAYS: dict[str, Choice] = {"each number is a result": {"column": {"value": ("value",)}}}


class UnstatedFrontsError(DoubtError):
    """Its first choice reads the input as fronts, whatever the widths of its tables."""


def refuse_unstated_fronts(guess: Guess) -> None:
    """Stop where the rows with the same labels trade one column against another.

    Two runs, and two steps of a trace, are often one better than the other in every column. Two
    points of a front never are. Sorted by one objective, a front also looks just like a trace.
    """
    settings, stack = guess.settings, guess.stack
    is_stated = settings.rows or settings.across or settings.metric
    if stack.tool or is_stated or settings.column.keys() & {"value", "budget", "run"}:
        return
    if all(len(table.shape) > 1 for table in stack.tables):
        names, sets, others = [""], _matrices(stack), _AS_ARRAYS
    else:
        columns, groups = _possible_objectives(guess)
        names, sets, others = [c.word for c in columns], _rows(columns, groups, stack), _AS_ROWS
        if len(names) < 2 or {"lower", "higher"} <= {direction_of(name, names) for name in names}:
            return
    found, by_chance = _comparable_pairs(islice(sets, _SAMPLED_GROUPS))
    # Several rows of one run under f1 and f2 are points or steps, and steps exceed chance.
    are_numbered = all(map(_OBJECTIVE.fullmatch, names))
    has_runs = any(role_of(label.word) == "run" for label in guess.columns.labels)
    fewest, share = (4, 0.5) if has_runs and are_numbered else (20, 0.05)
    if by_chance > _MANY_PAIRS and not any(names):
        share = 0.25  # A last population has some dominated points.
    if by_chance < fewest or found > share * by_chance:
        return
    # Other tables may have more objectives, which a list of these would leave out.
    is_listed = all(names) and not (are_numbered and guess.elsewhere)
    raise UnstatedFrontsError(
        f"{stack.place}: the rows look like the points of fronts, since hardly one is better than "
        "another in every column.",
        [{"objectives": tuple(names)} if is_listed else {"across": "objectives"}, *others.values()],
        ["each row is a point of a run's front", *others],
    )


def _matrices(stack: Stack) -> Iterator[np.ndarray]:
    """The first rows of the matrices that the last two axes of its arrays make."""
    for table in stack.tables:
        values, (*_, length, width) = np.asarray(table.columns[-1]), table.shape
        if length >= _FEWEST_ROWS and width <= MAX_OBJECTIVES:
            for matrix in values.reshape(-1, length, width)[:_SAMPLED_GROUPS, :_SAMPLED_ROWS]:
                if not _may_be_a_log(matrix):
                    yield matrix[np.isfinite(matrix).all(axis=1)]


def _possible_objectives(guess: Guess) -> tuple[list[Field], np.ndarray]:
    """The columns, and for each row the number of the front that it would belong to."""
    columns, groups = [column for column in guess.columns.values if column.is_numeric], guess.groups
    if (counter := guess.columns.counter) is not None:
        if role_of(counter.word) in ("budget", "clock"):
            if len(columns) > 1:
                groups = groups_of([groups, counter.labels], len(groups))
        elif not counter.is_whole:
            columns.insert(0, counter)
        elif not _OF_POINTS.match(counter.word):
            return [], groups
    return [column for column in columns if _OBJECTIVE.fullmatch(column.word)] or columns, groups


def _rows(columns: list[Field], groups: np.ndarray, stack: Stack) -> Iterator[np.ndarray]:
    """The first rows of each group. Without a header, blank lines part a group into several."""
    if stack.is_bare:
        blocks = np.cumsum(np.diff(stack.line, prepend=0) > 1)
        if _FEWEST_ROWS * blocks[-1] < len(stack):
            groups = groups_of([groups, blocks], len(stack))
    for group in np.flatnonzero(np.bincount(groups) >= _FEWEST_ROWS)[:_SAMPLED_GROUPS]:
        rows = np.flatnonzero(groups == group)[:_SAMPLED_ROWS]
        points = np.column_stack([column.numbers.values[rows] for column in columns])
        if columns[0].word or not _may_be_a_log(points):
            yield points[:, ~np.isnan(points).any(axis=0)]


def _may_be_a_log(rows: np.ndarray) -> bool:
    """Improvements against a clock have the shape of a sorted front, but count something."""
    rows = np.nan_to_num(rows, posinf=0, neginf=0)
    steps = np.sign(np.diff(rows, axis=0))
    is_sorted = (np.abs(steps.mean(axis=0)) > 0.5).any()
    return bool(is_sorted and not (rows % 1).any(axis=0).all())


def _comparable_pairs(sets: Iterable[np.ndarray]) -> tuple[float, float]:
    """In how many pairs one row is lower in every column, and in how many by chance."""
    by_chance = found = 0.0
    for points in (np.unique(own, axis=0) for own in sets if own.shape[1] > 1):
        found += (points[:, None] <= points).all(axis=2).sum() - len(points)
        by_chance += len(points) * (len(points) - 1) / 2 ** points.shape[1]
    return found, by_chance
