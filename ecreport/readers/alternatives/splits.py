"""The ways in which a stack's fields split its rows, with the clues of each field."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from ecreport.readers.alternatives import clues
from ecreport.readers.alternatives.weights import Clues, weighed
from ecreport.readers.fields import Field
from ecreport.readers.guess.roles.cut_names import may_size_model
from ecreport.readers.guess.roles.headers import numbered_columns
from ecreport.readers.guess.roles.named import is_setting, named_role
from ecreport.readers.guess.roles.odd_labels import may_be_no_metrics
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.labels import (
    blank,
    count_distinct,
    count_of,
    groups_of,
    in_group_order,
    positions_in,
    starts_of,
)
from ecreport.readers.numbers import digits_in
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort, is_surely_metric, mentions_metric

MOST_ROWS = 6000
"""A longer stack is judged by a part of it."""
_MOST_DOUBTED, _MOST_SPLITS, _MOST_RANKED = 12, 30, 3
_FEWEST_LEVELS = 8
_AS_STATED = {"factor": "algorithm", "group": "problem", "pair": "run", "fold": "run"}
_AS_STATED |= {"statistic": "metric", "size": "problem"}


@dataclass(eq=False)
class Split:
    """Fields that all divide the rows in the same way, as a folder and a column may."""

    codes: np.ndarray
    blanks: np.ndarray
    members: dict[Field, Clues] = field(default_factory=dict)
    stated: str | None = None

    def best(self, role: str) -> tuple[float, Field]:
        """The score for a role, and the field that has it."""
        scored = ((weighed(own, role), member) for member, own in self.members.items())
        return max(scored, key=lambda item: item[0])


def stated_role(guess: Guess, own: Field) -> str | None:
    """The role that options or a tool have settled."""
    role = guess.stated.get(own) or (named_role(own) if own.source == "label" else None)
    return _AS_STATED.get(role or "", role) if role not in ("dimension", "objectives") else None


class Splits:
    def __init__(self, guess: Guess) -> None:
        self.guess, self.stack = guess, guess.stack
        known = {*guess.stated, *guess.columns.labels}
        places = [f for f in (*self.stack.places, *self.stack.wholes) if f in known]
        columns = [own for own in self.stack.columns if not own.is_empty]
        self._values = set(guess.columns.values)
        self.results = [own for own in columns if self._may_be_result(own)]
        self.results = self.results or list(guess.columns.values)
        sure = {*numbered_columns(self.results)[1], *self.results[_MOST_DOUBTED:]}
        sure |= {c for c in self.results if words.is_name(c.word) or self._is_measured(c)}
        columns = [own for own in columns if own not in sure or words.role_of(own.word)]
        self.labels = [own for own in (*places, *columns) if self._may_be_label(own)]
        self.labels = [own for own in self.labels if not self._is_spare_index(own)]
        self.labels += self._parts_of_columns()
        self.firm = [own for own in self.labels if self._is_firm(own)]
        groups = groups_of([self.stack.table, *(f.labels for f in self.firm)], len(self.stack))
        self.groups, self.positions = groups, positions_in(groups)
        # Behind the first, a column of results that rises is a curve, and counts no steps.
        passed = {*self.labels, *self.results[1:]}
        self.rising = [own for own in columns if own not in passed and self._rises(own)]
        self.rows = self._sampled_rows()

    def _may_be_result(self, column: Field) -> bool:
        guess, name = self.guess, column.word
        if "value" in guess.stated.values() or column in guess.stated or self.stack.tool:
            return column in self._values
        if not column.is_numeric or named_role(column) or is_setting(column, self.stack):
            return False
        if column is guess.columns.counter:
            return mentions_metric(name) or not (name or column.is_whole)
        if words.is_optimum(name) or (words.is_size(name) and column.is_whole):
            return False
        if mentions_metric(name) and not (words.is_parameter(name) or words.is_bookkeeping(name)):
            return True
        is_named = words.is_name(name) or words.numbered(name)
        return column in self._values and bool(is_named or not self._is_chosen(column))

    def _is_measured(self, column: Field) -> bool:
        name = column.word
        return is_surely_metric(name) or (mentions_metric(name) and not self._is_chosen(column))

    def _is_chosen(self, column: Field) -> bool:
        """Whether a column of numbers is arranged as only a setting or a count is."""
        if len(self.stack) < 4 or not column.repeats:
            return False
        own = clues.arranged(column.labels.codes)
        return bool(own["even"] == 1 or own["in_turn"]) and (
            column.levels > 1 or len(self.stack) > _FEWEST_LEVELS
        )

    def _may_be_label(self, own: Field) -> bool:
        role = stated_role(self.guess, own)
        if role and role not in ("algorithm", "problem", "metric", "run", "budget"):
            return False
        if self.stack.tool and own in self.results:
            return False
        if own.source == "column" and own.is_numeric and not (role or own.repeats):
            is_first = own.position == 1 and own is not self.results[-1] and len(self.stack) > 3
            return own.is_whole and (is_first or own not in self.results) and own.levels > 1
        return own.levels > 1 and [own] != self.results

    def _parts_of_columns(self) -> list[Field]:
        """Labels such as `DE F1` may name both sides, or a variant together with its problem."""
        texts = (own for own in self.labels if own.source == "column" and not own.is_numeric)
        if {"algorithm", "problem"} <= {named_role(own) for own in self.labels}:
            texts = (own for own in texts if words.hinted_role(own.word) == "algorithm")
            texts = (own for own in texts if not named_role(own))
        places = (own for own in self.labels if own.source != "column")
        texts = (
            own
            for own in (*texts, *places)
            if own.levels <= MOST_ROWS and own not in self.guess.stated
        )
        return [part for own in texts for part in own.parts if part.levels > 1]

    def _is_spare_index(self, own: Field) -> bool:
        """Whether a column only numbers rows that the other labels mostly tell apart."""
        if (own.word and not words.is_bookkeeping(own.word)) or own in self.guess.stated:
            return False
        length, table = len(self.stack), self.stack.table
        if own.source != "column" or not own.is_numeric:
            return False
        others = [f.labels for f in self.labels if f is not own and f not in self.results]
        is_unique = count_distinct([table, own.labels], length) == length
        return is_unique and count_distinct([table, *others], length) > 0.9 * length

    def _is_firm(self, own: Field) -> bool:
        """Whether a field is surely a label, and no count of the rows."""
        if own.source != "column":
            return True
        return own in self.guess.columns.labels or stated_role(self.guess, own) in (
            "algorithm",
            "problem",
            "metric",
            "run",
        )

    def _rises(self, column: Field) -> bool:
        if not column.is_numeric or column in self.guess.stated or [column] == self.results:
            return False
        order = in_group_order(self.groups[: 10 * MOST_ROWS])
        is_step = ~starts_of(self.groups[: 10 * MOST_ROWS][order])[1:]
        values = column.numbers.values[: 10 * MOST_ROWS][order]
        rises = (values[1:] > values[:-1])[is_step]
        return len(rises) > 2 and rises.mean() > 0.9

    def _sampled_rows(self) -> np.ndarray:
        """Those with every so many labels of the longest fields, which keeps the design whole."""
        rows = np.arange(len(self.stack))
        every = [self.positions, *(own.labels.codes for own in self.firm)]
        for codes in sorted(every, key=lambda own: -count_of(own)):
            step = min(-(-len(rows) // MOST_ROWS), count_of(codes) // _FEWEST_LEVELS)
            if step > 1:
                rows = rows[codes[rows] % step == 0]
        return rows[: 4 * MOST_ROWS]

    def ranks(self, columns: list[Field]) -> np.ndarray:
        """A row for each column, centred on 0, which is also what a blank gets."""
        frame = pd.DataFrame({n: own.numbers.values[self.rows] for n, own in enumerate(columns)})
        ranks = frame.rank(pct=True)
        return (ranks - ranks.mean()).fillna(0).to_numpy().T

    @cached_property
    def found(self) -> list[Split]:
        def on_sample(codes: np.ndarray) -> np.ndarray:
            return groups_of([codes[self.rows]], len(self.rows))

        codes = {own: on_sample(own.labels.codes) for own in self.labels}
        chosen = [codes[own] for own in codes if own.is_numeric and own not in self.results]
        if count_distinct([self.groups[self.rows], *chosen], len(self.rows)) < len(self.rows):
            codes[self.guess.row] = on_sample(self.positions)
        codes |= dict.fromkeys(self.rising, on_sample(self.positions))
        splits: dict[bytes, Split] = {}
        for own in sorted(codes, key=lambda own: own in self.results)[:_MOST_SPLITS]:
            is_label = own in self.labels
            blanks = blank(own.labels)[self.rows] if is_label else np.zeros(len(self.rows), bool)
            split = splits.setdefault(codes[own].tobytes(), Split(codes[own], blanks))
            split.members[own] = self._clues_of(own)
            split.stated = split.stated or stated_role(self.guess, own)
        found = [own for own in splits.values() if own.codes.any()]
        self._add_shared_clues(found)
        return found

    def _clues_of(self, own: Field) -> Clues:
        if own is self.guess.row or own in self.rising:
            found = clues.labelled([], count_of(self.positions))
            found["rises"] = own in self.rising
            found["ragged"] = bool(np.ptp(np.bincount(self.groups)))
        else:
            found = clues.labelled(own.labels.categories[:500].tolist(), own.levels)
            found |= clues.arranged(own.labels.codes[self.rows]) if own.source == "column" else {}
        if own.source == "column":
            digits = map(digits_in, own.first_cells[:20])
            found["round"] = own.is_numeric and own.repeats and max(digits, default=0) < 3
            found["part"] = own.whole is not None
            found["leads"] = own.position < self.results[0].position
            found["result"] = own in self.results
            found["counter"] = own is self.guess.columns.counter
            found["note"] = not (own in self.guess.columns.labels or own.is_numeric)
        found |= clues.named(own)
        found["half"] = own.source != "column" and own.whole in self.stack.places
        found["cut"] = any(part.whole is own for part in self.labels)
        has_folds = any(named_role(other) == "fold" for other in self.labels)
        if has_folds and words.key_of(own.word).startswith("iter"):
            found["hints_run"] = 1  # Cross-validation is repeated in iterations.
        if words.key_of(own.word) in words.listed("test_cases") and not own.is_numeric:
            found |= {"named_problem": 1, "bookkeeping": 0}
        if found.get("named_metric") and may_be_no_metrics(own, self.guess):
            found["named_metric"] = 0.5
        if may_size_model(own, self.guess):
            found |= {"named_dimension": 0, "parameter": 1}
        return found

    def _add_shared_clues(self, splits: list[Split]) -> None:
        """Those that depend on the split alone: how it crosses the others, and its effects."""
        length = len(self.rows)
        likeliest = sorted(
            self.results, key=lambda c: (is_effort(c.word), not mentions_metric(c.word), c.repeats)
        )[: _MOST_RANKED + 1]
        ranks = dict(zip(likeliest, self.ranks(likeliest), strict=True))
        design = [s for s in splits if any(f in self.firm or self._is_set(f) for f in s.members)]
        headings = clues.labelled([own.word for own in self.results[:50]], len(self.results))
        values = likeliest[0].numbers.values[self.rows]
        for split in splits:
            own, levels, crossed, others = split.codes, count_of(split.codes), 0.0, []
            for other in (other for other in design if other is not split):
                both, theirs = count_distinct([own, other.codes], length), count_of(other.codes)
                if both > max(levels, theirs):
                    crossed = max(crossed, both / (levels * theirs))
                    others.append(other.codes)
            kept = [ranks[c] for c in likeliest if c not in split.members][:_MOST_RANKED]
            shared = clues.effects(own, groups_of(others, length), np.array(kept))
            rest = [found for s in splits if s is not split for found in s.members.values()]
            shared |= clues.beside([*rest, headings])
            shared["far"] = clues.spread_in_size(own, values) * (likeliest[0] not in split.members)
            for found in split.members.values():
                found |= shared | {"crossed": crossed}
                found["tried_with"] = found.get("learner", 0) * crossed * shared["beside_algorithm"]

    def _is_set(self, own: Field) -> bool:
        return own.source == "column" and own.is_numeric and own not in self.results and own.repeats
