"""The one place that decides what each column of a table is."""

import re
from dataclasses import dataclass, field

import numpy as np

from ecreport.model.errors import InputError
from ecreport.readers.labels import groups_of, names_in, starts_of
from ecreport.readers.layouts.columns import Batch, Column, design_columns, named_columns
from ecreport.readers.meaning.columns import (
    constraint_kind,
    constraint_values,
    is_status,
    may_be_constraint,
    truth_of,
)
from ecreport.readers.metric_names import is_metric
from ecreport.readers.numbers import State, is_failure, is_number
from ecreport.readers.reading import Reading, find_name
from ecreport.readers.table import SPENT
from ecreport.readers.vocabulary import (
    is_algorithm,
    is_bookkeeping,
    is_parameter,
    is_problem,
    is_run,
    is_symbol,
    key_of,
    mostly,
    rank_in_role,
    statistic_of,
)

_LABEL_ROLES = ("algorithm", "problem", "run", "fold", "metric", "dimension", "objectives")
_SAMPLED_NAMES = 500
_FEWEST_COUNTED = 4
_FILE_NAME = re.compile(r"\.(?:png|jpe?g|svg|pdf|csv|json|log|pkl|pt)$")


@dataclass
class Roles:
    """Columns leave `free` as they are given a job."""

    batch: Batch
    reading: Reading
    free: list[Column]
    of: dict[str, list[Column]] = field(default_factory=dict)
    named: list[Column] = field(default_factory=list)
    """Those that options pair, group or filter by."""
    others: list[Column] = field(default_factory=list)
    """Labels without a role: parameters, indexes and notes."""

    def give(self, role: str, column: Column) -> None:
        self.of.setdefault(role, []).append(column)
        self.free = [other for other in self.free if other is not column]
        self.others = [other for other in self.others if other is not column]

    def set_aside(self, column: Column) -> None:
        self.free.remove(column)
        self.others.append(column)

    def skip(self, column: Column, reason: str) -> None:
        self.free.remove(column)
        self.reading.skip(f"{self.batch.place}, column '{column.name}'", reason)

    def columns(self, *roles: str) -> list[Column]:
        return [column for role in roles for column in self.of.get(role, ())]

    def is_asked_for(self, column: Column) -> bool:
        return any(find_name(name, [column.name]) for name in self.reading.settings.metric)

    def samples(self, *more: Column) -> np.ndarray:
        """Which rows share their table and all labels but the run."""
        roles = (
            "algorithm",
            "problem",
            "metric",
            "dimension",
            "objectives",
            "setting",
            "statistic",
        )
        design = [c for c in self.named if c not in self.columns("run", "fold", "budget")]
        design = [c for c in design if not self.is_named_by(c, self.reading.settings.paired_by)]
        labels = [column.labels for column in (*self.columns(*roles), *design, *more)]
        return groups_of([self.batch.table, *labels], len(self.batch))

    def run_columns(self) -> list[Column]:
        paired = [c for c in self.named if self.is_named_by(c, self.reading.settings.paired_by)]
        return [*self.columns("run", "fold"), *paired]

    def is_named_by(self, column: Column, names: tuple[str, ...]) -> bool:
        return any(self.batch.find(name) is column for name in names)


def label_roles(batch: Batch, reading: Reading) -> Roles:
    """Settle the columns that hold labels. The free ones that remain hold numbers."""
    roles = Roles(batch, reading, list(batch.columns))
    reading.columns |= dict.fromkeys(column.name for column in batch.columns if column.name)
    _by_options(roles)
    _by_name(roles)
    _by_meaning(roles)
    _set_named_aside(roles)
    for column in list(roles.free):
        if column.is_label or not column.is_numeric or _is_no_result(column, roles):
            roles.set_aside(column)
    _by_content(roles)
    return roles


def _by_options(roles: Roles) -> None:
    settings, batch = roles.reading.settings, roles.batch
    for role, names in settings.column.items():
        for column in filter(None, map(batch.find, names)):
            if column not in roles.free:
                raise InputError(f"--column gives '{column.name}' two roles. Give it one.")
            roles.give(role, column)
    for job, name in (("optimum", settings.optimum), ("spent", SPENT if batch.tool else None)):
        if name and (found := batch.find(name)) and found in roles.free:
            roles.give(job, found)
    if batch.tool and batch.tool.budget and "budget" not in roles.of:
        roles.give("budget", next(c for c in batch.columns if c.name == batch.tool.budget))
    for job in ("budget", "metric"):
        if len(roles.of.get(job, ())) > 1:
            raise InputError(f"--column {job} takes one column.")


def _by_name(roles: Roles) -> None:
    settings = roles.reading.settings
    for role in _LABEL_ROLES:
        found = [c for c in roles.free if c.role == role and _may_be(c, role, roles)]
        if role != "run" and role != "fold":
            found = [c for c in found if not roles.is_named_by(c, settings.paired_by)]
        if role in ("problem", "dimension", "objectives"):
            found = [c for c in found if not roles.is_named_by(c, settings.factor)]
        if found and role not in roles.of:
            # `benchmark` may be the one suite, and `function_id` may stand beside `function`.
            found.sort(
                key=lambda c: (not c.is_label, _is_constant(c), rank_in_role(c.name), c.is_numeric)
            )
            best = found[0]
            roles.give(role, best)
            found.remove(best)
        for column in found:
            roles.set_aside(column)


