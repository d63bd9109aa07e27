"""Reads on from an earlier analysis, such as an archive's, and keeps the settings true to it."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from ecreport.api.request import Request
from ecreport.model.analysis import Analysis
from ecreport.model.errors import InputError
from ecreport.model.fronts import FROM_THE_RUNS
from ecreport.model.option import EVERY_METRIC, flag_of
from ecreport.model.settings import IN_METRIC_UNITS, Settings
from ecreport.model.study import Study
from ecreport.readers import Reader, filter_text, names_algorithms

# These said how to read the earlier files, and say nothing of files that are added.
_FOR_FILES = (
    "column",
    "pattern",
    "line",
    "restarted",
    "rows",
    "across",
    "decimal",
    "encoding",
    "published_runs",
    "number_repeats",
)
# These have changed the stored runs for good.
_APPLIED = ("metric", "where", "exclude", "optimum")
_BY_METRIC = (*IN_METRIC_UNITS, "problem_targets")
_FROM_THE_FILES = "To change it, build from the result files."


def read_further(request: Request, earlier: Analysis, reader: Reader) -> tuple[Study, Settings]:
    """The earlier runs under the request's settings, with those of any further inputs."""
    stored, given = earlier.settings, request.given_settings()
    settings = _with_applied(request.settings(), stored)
    for_files = {name: getattr(given, name) for name in _FOR_FILES}
    if not request.inputs:
        _refuse_rereading(settings, stored)
    optimum = given.optimum if request.inputs or _is_another_optimum(given, stored) else None
    # A stored direction may be that of a metric which the archive does not hold.
    held = {metric.name.casefold() for metric in earlier.study.metrics} | {EVERY_METRIC}
    held |= {objective.name.casefold() for objective in earlier.study.objectives}
    better = {
        name: direction
        for name, direction in settings.better.items()
        if name.casefold() in held or name not in stored.better
    }
    reopened = _choices_of_algorithms(settings, given) if request.inputs else {}
    filters: dict[str, Any] = {
        name: {k: v for k, v in getattr(settings, name).items() if k not in reopened.get(name, ())}
        for name in ("where", "exclude")
    }
    for_reading = replace(settings, optimum=optimum, better=better, **for_files, **filters)
    for_reading = replace(for_reading, reference_front=_new_reference_front(given, stored))
    study = reader(request.inputs, for_reading, earlier.study)
    study, settings = _with_rivals_admitted(study, settings, earlier.study, reopened)
    read_alike = all(value == getattr(stored, name) for name, value in for_files.items())
    if not earlier.study.inputs or (request.inputs and not read_alike):
        study = replace(study, inputs=())
    return study, _without_lost(settings, given, earlier.study, study)


def _choices_of_algorithms(settings: Settings, given: Settings) -> dict[str, list[str]]:
    """The keys of stored filters that chose algorithms. Adding a rival's file overrules them."""
    return {
        name: [
            key
            for key in getattr(settings, name)
            if names_algorithms(key, settings) and key not in getattr(given, name)
        ]
        for name in ("where", "exclude")
    }


def _with_rivals_admitted(
    study: Study, settings: Settings, earlier: Study, reopened: dict[str, list[str]]
) -> tuple[Study, Settings]:
    """The study and its settings no longer say that an algorithm which has joined was left out."""
    rivals = [name for name in study.algorithms if name not in earlier.algorithms]
    where, exclude = dict(settings.where), dict(settings.exclude)
    reworded = {}
    for key in reopened.get("where", ()):
        before, where[key] = where[key], (*where[key], *rivals)
        reworded[filter_text("where", key, before)] = filter_text("where", key, where[key])
    for key in reopened.get("exclude", ()):
        reworded |= {filter_text("exclude", key, [name]): "" for name in rivals}
        exclude[key] = tuple(name for name in exclude[key] if name not in rivals)
    skipped = [replace(each, place=reworded.get(each.place, each.place)) for each in study.skipped]
    study = replace(study, skipped=tuple(each for each in skipped if each.place))
    exclude = {key: names for key, names in exclude.items() if names}
    return study, replace(settings, where=where, exclude=exclude)


def _with_applied(settings: Settings, stored: Settings) -> Settings:
    for name in _APPLIED:
        if getattr(stored, name) and not getattr(settings, name):
            raise InputError(
                f"{flag_of(name)} was applied before the runs were stored, and cannot be undone. "
                + _FROM_THE_FILES
            )
    if settings.trace == "mean" and stored.trace != "mean":
        raise InputError(
            "--trace mean needs every record, and the stored traces have only those where the "
            f"value changes. {_FROM_THE_FILES}"
        )
    if settings.factor[: len(stored.factor)] != stored.factor:
        raise InputError(
            f"The stored algorithms are named after the factors {', '.join(stored.factor)}, so "
            f"--factor can only add to these. {_FROM_THE_FILES}"
        )
    exclude = {
        key: tuple(dict.fromkeys((*stored.exclude.get(key, ()), *values)))
        for key, values in settings.exclude.items()
    }
    return replace(settings, exclude=exclude)


def _refuse_rereading(settings: Settings, stored: Settings) -> None:
    for name in _FOR_FILES:
        old, new = getattr(stored, name), getattr(settings, name)
        # A pattern is stored without its leading folders.
        if new != old and not (name == "pattern" and old and new and new.endswith(old)):
            raise InputError(
                f"{flag_of(name)} says how to read files, and the stored runs are read already. "
                + _FROM_THE_FILES
            )


def _is_another_optimum(given: Settings, stored: Settings) -> bool:
    """Whether `--optimum` names other values than the archive stores.

    A file that exists may have new numbers. A column, or a file that is gone, has the stored ones.
    """
    name = given.optimum or ""
    return os.path.isfile(name) or Path(name).name != Path(stored.optimum or "").name  # noqa: PTH113


def _new_reference_front(given: Settings, stored: Settings) -> Any:
    """The reference front to read, or None to keep the stored points.

    The stored name is never opened, and a file that is gone has the stored points.
    """
    name, before = given.reference_front, stored.reference_front
    if not (isinstance(name, str) and isinstance(before, str)) or os.path.exists(name):  # noqa: PTH110
        return name
    return None if Path(name).name == Path(before).name != FROM_THE_RUNS else name


def _without_lost(settings: Settings, given: Settings, old: Study, new: Study) -> Settings:
    """The settings without the stored values for metrics and problems that are now left out."""
    lost = {metric.name for metric in old.metrics} - {metric.name for metric in new.metrics}
    kept: dict[str, Any] = {
        name: {
            metric: value
            for metric, value in getattr(settings, name).items()
            if metric not in lost or metric in getattr(given, name)
        }
        for name in _BY_METRIC
    }
    lost_problems = {*old.problems} - {*new.problems}
    kept["problem_targets"] = {
        metric: {problem: x for problem, x in targets.items() if problem not in lost_problems}
        for metric, targets in kept["problem_targets"].items()
    }
    return replace(settings, **kept)
