"""`--normalize`: the two values that score 0 and 1 on each problem, from algorithms or a file."""

import os
import shlex
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError, did_you_mean, some_of
from ecreport.model.settings import Settings
from ecreport.model.study import Source, Study
from ecreport.readers.context import find_name
from ecreport.readers.extract import side_columns
from ecreport.readers.fields import Field
from ecreport.readers.files import InputFile
from ecreport.readers.words.vocabulary import role_of

_ENDS = ["low", "high"]
_WORDS = ("range", "none")


def scales_file(settings: Settings) -> InputFile | None:
    """The file that the option names, if it names one."""
    name = settings.normalize
    if name is None or name in _WORDS or not os.path.isfile(name):  # noqa: PTH113
        return None
    return InputFile(Path(name), Path(name).name)


def with_scales(study: Study, settings: Settings, base: Study | None, named_anew: bool) -> Study:
    """The study with its `scales`, and without the two algorithms that gave them.

    `base` is an archive's study, whose scales stand in for the algorithms, and for the file
    unless that is `named_anew`.
    """
    choice, stored = settings.normalize, base.scales_from if base else ()
    is_stored = bool(stored) and _names(choice or "", stored)
    if len(stored) == 2 and not is_stored:
        raise InputError(
            f"--normalize left {stored[0]} and {stored[1]} out before the runs were stored, and "
            "that cannot be undone. To change it, build from the result files."
        )
    if choice is None or choice in _WORDS:
        return study
    names: tuple[str, ...]
    if (named_anew or not is_stored) and (file := scales_file(settings)):
        scales, names = _from_file(study, file, settings), (file.name,)
        source = Source(file.name, file.sha256, "ends of the problems' scales")
        study = replace(study, sources=tuple(dict.fromkeys((*study.sources, source))))
    elif is_stored and base and base.scales is not None and not {*stored} & {*study.algorithms}:
        scales, names = base.scales, stored
    else:
        names = _two_algorithms(choice, study.algorithms)
        if settings.control in names:
            raise InputError(
                f"--normalize leaves {settings.control} out of the comparisons, so it cannot be "
                "the control. Name another, or use --normalize range."
            )
        scales, study = _from_algorithms(study, names, settings), _without(study, names)
    return replace(study, scales=_covering(study, scales, names), scales_from=names)


def _names(choice: str, names: tuple[str, ...]) -> bool:
    """Whether the option's value names these two algorithms, or this file."""
    typed = ",".join(part.strip() for part in choice.split(","))
    return ",".join(names) in (choice, typed, Path(choice).name)


def _two_algorithms(choice: str, known: list[str]) -> tuple[str, ...]:
    """A name may hold commas itself, so every comma is tried."""
    splits = [
        (choice[:place].strip(), choice[place + 1 :].strip())
        for place, character in enumerate(choice)
        if character == ","
    ]
    if not splits:
        raise InputError(
            f"--normalize {Path(choice).name}: there is no such file. Give a file with a problem "
            "and its two ends in each row, the two algorithms that score 0 and 1 as LOW,HIGH, "
            "range for each problem's worst and best run, or none."
        )
    names = max(splits, key=lambda split: sum(name in known for name in split))
    for name in names:
        if name not in known:
            hint = did_you_mean(name, known)
            raise InputError(f"--normalize: there is no algorithm '{name}'. {hint}")
    if names[0] == names[1]:
        raise InputError(
            f"--normalize: '{names[0]}' cannot score both 0 and 1. Name two algorithms, or use "
            "--normalize range."
        )
    if len(known) == 2:
        raise InputError(
            f"--normalize leaves {names[0]} and {names[1]} out of the comparisons, and there is "
            "no other algorithm. Use --normalize range."
        )
    return names


def _keys(study: Study) -> list[str]:
    return [name for name in ("group", "metric", "problem") if name in study.runs]


