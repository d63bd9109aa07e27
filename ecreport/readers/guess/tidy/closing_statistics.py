"""Last rows without a label that are the mean or the spread of those above, beyond chance."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise, starmap

from ecreport.readers.numbers import counts_up, read_cell

Columns = Sequence[Sequence[str]]

_UNLABELLED_AT_THE_END = 6
_FEWEST_RUNS = 5
# Bounds on the chance that real runs would look so much like statistics.
_SURE, _SUSPECT, _TELLING = 1e-9, 1e-6, 0.05
_SET_APART, _FINER = 1e-4, 1e-2


def closing_statistics(columns: Columns, gaps: Iterable[int] = ()) -> tuple[int, bool] | None:
    """The first of the last rows that are statistics of all above, and whether that is sure."""
    length = len(columns[0])
    starts = list(range(_FEWEST_RUNS, length)[-_UNLABELLED_AT_THE_END:])
    if not starts:
        return None
    results, is_unnumbered = [], False
    for cells in reversed(columns):
        values = values_of(cells)
        if math.isfinite(sum(values)) and not (cells[0] in "01" and counts_up(cells)):
            starts = [
                start for start in starts_with_mean(values, len(columns) == 1) if start in starts
            ]
            results.append(values)
            if not starts:
                return None
        is_unnumbered |= not cells[-1] and all(cells[:_FEWEST_RUNS])
    verdicts = []
    for start in starts if results else ():
        chances = list(_chances(results, start))
        chance = math.prod(own for own in chances if own is not None)
        if chance < 1 and (is_unnumbered or start in gaps):
            chance *= _SET_APART
        if chance < (_SURE if None in chances else _SUSPECT):
            verdicts.append((chance, -start, chance < _SURE and None not in chances))
    return (-min(verdicts)[1], min(verdicts)[2]) if verdicts else None


def starts_with_mean(values: Sequence[float], is_alone: bool = False) -> list[int]:
    """The positions near the end at or after which the mean of the values before them stands."""
    starts = range(_FEWEST_RUNS, len(values))[-_UNLABELLED_AT_THE_END:]
    total, means, found = sum(values[: starts.start]), [], set()
    for row in starts:
        value = values[row]
        means.append(total / row)
        total += value
        if is_alone and not value:
            continue  # Any small mean rounds to 0, so only another column could show one.
        # Thousands of lists pass here, and a value with many digits needs no count of them.
        slack = 2e-6 * (1 + abs(value)) if 0.01 < value * 1e6 % 1 < 0.99 else slack_of(value)
        for start, mean in enumerate(means, starts.start):
            if -slack <= mean - value <= slack and abs(mean - value) <= slack_of(value):
                found.add(start)
    return sorted(found)


def _chances(results: list[list[float]], start: int) -> Iterator[float | None]:
    """For each row, how likely a run is to agree so well with a statistic; None if with none."""
    from statistics import median

    picked = (min, max, median)
    unused: list[Callable[[list[float]], float]]
    unused = [mean_of, _spread, partial(_spread, lost=0), *picked]
    for row in range(start, len(results[0])):
        for statistic in unused:
            found = [(own[:start], statistic(own[:start]), own[row]) for own in results]
            if all(abs(exact - value) <= slack_of(value) for _, exact, value in found):
                unused.remove(statistic)
                chances = set() if statistic in picked else set(starmap(_coincidence, found))
                yield math.prod(chance for chance in chances if chance < _TELLING)
                break
        else:
            yield None


def mean_of(runs: list[float]) -> float:
    return sum(runs) / len(runs)


def _spread(runs: list[float], lost: int = 1) -> float:
    return math.dist(runs, [mean_of(runs)] * len(runs)) / math.sqrt(len(runs) - lost)


def _coincidence(runs: list[float], exact: float, value: float) -> float:
    distinct = sorted({*runs, value})
    if value in runs or len(distinct) < 4:
        return 1.0
    # Counts, and shares such as k/30, meet their mean far more often than their digits suggest.
    least = min(b - a for a, b in pairwise(distinct))
    steps = [(run - value) / least for run in runs]
    is_finer = _last_digit(value) < min(map(_last_digit, runs))
    grain = max(_last_digit(value), 2 * abs(exact - value))
    for parts in () if is_finer else range(12, 0, -1):
        if all(abs((step * parts + 0.5) % 1 - 0.5) < 0.01 for step in steps):
            grain = max(grain, least / parts)
    return grain / (max(runs) - min(runs)) * (_FINER if is_finer else 1)


def _last_digit(value: float) -> float:
    digits, _, exponent = repr(value).removesuffix(".0").partition("e")
    return 10.0 ** (int(exponent or 0) - len(digits.partition(".")[2]))


def slack_of(value: float) -> float:
    """For its own rounding, and for that of the runs after their statistics were taken."""
    return 0.9 * _last_digit(value) + 1e-6 * abs(value)


def values_of(cells: Sequence[str]) -> list[float]:
    try:
        return list(map(float, cells))
    except ValueError:
        return [read_cell(cell, "unclear")[0] for cell in cells]
