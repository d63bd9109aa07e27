"""How many runs an effect needs, or what effect a number of runs can show."""

import math
from dataclasses import dataclass
from itertools import count

from ecreport.model.errors import InputError
from ecreport.model.limits import MAX_COMPARISONS, MAX_VALUES
from ecreport.stats.power import rank_test_effect, rank_test_runs, t_test_effect, t_test_runs

_MOST_RUNS = MAX_VALUES // 2


@dataclass(frozen=True)
class Plan:
    """A number of runs, and the effect that they can detect."""

    runs: int
    """Of each algorithm, on each problem."""
    a12: float | None
    """For the Mann-Whitney test. None too where the given runs are too few for any effect."""
    cohens_d: float | None
    """For the t test."""
    power: float
    alpha: float
    comparisons: int
    """Each is tested at `alpha / comparisons`, which is the most that Holm's method asks."""


def plan(
    *,
    a12: float | None = None,
    cohens_d: float | None = None,
    runs: int | None = None,
    power: float = 0.8,
    alpha: float = 0.05,
    comparisons: int = 1,
) -> Plan:
    """Give one of `a12`, `cohens_d` and `runs`. Tests are two-sided, on independent runs."""
    if sum(given is not None for given in (a12, cohens_d, runs)) != 1:
        raise InputError(
            "Give one of --a12 and --cohens-d to learn the runs that this effect needs, "
            "or --runs alone to learn the effect that they can detect."
        )
    _require(1e-9 <= alpha < 0.5, "--alpha", alpha, "from 1e-9 to below 0.5")
    _require(alpha < power < 1, "--power", power, "above --alpha and below 1, such as 0.8")
    _require_count("--comparisons", comparisons, 1, MAX_COMPARISONS)
    level = alpha / comparisons
    # The formula is asymptotic; the exact test has a smallest p, whatever the effect.
    fewest = next(n for n in count(2) if 2 / math.comb(2 * n, n) <= level)
    if runs is not None:
        _require_count("--runs", runs, 2, _MOST_RUNS)
        smallest = rank_test_effect(runs, level, power)
        a12 = smallest if smallest <= 1 and runs >= fewest else None
        cohens_d = t_test_effect(runs, level, power)
    elif a12 is not None:
        _require(0 <= a12 <= 1 and a12 != 0.5, "--a12", a12, "from 0 to 1, and not 0.5 (no effect)")
        runs = max(fewest, math.ceil(rank_test_runs(a12, level, power)))
    else:
        assert cohens_d is not None
        _require(0 < abs(cohens_d) < math.inf, "--cohens-d", cohens_d, "finite, and not 0")
        runs = t_test_runs(cohens_d, level, power, _MOST_RUNS)
    if runs > _MOST_RUNS:
        raise InputError(
            f"So small an effect needs more than {_MOST_RUNS:,} runs of each algorithm, which is "
            "the limit. Plan for the smallest effect that would matter."
        )
    return Plan(int(runs), a12, cohens_d, power, alpha, int(comparisons))


def _require_count(flag: str, value: int, fewest: int, most: int) -> None:
    whole = fewest <= value <= most and value == int(value)
    _require(whole, flag, value, f"a whole number from {fewest} to {most:,}")


def _require(holds: bool, flag: str, value: float, rule: str) -> None:
    if not holds:
        raise InputError(f"{flag} cannot be {value:.12g}: it should be {rule}.")
