"""The names of each value's algorithm, problem, metric and run, from the fields of these roles."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ecreport.model.errors import InputError
from ecreport.readers.assemble.runs import Runs
from ecreport.readers.context import Context, named_fields
from ecreport.readers.fields import Field, Stack, find_field, stacked
from ecreport.readers.labels import (
    Labels,
    blank,
    composed,
    constant,
    count_distinct,
    from_codes,
    groups_of,
    renamed,
    replaced,
)
from ecreport.readers.meaning.columns import hints_at_constraint, is_goal, names_goal
from ecreport.readers.meaning.quick_runs import may_hide_status
from ecreport.readers.numbers import is_number
from ecreport.readers.reading import NAMES, SAMPLE_ROLES, Reading
from ecreport.readers.words.vocabulary import is_algorithm, is_bookkeeping, role_of

Named = tuple[str, Labels]

_BY_POSITION = {"1": "mean", "2": "std"}


def joined_name(parts: list[Named]) -> Labels:
    prefixed = [(f"{name}=" * _needs_name(name, labels), labels) for name, labels in parts]
    return composed(prefixed, " / " if sum(not prefix for prefix, _ in prefixed) > 1 else " ")


def _needs_name(name: str, labels: Labels) -> bool:
    """`M=3` needs its column's name to be understood; `DTLZ2` does not."""
    values = [value for value in labels.categories[:100] if value]
    return role_of(name) not in ("problem", "algorithm", "run") and all(map(is_number, values))


def labelled(stack: Stack, reading: Reading, context: Context) -> Runs:
    """A row for each value, column after column."""
    return _Labelling(stack, reading, context).runs()


