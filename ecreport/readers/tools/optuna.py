"""Optuna's `trials_dataframe`.

Where studies are compared, each is one run, and its trials are a trace. Where the trials of a
study go through seeds or problems, or there is only one study, each trial is a run.
"""

import re

import numpy as np

from ecreport.model.plurals import counted
from ecreport.readers.context import Context
from ecreport.readers.fields import joined_cells
from ecreport.readers.labels import groups_of, labels_of
from ecreport.readers.table import SPENT, Cells, Table, Tool
from ecreport.readers.words.vocabulary import role_of

_STATES = {"COMPLETE", "PRUNED", "FAIL", "RUNNING", "WAITING"}
_VALUE = re.compile(r"value|values_.+")
_SETTING = re.compile(r"(?:params|user_attrs)_(.+)")
_BOOKKEEPING = re.compile(r"number|state|datetime_\w+|duration|(?:system_attrs|intermediate).*|")


def recognise(tables: list[Table], context: Context) -> list[Table]:
    own = [table for table in tables if _has_trials(table)]
    studies = {table: _study_labels(table) for table in own}
    is_single = len(own) == 1 and own[0].texts("number").count("0") < 2
    rows = context.settings.rows
    are_runs = rows != "steps" and (rows or is_single or any(map(_varies_design, own)))
    found = {t: _runs(t) if are_runs else _traces(t, studies[t], context) for t in own}
    return [found.get(table, table) for table in tables]


def _has_trials(table: Table) -> bool:
    names = table.names
    has_columns = {"number", "state"} <= {*names} and any(map(_VALUE.fullmatch, names))
    return has_columns and {*table.texts("state")} <= _STATES


def _short(name: str) -> str:
    return match[1] if (match := _SETTING.fullmatch(name)) else name


def _study_labels(table: Table) -> dict[str, list[str]]:
    """The columns that the user has added, and attributes such as a seed."""
    return {
        _short(name): table.texts(name)
        for name in table.names
        if not (_VALUE.fullmatch(name) or _BOOKKEEPING.fullmatch(name) or "params_" in name)
        if role_of(_short(name)) in ("algorithm", "problem", "run")
        or (name == _short(name) and _changes_seldom(table, name))
    }


def _changes_seldom(table: Table, name: str) -> bool:
    """Whether a column changes only where the numbers of the trials start again."""
    texts, numbers = np.array(table.texts(name)), np.array(table.texts("number"))
    return bool(((texts[1:] == texts[:-1]) | (numbers[1:] == "0")).all())


def _varies_design(table: Table) -> bool:
    design = [n for n in table.names if n != _short(n) and role_of(_short(n)) in ("problem", "run")]
    return not all(_changes_seldom(table, name) for name in design)


def _values(table: Table) -> dict[str, Cells]:
    return {name: cells for name, cells in table.by_name.items() if _VALUE.fullmatch(name)}


def _runs(table: Table) -> Table:
    labels = _study_labels(table)
    labels |= {_short(n): table.texts(n) for n in table.names if n.startswith("params_")}
    values = _values(table)
    columns = {**labels, "status": table.texts("state"), **values}
    return table.with_columns(columns, tool=Tool("Optuna", tuple(values)), design=tuple(labels))


def _traces(table: Table, labels: dict[str, list[str]], context: Context) -> Table:
    """A trial that failed or was pruned spends budget. Its value, if any, is not comparable."""
    studies = groups_of([labels_of(own) for own in labels.values()], len(table.lines))
    numbers = np.array([int(n) + 1 if n.isdecimal() else 0 for n in table.texts("number")])
    # A study whose trials begin again is another one.
    studies = np.cumsum(np.diff(studies, prepend=0) != 0) + np.cumsum(numbers == 1)
    spent = np.zeros(studies.max() + 1)
    np.maximum.at(spent, studies, numbers)
    is_complete = np.array(table.texts("state")) == "COMPLETE"
    has_none = np.bincount(studies, is_complete) == 0
    kept = np.flatnonzero(is_complete | (has_none[studies] & (numbers == spent[studies])))
    if count := len(numbers) - int(is_complete.sum()):
        reason = f"{counted(count, 'trial')} not complete, which spend budget and give no value"
        context.skip(table.place(), reason, public=True)
    values = {
        n: np.where(is_complete, table.texts(n), "nan").astype(object) for n in _values(table)
    }
    columns = {**labels, "trials": numbers, SPENT: spent[studies], **values}
    return table.with_columns(
        {name: joined_cells([cells])[kept] for name, cells in columns.items()},
        lines=np.asarray(table.lines)[kept],
        tool=Tool("Optuna", tuple(values), "trials", best_so_far=True),
        design=tuple(labels),
    )
