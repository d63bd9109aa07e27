"""Whether a column holds labels, results or notes, by its name and its own cells."""

import re
from dataclasses import dataclass, field

import numpy as np

from ecreport.readers.fields import Field, Stack
from ecreport.readers.guess.roles.named import NO_LABELS, is_setting, named_role
from ecreport.readers.labels import blank, groups_of
from ecreport.readers.numbers import is_failure, is_number
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.dates import MOMENT
from ecreport.readers.words.metric_names import is_metric, is_surely_metric

_CENSORED = re.compile(r"[<>≤≥]=? ?\d")
_SEQUENCE = re.compile(r"\d+(?:(?:[-; ]|->| -> )\d+){2,}$")
_NO_LABEL = re.compile(rf"[\[({{<].{{12}}|{MOMENT.pattern}|.*\.(?:png|jpe?g|svg|pdf|pkl|pt)$")
FEW_ROWS = 10


@dataclass
class Columns:
    """A column that is in none of these is a note."""

    stated: dict[Field, str]
    """The fields whose role an option, a tool or their meaning settles."""
    labels: list[Field]
    """The fields whose role is open, the stack's places among them."""
    values: list[Field] = field(default_factory=list)
    counter: Field | None = None
    """The column that tells apart the rows that agree in all labels, such as a budget."""
    left_out: dict[Field, str] = field(default_factory=dict)
    is_closed: bool = False
    """The options locate every row, so that no other column is needed as a label."""

    @property
    def named_roles(self) -> set[str | None]:
        """Those that an option or a field's name states."""
        return {*self.stated.values(), *map(named_role, self.labels)}

    def groups(self, stack: Stack, labels: list[Field] | None = None) -> np.ndarray:
        """Number the rows so that those with the same labels are equal."""
        stated = [f for f, role in self.stated.items() if role not in NO_LABELS]
        fields = [*stated, *(self.labels if labels is None else labels)]
        return groups_of([stack.table, *(f.labels for f in fields if f.levels > 1)], len(stack))


def kind_of(column: Field, found: Columns, stack: Stack, is_tidy: bool) -> str | None:
    """`labels`, `values` or None for a note, by the column's name and its own cells."""
    name, leads = column.word, not found.values
    if is_setting(column, stack):
        return "labels"
    if role := named_role(column):
        is_letter = role in ("dimension", "objectives") and len(name) == 1
        leads = leads or all(other.is_whole for other in found.values)
        is_size = (is_tidy or (leads and not stack.columns[-1].is_whole) or not found.values) and (
            column.repeats or any(map(named_role, found.labels))
        )
        return "values" if is_letter and not (is_size or stack.tool) else "labels"
    if not column.is_numeric:
        return _kind_of_text(column, found, stack, is_tidy)
    if stack.tool or stack.is_bare or (is_metric(name) and not words.is_symbol(name)):
        return None if words.is_optimum(name) and is_tidy and column.repeats else "values"
    if not name:
        if column.present is not None and counts_rows(column, stack):
            return None  # Only some of the tables were saved with their index.
        return (
            "labels"
            if column.is_whole
            and leads
            and column.position <= 2
            and column is not stack.columns[-1]
            else "values"
        )
    is_place = words.key_of(name) in ("file", "sheet", "folder")
    if is_place and leads and column.is_whole and column is not stack.columns[-1]:
        return "labels"
    # `mutual_info` and `shortest_path` only end like the names of notes.
    is_result = len(own := words.words_of(name)) > 1 and own[-1] in words.listed("also_results")
    may_be_note = column.is_whole or ((is_tidy or name.islower()) and not is_result)
    if words.is_bookkeeping(name) and may_be_note:
        is_label = words.key_of(name).endswith(("id", "seed")) and column.repeats
        is_label = is_label or (words.hinted_role(name) == "algorithm" and is_balanced(column))
        return "labels" if is_label or (leads and counts_rows(column, stack)) else None
    if words.is_optimum(name) and (is_tidy or leads):
        return "values" if _is_found_by_runs(column, found, is_tidy) else None
    if words.key_of(name) in words.listed("bounds"):
        places = (own.examples for own in stack.places if own.levels > 1)
        has_algorithms = is_tidy or any(words.mostly(words.is_algorithm, own) for own in places)
        is_known = (is_tidy or leads) and not _is_found_by_runs(column, found, has_algorithms)
        return None if is_known else "values"
    if words.is_parameter(name) and (is_tidy or column.repeats or (leads and column.is_whole)):
        return "labels"
    is_size = words.is_size(name) and column.is_whole and leads
    return "labels" if is_size and column is not stack.columns[-1] else "values"


