"""A few unnamed numbers that may be statistics, such as a mean and a deviation, and no runs."""

import math
from itertools import permutations

import numpy as np

from ecreport.readers.choices import Choice, DoubtError
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.labels import in_group_order
from ecreport.readers.reading import RUN_ROLES, Reading

_BEYOND_CHANCE = 2.4
"""The z of a sign test. Six pairs that all agree reach it."""
_FAR_SMALLER = 4
_ENOUGH_PAIRS, _CLOSE = 6, 0.05
_MOST_STATISTICS, _MOST_ROWS, _CHANCE = 7, 100_000, 1e-3


def refuse_statistics_as_runs(guess: Guess, reading: Reading) -> None:
    """Any run may be the best, but statistics stand in one order in every sample."""
    runs, settings = reading.of(*RUN_ROLES), guess.settings
    if len(runs) != 1 or reading.of("budget") or "run" in settings.column or settings.rows:
        return
    name, sizes = runs[0].name, np.bincount(guess.groups)
    is_across = runs[0].source == "header" and guess.is_bare and not settings.across
    is_down = runs[0] is guess.row and (guess.is_bare or guess.stack.tables[0].nesting == "key")
    count = len(reading.values) if is_across else int(sizes[0])
    is_down = is_down and len(guess.stack) <= _MOST_ROWS and not np.ptp(sizes)
    if not (is_across or is_down) or count > _MOST_STATISTICS:
        return
    lists = np.column_stack([column.numbers.values[:_MOST_ROWS] for column in reading.values])
    if is_down:
        lists = lists[in_group_order(guess.groups)].T.reshape(-1, count)
    lists = np.unique(lists[np.isfinite(lists).all(axis=1)], axis=0)
    choices: list[Choice]
    if count == 2 and _are_means_and_deviations(lists):
        cause = "each pair of numbers could be a mean and a standard deviation, or two runs"
        choices = [{"column": {"statistic": (name,)}}]
    elif (middle := _between_others(lists)) is not None:
        cause = f"each list of {count} could be runs, or statistics such as best, mean and worst"
        only = {"column": {"value": (reading.values[middle].name,)}} if is_across else None
        choices = [only or {"where": {name: (str(middle + 1),)}}, {"column": {"metric": (name,)}}]
    else:
        return
    raise DoubtError(f"{guess.stack.place}: {cause}.", [*choices, {"column": {"run": (name,)}}])


def _between_others(lists: np.ndarray) -> int | None:
    """The position that always lies between two others, beyond chance, and nearest to both."""
    triples = list(permutations(range(lists.shape[1]), 3))
    found = {}
    for triple in triples:
        low, middle, high = lists.T[list(triple)]
        strict = int(((low < middle) & (middle < high)).sum())
        if ((low <= middle) & (middle <= high)).all() and len(triples) * 6.0**-strict < _CHANCE:
            found[triple] = (high - low).sum()
    return min(found, key=found.__getitem__)[1] if found else None


def _are_means_and_deviations(pairs: np.ndarray) -> bool:
    first, second = np.abs(pairs[:, 0]), pairs[:, 1]
    if len(pairs) < 2 or (second < 0).any():
        return False
    are_close = np.isclose(first, second, rtol=_CLOSE, atol=0).mean() >= 0.5
    if len(pairs) >= _ENOUGH_PAIRS and (second % 1).any() and not are_close:
        return True  # Errors often vary as much as they are large, and few studies have two runs.
    signs = np.sign(first - second)
    is_lopsided = signs.sum() > _BEYOND_CHANCE * math.sqrt(np.abs(signs).sum())
    return bool(is_lopsided or (first > _FAR_SMALLER * second).all())
