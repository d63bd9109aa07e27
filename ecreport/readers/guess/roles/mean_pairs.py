"""Pairs of numbers that may be a mean and a standard deviation, and not two runs."""

import math

import numpy as np

from ecreport.readers.choices import DoubtError
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.labels import in_group_order
from ecreport.readers.reading import RUN_ROLES, Reading

_BEYOND_CHANCE = 2.4
"""The z of a sign test. Six pairs that all agree reach it."""
_FAR_SMALLER = 4
_ENOUGH_PAIRS, _CLOSE = 6, 0.05


def refuse_means_as_runs(guess: Guess, reading: Reading) -> None:
    """Of two unnamed runs either may be the larger, but a deviation is mostly below its mean."""
    runs, settings = reading.of(*RUN_ROLES), guess.settings
    if len(runs) != 1 or reading.of("budget") or "run" in settings.column or settings.rows:
        return
    values = np.column_stack([column.numbers.values[:100_000] for column in reading.values])
    if runs[0].source == "header" and guess.is_bare and not settings.across:
        pairs = values
    elif runs[0] is guess.row and (guess.is_bare or guess.stack.tables[0].nesting == "key"):
        if len(values) < len(guess.stack) or (np.bincount(guess.groups) != 2).any():
            return
        pairs = values[in_group_order(guess.groups)].T.reshape(-1, 2)
    else:
        return
    if pairs.shape[1] == 2 and _are_means_and_deviations(pairs[np.isfinite(pairs).all(axis=1)]):
        raise DoubtError(
            f"{guess.stack.place}: each pair of numbers could be a mean and a standard deviation, "
            "or two runs.",
            [{"column": {role: (runs[0].name,)}} for role in ("statistic", "run")],
        )


def _are_means_and_deviations(pairs: np.ndarray) -> bool:
    pairs = np.unique(pairs, axis=0)
    first, second = np.abs(pairs[:, 0]), pairs[:, 1]
    if len(pairs) < 2 or (second < 0).any():
        return False
    are_close = np.isclose(first, second, rtol=_CLOSE, atol=0).mean() >= 0.5
    if len(pairs) >= _ENOUGH_PAIRS and (second % 1).any() and not are_close:
        return True  # Errors often vary as much as they are large, and few studies have two runs.
    signs = np.sign(first - second)
    is_lopsided = signs.sum() > _BEYOND_CHANCE * math.sqrt(np.abs(signs).sum())
    return bool(is_lopsided or (first > _FAR_SMALLER * second).all())