def _is_found_by_runs(column: Field, found: Columns, is_tidy: bool) -> bool:
    """A known optimum or bound goes with its problem. One that differs on most rows is a result."""
    problems = [own.levels for own in found.labels if named_role(own) == "problem"]
    is_clear = is_tidy or any(named_role(own) == "run" for own in found.labels)
    return is_clear and not column.repeats and column.levels > max(problems, default=1)


def _kind_of_text(column: Field, found: Columns, stack: Stack, is_tidy: bool) -> str | None:
    name, cells = column.word, column.examples
    if not column.text_at(0) and (
        stack.is_bare or 10 * (~blank(column.labels)).sum() <= len(stack)
    ):
        return None  # A stray remark.
    texts = [cell for cell in cells if not is_number(cell)]
    # Some formulas are a mere number, and what stands for a missing result has few wordings.
    has_numbers = len(texts) < len(cells) and (
        len(texts) < FEW_ROWS
        or 4 * len(texts) < 3 * len(cells)
        or any(text[0].isdigit() for text in texts[:1])
    )
    has_excuses = any(map(_is_excuse, cells))
    if all(map(MOMENT.match, cells)):
        return None
    if is_surely_metric(name) and any(cell[0].isdigit() for cell in cells):
        return "values"
    # Text such as `>3600` or `OOM killed` may stand where results should.
    if column.position > 1 and name and not words.is_bookkeeping(name):
        is_among_results = words.is_run(name) or words.is_problem(name) or not is_tidy
        if is_among_results and (has_excuses or (has_numbers and found.values)):
            return "values"
    if words.is_bookkeeping(name) and not (column.repeats and _are_known(cells)):
        is_hinted = words.hinted_role(name) or words.key_of(name).endswith("id")
        if is_even_remark(column) or (not (is_tidy or found.values) and is_balanced(column)):
            return "labels"
        return "labels" if is_hinted and (column.repeats or not found.values) else None
    rivals = {other.word for other in stack.columns if other.is_numeric}
    # Behind `GA cost` and `DE cost`, a column of the names GA and DE says which one won.
    if not is_balanced(column):
        is_chosen = words.hinted_role(name) or words.is_parameter(name) or column.levels < FEW_ROWS
        if found.values and not is_chosen and words.mostly(_SEQUENCE.match, cells):
            return None  # A tour or a subset that the run has found.
        rivals |= {word for own in found.values for word in re.split(r"[\s_()]+", own.word)}
    is_verdict = found.values or column.position > 1
    if column.repeats and words.is_setup(name):
        return "labels"
    if _NO_LABEL.match(cells[0]) or (is_verdict and words.mostly(rivals.__contains__, cells)):
        return None
    return "labels" if column.repeats or not found.values or len(stack) < FEW_ROWS else None


def _are_known(cells: list[str]) -> bool:
    """Whether the labels speak for themselves, as Best, Mean and Std do under `Index`."""
    tests = (words.statistic_of, words.is_name, is_surely_metric)
    return len(cells) > 1 and any(words.mostly(test, cells) for test in tests)


def is_even_remark(column: Field) -> bool:
    """Whether a column such as `info` has a few labels equally often, as only a design does."""
    is_remark = not words.listed("remarks").isdisjoint(words.words_of(column.word)[-1:])
    return is_remark and is_balanced(column)


def is_balanced(column: Field) -> bool:
    if not (column.repeats and 1 < column.levels <= FEW_ROWS) or _NO_LABEL.match(column.text_at(0)):
        return False
    return not np.ptp(np.bincount(column.labels.codes))


def _is_excuse(text: str) -> bool:
    own = [word for word in text.split() if word.isalpha()]
    return bool(_CENSORED.match(text)) or (len(own) > 1 and any(map(is_failure, own)))


def counts_rows(column: Field, stack: Stack) -> bool:
    """Whether a column goes 0, 1, 2, … or 1, 2, 3, … down each table that has it."""
    offsets = column.numbers.values - stack.positions
    offsets = offsets if column.present is None else offsets[column.present]
    return bool(len(offsets) and offsets[0] in (0, 1) and (offsets == offsets[0]).all())