def _from_algorithms(study: Study, names: tuple[str, ...], settings: Settings) -> pd.DataFrame:
    """The mean of each one's runs. A failed run leaves no mean, unless such runs are dropped.

    Nor does an infeasible one, whose value may lie beyond all that is possible.
    """
    runs = study.runs[study.runs["algorithm"].isin(names)]
    runs = runs.assign(value=_final_values(study, runs, settings))
    if study.published is not None:
        runs = pd.concat([runs, study.published.rename(columns={"mean": "value"})])
    if settings.failed == "drop":
        runs = runs.dropna(subset="value")
    if "violation" in runs:
        infeasible = runs["violation"] > settings.violation_tolerance
        runs = runs.assign(value=runs["value"].mask(infeasible))
    keys = _keys(study)
    # Sorted, so that the order of the rows does not change the last digit of a mean.
    values = runs.sort_values("value").groupby([*keys, "algorithm"], observed=True)["value"]
    means = values.mean().where(values.count() == values.size()).unstack("algorithm")
    return means.reindex(columns=list(names)).set_axis(_ENDS, axis=1).reset_index()


def _final_values(study: Study, runs: pd.DataFrame, settings: Settings) -> "pd.Series[float]":
    """The runs' results under `--trace`, as the other algorithms' will be taken."""
    values = runs["value"]
    if study.traces is None:
        return values
    records = study.traces[study.traces["row"].isin(runs.index)]
    if settings.last:
        records = records.groupby("row").tail(settings.last)
    by_run = records.groupby("row")["value"].agg(["min", "max", "mean"]).reindex(runs.index)
    for metric in study.metrics:
        context = settings.trace or ("best" if metric.best_so_far else "logged")
        if context != "logged":
            best = "max" if metric.better == "higher" else "min"
            read = by_run[best if context == "best" else "mean"]
            own = (runs["metric"] == metric.name) & values.notna() & read.notna()
            values = values.mask(own, read)
    return values


def _without(study: Study, names: tuple[str, ...]) -> Study:
    """The study without these algorithms, and without what only they ran."""
    kept = ~study.runs["algorithm"].isin(names).to_numpy()
    runs, traces, published = study.runs[kept].reset_index(drop=True), study.traces, study.published
    if traces is not None:
        traces = traces[kept[traces["row"]]].reset_index(drop=True)
        traces["row"] = (np.cumsum(kept) - 1)[traces["row"]].astype(traces["row"].to_numpy().dtype)
    if published is not None:
        published = published[~published["algorithm"].isin(names)].reset_index(drop=True)
    frames = [runs] if published is None else [runs, published]
    for key in (*_keys(study), "algorithm"):
        used = {name for frame in frames for name in frame[key].unique()}
        remaining = [name for name in runs[key].cat.categories if name in used]
        for frame in frames:
            frame[key] = frame[key].cat.set_categories(remaining)
    runs["run"] = runs["run"].cat.remove_unused_categories()
    attributes = study.attributes[kept].reset_index(drop=True)
    for name in attributes:
        attributes[name] = attributes[name].cat.remove_unused_categories()
    return replace(
        study,
        runs=runs,
        attributes=attributes,
        metrics=tuple(m for m in study.metrics if m.name in runs["metric"].cat.categories),
        traces=None if traces is None or traces.empty else traces,
        published=None if published is None or published.empty else published,
    )


def _from_file(study: Study, file: InputFile, settings: Settings) -> pd.DataFrame:
    columns = side_columns(file, settings)
    labels = _labels(study)
    table = _table_of(columns, labels, file)
    keys = [name for name in table.columns if name not in _ENDS]
    numeric = [metric.name for metric in study.metrics if not metric.binary]
    if "metric" not in keys and len(numeric) > 1:
        raise InputError(
            f"--normalize: {file.name} could concern any of {some_of(numeric)}. Choose one with "
            "--metric, or give the file a column called metric."
        )
    if len(repeated := table[table.duplicated(keys)]):
        problem = repeated["problem"].iloc[0]
        raise InputError(f"--normalize: {file.name} has two scales for {problem}. Remove one.")
    labels = labels[labels["metric"].isin(numeric)]
    wanted = labels[keys].astype(str)
    # A file may name the function alone, of a problem such as `F1 D=10`.
    if len(study.problem_parts) > 1:
        whole = wanted["problem"].isin(table["problem"])
        wanted["problem"] = wanted["problem"].where(whole, labels[study.problem_parts[0]])
    found = wanted.merge(table, how="left", on=keys)[_ENDS]
    return pd.concat([labels[_keys(study)].reset_index(drop=True), found], axis=1)


