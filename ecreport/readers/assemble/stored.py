"""The study of an archive as runs again, so that it meets the settings as new files do."""

from functools import partial

import numpy as np

from ecreport.model.study import CUT_SHORT, ONLY_PROBLEM, Study
from ecreport.readers.assemble.design import is_varying_size
from ecreport.readers.assemble.runs import FROM_ARCHIVE, STORED_NUMBERS, Runs, labels_in
from ecreport.readers.labels import Labels, column_of, constant, renamed, used
from ecreport.readers.meaning.columns import STORED_STATUS
from ecreport.readers.numbers import State
from ecreport.readers.reading import NAMES


def stored_runs(study: Study) -> list[Runs]:
    frame = study.runs
    numbers = {name: frame[name].to_numpy() for name in STORED_NUMBERS if name in frame}
    if "discarded" in frame:
        numbers["value"] = frame["value"].fillna(frame["discarded"]).to_numpy()
    attributes = labels_in(study.attributes, list(study.attributes.columns))
    if "status" in frame:
        status = column_of(frame, "status")
        attributes[STORED_STATUS] = renamed(status, lambda name: name * (name != CUT_SHORT))
    runs = Runs(
        labels_in(frame, NAMES),
        numbers,
        attributes,
        study.traces,
        resampling=study.resampling,
        budget_name=study.budget_name,
    )
    pieces = [runs]
    if (published := study.published) is not None:
        names = labels_in(published, NAMES[:3]) | {"run": constant("", len(published))}
        columns = {"value": "mean", "std": "std", "n": "n", "optimum": "optimum"}
        numbers = {
            own: published[name].to_numpy(np.float64)
            for own, name in columns.items()
            if name in published
        }
        group = {study.group_name: column_of(published, "group")} if study.group_name else {}
        for n, part in enumerate(study.group_parts):
            group[part] = renamed(column_of(published, "group"), partial(_part_of_group, n))
        pieces.append(Runs(names, numbers, group))
    return [_decomposed(piece, study) for piece in pieces]


def _decomposed(runs: Runs, study: Study) -> Runs:
    length = len(runs.numbers["value"])
    runs.numbers |= {
        "table": np.full(length, FROM_ARCHIVE, np.int32),
        "line": np.zeros(length, np.int32),
        "state": np.isnan(runs.numbers["value"]).view(np.int8) * np.int8(State.FAILED),
    }
    problems = runs.names["problem"]
    parts = list(study.problem_parts)
    if parts and not any(name.startswith(f"{parts[0]}=") for name in study.problems):
        runs.problem_column = parts.pop(0)
    for part in reversed(parts):
        runs.attributes.setdefault(part, _half(problems, part, 2))
        problems = _half(problems, part, 0)
    is_unnamed = study.problems == [ONLY_PROBLEM]
    runs.names["problem"] = constant("", length) if is_unnamed else problems
    # A dimension is part of the name only for as long as it varies.
    runs.parts = tuple(
        name
        for name in (*parts, *filter(None, study.group_parts or [study.group_name]))
        if not (
            name in study.attributes and is_varying_size(name, column_of(study.attributes, name))
        )
    )
    runs.names = {name: used(labels) for name, labels in runs.names.items()}
    return runs


def _part_of_group(position: int, name: str) -> str:
    return name.split("/")[position]


def _half(names: Labels, part: str, side: int) -> Labels:
    """What stands before or after ` part=` in a composite name."""

    def half(name: str) -> str:
        halves = f" {name}".rpartition(f" {part}=")
        return halves[side].strip() if halves[1] else ("" if side else name)

    return renamed(names, half)