@dataclass
class _Labelling:
    stack: Stack
    reading: Reading
    context: Context

    def runs(self) -> Runs:
        reading, copies = self.reading, len(self.reading.values)
        self._refuse_blank_names()
        problems = self._named(reading.of("problem"))
        is_alone = len(problems) == 1 and all(role_of(own.word) for own in reading.of("size"))
        has_name = is_alone or bool(problems and not _needs_name(*problems[0]))
        parts = problems[has_name:] + self._named(reading.of("size"))
        run, resampling = self._runs()
        names = dict.fromkeys(NAMES, constant("", len(self.stack) * copies))
        algorithms = self._without_outcomes(self._named(reading.of("algorithm")))
        algorithms = self._with_their_word(algorithms)
        for role, own in (
            ("metric", self._named(reading.of("metric"))),
            ("problem", problems[:has_name]),
            ("algorithm", algorithms),
            ("run", run),
            ("statistic", self._named(reading.of("statistic"))),
        ):
            if own:
                names[role] = joined_name(own) if len(own) > 1 else own[0][1]
        if "statistic" in names:
            # Where they have only positions, the mean stands before the deviation.
            names["statistic"] = renamed(names["statistic"], lambda n: _BY_POSITION.get(n, n))
        # Under its own name, the size of a model would join the problem's name too.
        described = [
            own for own in algorithms if role_of(own[0]) not in ("dimension", "objectives")
        ]
        attributes = dict(parts + resampling + described * (len(algorithms) > 1))
        sizes = [own.word for own in reading.of("size") if role_of(own.word)]
        return Runs(
            names,
            {
                "table": stacked([self.stack.table] * copies),
                "line": stacked([self.stack.line] * copies),
            },
            self._attributes() | attributes,
            problem_column=(has_name and reading.of("problem")[0].word) or "problem",
            parts=tuple(name for name, _ in parts if name not in sizes),
            resampling=tuple(name for name, _ in resampling),
        )

    def _labels(self, own: Field) -> Labels:
        if own.source == "header":
            return self.reading.labels_over(own).repeat(len(self.stack))
        labels = own.labels
        if self.reading.role_of(own) in ("run", "fold", "size") and own.levels < 10_000:
            labels = renamed(labels, lambda name: name.removesuffix(".0"))
        return from_codes(stacked([labels.codes] * len(self.reading.values)), labels.categories)

    def _named(self, fields: list[Field]) -> list[Named]:
        """The parts of one name are joined again as they were."""
        named = []
        for _, group in groupby(
            fields, lambda own: own.whole if own.whole and not own.word else own
        ):
            first, *others = group
            parts = [("", self._labels(first)), *((o.gap, self._labels(o)) for o in others)]
            named.append((first.word or first.name, composed(parts, "")))
        return named

    def _with_their_word(self, parts: list[Named]) -> list[Named]:
        """Of files such as `PSO_w=0.4`, the number alone would be a poor name."""
        tag = self.reading.of("algorithm")[0] if len(parts) == 1 else None
        if not (tag and tag.whole and tag.word and _needs_name(*parts[0])):
            return parts
        others = (own for own in self.stack.places if own.whole is tag.whole and own.levels == 1)
        start = "".join(f"{own.text_at(0)} " for own in others if is_algorithm(own.text_at(0)))
        return [(tag.word, renamed(parts[0][1], lambda name: f"{start}{tag.word}={name}"))]

    def _refuse_blank_names(self) -> None:
        for role in ("algorithm", "problem", "metric"):
            fields = self.reading.of(role)[: 1 if role == "problem" else None]
            if not fields or any(own.source != "column" for own in fields):
                continue
            own = fields[0]
            if (empty := np.logical_and.reduce([blank(f.labels) for f in fields])).any():
                row = int(empty.argmax())
                place = self.context.tables[self.stack.table[row]].place(self.stack.line[row])
                raise InputError(
                    f"{place} has no {own.word or 'name'}. Fill it in, or remove the row."
                )

    def _runs(self) -> tuple[list[Named], list[Named]]:
        """The labels that name a run (none if runs are counted), and those of resampling."""
        reading = self.reading
        run, fold = reading.of("run"), reading.of("fold")
        folds = [
            (own.word if own.source == "column" and own.word else "fold", self._labels(own))
            for own in fold
        ]
        if any(map(_only_counts, run)):
            return [], folds
        runs = [(own.word if role_of(own.word) else "run", self._labels(own)) for own in run]
        if runs and folds:
            # A seed beside folds that already tell the rows apart is no repetition.
            apart = [
                *map(self._labels, reading.of(*SAMPLE_ROLES)),
                *(labels for _, labels in folds),
            ]
            length = len(folds[0][1])
            if count_distinct(apart, length) == count_distinct([*apart, runs[0][1]], length):
                runs = []
        return runs + folds, (runs + folds) * bool(folds)

    def _without_outcomes(self, parts: list[Named]) -> list[Named]:
        """An algorithm that adapts a parameter has another value of it in every numbered run."""
        numbered = [self._labels(own) for own in self.reading.of("run") if own.word]
        if len(parts) < 2 or not numbered or self.reading.of("budget") or blank(parts[0][1]).any():
            return parts
        first, length = parts[0][1], len(parts[0][1])
        rest = [self._labels(own) for own in self.reading.of("problem", "size", "metric", "group")]

        def largest(labels: list[Labels]) -> np.ndarray:
            """For each row, the most rows of its algorithm that agree in these labels."""
            groups, most = groups_of([first, *rest, *labels], length), np.zeros(length, int)
            np.maximum.at(most, first.codes, np.bincount(groups)[groups])
            return np.asarray(most[first.codes])

        may_adapt = (largest(numbered) == 1) & (largest([]) > 1)
        return parts[:1] + [
            (name, replaced(labels, may_adapt & (largest([labels]) == 1), constant("", length)))
            for name, labels in parts[1:]
        ]

    def _attributes(self) -> dict[str, Labels]:
        """What options name, statuses, and labels that a later option may group or pair by."""
        stack, reading, settings = self.stack, self.reading, self.context.settings
        fields = [*stack.columns, *(own for own, _ in reading.roles), *stack.places]
        wanted = (*settings.paired_by, *settings.factor, *settings.group_by, *settings.keep_column)
        wanted += (settings.classes,) if isinstance(settings.classes, str) else ()
        kept = [own for name in wanted if (own := find_field(name, fields)) and own.name != "run"]
        kept += reading.of("constraint")
        kept += [
            own
            for own in stack.columns
            if hints_at_constraint(own.word, settings)
            and reading.role_of(own) is None
            and not (reading.across and own in reading.values)
        ]
        if settings.metric and not reading.of("budget"):
            free = (c for c in stack.columns if reading.role_of(c) in (None, "ignore"))
            free = (c for c in free if not (reading.across and c in reading.values))
            kept += [c for c in free if may_hide_status(c.word, c.first_cells, settings)]
        filtered = [find_field(name, fields) for name in named_fields(settings)]
        ignored = [find_field(name, fields) for name in settings.column.get("ignore", ())]
        values = set(reading.values)
        for own in (*stack.places, *stack.columns):
            is_free = reading.role_of(own) in (None, "ignore") and own not in values
            is_numbering = role_of(own.word) in (
                "dimension",
                "objectives",
                "run",
                "fold",
                "problem",
            )
            # Under such a name it would join the problem's, and `D` or `M` may be a result.
            is_size = role_of(own.word) in ("dimension", "objectives") and own.source == "column"
            if own in ignored or (
                is_size and (own.numbers.values > np.floor(own.numbers.values)).any()
            ):
                continue
            if (
                is_free
                and own.word
                and (is_numbering or own in filtered or settings.keep_column)
                and not own.is_empty
            ):
                kept.append(own)
        attributes = {own.name.lstrip("@"): self._labels(own) for own in kept}
        goals = [
            c
            for c in stack.columns
            if names_goal(c.word) and is_goal(c.word, c.first_cells, settings)
        ]
        # A blank status differs from that of a table without the column, which stays "".
        for own in (*reading.of("status"), *goals):
            attributes[own.name] = renamed(self._labels(own), lambda name: name or "blank")
        return attributes


def _only_counts(own: Field) -> bool:
    """Whether a field tells runs apart without naming them, as a position or a hash does."""
    if own.source in ("column", "label"):
        return own.is_numeric and (
            not own.word or (is_bookkeeping(own.word) and not role_of(own.word))
        )
    return own.source in ("row", "table") or not (own.source == "header" or own.is_whole)
