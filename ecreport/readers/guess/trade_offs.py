"""Rows that may be the points of a front, and so must not pass for runs or for a trace."""

import re

import numpy as np

from ecreport.readers.choices import DoubtError
from ecreport.readers.fields import Field
from ecreport.readers.guess.scoring import Guess
from ecreport.readers.labels import groups_of
from ecreport.readers.words.metric_names import direction_of
from ecreport.readers.words.vocabulary import role_of

_OBJECTIVE = re.compile(r"(?:f|obj|objective)[\s_.-]*\d+", re.IGNORECASE)
_OF_POINTS = re.compile(r"point|sol|ind|id", re.IGNORECASE)
_SAMPLED_GROUPS = 12
_SAMPLED_ROWS = 80


def refuse_unstated_fronts(guess: Guess) -> None:
    """Stop where the rows with the same labels trade one column against another.

    Two runs, and two steps of a trace, are often one better than the other in every column. Two
    points of a front never are. Sorted by one objective, a front also looks just like a trace.
    """
    settings, stack, counter = guess.settings, guess.stack, guess.columns.counter
    is_stated = settings.rows or settings.across or settings.metric
    if stack.tool or is_stated or settings.column.keys() & {"value", "budget", "run"}:
        return
    columns, groups = [column for column in guess.columns.values if column.is_numeric], guess.groups
    if counter is not None:
        if role_of(counter.word) in ("budget", "clock"):
            if len(columns) < 2:
                return
            groups = groups_of([groups, counter.labels], len(stack))
        elif not counter.is_whole:
            columns.insert(0, counter)
        elif not _OF_POINTS.match(counter.word):
            return
    columns = [column for column in columns if _OBJECTIVE.fullmatch(column.word)] or columns
    names = [column.word for column in columns]
    is_mixed = {"lower", "higher"} <= {direction_of(name, names) for name in names}
    if len(columns) < 2 or is_mixed:
        return
    found, by_chance = _comparable_pairs(columns, groups)
    # Several rows of one run under f1 and f2 are points or steps, and steps exceed chance.
    has_runs = any(role_of(label.word) == "run" for label in guess.columns.labels)
    is_likely = has_runs and all(map(_OBJECTIVE.fullmatch, names))
    fewest, share = (4, 0.5) if is_likely else (20, 0.05)
    if by_chance < fewest or found > share * by_chance:
        return
    fronts = {"objectives": tuple(names)} if all(names) else {"across": "objectives"}
    raise DoubtError(
        f"{stack.place}: the rows look like the points of fronts, since hardly one is better than "
        "another in every column.",
        [fronts, {"rows": "steps"}, {"rows": "runs"}],
        ["each row is a point of a run's front", "each row is a step", "each row is a run"],
    )


def _comparable_pairs(columns: list[Field], groups: np.ndarray) -> tuple[float, float]:
    """In how many pairs one row is lower in every column, and in how many by chance."""
    counts = np.bincount(groups)
    by_chance = found = 0.0
    for group in np.flatnonzero(counts > 3)[:_SAMPLED_GROUPS]:
        rows = np.flatnonzero(groups == group)[:_SAMPLED_ROWS]
        points = np.column_stack([column.numbers.values[rows] for column in columns])
        points = np.unique(points[:, ~np.isnan(points).any(axis=0)], axis=0)
        # A log of improvements in a whole number against the clock has this shape too.
        if points.shape[1] < 2 or (not columns[0].word and not (points % 1).any(axis=0).all()):
            continue
        found += (points[:, None] <= points).all(axis=2).sum() - len(points)
        by_chance += len(points) * (len(points) - 1) / 2 ** points.shape[1]
    return found, by_chance
