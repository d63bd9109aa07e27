"""Tables that provably add nothing to larger ones: copies, summaries and tests of the results.

The proof needs no reading. The numbers of such a table are values of the others, or their means,
deviations or extremes, far more often than chance allows; and it has no name that they lack.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.readers.fields import Field, Stack
from ecreport.readers.guess.roles.named import named_role
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.labels import count_of, groups_of
from ecreport.readers.reading import RUN_ROLES
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import mentions_metric

TWIN = "has the same numbers as other tables, under other names"
"""The one finding that is a question. With any other the table is left out."""
_MOST_CELLS, _MOST_STACKS, _MOST_LABELS = 1_000_000, 30, 5
_CHANCE = 1e-4
_NUMBER = re.compile(r"\d(?![A-Z]{4})")
_COMPUTED = words.word_set(
    "ci lower upper inferior superior z p stat statistic significant pct rate"
)


@dataclass
class _Part:
    guess: Guess

    @cached_property
    def values(self) -> list[Field]:
        columns = self.guess.columns
        return [own for own in (*columns.values, *columns.left_out) if own.is_numeric]

    @cached_property
    def numbers(self) -> np.ndarray:
        return _distinct([own.numbers.values for own in self.values])

    @cached_property
    def summaries(self) -> np.ndarray:
        """The values, and their statistics in every likely grouping."""
        frame = pd.DataFrame(dict(enumerate(own.numbers.values for own in self.values)))
        frame = frame.where(np.isfinite(frame))
        grouped = [frame.groupby(own) for own in self._groupings()]
        if self.has("run", self.guess.header):
            grouped.append(frame.T.groupby(np.zeros(frame.shape[1])))
        found = [own.agg(kind) for own in grouped for kind in ("mean", "median", "std")]
        found += [own.std(ddof=0) for own in grouped]
        return _distinct([self.numbers, *(own.to_numpy().ravel() for own in found)])

    def _groupings(self) -> Iterator[np.ndarray]:
        guess, length = self.guess, len(self.guess.stack)
        labels = [
            f for f in guess.columns.labels if f.levels > 1 and named_role(f) not in RUN_ROLES
        ]
        labels = [own for own in labels if own.levels < length][:_MOST_LABELS]
        steps = [guess.columns.counter] if self.is_trace and guess.columns.counter else []
        subsets = [labels, *([f for f in labels if f is not own] for own in labels)]
        seen = set()
        for fields in (*subsets, *([own] for own in labels)):
            groups = groups_of([own.labels for own in (*fields, *steps)], length)
            if count_of(groups) < length and (key := groups.tobytes()) not in seen:
                seen.add(key)
                yield groups

    def has(self, role: str, fields: Sequence[Field]) -> bool:
        return any(self.guess.favours(own, role) for own in fields)

    @property
    def is_trace(self) -> bool:
        return any(self.guess.favours(own, "budget", slack=2) for own in self.guess.scores)

    @cached_property
    def names(self) -> set[str]:
        """Its labels and headings, and the words in them."""
        stack = self.guess.stack
        fields = [*stack.places, *(own for own in stack.columns if not own.is_numeric)]
        found = [name for own in fields for name in own.examples]
        found += [name for own in stack.columns for name in own.heading]
        return {key for name in found for key in (words.key_of(name), *words.words_of(name))}

    @cached_property
    def whole_names(self) -> set[str]:
        return {_whole_key(name) for own in self.guess.scores for name in own.examples}

    def knows(self, name: str) -> bool:
        return words.key_of(name) in self.names or self.names.issuperset(words.words_of(name))


def _whole_key(name: str) -> str:
    return words.key_of(re.sub(r"[][()]", " ", name))


def derived_among(stacks: Sequence[Stack]) -> dict[Stack, str]:
    """Why each stack that adds nothing is no part of the results."""
    cells = sum(len(stack) * len(stack.columns) for stack in stacks)
    if not 1 < len(stacks) <= _MOST_STACKS or cells > _MOST_CELLS:
        return {}
    found, parts = {}, []
    for stack in stacks:
        try:
            parts.append(_Part(Guess(stack, Settings())))
        except InputError:
            if _only_describes(stack):
                found[stack] = "has no column of results"
    parts = [own for own in parts if own.values]
    parts.sort(
        key=lambda own: (-len(own.numbers), -sum(map(bool, map(named_role, own.guess.scores))))
    )
    kept: list[_Part] = []
    for side in parts:
        reasons = [own for main in kept if (own := _relation(side, main))]
        if reasons and not side.guess.stack.tool:
            found[side.guess.stack] = min(reasons, key=lambda own: own == TWIN)
        else:
            kept.append(side)
    return {s: why for s, why in found.items() if kept and not any(t.file.given for t in s.tables)}


def _only_describes(stack: Stack) -> bool:
    """Whether a table has nothing but labels, sizes and optima, and no results written as text."""
    tests = (words.role_of, words.is_optimum, words.is_size, words.is_parameter)
    return "algorithm" not in map(named_role, stack.columns) and all(
        any(test(own.word) for test in tests)
        or not (mentions_metric(own.word) or any(map(_NUMBER.match, own.first_cells)))
        for own in stack.columns
    )


def _relation(side: _Part, main: _Part) -> str | None:
    # The ends or the means of traces may be the very results.
    if main.is_trace != side.is_trace:
        return None
    place = main.guess.stack.place
    results = [own for own in side.values if not _is_no_result(own)]
    is_known = _has_same_names(side, main) and _names_algorithms(side, main)
    copied = [own for own in side.values if _occurs_in(own, main.numbers)]
    if copied and {*results} <= {*copied}:
        if is_known:
            return f"repeats values of {place}"
        return None if all(own.is_whole for own in copied) else TWIN
    if any(named_role(own) in RUN_ROLES for own in side.guess.columns.labels):
        return None
    summed = [own for own in side.values if _occurs_in(own, main.summaries)]
    if proofs := [own for own in summed if own not in copied]:
        is_tidy = not side.has("algorithm", side.guess.header)
        if is_tidy and any(np.isfinite(own.numbers.values).all() for own in proofs):
            # Every row sums up runs of the results, and so do the statistics beside it.
            results = [own for own in results if not _is_statistic(own, main)]
        elif not is_tidy:  # An algorithm may be called `Rank-DE`.
            results = [own for own in side.values if not words.statistic_of(own.word)]
        is_derived = {*results} <= {*summed}
    else:
        is_smaller = len(side.guess.stack) < len(main.guess.stack)
        is_derived = is_known and is_smaller and _compares(side, results)
    return f"is computed from {place}" if is_derived else None


def _is_statistic(column: Field, main: _Part) -> bool:
    is_shared = any(own.word == column.word for own in main.values)
    return is_shared or any(map(words.statistic_of, words.words_of(column.word)))


def _compares(side: _Part, results: list[Field]) -> bool:
    """Whether a table has nothing but tests or ranks."""
    if not results:
        names = [words.key_of(own.word) for own in side.values]
        return any("rank" in name or name in words.listed("p_values") for name in names)
    if len(results) < 4 and "tie" in {words.key_of(c.word).rstrip("s") for c in side.values}:
        return True
    count, sums = len(results), sum(own.numbers.values for own in results)
    return count > 2 and bool(np.all(sums == count * (count + 1) / 2))


def _has_same_names(side: _Part, main: _Part) -> bool:
    """A column of verdicts has none of the results' names. One with some of them has new ones."""
    for column in side.guess.stack.columns:
        names = [] if column.is_numeric else column.examples
        if named_role(column) == "algorithm":  # `DE (paper)` is not DE, nor is SHADE L-SHADE.
            known = [_whole_key(name) in main.whole_names for name in names]
        else:
            known = [main.knows(name) for name in names]
        is_name = named_role(column) in ("algorithm", "problem")
        if not all(known) and (is_name or 2 * sum(known) >= len(known)):
            return False
    return True


def _names_algorithms(side: _Part, main: _Part) -> bool:
    """Else its file may be called after another algorithm, which has found the same optima."""
    fields = [own for own in main.guess.scores if main.guess.favours(own, "algorithm")]
    fields = [own for own in fields if any(map(str.isalpha, "".join(own.examples)))]
    # One name within another, as DE is in `DE_paper.csv`, is no proof.
    return bool(fields) and all(
        sum(map(side.knows, own.examples)) >= min(2, own.levels)
        or not side.whole_names.isdisjoint(map(_whole_key, own.examples))
        for own in fields
    )


def _is_no_result(column: Field) -> bool:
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


def _distinct(arrays: Sequence[np.ndarray]) -> np.ndarray:
    numbers = np.unique(np.concatenate(arrays))
    return np.asarray(numbers[np.isfinite(numbers)])


def _occurs_in(column: Field, pool: np.ndarray) -> bool:
    """Whether all its numbers are in the sorted pool but for rounding, and not by chance."""
    numbers = _distinct([column.numbers.values])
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
    return bool(np.log(np.maximum(chance, 0.01)).sum() < np.log(_CHANCE))
