"""Each problem's reference front: from a folder, a file, arrays, or the archive."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError, some_of
from ecreport.model.fronts import FROM_THE_RUNS, OBJECTIVE_COLUMNS
from ecreport.model.limits import MAX_REFERENCE_POINTS, refuse_beyond
from ecreport.model.option import EVERY_METRIC
from ecreport.model.settings import Settings
from ecreport.model.study import ONLY_PROBLEM
from ecreport.readers.context import Context, find_name
from ecreport.readers.extract import read_file
from ecreport.readers.fields import Field, joined_cells
from ecreport.readers.files import InputFile
from ecreport.readers.fronts.files import ARRAYS, TEXT, content_of
from ecreport.readers.fronts.names import objective_columns
from ecreport.readers.fronts.nested import Found, fronts_in
from ecreport.readers.fronts.text import broken_text, point_sets
from ecreport.readers.words.vocabulary import role_of

Key = tuple[str, ...]
"""The words of a name, in lower case."""

_FILLERS = {"pf", "pof", "rf", "ref", "reference", "front", "pareto", "true", "optimal", "optimum"}
_OR_THE_RUNS = f"or use the best points of all runs with --reference-front {FROM_THE_RUNS}"


@dataclass(frozen=True)
class Problem:
    """One problem in one group."""

    group: str
    name: str
    own_name: str
    """Without its number of objectives or variables."""
    objectives: int
    """0 if no run has a point."""

    @property
    def shown(self) -> str:
        name = "the problem" if self.name == ONLY_PROBLEM else self.name
        return name + f" (group {self.group})" * bool(self.group)

    def keys(self) -> Iterator[Key]:
        """What its reference front may be called, from the most exact on: `DTLZ2.3D`, `DTLZ2`."""
        count = self.objectives
        yield _key(f"{self.name} {self.group}")
        for name in dict.fromkeys((self.name, self.own_name)):
            for size in (f"{count}d", f"m{count}", f"{count}m", f"{count}obj", f"{count}", ""):
                yield _key(f"{name} {size}")


@dataclass(frozen=True, eq=False)
class Reference:
    points: np.ndarray
    place: str


def _key(name: str) -> Key:
    words = re.findall(r"(?:[^\W_]|[+#])+", name.casefold().replace("=", ""))
    return tuple(word for word in words if word not in _FILLERS) or tuple(words)


class Library:
    """Reference fronts by their names. A file of a folder is opened only if a problem needs it."""

    def __init__(self, name: str, context: Context, settings: Settings) -> None:
        self.name, self.context, self.settings = name, context, settings
        self.files: dict[Key, list[InputFile]] = {}
        self.loaded: dict[Key, list[Reference]] = {}
        self.used: list[InputFile] = []

    def add_folder(self, files: list[InputFile]) -> None:
        for file in files:
            # The dot of `DTLZ2.M3` starts no suffix.
            name = file.stem if file.suffix in (*TEXT, *ARRAYS) else file.path.name
            self.files.setdefault(_key(name), []).append(file)

    def add_file(self, file: InputFile, problems: list[Problem]) -> None:
        """A file of one front is for all problems, unless it is named after one of them."""
        is_named = any(_key(file.stem) in problem.keys() for problem in problems)  # noqa: SIM118
        for key, reference in self._read(file):
            self.loaded.setdefault(key or (_key(file.stem) if is_named else ()), []).append(
                reference
            )

    def add_arrays(self, arrays: Mapping[str, list[list[float]]]) -> None:
        for name, rows in arrays.items():
            place = "--reference-front" + f" of {name}" * (name != EVERY_METRIC)
            for found in fronts_in(rows, Found(place), Settings()):
                self.loaded[_key(name)] = [Reference(np.asarray(found.points), place)]

    def of(self, problem: Problem) -> np.ndarray:
        others: list[Reference] = []
        names = [*self.files, *self.loaded]
        only = names if problem.name == ONLY_PROBLEM and len(set(names)) == 1 else []
        for key in (*problem.keys(), (), *only[:1]):
            for file in self.files.pop(key, ()):
                self.loaded.setdefault(key, []).extend(own for _, own in self._read(file))
            found = self.loaded.get(key, [])
            if fitting := [f for f in found if problem.objectives in (0, f.points.shape[1])]:
                return _the_one(fitting, problem)
            others += found
        if others and others[0].points.size:
            raise InputError(
                f"The reference front {others[0].place} has {others[0].points.shape[1]} "
                f"objectives, and the runs on {problem.shown} have {problem.objectives}. Give "
                f"that problem's front, {_OR_THE_RUNS}."
            )
        lack = f"{others[0].place} is empty" if others else f"{self.name} has none of that name"
        fix = f"Add it, as in {problem.own_name}.csv in a folder of fronts"
        fix = "Give the one file that holds it" if problem.name == ONLY_PROBLEM else fix
        raise InputError(
            f"There is no reference front for {problem.shown}: {lack}. {fix}, {_OR_THE_RUNS}."
        )

    def _read(self, file: InputFile) -> Iterator[tuple[Key, Reference]]:
        """Its fronts, each with its problem's name if the file says that."""
        self.used.append(file)
        if file.suffix in ARRAYS:
            for found in fronts_in(content_of(file, self.settings), Found(file.name), Settings()):
                name = " ".join(found.titles) if _key(" ".join(found.titles)) else ""
                is_filler = set(_key(name)) <= _FILLERS | {"arr", "0"}
                yield (
                    () if is_filler else _key(name),
                    Reference(np.asarray(found.points), found.place),
                )
        elif (sets := self._plain(file)) is not None:
            yield (), Reference(sets, file.name)
        else:
            yield from self._of_tables(file)
        self.context.layouts[file.name] = "a reference front"

    def _plain(self, file: InputFile) -> np.ndarray | None:
        if file.suffix in (".xlsx", ".xlsm", ".xls", ".ods", ".parquet", ".pq"):
            return None
        sets = point_sets(file, self.settings.encoding)
        if sets is None and file.suffix not in (".csv", ".tsv", ".txt"):
            raise broken_text(replace(file, given=True), self.settings.encoding)
        if sets is None:
            return None
        is_named = len(sets.names) == sets.points.shape[1]
        positions = objective_columns(sets.names, self.settings.objectives) if is_named else None
        return sets.points if positions is None else sets.points[:, positions]

    def _of_tables(self, file: InputFile) -> Iterator[tuple[Key, Reference]]:
        for table in read_file(file, self.context):
            names = table.names or [str(n) for n in range(len(table.columns))]
            columns = [Field("", joined_cells([own]), marks=table.marks) for own in table.columns]
            # The program's own table of reference fronts says f1 and f2, whatever their names.
            wanted = (self.settings.objectives, ()) if table.header else ((),)
            positions = next(filter(None, (objective_columns(names, own) for own in wanted)), None)
            if positions is None:
                raise InputError(
                    f"The reference front {table.place()} has the columns {some_of(names)}. Call "
                    "its objectives f1, f2 and so on, or as --objectives does."
                )
            points = np.column_stack([columns[n].numbers.values for n in positions])
            roles = ("problem", "objectives")
            keys = [n for role in roles for n, name in enumerate(names) if role_of(name) == role]
            keys += [names.index(name) for name in [find_name("group", names)] if name]
            labels = pd.DataFrame({n: columns[n].labels for n in keys}, pd.RangeIndex(len(points)))
            labels = labels if keys else labels.assign(sheet=table.sheet)
            for label, own in labels.groupby(list(labels), observed=True):
                rows = points[own.index]
                rows = rows[:, : max(np.flatnonzero(~np.isnan(rows).all(axis=0)), default=-1) + 1]
                key = _key(" ".join(map(str, label))) if keys or table.sheet[:5] != "Sheet" else ()
                yield key, Reference(rows, table.place(table.lines[own.index[0]] if keys else None))


