"""The labels of a table's rows, once its columns have their roles."""

import re

import numpy as np

from ecreport.model.errors import InputError
from ecreport.readers.assembly.runs import NAMES, Runs
from ecreport.readers.labels import (
    Labels,
    blank,
    composed,
    constant,
    count_of,
    names_in,
    renamed,
    starts_of,
    taken,
    used,
)
from ecreport.readers.layouts.columns import PLACES, Column
from ecreport.readers.layouts.roles import Roles, some_names
from ecreport.readers.meaning.columns import is_goal, names_goal
from ecreport.readers.numbers import is_number
from ecreport.readers.vocabulary import is_bookkeeping, role_of

_FEW_LEVELS = 12
_PATH = re.compile(r"^[/~]|^[A-Za-z]:[\\/]|\\.*\\|/.*/")


def labels_by_row(roles: Roles) -> Runs:
    batch = roles.batch
    for column in roles.columns("algorithm", "problem", "metric", "dimension", "objectives"):
        column.labels = _filled(column, roles)
    for column in roles.columns("run", "fold", "dimension", "objectives"):
        if not (isinstance(column.cells, np.ndarray) and column.cells.dtype != object):
            column.labels = renamed(column.labels, lambda name: name.removesuffix(".0"))
    problem = roles.columns("problem")
    is_bare = len(problem) == 1 or (problem and not _needs_name(problem[0].name, problem[0].labels))
    primary, parts = (problem[:1], problem[1:]) if is_bare else ([], problem)
    parts = [*parts, *roles.columns("setting")]
    run, resampling = _run_columns(roles)
    columns = {"problem": primary, "run": run}
    names = {name: constant("", len(batch)) for name in NAMES}
    for role in (*NAMES, "statistic"):
        if own := columns.get(role, roles.columns(role)):
            labels = [(column.name, column.labels) for column in own]
            names[role] = joined_name(labels) if len(own) > 1 else own[0].labels
    algorithm = roles.columns("algorithm")
    is_role = [*primary, *run, *algorithm, *roles.columns("metric")]
    design = [c for c in roles.named if c not in is_role or _is_design(c, roles)]
    kept = [*parts, *roles.columns("dimension", "objectives"), *design, *resampling]
    kept += roles.columns("status", "constraint")
    kept += [*(algorithm if len(algorithm) > 1 else ()), *_worth_keeping(roles, kept + is_role)]
    return Runs(
        names,
        {"table": batch.table, "line": batch.line},
        {column.name: column.labels for column in batch.columns if column in kept}
        | _statuses(roles)
        | _asked_for(roles),
        problem_column=(primary[0].name if primary else "") or "problem",
        parts=tuple(column.name for column in parts),
        resampling=tuple(column.name for column in resampling),
    )


def _statuses(roles: Roles) -> dict[str, Labels]:
    """A blank status differs from that of a table without the column, which stays ""."""
    settings = roles.reading.settings
    goals = [
        column
        for column in roles.batch.columns
        if names_goal(column.name) and is_goal(column.name, some_names(column), settings)
    ]
    return {
        column.name: renamed(column.labels, lambda name: name or "blank")
        for column in (*roles.columns("status"), *goals)
    }


def _asked_for(roles: Roles) -> dict[str, Labels]:
    columns = map(roles.batch.find, roles.reading.settings.keep_column)
    return {column.name: column.labels for column in columns if column}


def _is_design(column: Column, roles: Roles) -> bool:
    settings = roles.reading.settings
    names = (*settings.paired_by, *settings.factor, *settings.group_by)
    return roles.is_named_by(column, names) and column.name != "run"


def _needs_name(name: str, labels: Labels) -> bool:
    """`M=3` needs its column's name to be understood; `DTLZ2` does not."""
    values = [value for value in labels.categories[:100] if value]
    return role_of(name) not in ("problem", "algorithm", "run") and all(map(is_number, values))


def joined_name(parts: list[tuple[str, Labels]]) -> Labels:
    prefixed = [(f"{name}=" * _needs_name(name, labels), labels) for name, labels in parts]
    return composed(prefixed, " / " if sum(not prefix for prefix, _ in prefixed) > 1 else " ")


def _run_columns(roles: Roles) -> tuple[list[Column], list[Column]]:
    """Those that name a run, and those of them that say it is a resample."""
    run, fold = roles.columns("run"), roles.columns("fold")
    if all(column.is_label and column.name in PLACES for column in run):
        run = []
    if not fold:
        return run, []
    # A seed beside folds that already tell the rows apart is no repetition.
    if run and count_of(roles.samples(*fold)) == count_of(roles.samples(*fold, *run)):
        roles.others += roles.of.pop("run")
        run = []
    return [*run, *fold], [*run, *fold]


def _filled(column: Column, roles: Roles) -> Labels:
    """A name that is written once above blank cells, as merged cells are saved, fills them."""
    labels, batch = column.labels, roles.batch
    empty = blank(labels)
    if not empty.any():
        return labels
    starts = starts_of(batch.table)
    repeats = ~empty & ~starts_of(labels.codes) & ~starts
    if not repeats.any() and not (empty & starts).any():
        rows = np.maximum.accumulate(np.where(empty, 0, np.arange(len(empty))))
        stretches = np.diff(np.flatnonzero(~empty), append=len(empty))
        if 2 * (stretches > 1).sum() > len(stretches) or _restart(~empty, roles):
            return used(taken(labels, rows))
    row = int(empty.argmax())
    place = roles.reading.tables[batch.table[row]].place(batch.line[row])
    raise InputError(f"{place} has no {column.name or 'name'}. Fill it in, or remove the row.")


def _restart(named: np.ndarray, roles: Roles) -> bool:
    """Whether a size such as M starts from the same value on each row that has a name."""
    sizes = (column.labels.codes for column in roles.columns("dimension", "objectives"))
    return any(np.array_equal(codes == codes[0], named) for codes in sizes)


def _worth_keeping(roles: Roles, taken_already: list[Column]) -> list[Column]:
    """Labels that may explain a repeated run. The Study keeps only those that it uses."""
    kept = []
    for column in roles.others:
        if column in taken_already or not column.name:
            continue
        names = names_in(column.labels)
        is_note = not column.is_whole and len(names) > max(len(column.cells) // 2, _FEW_LEVELS)
        is_private = is_bookkeeping(column.name) and column.role != "run"
        if not (is_note or is_private or any(map(_PATH.search, names))) or column.is_label:
            kept.append(column)
        if not (column.is_label or column.role or roles.batch.tool):
            advice = "; --column value=NAME,… names the results" * column.is_numeric
            place = f"{roles.batch.place}, column '{column.name}'"
            roles.reading.skip(place, f"taken for a label, not a result{advice}")
    return kept
