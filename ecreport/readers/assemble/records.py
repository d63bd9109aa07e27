"""A stack and its reading to runs: the columns of results, one under the other."""

import re
from dataclasses import dataclass, replace

import numpy as np

from ecreport.model.errors import InputError
from ecreport.readers.assemble.labelling import labelled
from ecreport.readers.assemble.published import with_statistics
from ecreport.readers.assemble.runs import Runs
from ecreport.readers.assemble.status_rows import with_status_rows
from ecreport.readers.assemble.traces import with_traces
from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context
from ecreport.readers.fields import Field, Stack, find_field, header_field, stacked
from ecreport.readers.filters import kept_by_filters
from ecreport.readers.labels import Labels, count_of, groups_of, positions_in, taken, where
from ecreport.readers.meaning.columns import is_read
from ecreport.readers.numbers import UNSAVED_FORMULA, State
from ecreport.readers.reading import RUN_ROLES, SAMPLE_ROLES, Reading
from ecreport.readers.table import AXIS
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import direction_of, is_metric


def runs_of(stack: Stack, reading: Reading, context: Context) -> Runs | None:
    """None when the options leave nothing of the stack."""
    _record(stack, reading, context)
    context.run_fields |= {own.name: None for own in reading.of("run") if own.source != "row"}
    reading = _with_chosen_values(_with_more_values(stack, reading, context), context)
    if not reading.values:
        return None
    context.count_values(len(stack) * len(reading.values))
    return _Melting(stack, reading, context).runs()


def _record(stack: Stack, reading: Reading, context: Context) -> None:
    """Note the layout of each file, and the columns that are not analysed."""
    across = reading.across
    text = f"a column for each {across}" if across else "a row for each run"
    if any(own.source != "header" for own in reading.of("budget")):
        text = "a row for each step" + f", {text}" * bool(across)
    elif reading.of("statistic") or any(c.numbers.spreads is not None for c in reading.values):
        text = "published means"
    elif stack.is_bare and len(reading.values) == 1:
        text = "a list of numbers"
    roles = dict.fromkeys(role for own, role in reading.roles if own.name and role != "ignore")
    jobs = "; ".join(f"{r} = {', '.join(own.name for own in reading.of(r))}" for r in roles)
    for table in stack.tables:
        layout = stack.tool.name if stack.tool else text + f" ({jobs})" * bool(jobs)
        context.layouts.setdefault(table.file.name, layout)
    reasons, cut = dict(reading.left_out), {own.whole for own, _ in reading.roles}
    for column in (own for own in stack.columns if own not in cut):
        place = f"{stack.place}, column '{column.name}'"
        if reasons.get(column) == "":
            context.unchosen[column.name] = None
        elif column in reasons:
            context.skip(place, reasons[column])
        elif column.word and not (
            column in reading.values or reading.role_of(column) or stack.tool
        ):
            advice = "; --column value=NAME,… names the results" * column.is_numeric
            if not column.is_empty:
                context.skip(place, f"taken for a label, not a result{advice}")
            elif not _has_failed(column, reading, context):
                context.skip(place, "empty")


def _has_failed(column: Field, reading: Reading, context: Context) -> bool:
    """Under `--failed`, an empty column among algorithms, problems or runs is one of them."""
    name = column.word
    if not (context.settings.failed and column.is_empty and name and len(column.heading) == 1):
        return False
    if sum(own.source == "header" and own.levels > 1 for own, _ in reading.roles) > 1:
        return False
    if reading.across == "run":
        return words.numbered(name) is not None
    is_other = words.role_of(name) or words.is_bookkeeping(name) or words.statistic_of(name)
    return reading.across in ("algorithm", "problem") and not (is_other or is_metric(name))


def _with_more_values(stack: Stack, reading: Reading, context: Context) -> Reading:
    """Results that have no say in the layout: constraints, and columns of nothing but failures."""
    more = [column for column in stack.columns if _has_failed(column, reading, context)]
    metrics = reading.of("metric")
    if not (reading.across or reading.of("n")) and all(f.source == "header" for f in metrics):
        more = [c for c in reading.of("constraint") if c.numbers.states.max() < State.FAILED]
    if not more:
        return reading
    roles = [(own, role) for own, role in reading.roles if own not in more]
    if not (metrics or reading.across):
        unnamed = header_field("", dict.fromkeys(reading.values, ""))
        roles.append((unnamed, "metric"))
    return replace(reading, values=(*reading.values, *more), roles=tuple(roles))


