"""How each run ended. A run that crashed at once has a short time, and must not win by it."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError, did_you_mean, some_of
from ecreport.model.plurals import counted
from ecreport.model.settings import Settings
from ecreport.model.study import Study, run_name
from ecreport.readers.context import quoted, typed
from ecreport.readers.labels import (
    Labels,
    blank,
    column_of,
    composed,
    constant,
    labels_of,
    names_in,
    renamed,
    replaced,
    where,
)
from ecreport.readers.meaning.columns import (
    NONE,
    STORED_STATUS,
    is_goal,
    is_named,
    is_solved_flag,
    is_status,
    looks_successful,
    names_goal,
    status_text,
    truth_of,
)
from ecreport.readers.meaning.runs import (
    input_name,
    numbered_by,
    of_metrics,
    with_failures,
    without_metrics,
)
from ecreport.readers.words.metric_names import is_effort
from ecreport.readers.words.vocabulary import words_of

_FAILED = "--failed worst to rank the other runs last, or --failed drop to leave them out"


def with_solved_as_label(study: Study, settings: Settings) -> Study:
    """Hand `solved` to the other rows of its runs, where it came in a file of its own."""
    flags = [metric.name for metric in study.metrics if is_solved_flag(metric.name)]
    goals = [column for column in map(str, study.attributes) if names_goal(column)]
    labelled = any(not blank(column_of(study.attributes, column)).any() for column in goals)
    for name in flags:
        own, values = of_metrics(study, [name]), study.runs["value"].to_numpy()
        if not labelled and np.isin(values[own], (0, 1)).all():
            runs = numbered_by(study, "problem", "algorithm", "run")
            texts = np.full(runs.max() + 1, "", dtype=object)
            texts[runs[own]] = np.where(values[own] == 1, "1", "0")
            attributes = study.attributes.assign(**{name: labels_of(texts[runs])})
            study = replace(study, attributes=attributes)
    unasked = [name for name in flags if settings.metric and not is_named(name, settings.metric)]
    return without_metrics(study, unasked)


def with_status(study: Study, settings: Settings, base: Study | None) -> Study:
    """Give the runs their `status`, and fail those that `--success` does not list.

    A status is "" where the run's file has no such column. Several columns join as in `0/False`.
    """
    columns = _status_columns(study, settings)
    _refuse_missing_columns(study, settings, columns, base)
    if not columns:
        return study
    status = composed([("", labels) for labels in columns.values()], "/")
    values = [value for value in names_in(status) if value]
    promising = _promising(columns, status)
    if not settings.success:
        # Runs without a value have failed anyway. One status among the others says nothing,
        # unless it is a failure that only some files record.
        doubtful = set(pd.unique(status[study.runs["value"].notna().to_numpy()]))
        if len(doubtful) < 2 or any(doubtful == {"", value} for value in promising):
            has_endings = len(values) > 1
            return (
                with_failures(study, np.zeros(len(status), bool), status) if has_endings else study
            )
        raise _undecided(study, settings, columns, status, promising)
    successes = _successes(values, settings, promising, base)
    failed = where(status, lambda value: value and value not in successes)
    if failed.any() and settings.failed is None:
        row = int(failed.argmax())
        raise InputError(
            f"{input_name(study)}: {run_name(study, row)} ended with '{status[row]}', which "
            f"--success does not list. Add {_FAILED.replace('the other', 'such')}."
        )
    return with_failures(study, failed, status)


def with_failed_times(study: Study) -> Study:
    """A run without any result has failed, however short its time or few its evaluations."""
    missing = study.runs["value"].isna().to_numpy()
    numeric = [metric.name for metric in study.metrics if not metric.binary]
    efforts = [name for name in numeric if is_effort(name)]
    if not (missing.any() and efforts):
        return study
    is_result = of_metrics(study, [name for name in numeric if name not in efforts])
    runs = numbered_by(study, "problem", "algorithm", "run")
    has_none = (np.bincount(runs, is_result) > 0) & (np.bincount(runs, is_result & ~missing) == 0)
    failed = of_metrics(study, efforts) & has_none[runs] & ~missing
    return with_failures(study, failed)


def _status_columns(study: Study, settings: Settings) -> dict[str, Labels]:
    """Each is "" on the rows that it does not concern."""
    columns = {}
    for name in map(str, study.attributes):
        labels = column_of(study.attributes, name)
        values = names_in(labels)
        if is_status(name, values, settings):
            concerned = _of_its_algorithm(name, study)
        elif is_goal(name, values, settings):
            concerned = _costs_of_goal(name, labels, study, settings) & _of_its_algorithm(
                name, study
            )
        else:
            continue
        if concerned.any():
            texts = renamed(labels, lambda value, name=name: value and status_text(name, value))  # type: ignore[misc]
            columns[name] = replaced(texts, ~concerned, constant("", len(labels)))
    return columns


def _of_its_algorithm(name: str, study: Study) -> np.ndarray:
    """In a table with a column for each algorithm, `DE_status` concerns DE alone."""
    words = words_of(name)

    def is_owner(algorithm: str) -> bool:
        own = words_of(algorithm)
        return 0 < len(own) < len(words) and own in (words[: len(own)], words[-len(own) :])

    owners = sorted(filter(is_owner, study.algorithms), key=len)
    if not owners:
        return np.ones(len(study.runs), bool)
    return (study.runs["algorithm"] == owners[-1]).to_numpy()


def _costs_of_goal(name: str, labels: Labels, study: Study, settings: Settings) -> np.ndarray:
    """The times, counts and other costs that a column such as `solved` qualifies.

    Beside a measure of quality, time is a cost that every run pays. It is then concerned only if
    some unsuccessful run gave up in under half the time of a typical success. The same goes for
    any other cost, such as the length of a path that never arrived.
    """
    numeric = [metric.name for metric in study.metrics if not metric.binary]
    efforts = [metric for metric in numeric if is_effort(metric)]
    is_effort_row = of_metrics(study, efforts)
    if efforts == numeric:
        return is_effort_row
    reached = where(labels, lambda value: truth_of(value) != 0)
    values = study.runs["value"]
    typical = values.where(reached).groupby(numbered_by(study, "metric", "problem"))
    half = typical.transform("median") / 2
    gave_up = (~reached & (values < half) & (half > 0)).to_numpy()
    costs = [m.name for m in study.metrics if m.better == "lower" and m.name in numeric]
    # A run that has not converged may well have the lower loss.
    costs = [] if "converged" in words_of(name) else costs
    concerned = [cost for cost in costs if (gave_up & of_metrics(study, [cost])).any()]
    if settings.success or (gave_up & is_effort_row).any():
        concerned += efforts
    return of_metrics(study, concerned)


def _refuse_missing_columns(
    study: Study, settings: Settings, columns: dict[str, Labels], base: Study | None
) -> None:
    for name in settings.status if settings.status != NONE and base is None else ():
        if not any(is_named(column, [name]) for column in columns):
            hint = did_you_mean(name, map(str, study.attributes))
            raise InputError(f"--status {name}: there is no such column. {hint}")
    if settings.success and not columns and base is None:
        raise InputError(
            "--success needs a column that tells how each run ended. Name it with --status COLUMN."
        )


def _promising(columns: dict[str, Labels], status: Labels) -> list[str]:
    """The statuses that look like success."""
    good = np.ones(len(status), bool)
    for name, labels in columns.items():
        good &= where(labels, lambda value, name=name: not value or looks_successful(name, value))  # type: ignore[misc]
    return [value for value in pd.unique(status[good]) if value]


def _undecided(
    study: Study,
    settings: Settings,
    columns: dict[str, Labels],
    status: Labels,
    promising: list[str],
) -> InputError:
    runs = numbered_by(study, "problem", "algorithm", "run")
    distinct = pd.DataFrame({"run": runs, "status": status})[~blank(status)].drop_duplicates()
    counts = Counter(distinct["status"]).most_common()
    guess = promising or [counts[0][0]]
    names = [name for name in columns if name != STORED_STATUS] or [STORED_STATUS]
    failed = "" if settings.failed else f", with {_FAILED}"
    endings = some_of(f"{value} ({counted(count, 'run')})" for value, count in counts)
    return InputError(
        f"{input_name(study)}: {quoted(names)} {'tells' if len(names) == 1 else 'tell'} how runs "
        f"ended: {endings}. Say which "
        f"values mean success, as in --success {typed(','.join(guess))}{failed}. "
        "If every run counts as it is, add --status none."
    )


def _same(typed_value: str, value: str) -> bool:
    return typed_value.casefold() == value.casefold() or truth_of(typed_value) == truth_of(value)


def _successes(
    values: list[str], settings: Settings, promising: list[str], base: Study | None
) -> set[str]:
    """The statuses that `--success` lists. A misspelt one would fail good runs in silence."""
    listed = {value for value in values if any(_same(each, value) for each in settings.success)}
    others = [value for value in values if value not in listed]
    for each in settings.success:
        if not any(_same(each, value) for value in values):
            hint = did_you_mean(each, others)
            if not listed or (hint.startswith("Did") and base is None):
                raise InputError(f"--success {each}: no run ended so. {hint}")
    if base is not None and "status" in base.runs:
        known = {*base.runs["status"].cat.categories, *listed}
        if new := [value for value in promising if value not in known]:
            raise InputError(
                f"The new runs end with {quoted(new)}, which the archive does not count as "
                f"success. Add --success {typed(','.join([*settings.success, *new]))}."
            )
    return listed