def _by_meaning(roles: Roles) -> None:
    """Statuses and constraints describe the runs, so they have no say in the layout."""
    settings = roles.reading.settings
    for column in [column for column in roles.free if column.name]:
        first = column.text_at(0)
        is_measured = is_number(first) and np.isnan(truth_of(first))
        if is_status(column.name, [first] if is_measured else some_names(column), settings):
            roles.give("status", column)
        elif may_be_constraint(column.name, settings):
            values = column.numbers.values
            if column.numbers.states.max() > State.BLANK:
                values = constraint_values(names_in(column.labels))[column.labels.codes]
            others = [c for c in roles.free if c is not column and c.is_numeric and not c.is_label]
            if others and constraint_kind(column.name, values, settings):
                roles.give("constraint", column)
        elif roles.is_named_by(column, settings.keep_column) and not roles.is_asked_for(column):
            roles.set_aside(column)


def _may_be(column: Column, role: str, roles: Roles) -> bool:
    """An algorithm may be called RUN or D, and then its column holds results."""
    if column.is_label or roles.batch.tool:
        return True
    if not column.is_numeric or all(map(is_failure, some_names(column, 2))):
        if role == "fold" or key_of(column.name) in ("experiment", "exp"):
            return all(map(is_run, some_names(column)))  # Not `train` and `test`.
        return role != "objectives" or column.is_numeric
    values = column.numbers.values
    whole = column.is_whole or not (values > np.floor(values)).any()
    if role in ("algorithm", "problem"):
        return whole or column is roles.batch.columns[0] or repeats(column)
    if role in ("run", "fold"):
        return whole
    if role == "metric" or not whole or (values < 1).any():
        return False
    has_place = "algorithm" in roles.of or _precedes_results(column, roles)
    return len(column.name) > 1 or (has_place and (repeats(column) or "problem" in roles.of))


def _precedes_results(column: Column, roles: Roles) -> bool:
    """Whether a column leads the numbers, or stands among integers that lead the fractions."""
    numeric = [other for other in roles.free if other.is_numeric]
    before = numeric[: numeric.index(column)]
    return not before or (all(other.is_whole for other in before) and not numeric[-1].is_whole)


def some_names(column: Column, most: int = _SAMPLED_NAMES) -> list[str]:
    if isinstance(column.cells, np.ndarray) and column.cells.dtype != object:
        return [column.text_at(row) for row in range(min(most, len(column.cells)))]
    return [name for name in column.labels.categories[:most] if name]


def _is_constant(column: Column) -> bool:
    return column.role in ("algorithm", "problem") and len(column.labels.categories) == 1


def repeats(column: Column) -> bool:
    return 2 * len(column.labels.categories) <= len(column.cells)


def _set_named_aside(roles: Roles) -> None:
    settings, batch = roles.reading.settings, roles.batch
    design = [batch.find(name) for name in design_columns(settings)]
    for column in dict.fromkeys(filter(None, map(batch.find, named_columns(settings)))):
        holds_results = is_metric(column.name) or column.role in ("budget", "clock")
        if column in design or column.is_label or not (column.is_numeric and holds_results):
            roles.named.append(column)
            roles.free = [other for other in roles.free if other is not column]
            roles.others = [other for other in roles.others if other is not column]


def _is_no_result(column: Column, roles: Roles) -> bool:
    batch = roles.batch
    if roles.is_asked_for(column) or batch.tables[0].header is None:
        return False
    if not column.name:
        return column.is_whole and column in batch.columns[:2] and len(batch.columns) > 1
    if is_metric(column.name) and not is_symbol(column.name):
        return False
    if is_bookkeeping(column.name):
        return column.is_whole or "algorithm" in roles.of or column.name.islower()
    if is_parameter(column.name) or is_counter(column, batch):
        return True
    if is_symbol(column.name) and "algorithm" not in roles.of:
        is_size = column.is_whole and not batch.columns[-1].is_whole
        return (repeats(column) and (is_size or not column.name.isupper())) or _is_grid(column)
    return False


def is_counter(column: Column, batch: Batch) -> bool:
    """Whether the first of several columns numbers the rows of each table."""
    if column is not batch.columns[0] or len(batch.columns) < 2 or not column.is_whole:
        return False
    if len(batch) < _FEWEST_COUNTED * len(batch.tables) or column.role in ("budget", "clock"):
        return False
    offsets = column.numbers.values - row_numbers(batch, "").cells
    return bool(offsets[0] in (0, -1) and (offsets == offsets[0]).all())


def _is_grid(column: Column) -> bool:
    counts = np.bincount(column.labels.codes)
    return len(counts) > 1 and counts.min() == counts.max() > 1


def _by_content(roles: Roles) -> None:
    """A column with no name, or an unknown one, may still show what it lists."""
    for column in roles.columns("metric"):
        if _listed(some_names(column)) == "statistic":
            roles.give("statistic", roles.of.pop("metric")[0])
    for column in list(roles.others):
        if column.is_numeric or column.is_label or (is_note(column) and "algorithm" in roles.of):
            continue
        role = _listed(some_names(column))
        is_barred = (role == "metric" and column.name) or (
            role == "algorithm" and roles.reading.settings.factor
        )
        if role and role not in roles.of and not is_barred:
            roles.give(role, column)


def _listed(names: list[str]) -> str | None:
    if not names or _FILE_NAME.search(names[0]):
        return None
    if all(map(statistic_of, names)) and "mean" in map(statistic_of, names):
        return "statistic"
    if all(map(is_run, names)):
        return "run"
    if mostly(is_problem, names):
        return "problem"
    if mostly(is_algorithm, names):
        return "algorithm"
    return "metric" if len(names) > 1 and all(map(is_metric, names)) else None


def is_note(column: Column) -> bool:
    return is_bookkeeping(column.name) and not column.name.casefold().endswith("id")


def row_numbers(batch: Batch, name: str) -> Column:
    """1, 2, 3, … down each table."""
    rows = np.arange(len(batch))
    first = np.maximum.accumulate(np.where(starts_of(batch.table), rows, 0))
    return Column((name,), rows - first + 1, is_label=True)
