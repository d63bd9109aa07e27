"""The names and numbers in a stack, by which it is compared with others before it is read."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.readers.fields import Field, Stack
from ecreport.readers.files import InputFile
from ecreport.readers.guess.roles.named import named_role
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.labels import count_of, groups_of, names_in
from ecreport.readers.reading import RUN_ROLES
from ecreport.readers.words import vocabulary as words

_MOST_LABELS, _MOST_NAMES, _CHANCE = 5, 20_000, 1e-4
_COMPUTED = words.word_set(
    "ci lower upper inferior superior z p stat statistic significant pct rate chi chi2"
)


@dataclass
class Contents:
    stack: Stack
    held: str | None
    """What its name says that it holds, if no results."""
    is_small: bool
    """Otherwise only its names are looked at."""

    @cached_property
    def guess(self) -> Guess | None:
        try:
            return Guess(self.stack, Settings()) if self.is_small else None
        except InputError:
            return None

    @cached_property
    def files(self) -> set[InputFile]:
        return {table.file for table in self.stack.tables}

    def favouring(self, role: str, slack: float = 0.1) -> list[Field]:
        """The fields that are likeliest to have a role."""
        guess = self.guess
        return [own for own in guess.scores if guess.favours(own, role, slack)] if guess else []

    @cached_property
    def values(self) -> list[Field]:
        """The columns of numbers that are no labels."""
        found = self.guess and (*self.guess.columns.values, *self.guess.columns.left_out)
        columns = found or [own for own in self.stack.columns if not named_role(own)]
        return [own for own in columns if own.is_numeric and not own.is_empty]

    @cached_property
    def results(self) -> list[Field]:
        return [own for own in self.values if not is_no_result(own)]

    @cached_property
    def numbers_runs(self) -> bool:
        """Whether a label or the header numbers runs."""
        fields = self.guess.columns.labels if self.guess else self.stack.columns
        fields = [own for own in fields if own.source == "column" or own.levels > 1]
        names = [own.word for own in fields if named_role(own) in RUN_ROLES]
        return self._has_runs_across or any(words.statistic_of(name) != "n" for name in names)

    @property
    def _has_runs_across(self) -> bool:
        return any(own.source == "header" for own in self.favouring("run"))

    @cached_property
    def repeats(self) -> bool:
        """Whether several rows have the same labels."""
        return bool(self.guess and 2 * count_of(self.guess.groups) <= len(self.stack))

    @property
    def has_runs(self) -> bool:
        return not self.held and (self.numbers_runs or self.repeats)

    @cached_property
    def is_trace(self) -> bool:
        return bool(self.favouring("budget", slack=2))

    @cached_property
    def numbers(self) -> np.ndarray:
        return distinct([own.numbers.values for own in self.values if self.is_small])

    @cached_property
    def summaries(self) -> np.ndarray:
        """The values, and their statistics in every likely grouping."""
        if not (self.guess and self.values):
            return self.numbers
        frame = pd.DataFrame(dict(enumerate(own.numbers.values for own in self.values)))
        frame = frame.where(np.isfinite(frame))
        grouped = [frame.groupby(own) for own in self._groupings(self.guess)]
        if self._has_runs_across:
            runs = [n for n, own in enumerate(self.values) if own in self.guess.columns.values]
            grouped.append(frame[runs].T.groupby(np.zeros(len(runs))))
        found = [own.agg(kind) for own in grouped for kind in ("mean", "median", "std")]
        found += [own.std(ddof=0) for own in grouped]
        return distinct([self.numbers, *(own.to_numpy().ravel() for own in found)])

    def _groupings(self, guess: Guess) -> Iterator[np.ndarray]:
        length = len(self.stack)
        labels = [own for own in guess.columns.labels if named_role(own) not in RUN_ROLES]
        labels = [own for own in labels if 1 < own.levels < length][:_MOST_LABELS]
        steps = [guess.columns.counter] if self.is_trace and guess.columns.counter else []
        seen = set()
        for size in {len(labels), len(labels) - 1, 2, 1} - {-1}:
            for fields in combinations(labels, size):
                groups = groups_of([own.labels for own in (*fields, *steps)], length)
                if count_of(groups) < length and (key := groups.tobytes()) not in seen:
                    seen.add(key)
                    yield groups

    @cached_property
    def labels(self) -> list[Field]:
        """The fields that have names, or numbers that stand for names."""
        columns = (own for own in self.stack.columns if not own.is_numeric or is_label(own))
        return [*self.stack.places, *columns]

    @cached_property
    def names(self) -> set[str]:
        """Its labels and headings, and the words in them."""
        fields = (own for own in self.labels if len(own.labels.categories) <= _MOST_NAMES)
        found = [name for own in fields for name in names_in(own.labels)]
        found += [name for own in self.stack.columns for name in own.heading]
        return {key for name in found for key in (words.key_of(name), *words.words_of(name))}

    @cached_property
    def whole_names(self) -> set[str]:
        fields = (*self.labels, *(self.guess.header if self.guess else ()))
        found = [name for own in fields for name in own.examples]
        return {*map(whole_key, (*found, *(own.word for own in self.stack.columns)))}


def is_label(column: Field) -> bool:
    return named_role(column) in ("algorithm", "problem", "dimension", "objectives")


def whole_key(name: str) -> str:
    """Unlike the key of a name, it has what stands in brackets."""
    return words.key_of(re.sub(r"[][()]", " ", name))


def is_no_result(column: Field) -> bool:
    """Whether a heading is that of a spread, a rank, a test or a description of the problem."""
    name = column.word
    own = {name, *words.words_of(name)}
    if words.is_optimum(name) or words.is_size(name) or named_role(column):
        return True
    is_listed = any(own & words.listed(each) for each in ("comparisons", "p_values"))
    kinds = {words.statistic_of(word) for word in own - words.listed("extremes")} - {None, "mean"}
    return bool(is_listed or kinds or own & _COMPUTED) or words.key_of(name) in words.listed(
        "p_values"
    )


def distinct(arrays: Sequence[np.ndarray]) -> np.ndarray:
    numbers = np.unique(np.concatenate([np.empty(0), *arrays]))
    return np.asarray(numbers[np.isfinite(numbers)])


def occurs_in(column: Field, pool: np.ndarray) -> bool:
    """Whether all its numbers are in the sorted pool but for rounding, and not by chance."""
    numbers = distinct([column.numbers.values])
    if not (len(numbers) and len(pool)):
        return False
    sizes = np.abs(numbers)
    decimals = next((n for n in range(9) if np.allclose(numbers, numbers.round(n), 1e-13, 0)), 99)
    scales = 10.0 ** np.floor(np.log10(np.where(sizes > 1e-300, sizes, 1)))
    leading = numbers / scales
    digits = next((n for n in range(6) if np.allclose(leading, leading.round(n), 1e-13, 0)), 6)
    slack = 0.51 * np.maximum(10.0**-decimals, scales * 10.0**-digits * (sizes > 0))
    slack = np.maximum(slack, 1e-6 * sizes) + 1e-12 * (sizes < 1e-12)

    def found(wanted: np.ndarray) -> np.ndarray:
        return np.asarray(pool.searchsorted(wanted - slack) < pool.searchsorted(wanted + slack))

    if not found(numbers).all():
        return False
    # The neighbours of these numbers show how often any number would be found.
    chance = np.mean([found(numbers + step * slack) for step in (-16, -8, -4, 4, 8, 16)], axis=0)
    return bool(np.log(np.maximum(chance, 0.009)).sum() < np.log(_CHANCE))
