"""Traces whose last values are no results: the unused rest of an array, or the time of the run."""

import re

import numpy as np

from ecreport.readers.choices import DoubtError
from ecreport.readers.fields import Field, joined_cells
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.guess.tidy.closing_statistics import slack_of
from ecreport.readers.labels import in_group_order, starts_of
from ecreport.readers.numbers import PLAIN_NUMBER
from ecreport.readers.reading import Reading
from ecreport.readers.words.metric_names import is_effort, is_metric
from ecreport.readers.words.vocabulary import words_of

_MOST_ROWS, _FEWEST_TRACES, _COMPARED = 100_000, 4, 5
_JUMP, _MOST_NOTES = 5, 200
_FINAL = re.compile(rf"[# ]*(([^\W\d][\w ]{{0,40}}?) ?[:=] *)({PLAIN_NUMBER})")
_FAR_FROM_ZERO = 0.05
"""From below this share of its first value, a search may well reach zero in one step."""


def refuse_broken_traces(guess: Guess, reading: Reading) -> None:
    """A search ends in small steps, so most traces do not end in a jump."""
    budgets, column, settings = reading.of("budget"), reading.values[0], guess.settings
    if not budgets or guess.stack.tool or "steps" in (settings.rows, settings.across):
        return
    _refuse_other_final_values(guess)
    values, groups = column.numbers.values[:_MOST_ROWS], guess.groups[:_MOST_ROWS]
    if is_across := budgets[0].source == "header":
        rows = _MOST_ROWS // len(reading.values) + 1
        values = np.column_stack([own.numbers.values[:rows] for own in reading.values]).ravel()
        groups = np.arange(len(values)) // len(reading.values)
    order = in_group_order(groups)
    values, starts = values[order], starts_of(groups[order])
    ends, jumps = np.append(starts[1:], True), _last_jumps(values, starts)
    enough = max(_FEWEST_TRACES, 0.6 * starts.sum())
    as_they_are = {"across" if is_across else "rows": "steps"}
    firsts = values[starts][np.cumsum(starts)[jumps] - 1]
    is_far = values[jumps - 1] > _FAR_FROM_ZERO * np.abs(firsts)
    if len(padded := jumps[(values[jumps] == 0) & is_far & ~ends[jumps]]) >= enough:
        places = [] if is_across else np.arange(len(values))[order][padded].tolist()
        zeros = tuple(dict.fromkeys(map(column.text_at, places)))
        raise DoubtError(
            f"{guess.stack.place}: the traces jump to 0 and stay there, as the unused rest of an "
            "array does. If it is that, cut it off.",
            [{"exclude": {column.name: zeros}}] * bool(zeros) + [as_they_are],
        )
    if (budgets[0] is guess.row or (is_across and guess.is_bare)) and ends[jumps].sum() >= enough:
        last = len(reading.values) if is_across else guess.positions.max()
        are_alike = is_across or not np.ptp(np.bincount(guess.groups))
        raise DoubtError(
            f"{guess.stack.place}: the traces end in a jump, so their last number may be something "
            "else, such as a time.",
            [{"exclude": {budgets[0].name: (str(last),)}}] * are_alike + [as_they_are],
        )


def _refuse_other_final_values(guess: Guess) -> None:
    """A run that logs every so many steps may improve after the last, and say so under them."""
    stack = guess.stack
    noted = [(own, note) for own in stack.tables for note in own.notes[:_COMPARED]]
    for table, note in noted[:_MOST_NOTES]:
        match = _FINAL.fullmatch(note)
        name = match[2] if match else ""
        is_final = is_metric(name) and not {"final", "best"}.isdisjoint(words_of(name))
        if not (match and is_final) or is_effort(name):
            continue
        value = float(match[3])
        cells = (Field("", joined_cells([own]), marks=table.marks) for own in table.columns)
        logged = np.concatenate([own.numbers.values for own in cells])
        nearest = float(logged[np.nan_to_num(np.abs(logged - value), nan=np.inf).argmin()])
        if abs(nearest - value) > max(slack_of(nearest), slack_of(value)):
            raise DoubtError(
                f"{table.place()} ends with '{note}', a value that its trace lacks.",
                [{"line": (f"{match[1]}{{{name}}}",)}, {"rows": "steps"}],
            )


def _last_jumps(values: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Where a trace changes for the last time, if by far more than it did just before."""
    steps = np.abs(np.diff(values, prepend=0))
    changes = np.flatnonzero((steps > 0) & ~starts)
    traces, sizes = np.cumsum(starts)[changes], steps[changes]
    lasts = np.flatnonzero(np.append(traces[1:] != traces[:-1], True)[: len(changes)])
    lasts = lasts[lasts >= _COMPARED]
    lasts = lasts[traces[lasts - _COMPARED] == traces[lasts]]
    before = sizes[lasts[:, None] - np.arange(1, _COMPARED + 1)].max(axis=1)
    return np.asarray(changes[lasts[sizes[lasts] > _JUMP * before]])
