"""Among columns of metrics, algorithms or problems, those that are something else, or may be."""

from collections.abc import Sequence

import numpy as np

from ecreport.readers.fields import Field, find_field
from ecreport.readers.guess.roles.rivals import beside_names
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.labels import count_distinct, count_of, groups_of, varies_in
from ecreport.readers.numbers import digits_in
from ecreport.readers.reading import SAMPLE_ROLES
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_metric, is_surely_metric, mentions_metric

Roles = dict[Field, str]

_ENOUGH_ROWS, _MOST_COMPARED, _CHANCE = 6, 50, 1e-4


def results_among(
    guess: Guess, values: list[Field], roles: Roles, left_out: dict[Field, str]
) -> tuple[list[Field], list[Field]]:
    """The columns that are metrics, algorithms or problems, and those of them that are in doubt."""
    stack, settings, role = guess.stack, guess.settings, roles.get(guess.whole)
    down = [own for own, job in roles.items() if job in SAMPLE_ROLES and own.source != "header"]
    samples = groups_of([stack.table, *(own.labels for own in down)], len(stack))
    doubtful: list[Field] = []
    if role == "metric":
        wanted = (*settings.metric, *settings.better)
        found = _settings_among(values, samples, roles)
        left_out |= {
            c: why for c, why in found.items() if not any(find_field(n, [c]) for n in wanted)
        }
    elif role in ("algorithm", "problem"):
        # The column of a deterministic algorithm looks like a setting.
        tests = (
            words.role_of,
            words.is_bookkeeping,
            words.is_symbol,
            words.is_parameter,
            words.is_size,
        )
        idle = [c for c in guess.columns.labels if c.source == "column" and c not in roles]
        back = [c for c in idle if c.is_numeric and c.word and not any(t(c.word) for t in tests)]
        values = sorted([*values, *back], key=lambda column: column.position)
        found, doubtful = beside_names(values, samples, role)
        if role == "problem" and guess.whole in guess.stated:  # A program may be called `Time`.
            rest = [own for own in values if own not in found]
            times = [own for own in found if words.role_of(own.word) == "clock"]
            found = {c: why for c, why in found.items() if not (c in times and is_near(c, rest))}
        left_out |= found
        doubtful += [column for column in values if not column.word]
        if role == "algorithm":
            rest = [column for column in values if column not in (*found, *doubtful)]
            runs = [own for own, job in roles.items() if job == "run" and own.source == "column"]
            doubtful += _before_labels(rest, [*down, *runs])
            doubtful += [column for column in rest if _is_like_seeds(column, samples)]
    excluded = {name for names in settings.exclude.values() for name in names}
    doubtful = [
        c
        for c in dict.fromkeys(doubtful)
        if c.name not in excluded and settings.across != "algorithms"
    ]
    return [column for column in values if column not in left_out], doubtful


def is_near(column: Field, values: Sequence[Field]) -> bool:
    """Whether on half of the rows it is within a factor of two of some column of results."""
    ratios = (column.numbers.values / own.numbers.values for own in values)
    with np.errstate(all="ignore"):
        return any(np.mean((own < 0.5) | (own > 2)) <= 0.5 for own in ratios)


def stands_apart(column: Field, others: Sequence[Field]) -> bool:
    """Whether on each of several rows it is the smallest or the largest, beyond chance."""
    own = column.numbers.values[:_MOST_COMPARED]
    rest = np.array([other.numbers.values[: len(own)] for other in others[:_MOST_COMPARED]])
    is_telling = len(others) > 2 and (len(rest) + 1.0) ** -len(own) < _CHANCE
    return bool(is_telling and ((own < rest).all() or (own > rest).all()))


def _is_like_seeds(column: Field, samples: np.ndarray) -> bool:
    """Whether every sample has each of the same whole numbers once, as under `rs`."""
    if not (column.is_whole and column.repeats and column.levels > 2):
        return False
    pairs = count_distinct([samples, column.labels], len(samples))
    return pairs == len(samples) == column.levels * count_of(samples)


def _before_labels(values: list[Field], labels: list[Field]) -> list[Field]:
    """The columns that one of labels parts from most results, as it would a problem's size."""
    middle = values[len(values) // 2].position if values else 0
    last = max((own.position for own in labels if own.position < middle), default=0)
    return [own for own in values if own.position < last and not words.is_name(own.word)]


def _settings_among(values: list[Field], samples: np.ndarray, roles: Roles) -> dict[Field, str]:
    """The columns that are no metrics, since the algorithm or the problem alone decides them."""
    length, has_runs = len(samples), count_of(samples) < len(samples)
    sides = {
        name: groups_of(
            [f.labels for f in roles if roles[f] in own and f.source not in ("header", "row")],
            length,
        )
        for name, own in (("algorithm", ("algorithm", "factor")), ("problem", ("problem", "size")))
    }
    found = {}
    for column in values:
        numbers, name = column.numbers.values, column.word
        is_budget = words.role_of(name) == "budget"
        is_count = is_budget and not is_metric(name)
        # Zero may be what an outcome is in every run; nobody records a setting that is always zero.
        if is_surely_metric(name) or not (column.repeats and (numbers.any() or is_count)):
            continue
        codes = column.labels.codes
        if varies_in(samples, codes).any() or not (has_runs or length >= _ENOUGH_ROWS):
            continue
        # A deterministic algorithm gives the same result in every run, with all its digits.
        is_round = all(digits_in(cell) < 4 for cell in column.first_cells)
        is_chosen = is_round and not mentions_metric(name)
        if column.levels == 1 and (count_of(samples) > 1 or is_chosen):
            found[column] = "the same in every row"
        elif is_chosen and not varies_in(sides["algorithm"], codes).any():
            found[column] = "the same in every run of an algorithm"
        elif count_of(sides["algorithm"]) > 1 and not (
            mentions_metric(name) or varies_in(sides["problem"], codes).any()
        ):
            found[column] = "the same in every run on a problem"
        elif has_runs and (is_budget or words.is_parameter(name) or words.is_symbol(name)):
            found[column] = "the same in every run of a sample"
    return found if len(found) < len(values) else {}