def _table_of(columns: list[Field], labels: pd.DataFrame, file: InputFile) -> pd.DataFrame:
    """The file's distinct rows: their labels, `low` and `high`."""
    numbers = [column.numbers.values for column in columns if column.is_numeric]
    names = [column.name for column in columns]
    # As in {"Pong": [-20.7, 14.6]}, each problem may be a column of two values.
    if {*names} & {*labels["problem"]} and [len(ends) for ends in numbers] == [2] * len(columns):
        return pd.DataFrame(numbers, columns=_ENDS).assign(problem=names)
    keys = _key_columns(columns, labels)
    ends = [column for column in columns if column not in keys.values() and column.is_numeric]
    if len(ends) != 2:
        raise InputError(
            f"--normalize: {file.name} needs one table with a column of problems and two of "
            f"numbers, the values that score 0 and 1. It has {len(ends)} of numbers."
        )
    table = pd.DataFrame({key: column.labels.tolist() for key, column in keys.items()})
    return table.assign(low=ends[0].numbers.values, high=ends[1].numbers.values).drop_duplicates()


def _labels(study: Study) -> pd.DataFrame:
    """A row for each problem of each group and metric, with the input's columns that name it."""
    first = study.runs[_keys(study)].drop_duplicates()
    parts = [name for name in (*study.problem_parts, study.group_name) if name in study.attributes]
    own = study.attributes.loc[first.index, list(dict.fromkeys(parts))].astype(str)
    return pd.concat([first, own.drop(columns=_keys(study), errors="ignore")], axis=1)


def _key_columns(columns: list[Field], labels: pd.DataFrame) -> dict[str, Field]:
    """The file's columns that say what a row is about, under the names that `labels` has."""
    if not columns:
        return {}
    problem = next((column for column in columns if role_of(column.word) == "problem"), columns[0])
    keys = {"problem": problem}
    for column in columns:
        name = (
            "metric"
            if role_of(column.word) == "metric"
            else find_name(column.name, list(labels.columns))
        )
        if name and column is not problem:
            keys[name] = column
    return keys


def _covering(study: Study, scales: pd.DataFrame, names: tuple[str, ...]) -> pd.DataFrame:
    """The scales of the study's problems. A metric has one for every problem, or none at all."""
    keys = _keys(study)
    frames = [study.runs] if study.published is None else [study.runs, study.published]
    wanted = pd.concat([frame[keys].drop_duplicates() for frame in frames]).drop_duplicates()
    wanted = wanted.sort_values(keys, ignore_index=True)
    as_text = dict.fromkeys(keys, str)
    found = wanted.astype(as_text).merge(scales.astype(as_text), how="left", on=keys)[_ENDS]
    known = np.isfinite(found.to_numpy(float))
    scaled = wanted["metric"].isin(wanted["metric"][known.any(axis=1)]) | ~known.any()
    feasible = ", feasible" * ("violation" in study.runs and len(names) == 2)
    for end, name in enumerate((names[0], names[-1])):
        if len(lacking := wanted["problem"][scaled & ~known[:, end]].unique()):
            exclude = shlex.quote(f"problem={lacking[0]}")
            raise InputError(
                f"--normalize: {name} has no finite{feasible} value for {some_of(list(lacking))}. "
                f"Add the value, leave the problem out with --exclude {exclude}, or "
                "use --normalize range."
            )
    return wanted.join(found).take(np.flatnonzero(scaled)).reset_index(drop=True)
