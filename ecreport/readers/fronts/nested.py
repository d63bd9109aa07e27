"""Fronts in arrays: in Python, and in NumPy, MATLAB and JSON files, under any keys and axes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.readers.context import find_name, named_fields
from ecreport.readers.formats.nested import text_of_key
from ecreport.readers.fronts.names import (
    objective_columns,
    objectives_key,
    siblings_of,
    violation_key,
)
from ecreport.readers.fronts.store import NO_POINTS, total_violation
from ecreport.readers.numbers import text_of
from ecreport.readers.words.vocabulary import role_of

_DEEPEST = 12
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True)
class Found:
    """One front, with the keys and the positions that lead to it."""

    place: str
    titles: tuple[str, ...] = ()
    labels: dict[str, str] = field(default_factory=dict)
    """The plain values of the records around it, such as its `seed`."""
    axes: tuple[int, ...] = ()
    points: np.ndarray | pd.DataFrame = field(default_factory=lambda: NO_POINTS)
    violation: np.ndarray | None = None


def fronts_in(value: Any, at: Found, settings: Settings, violation: Any = None) -> Iterator[Found]:
    """`violation` has the shape of `value`, with a number or a row of them for each point."""
    if len(at.titles) + len(at.axes) > _DEEPEST:
        raise InputError(f"{at.place} is nested too deeply to hold fronts.")
    if isinstance(value, pd.DataFrame) and _has_lists(value):
        yield from _in_array(value.to_dict("records"), at, settings, None)
    elif isinstance(value, pd.DataFrame):
        yield replace(at, points=value)
    elif isinstance(value, Mapping):
        yield from _in_mapping({text_of_key(key): own for key, own in value.items()}, at, settings)
    elif hasattr(value, "F"):  # The result of pymoo, whose F is None if nothing was feasible.
        yield from fronts_in(value.F, at, settings, getattr(value, "CV", None))
    elif value is None:
        yield at
    elif isinstance(value, np.ndarray | list | tuple):
        yield from _in_array(value, at, settings, violation)


def _has_lists(frame: pd.DataFrame) -> bool:
    """Whether it has a row for each run, with the front in one cell."""
    column = objectives_key(name for name in frame.columns if isinstance(name, str))
    cells = () if column is None else frame[column].dropna().head(1)
    return any(isinstance(cell, list | np.ndarray) for cell in cells)


def _in_mapping(mapping: dict[str, Any], at: Found, settings: Settings) -> Iterator[Found]:
    lists = [key for key, own in mapping.items() if _is_list_of_numbers(own)]
    columns = objective_columns(lists, settings.objectives) if settings.objectives else None
    own = objectives_key(k for k, v in mapping.items() if not isinstance(v, str | Real | Mapping))
    named = [*named_fields(settings), *settings.status]
    labels = {
        key: text_of(value)
        for key, value in mapping.items()
        if isinstance(value, str | Real)
        and (role_of(key) not in (None, "clock", "value") or find_name(key, named))
    }
    at = replace(at, labels=at.labels | labels)
    if columns:
        size = len(mapping[lists[columns[0]]])
        frame = pd.DataFrame({key: mapping[key] for key in lists if len(mapping[key]) == size})
        yield replace(at, points=frame)
    elif own:
        constraints = mapping.get(violation_key(mapping) or "")
        yield from fronts_in(mapping[own], at, settings, constraints)
    else:
        violations, others = siblings_of(mapping)
        series = {_DIGITS.sub("0", key) for key, child in mapping.items() if _is_front(child)}
        for key in (key for key in mapping if key not in others):
            inner = replace(at, place=f"{at.place}, '{key}'", titles=(*at.titles, key))
            is_run = _DIGITS.sub("0", key) in series
            if is_run or mapping[key] is not None:
                child = _as_front(mapping[key], inner.place) if is_run else mapping[key]
                yield from fronts_in(child, inner, settings, mapping.get(violations.get(key, "")))


def _is_front(value: Any) -> bool:
    is_list = isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)
    return is_list and len(value) > 0 and _is_list_of_numbers(value[0])


def _as_front(run: Any, place: str) -> Any:
    """What stands among fronts. `numpy.loadtxt` gives a single point as a vector."""
    if _is_list_of_numbers(run):
        return [run]
    if isinstance(run, float) and np.isnan(run):
        return None
    if isinstance(run, str | Real):
        raise InputError(
            f"{place} is '{text_of(run)[:40]}', and stands among fronts. Give the run's points, "
            "or None if it has failed."
        )
    return run


def _is_list_of_numbers(value: Any) -> bool:
    is_list = isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim == 1)
    return is_list and len(value) > 0 and isinstance(value[0], Real)


def _in_array(value: Any, at: Found, settings: Settings, violation: Any) -> Iterator[Found]:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return
    if getattr(value, "dtype", object) == object and any(map(_is_front, value)):  # noqa: E721
        value = [_as_front(run, f"{at.place}, item {n}") for n, run in enumerate(value, 1)]
    if not len(value):
        yield at
    elif _is_list_of_numbers(value[0]):
        yield _front(value, at, violation)
    elif not isinstance(value[0], str | Real):
        if violation is not None and len(violation) != len(value):
            raise _unlike(at)
        for number, item in enumerate(value, 1):
            inner = replace(at, place=f"{at.place}, item {number}", axes=(*at.axes, number))
            own = None if violation is None else violation[number - 1]
            yield from fronts_in(item, inner, settings, own)


def _front(rows: Any, at: Found, violation: Any) -> Found:
    try:
        points = np.asarray(rows, np.float64)
    except (ValueError, TypeError):
        raise InputError(
            f"{at.place}: the points differ in their number of objectives, or hold text. Give a "
            "row of numbers for each point."
        ) from None
    # Fronts of different sizes are padded with rows of NaN to fit one array.
    filled = np.flatnonzero(~np.isnan(points).all(axis=1))
    size = len(points) if not at.axes else filled[-1] + 1 if len(filled) else 0
    if violation is None or not np.size(violation):
        return replace(at, points=points[:size])
    try:
        amounts = total_violation(np.asarray(violation, np.float64).reshape(len(points), -1))
    except (ValueError, TypeError):
        raise _unlike(at) from None
    return replace(at, points=points[:size], violation=amounts[:size])


def _unlike(at: Found) -> InputError:
    return InputError(
        f"{at.place}: the constraint violations do not have a row for each point. Save those of "
        "the same solutions as the objectives."
    )
