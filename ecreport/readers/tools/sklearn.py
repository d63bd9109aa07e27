"""scikit-learn: `cv_results_` of a search, and the result of `cross_validate`."""

import re
from collections import Counter

import numpy as np

from ecreport.readers.context import Context, is_asked
from ecreport.readers.fields import Field, joined_cells
from ecreport.readers.labels import groups_of, positions_in
from ecreport.readers.table import Cells, Table, Tool
from ecreport.readers.words.metric_names import direction_of
from ecreport.readers.words.vocabulary import role_of, words_of

_SPLIT = re.compile(r"split(\d+)_((?:test|train)_.+)")
_SCORE = re.compile(r"(?:test|train)_.+")
_TIMES = ("fit_time", "score_time")
_NO_LABEL = re.compile(r"(?:mean|std|rank)_(?:test_.+|train_.+|\w+_time)|params|iter|estimator|")


def recognise(tables: list[Table], context: Context) -> list[Table]:
    found = []
    for table in tables:
        if "split0_test_" in " ".join(table.names) and any(map(_is_parameter, table.names)):
            table = _search(table, context)
        elif {*_TIMES} <= {*table.names} and any(map(_SCORE.fullmatch, table.names)):
            table = _cross_validation(table)
        if table.tool and table.tool.name == "scikit-learn":
            _declare_directions(table, context)
        found.append(table)
    return found


def _is_parameter(name: str) -> bool:
    return name.startswith("param_") or name in ("params", "n_resources")


def _tool(names: list[str]) -> Tool:
    return Tool("scikit-learn", tuple(name for name in names if name.startswith("test_")))


def _search(table: Table, context: Context) -> Table:
    """A row for each candidate and fold."""
    scores: dict[str, dict[int, Cells]] = {}
    labels = {"algorithm": _candidates(table)}
    for name in table.names:
        if split := _SPLIT.fullmatch(name):
            scores.setdefault(split[2], {})[int(split[1])] = table.by_name[name]
        elif not _NO_LABEL.fullmatch(name) and (not _is_parameter(name) or is_asked(name, context)):
            labels.setdefault(name, table.texts(name))
    folds, blank = sorted(set().union(*scores.values())), [""] * len(table.lines)
    columns: dict[str, Cells] = {name: own * len(folds) for name, own in labels.items()}
    columns["fold"] = np.repeat(folds, len(table.lines))
    for name, own in scores.items():
        columns[name] = joined_cells([own.get(fold, blank) for fold in folds])
    lines = np.tile(table.lines, len(folds))
    return table.with_columns(columns, lines=lines, tool=_tool(list(scores)))


def _candidates(table: Table) -> list[str]:
    """Names such as `C=1 kernel=rbf`, after that of the model if the user has added it."""
    settings = [name for name in table.names if _is_parameter(name) and name != "params"]
    varying = [name for name in settings if len(set(table.texts(name))) > 1] or settings
    parts = [table.texts(name) for name in table.names if role_of(name) == "algorithm"]
    for name in varying or ["params"]:
        short = name.removeprefix("param_")
        parts.append([f"{short}={text}" * (text not in ("", "null")) for text in table.texts(name)])
    names = [" ".join(filter(None, own)) or "defaults" for own in zip(*parts, strict=True)]
    # A random search may draw one candidate twice.
    others = [table.texts(name) for name in table.names if role_of(name) in ("problem", "run")]
    seen = Counter[tuple[str, ...]]()
    for row, key in enumerate(list(zip(names, *others, strict=True))):
        seen[key] += 1
        names[row] += f" ({seen[key]})" * (seen[key] > 1)
    return names


def _cross_validation(table: Table) -> Table:
    """Its rows are folds, also where the results of several models stand under each other."""
    columns = {name: own for name, own in table.by_name.items() if not _NO_LABEL.fullmatch(name)}
    labels = [name for name in columns if not (_SCORE.fullmatch(name) or name in _TIMES)]
    if "fold" not in map(role_of, labels):
        fields = [Field(name, joined_cells([columns[name]])) for name in labels]
        folds = positions_in(groups_of([own.labels for own in fields], len(table.lines)))
        if not folds.any():
            return table  # A row of means for each model.
        columns["fold"] = folds
    return table.with_columns(columns, tool=_tool(list(columns)))


def _declare_directions(table: Table, context: Context) -> None:
    """Scorers are maximised, and negate errors. A positive error is of the user's own making."""
    for name in filter(_SCORE.fullmatch, table.names):
        is_error = any(word == "neg" or direction_of(word) == "lower" for word in words_of(name))
        values = Field(name, joined_cells([table.by_name[name]]), marks=table.marks).numbers.values
        if not (is_error and (values > 0).any()):
            context.declare(name, "higher", table.place())