def _the_one(fitting: list[Reference], problem: Problem) -> np.ndarray:
    first = fitting[0]
    if other := next(
        (f for f in fitting if not np.array_equal(f.points, first.points, equal_nan=True)), None
    ):
        raise InputError(
            f"{first.place} and {other.place} could each be the reference front of "
            f"{problem.shown}. Remove one."
        )
    if not np.isfinite(first.points).all():
        point = int(np.isfinite(first.points).all(axis=1).argmin()) + 1
        raise InputError(
            f"The reference front {first.place} has a NaN, blank or infinite objective in its "
            f"point {point:,}. Remove that point."
        )
    fix = "Thin it."
    refuse_beyond(MAX_REFERENCE_POINTS, len(first.points), f"points in {first.place}", fix)
    return first.points


def reference_path(settings: Settings) -> Path | None:
    """The file or folder that `--reference-front` names."""
    given = settings.reference_front
    return Path(given).expanduser() if isinstance(given, str) and given != FROM_THE_RUNS else None


def missing_in_archive(problem: Problem) -> InputError:
    return InputError(
        f"The archive has no reference front for {problem.shown}. Give those of all problems with "
        f"--reference-front, {_OR_THE_RUNS}."
    )


def points_table(parts: list[np.ndarray], width: int) -> dict[str, np.ndarray]:
    """The columns `f1`, `f2` and so on of several arrays of points, one under the other."""
    table = np.full((width, sum(map(len, parts))), np.nan)
    start = 0
    for points in parts:
        table[: points.shape[1], start : start + len(points)] = points.T
        start += len(points)
    return dict(zip(OBJECTIVE_COLUMNS, table, strict=False))
