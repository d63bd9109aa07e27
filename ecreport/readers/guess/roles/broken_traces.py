"""Traces whose last values are no results: the unused rest of an array, or the time of the run."""

import numpy as np

from ecreport.readers.choices import DoubtError
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.labels import in_group_order, starts_of
from ecreport.readers.reading import Reading

_MOST_ROWS, _FEWEST_TRACES, _COMPARED = 100_000, 4, 5
_JUMP = 5
_ROUNDED_OFF = 1e-4
"""Below this, a program may well have set an error to zero."""


def refuse_broken_traces(guess: Guess, reading: Reading) -> None:
    """A search ends in small steps, so most traces do not end in a jump."""
    budgets, column, settings = reading.of("budget"), reading.values[0], guess.settings
    if not budgets or guess.stack.tool or "steps" in (settings.rows, settings.across):
        return
    values, groups = column.numbers.values[:_MOST_ROWS], guess.groups[:_MOST_ROWS]
    if is_across := budgets[0].source == "header":
        rows = _MOST_ROWS // len(reading.values) + 1
        values = np.column_stack([own.numbers.values[:rows] for own in reading.values]).ravel()
        groups = np.arange(len(values)) // len(reading.values)
    order = in_group_order(groups)
    values, starts = values[order], starts_of(groups[order])
    ends, jumps = np.append(starts[1:], True), _last_jumps(values, starts)
    padded = jumps[(values[jumps] == 0) & (values[jumps - 1] > _ROUNDED_OFF) & ~ends[jumps]]
    enough = max(_FEWEST_TRACES, 0.6 * starts.sum())
    if len(padded) >= enough:
        zeros = tuple(
            {
                column.text_at(int(n))
                for n in np.arange(len(groups))[order][padded] * (not is_across)
            }
        )
        raise DoubtError(
            f"{guess.stack.place}: the traces jump to 0 and stay there, as the unused rest of an "
            "array does. If it is that, cut it off.",
            [{"exclude": {column.name: zeros}}] * (not is_across)
            + [{"across" if is_across else "rows": "steps"}],
        )
    if budgets[0] is guess.row and ends[jumps].sum() >= enough:
        last = str(guess.positions.max())
        raise DoubtError(
            f"{guess.stack.place}: the traces end in a jump, so their last number may be something "
            "else, such as a time.",
            [{"exclude": {"row": (last,)}}] * (not np.ptp(np.bincount(guess.groups)))
            + [{"rows": "steps"}],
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