def _with_chosen_values(reading: Reading, context: Context) -> Reading:
    """Columns of other metrics are left before their cells are checked."""
    metrics = reading.of("metric")
    if len(metrics) != 1 or metrics[0].source != "header":
        return reading
    names = {column: reading.label_over(metrics[0], column) for column in reading.values}
    unchosen = [name for name in names.values() if name and not is_read(name, context.settings)]
    context.unchosen |= dict.fromkeys(unchosen)
    return replace(reading, values=tuple(c for c, name in names.items() if name not in unchosen))


@dataclass
class _Melting:
    stack: Stack
    reading: Reading
    context: Context

    def runs(self) -> Runs | None:
        stack, reading, context = self.stack, self.reading, self.context
        self._refuse_mixed_metric()
        runs = labelled(stack, reading, context)
        self._add_numbers(runs)
        is_status = with_status_rows(runs, reading, context.settings)
        kept = self._selected(runs, ~is_status)
        if (faulty := kept & (runs.numbers["state"] >= State.AMBIGUOUS)).any():
            position, row = divmod(int(faulty.argmax()), len(stack))
            raise self._unreadable(reading.values[position], row)
        runs = runs.only(kept)
        if not len(runs):
            return None
        if "budget" not in runs.numbers:
            runs = self._without_absent(with_statistics(runs, context))
        elif "std" in runs.numbers:
            raise InputError(
                f"{stack.place} has means and deviations at each step, and traces need single "
                f"runs. Give those, or only the last step{stack.tables[0].file.or_omit}."
            )
        else:
            runs = with_traces(runs, reading, context)
        return runs if len(runs) else None

    def _add_numbers(self, runs: Runs) -> None:
        reading, length = self.reading, len(self.stack)
        read = [column.numbers for column in reading.values]
        runs.numbers["value"] = stacked([numbers.values for numbers in read])
        runs.numbers["state"] = stacked([numbers.states for numbers in read])
        if any(numbers.spreads is not None for numbers in read):
            spreads = [np.full(length, np.nan) if n.spreads is None else n.spreads for n in read]
            runs.numbers["std"] = stacked(spreads)
        for role in ("budget", "spent", "optimum", "n"):
            for own in reading.of(role):
                if own.source == "header":
                    labels = [reading.label_over(own, column) for column in reading.values]
                    steps = [
                        (words.numbered(name) or ("", str(n)))[1]
                        for n, name in enumerate(labels, 1)
                    ]
                    runs.numbers[role] = np.repeat(np.array(steps, np.float64), length)
                else:
                    runs.numbers[role] = stacked([self._plain_numbers(own, role)] * len(read))
        for own in reading.of("budget"):
            word = own.word if words.role_of(own.word) or own.source == "column" else ""
            word = "" if word.rstrip("0123456789") == AXIS else word
            is_iteration = own.source == "header" and own.word in ("iter", "it")
            unnamed = "budget" if own.source == "header" and not self.stack.is_bare else "step"
            runs.budget_name = "iteration" if is_iteration else word or unnamed
            # The records of one run agree in all else, and across a row they share that too.
            fields = [f for f in reading.of(*SAMPLE_ROLES, *RUN_ROLES) if f.source != "header"]
            rows = groups_of(
                [self.stack.table, *(f.labels for f in fields if f.source != "row")], length
            )
            if own.source == "header":
                rows = np.arange(length)
            over = [f for f, role in reading.roles if f.source == "header" and f is not own]
            columns = groups_of([reading.labels_over(f) for f in over], len(read))
            runs.numbers["trace"] = stacked(
                [rows + np.int64(n) * length if n else rows for n in columns]
            )

    def _plain_numbers(self, own: Field, role: str) -> np.ndarray:
        states = own.numbers.states
        faulty = states > State.BLANK - (role in ("budget", "optimum"))
        if role == "budget":
            faulty |= np.isinf(own.numbers.values)
        if faulty.any():
            row = int(faulty.argmax())
            if role == "budget" and own.present is not None and not own.present[row]:
                table = self.context.tables[self.stack.table[row]]
                cause = f"{table.place()} lacks '{own.word}', which may be the others' budget."
                raise DoubtError(cause, [{"column": {"ignore": (own.name,)}}])
            raise self._unreadable(own, row)
        return own.numbers.values

    def _selected(self, runs: Runs, results: np.ndarray) -> np.ndarray:
        """Filter before the cells are checked, so that those left out need not be readable."""
        context, reading, length = self.context, self.reading, len(self.stack)
        headers = [own for own, _ in reading.roles if own.source == "header" and own.name]

        def candidates(key: str) -> list[Labels]:
            own = find_field(key, headers)
            return [reading.labels_over(own).repeat(length)] if own else []

        kept: np.ndarray = results & kept_by_filters(runs.names, candidates, context, early=True)
        if any(column.present is not None for column in reading.values):
            everywhere = np.ones(length, bool)
            kept &= stacked(
                [everywhere if c.present is None else c.present for c in reading.values]
            )
        if context.settings.metric:
            metrics = runs.names["metric"]
            is_kept = where(metrics, lambda n: not n or is_read(n, context.settings))
            context.unchosen |= dict.fromkeys(
                taken(metrics, np.flatnonzero(results & ~is_kept)).unique()
            )
            kept &= is_kept
        return kept

    def _unreadable(self, column: Field, row: int) -> InputError:
        text, table = column.text_at(row), self.context.tables[self.stack.table[row]]
        place = table.place(self.stack.line[row]) + f", column '{column.word}'" * bool(column.word)
        if text == UNSAVED_FORMULA:
            return InputError(f"{place} is {text}. Open the workbook, and save it again.")
        if column.numbers.states[row] == State.AMBIGUOUS:
            return DoubtError(
                f"{place}: {text} could be {text.replace(',', '.')} or {re.sub('[.,]', '', text)}.",
                [{"decimal": "comma"}, {"decimal": "point"}],
            )
        if np.isfinite(column.numbers.values[row]):
            return InputError(f"{place}: {text} has no % sign, and others have. Write them alike.")
        cause = f"'{text[:60]}' is not a number" if text else "the cell is empty"
        failed = "; for a run that failed, write NaN" * (column in self.reading.values)
        # A metric that cannot be read need not keep the others from being analysed.
        metrics = [
            own for own in self.reading.of("metric") if own.source == "header" and own.levels > 1
        ]
        if metrics and column in self.reading.values:
            name = self.reading.label_over(metrics[0], column)
            choice = {"exclude": {metrics[0].name: (name,)}}
            return DoubtError(f"{place}: {cause}. Correct it{failed}.", [choice])
        return InputError(f"{place}: {cause}. Correct it{failed}{table.file.or_omit}.")

    def _refuse_mixed_metric(self) -> None:
        """A column such as `result` that copies a score on some rows and a loss on others."""
        columns = [] if self.reading.across or self.stack.tool else self.reading.values
        sources = [(column, way) for column in columns if (way := direction_of(column.word))]
        for column in columns if len({way for _, way in sources}) > 1 else ():
            copied = {}
            for source, way in () if direction_of(column.word) else sources:
                filled = ~np.isnan(source.numbers.values)
                if filled.any() and (source.numbers.values == column.numbers.values)[filled].all():
                    copied[way] = source.word
            if len(copied) > 1:
                raise DoubtError(
                    f"{self.stack.place}: '{column.word}' repeats '{copied['higher']}' on some "
                    f"rows and '{copied['lower']}' on others, so it has no one direction.",
                    [{"metric": (copied["higher"], copied["lower"])}],
                )

    def _without_absent(self, runs: Runs) -> Runs:
        """In a wide table the blanks at the end of a sample are no runs; others are failures.

        Under `--failed` all are failures, except among published means.
        """
        states, is_wide = (
            runs.numbers["state"],
            self.reading.across and not self.context.settings.failed,
        )
        if not (is_wide or "n" in runs.numbers) or states.max(initial=0) < State.BLANK:
            return runs
        labels = [runs.names[name] for name in ("metric", "problem", "algorithm")]
        design = [
            own
            for name, own in runs.attributes.items()
            if name in runs.parts or words.role_of(name) == "dimension"
        ]
        samples = groups_of([runs.numbers["table"], *labels, *design], len(runs))
        positions, last = positions_in(samples), np.full(count_of(samples), -1)
        filled = states != State.BLANK
        np.maximum.at(last, samples[filled], positions[filled])
        absent = positions > last[samples]
        if positions.max() == 0:
            # With one value in each cell, a dash says that the algorithm was not run there.
            absent |= states == State.DASH
            self.context.has_blank_cells |= bool(is_wide and absent.any())
        return runs.only(~absent)
