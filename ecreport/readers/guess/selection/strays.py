"""What fits the structure of a study and may still be no part of it. Each is a question."""

import re
from itertools import compress

import numpy as np
import pandas as pd

from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context
from ecreport.readers.fields import Stack
from ecreport.readers.guess.selection.sides import EVERYTHING, keeping
from ecreport.readers.reading import RUN_ROLES
from ecreport.readers.table import Table
from ecreport.readers.words import vocabulary as words

_MOST_COMPARED, _ROUNDING, _HUGE = 100_000, 0.005, 1e150


def refuse_copies(stacks: list[Stack], context: Context) -> None:
    """Stop on a file such as `F1_old.csv` or `F1 copy.csv` beside its original."""
    files = {table.file for stack in stacks for table in stack.tables}
    names = {(file.folders, file.stem) for file in files}
    mark = words.pattern("copy")
    copies = [
        file
        for file in files
        if not file.given
        and (stem := mark.sub("", file.stem)) != file.stem
        and (file.folders, stem) in names
        # Downloads are numbered so too, and then `run (1)` and `run (2)` are further runs.
        and not (re.search(r"\(\d+\)$", file.stem) and (file.folders, f"{stem} (2)") in names)
    ]
    if copies:
        kept = {table for table in context.tables if table.file not in copies}
        raise DoubtError(
            f"{min(file.name for file in copies)} is named like a copy of another file.",
            [keeping(kept, context.tables, context.settings), EVERYTHING],
        )
    for find, cause in (
        (_repeated_tables, "repeats rows of other tables"),
        (_odd_tables, "differs from the other files in its name and its length"),
    ):
        for odd in filter(None, map(find, stacks)):
            raise DoubtError(
                f"{odd[0].place()} {cause}.",
                [keeping({*context.tables} - {*odd}, context.tables, context.settings), EVERYTHING],
            )


def _repeated_tables(stack: Stack) -> list[Table]:
    """Those whose rows all stand in earlier ones, with the same algorithm, run and results."""
    roles = {words.role_of(column.word) for column in stack.columns}
    if "algorithm" not in roles or stack.tool or not 1 < len(stack.tables) <= len(stack) / 4:
        return []
    # Numbered files without a column of runs may be the runs of deterministic algorithms.
    is_numbered = any(re.search(r"\d", name) for own in stack.places for name in own.examples[1:2])
    if len(stack) > _MOST_COMPARED or (is_numbered and not roles & {*RUN_ROLES}):
        return []
    if all(column.is_whole or not column.is_numeric for column in stack.columns):
        return []
    is_old = pd.DataFrame(dict(enumerate(own.cells for own in stack.columns))).duplicated()
    found = is_old.groupby(stack.table).all()
    are_all_here = len(found) == len(stack.tables)  # Filters may have emptied some.
    return list(compress(stack.tables, found)) if are_all_here else []


def _odd_tables(stack: Stack) -> list[Table]:
    """Those such as `final.txt` among `F1.txt`, `F2.txt` and more, which all have one length."""
    stems = {table.file.stem for table in stack.tables}
    usual = {stem for stem in stems if words.is_name(stem) or re.search(r"\d", stem)}
    if stack.tool or not 4 * len(stems) > 4 * len(usual) >= 3 * len(stems):
        return []
    lengths = {len(table.lines) for table in stack.tables if table.file.stem in usual}
    odd = [own for own in stack.tables if own.file.stem not in usual and not own.file.given]
    return [own for own in odd if len(lengths) == 1 and len(own.lines) not in lengths]


def refuse_tests(stacks: list[Stack]) -> None:
    """The statistics and p-values of someone's tests would become metrics of the other tables."""
    for stack in stacks if len(stacks) > 1 else ():
        keys = {words.key_of(column.word) for column in stack.columns}
        has_runs = any(words.role_of(key) in ("run", "fold") for key in keys)
        if keys & words.listed("p_values") and not (has_runs or stack.tables[0].file.given):
            raise DoubtError(f"{stack.place} has p-values, and may hold no results.", [EVERYTHING])


def refuse_total_as_problem(study: Study, settings: Settings) -> None:
    """`ALL` may sum up the other problems, and is also the name of a data set."""
    _refuse_computed(study, settings)
    if len(study.problems) < 3 or any(words.role_of(key) == "problem" for key in settings.where):
        return
    totals = words.pattern("all_problems")
    if found := tuple(name for name in study.problems if totals.fullmatch(name)):
        raise DoubtError(
            f"'{found[0]}' could be a problem, or a summary of the others.",
            [{"exclude": {"problem": found}}, {"where": {"problem": ("*",)}}],
        )


def _refuse_computed(study: Study, settings: Settings) -> None:
    """A last row or column may be the mean or the sum of the others, whatever it is called."""
    runs = study.runs[study.runs["metric"] == study.metrics[0].name]
    if not 0 < len(runs) <= min(len(study.algorithms) * len(study.problems), _MOST_COMPARED):
        return
    table = runs.pivot_table("value", "problem", "algorithm", observed=True)
    table = table.where(table.abs() < _HUGE)
    for role, own in (("problem", table), ("algorithm", table.T)):
        if (
            len(own) < 3
            or own.shape[1] < 2 + (len(own) == 3)
            or role in map(words.role_of, settings.where)
        ):
            continue
        last, rest = own.iloc[-1].to_numpy(), own.iloc[:-1]
        slack = np.minimum(_ROUNDING * np.abs(last), _ROUNDING * 4 * rest.std().to_numpy())
        if any(
            (np.abs(rest.agg(kind).to_numpy() - last) < slack).all() for kind in ("mean", "sum")
        ):
            name = str(own.index[-1])
            raise DoubtError(
                f"'{name}' sums up the other {role}s, and may be none.",
                [{"exclude": {role: (name,)}}, {"where": {role: ("*",)}}],
            )
