"""What is known of a stack before a reading is chosen: the score of each field for each role."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.readers.fields import Field, Stack, find_field
from ecreport.readers.guess.roles import evidence, headers
from ecreport.readers.guess.roles.axes import score_axes
from ecreport.readers.guess.roles.columns import narrow_values, sorted_columns
from ecreport.readers.guess.roles.evidence import KNOWN, NAMED, Scores
from ecreport.readers.guess.roles.label_scores import score_labels
from ecreport.readers.guess.roles.named import (
    NO_LABELS,
    is_number_of_runs,
    named_role,
    stated_roles,
)
from ecreport.readers.guess.roles.order import MOST_PROBLEMS, Order, order_down
from ecreport.readers.labels import count_of, positions_in, varies_in
from ecreport.readers.reading import RUN_ROLES
from ecreport.readers.words import vocabulary as words

_FEW = 10
_JOINING_STATED = 2
"""What a field loses by joining a role that the options have given to others."""


@dataclass
class Guess:
    stack: Stack
    settings: Settings
    elsewhere: frozenset[str] = frozenset()
    """The names of the files and folders of other stacks."""

    def __post_init__(self) -> None:
        stack = self.stack
        self.columns = sorted_columns(stack, self.settings)
        if not self.columns.values:
            raise InputError(
                f"{stack.place} has no column of results. Name it with --column value=NAME"
                f"{stack.tables[0].or_omit}."
            )
        self.stated = self.columns.stated
        self.axes = score_axes(self.columns, stack)
        self.groups = self.columns.groups(stack)
        self.row = Field("@row" if stack.find("row") else "row", stack.table[:0], "row")
        scores = score_labels(self.columns, stack) | self.axes
        self.scores = {own: scores[own] for own in self.columns.labels if own in scores}
        self.cutting: tuple[bool, bool] | None = None
        """Whether the headings were cut as those of published means, and as naming algorithms."""
        narrow_values(self.columns, stack, self.settings)
        self._score_header()
        self._score_rows()
        self._drop_file_as_run()
        self._apply_options()

    @property
    def fields(self) -> list[Field]:
        """All that an option could name."""
        stack = self.stack
        own = (*stack.places, *stack.wholes, *stack.columns, self.whole, *self.header, self.row)
        return list(dict.fromkeys(own))

    def find(self, name: str) -> Field | None:
        own = self.stack.find(name) or self._find_whole(name)
        return own or find_field(name, [*self.header, self.row])

    def _find_whole(self, name: str) -> Field | None:
        is_meant = name in ("header", self.whole.name) and not self.stack.find(name)
        return self.whole if is_meant else None

    @cached_property
    def positions(self) -> np.ndarray:
        """Of each row among those with the same labels."""
        return np.asarray(positions_in(self.groups) + 1)

    def favours(self, field: Field, role: str, slack: float = 0.1) -> bool:
        """Whether no role suits a field better than this one."""
        scores = self.scores.get(field, {})
        return role in scores and scores[role] >= max(scores.values()) - slack

    def _named_roles(self) -> set[str | None]:
        return {*self.stated.values(), *self.columns.named_roles}

    def _score_header(self) -> None:
        stack, columns, settings = self.stack, self.columns, self.settings
        counts = [
            c for c in (*columns.labels, *columns.values) if words.statistic_of(c.word) == "n"
        ]
        named = {self.stack.find(name) for names in settings.column.values() for name in names}
        counts = [c for c in (*counts, *filter(is_number_of_runs, stack.columns)) if c not in named]
        counts = [own for own in counts if not self._is_size(own)]
        roles = {named_role(own) for own in columns.labels if own not in (*counts, self._lone_run)}
        is_single = bool(counts) or count_of(self.groups) == len(stack)
        is_single = is_single and not (columns.counter or {"run", "fold"} & roles)
        self.is_bare = not any(column.word for column in columns.values)
        self.whole = headers.whole_header(stack, columns.values)
        self.header = [self.whole]
        is_stated = settings.across or stated_roles([self.whole], self._find_whole, settings)
        if not (self.is_bare or stack.tool or is_stated):
            has_algorithms = {"algorithm", "factor"} & self._named_roles() or any(
                self.favours(own, "algorithm") for own in self.scores
            )
            self.cutting = self._usual_cutting() or (is_single, not has_algorithms)
            self.header = headers.header_parts(self.whole, settings, *self.cutting)
            if "value" in self.stated.values() and {*columns.values} - {*self.header[0].by_column}:
                self.header = [self.whole]
        for own, word in zip(self.header, stack.tables[0].levels, strict=False):
            own.word = word
        self.has_problems = (
            "problem" in self._named_roles()
            or any(scores.get("problem", 0) > 1 for scores in self.scores.values())
            or any(words.is_problem(own.text_at(0)) for own in stack.places)
        )
        for own in (own for own in self.header if own.levels > 1):
            scores = evidence.header_scores(own, self.is_bare, self._order_down)
            if stack.tool and NAMED not in scores.values():
                scores = {(stack.tool.across or "metrics")[:-1]: NAMED}
            self.scores[own] = scores
        has_means = any("statistic" in scores for scores in self.scores.values())
        has_means = has_means or any(c.numbers.spreads is not None for c in columns.values)
        if counts and is_single and has_means:
            self.stated[counts[0]] = "n"

    def _is_size(self, count: Field) -> bool:
        """A column `n` that tells rows apart is the size of the problems, and counts no runs."""
        if count not in self.columns.labels or not words.is_size(count.word):
            return False
        numbers = [own for own in self.columns.labels if own.source == "column" and own.is_numeric]
        others = [own for own in self.columns.labels if named_role(own) or own not in numbers]
        groups = self.columns.groups(self.stack, others)
        return bool(varies_in(groups, count.labels.codes).any())

    def _usual_cutting(self) -> tuple[bool, bool] | None:
        """A part such as `header.1` stays what `inspect` calls so, under any other roles."""
        names = (name for own in self.settings.column.values() for name in own)
        if not any(name.startswith(f"{self.whole.name}.") for name in names):
            return None
        try:
            usual = Guess(self.stack, replace(self.settings, column={}))
        except InputError:
            return None
        return usual.cutting_into_parts

    @property
    def cutting_into_parts(self) -> tuple[bool, bool] | None:
        """Its own cutting if that gives parts, and otherwise the one that is readiest to."""
        return self.cutting if len(self.header) > 1 or not self.cutting else (self.cutting[0], True)

    def _score_rows(self) -> None:
        """Rows that agree in all labels are told apart by a counter, or by their position."""
        counter, groups = self.columns.counter, self.groups
        if counter in self.stated or self.columns.is_closed:
            return
        if not (counter or 2 * len(groups) >= 3 * count_of(groups)):
            return
        order = self._order_down()
        if any(self.favours(own, "budget", slack=2) for own in self.header):
            # A run that leads at one step tends to at the next.
            order = replace(order, agrees=False)
        is_numbered = any(named_role(f) == "run" and f.source == "column" for f in self.scores)
        if counter:
            has_runs = bool({*RUN_ROLES} & self._named_roles())
            self.scores[counter] = self.axes.get(counter) or evidence.counter_scores(
                counter, order, has_runs
            )
            is_shared = count_of(groups) > 1 and len(groups) == count_of(groups) * counter.distinct
            if (
                is_shared
                and counter.levels >= _FEW
                and not (order.agrees or order.drifts or has_runs)
            ):
                # Numbered problems would be hard or easy for all algorithms alike.
                scores = self.scores[counter]
                scores |= {"problem": -4} if scores.get("problem") == -1 < scores["run"] else {}
            if not (counter.word or has_runs) and counter.repeats:
                self._allow_suite(self.scores[counter], order)
        elif order.drifts or not is_numbered:
            self.scores[self.row] = evidence.position_scores(order)
            self._allow_suite(self.scores[self.row], order)

    def _allow_suite(self, scores: Scores, order: Order) -> None:
        """Functions are often numbered by their optima, so that results rise on every row."""
        if order.length > MOST_PROBLEMS or self.has_problems or not order.drifts:
            return
        same = np.diff(self.groups) == 0
        steps = np.diff(self.columns.values[0].numbers.values)[same]
        if (steps > 0).sum() > (steps < 0).sum() and steps.all():
            scores["problem"] = max(scores["problem"], scores["budget"] - 0.5)

    def _drop_file_as_run(self) -> None:
        """The only file may be called `run1` or `r2`, and hold many runs, or their means."""
        others = (self.row, *self.header)
        if self._lone_run and any(self.favours(f, r) for f in others for r in ("run", "statistic")):
            self.scores.pop(self._lone_run, None)
            self.columns.labels.remove(self._lone_run)

    @cached_property
    def _lone_run(self) -> Field | None:
        first, last = self.stack.tables[0].file, self.stack.tables[-1].file
        tags = (f for f in self.columns.labels if f.source == "file" and named_role(f) == "run")
        is_alone = first is last and not self.elsewhere and words.is_run(first.stem)
        return next(tags, None) if is_alone else None

    def _order_down(self) -> Order:
        if self.settings.rows == "steps":
            return Order(one_way=True, is_curve=True, drifts=True)
        return order_down([column.numbers.values for column in self.columns.values], self.groups)

    def _apply_options(self) -> None:
        settings = self.settings
        stated = stated_roles(self.fields, self.find, settings)
        self.stated = stated | {own: role for own, role in self.stated.items() if own not in stated}
        self._apply_axes()
        if self.row in self.stated:
            self.scores.pop(self.columns.counter or self.row, None)
        # An option such as `--control DE` shows which field holds the algorithms.
        names = {settings.control, *(settings.normalize or "").split(",")}
        taken = set(self.stated.values()) - {"run"}
        for own, scores in self.scores.items():
            if (
                "algorithm" in scores
                and own is not self.row
                and not names.isdisjoint(own.first_cells)
            ):
                scores["algorithm"] = max(scores["algorithm"], KNOWN)
            scores |= {role: s - _JOINING_STATED for role, s in scores.items() if role in taken}
        # Stated fields come first and in the user's order, which is that of their labels in names.
        fixed: dict[Field, Scores] = {
            own: {role: NAMED}
            for own, role in self.stated.items()
            if role == "budget" or role not in NO_LABELS
        }
        self.scores = fixed | {
            own: scores for own, scores in self.scores.items() if own not in self.stated
        }

    def _apply_axes(self) -> None:
        """`--across` gives the header a role, and `--rows` the labels or positions of the rows."""
        rows, across = (
            axis and ("budget" if axis == "steps" else axis[:-1])
            for axis in (self.settings.rows, self.settings.across)
        )
        if self.is_bare and rows not in (None, "run"):
            across = across or "run"
        if across and (self.whole.levels > 1 or across in ("algorithm", "problem")):
            self.stated.setdefault(self.whole, across)
        elif across in ("run", "budget") and self.settings.across:
            rows = rows or across  # The items of a list in a cell have become rows.
        if not rows:
            return
        counter = self.columns.counter
        if rows not in self._named_roles():
            columns = (own for own in self.scores if own.source == "column")
            texts = [own for own in columns if not (own.is_numeric or named_role(own))]
            is_text = texts and rows != "budget"
            self.stated.setdefault(texts[0] if is_text else counter or self.row, rows)
        elif rows == "run" and counter and words.role_of(counter.word) != "budget":
            self.stated.setdefault(counter, rows)
