"""`--where` and `--exclude`, on files, sheets and rows, and the account of what they leave out."""

import fnmatch
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TypeVar

import numpy as np

from ecreport.model.errors import InputError, did_you_mean
from ecreport.model.plurals import counted
from ecreport.model.settings import Settings
from ecreport.model.study import Skipped
from ecreport.readers.context import Context, find_name
from ecreport.readers.fields import Field, Stack
from ecreport.readers.files import InputFile, as_text
from ecreport.readers.labels import Labels, blank, names_in, positions_in, where
from ecreport.readers.numbers import read_cell
from ecreport.readers.reading import NAMES
from ecreport.readers.table import Table
from ecreport.readers.words.vocabulary import role_of

T = TypeVar("T")


def _filters(context: Context) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    for key, values in context.settings.where.items():
        yield "where", key, values
    for key, values in context.settings.exclude.items():
        yield from (("exclude", key, (value,)) for value in values)


def filter_text(option: str, key: str, values: Sequence[str]) -> str:
    return " ".join(f"--{option} {key}={value}" for value in values)


def _offer(context: Context, key: str, names: Sequence[str], values: Sequence[str]) -> None:
    context.offered.setdefault(key, {}).update(dict.fromkeys(filter(None, names)))
    context.met |= {(key, value) for value in values}


def matching_names(value: str, names: Collection[str]) -> set[str]:
    return set(matches_of(value, names))


def matches_of(value: str, names: Collection[str]) -> Iterator[str]:
    """The name itself if there is one, such as `RRT*`; else those that it matches as a glob."""
    if value in names or not ("*" in value or "?" in value):
        return iter([value] * (value in names))
    glob = re.compile(fnmatch.translate(value.replace("[", "[[]")))
    core = max(re.split(r"[*?]", value), key=len)  # To seek it is much faster than to match.
    return (name for name in names if core in name and glob.match(name))


def file_forms(file: InputFile, place: str) -> tuple[str, ...]:
    """The names by which a filter may mean a file or its folder."""
    if place == "folder":
        return (*reversed(file.folders), file.name.rpartition("/")[0])
    return (file.name, as_text(file.path.name), file.stem)


def table_forms(table: Table, place: str) -> tuple[str, ...]:
    if place == "table":
        return (str(table.number),)
    return table.titles if place == "title" else (table.sheet,) * bool(table.sheet)


def _kept(
    left: list[T],
    forms: dict[T, tuple[str, ...]],
    option: str,
    key: str,
    values: Sequence[str],
    context: Context,
) -> list[T]:
    """What has no such name is not concerned, and neither is anything if no name matches.

    `forms` also has what earlier filters took out, so that filters may overlap.
    """
    names = set(chain.from_iterable(forms.values()))
    hits = {value: matching_names(value, names) for value in values}
    if names and (key != "table" or any(hits.values())):
        _offer(
            context, key, [own[0] for own in forms.values() if own], [v for v in values if hits[v]]
        )
    if not (found := set().union(*hits.values())):
        return left
    kept = [x for x in left if not forms[x] or found.isdisjoint(forms[x]) != (option == "where")]
    unit = "file" if key in ("file", "folder") else "table" if key == "title" else key
    _count(
        context,
        option,
        key,
        values,
        unit if unit != "algorithm" and unit != "problem" else "sheet",
        len(left) - len(kept),
    )
    return kept


def kept_files(files: list[InputFile], context: Context) -> list[InputFile]:
    """The files that the filters leave. That of `--normalize` holds no results."""
    scales = Path(context.settings.normalize or "")
    files = [f for f in files if f.path.name != scales.name or f.path.resolve() != scales.resolve()]
    kept, forms = files, cache(lambda place: {file: file_forms(file, place) for file in files})
    for option, key, values in _filters(context):
        if key.casefold() in ("file", "folder"):
            kept = _kept(kept, forms(key.casefold()), option, key, values, context)
    return kept


def kept_tables(tables: list[Table], context: Context) -> list[Table]:
    """A sheet is also left out as the algorithm or the problem that it would become."""
    kept = tables
    for option, key, values in _filters(context):
        place = key.casefold()
        if place in ("sheet", "title", "table") or (
            option == "exclude" and place in ("algorithm", "problem")
        ):
            forms = {table: table_forms(table, place) for table in tables}
            kept = _kept(kept, forms, option, key, values, context)
    return kept


def note_literals(stacks: Sequence[Stack], context: Context) -> None:
    """A name such as `A*` in any table means itself in all of them, and not also `ACO`."""
    globs = {v for _, _, values in _filters(context) for v in values if "*" in v or "?" in v}
    for stack in stacks if globs - {"*"} else ():
        for own in (*stack.places, *stack.wholes, *stack.columns):
            is_text = own.source != "column" or not own.is_numeric
            context.literals |= globs & {*own.heading, *(names_in(own.labels) if is_text else ())}


def kept_rows(stack: Stack, context: Context) -> Stack | None:
    """Filter by the stack's own fields, except by names that are complete only later."""
    kept = np.ones(len(stack), bool)
    for option, key, values in _filters(context):
        sizes = (
            f
            for f in (*stack.columns, *stack.places)
            if role_of(key) == "dimension" == role_of(f.word)
        )
        field = stack.find(key) or next(sizes, None)
        if field is None and key == "row":
            field = Field(key, positions_in(stack.table) + 1)
        is_done = context.removed.get(filter_text(option, key, values), {}).keys() - {"row"}
        if field is None or _role_meant(key, context.settings) in NAMES[:3]:
            continue
        if (
            field.source != "column"
            and key.casefold() in ("file", "folder", "sheet", "title", "table")
            and (is_done or "*" in values)
        ):
            continue
        passes = _matches(field.labels, key, values, False, context) == (option == "where")
        _count(context, option, key, values, "row", int((kept & ~passes).sum()))
        kept &= passes
    return stack if kept.all() else stack.only(kept) if kept.any() else None


def _matches(
    labels: Labels, key: str, values: Sequence[str], is_exact: bool, context: Context
) -> np.ndarray:
    names = names_in(labels)
    context.literals |= {value for value in values if value in names}
    hits = {value: {n for n in names if _same(n, value, is_exact)} for value in values}
    hits |= {v: matching_names(v, names) for v in values if not (hits[v] or v in context.literals)}
    _offer(context, key, names, [value for value in values if hits[value]])
    return where(labels, set().union(*hits.values()).__contains__)


def _count(
    context: Context, option: str, key: str, values: Sequence[str], unit: str, count: int
) -> None:
    context.removed.setdefault(filter_text(option, key, values), Counter())[unit] += count


def kept_by_filters(
    names: dict[str, Labels],
    candidates: Callable[[str], list[Labels]],
    context: Context,
    early: bool,
) -> np.ndarray:
    """`candidates` gives the labels that a key may mean; a row matches if any of them does.

    Names are complete only at the end, so an early pass takes no more than its exclusions.
    """
    kept = np.ones(len(names["run"]), bool)
    for option, key, values in _filters(context):
        if "file" in context.removed.get(filter_text(option, key, values), ()):
            continue  # It has chosen among the files, whatever role their names have.
        columns = candidates(key)
        role = _role_meant(key, context.settings)
        if not columns and role and (option == "exclude" or not early):
            columns = [names[role]]
        if not columns or (key.casefold() == "sheet" and not early):
            continue
        is_exact = role in ("algorithm", "problem")
        matches = np.logical_or.reduce(
            [_matches(own, key, values, is_exact, context) for own in columns]
        )
        # A table without the column is not concerned.
        passes = ~matches if option == "exclude" else matches | (blank(columns[0]) & (not early))
        _count(context, option, key, values, "value", int((kept & ~passes).sum()))
        kept &= passes
    return kept


def names_algorithms(key: str, settings: Settings) -> bool:
    """Whether a filter on this column chooses among the algorithms."""
    return _role_meant(key, settings) == "algorithm"


def _role_meant(key: str, settings: Settings) -> str | None:
    for role, names in settings.column.items():
        if role in NAMES and len(names) == 1 and find_name(key, names):
            return role
    return role_of(key) if role_of(key) in NAMES else None


def _same(name: str, value: str, is_exact: bool) -> bool:
    if is_exact or name.casefold() == value.casefold():
        return name == value or not is_exact
    return read_cell(name, "point")[0] == read_cell(value, "point")[0]


def account_for_filters(context: Context, earlier: Sequence[Skipped]) -> None:
    """List what each filter left out. One that an archive has applied need not match again."""
    applied, unread = {entry.place for entry in earlier}, Counter[str]()
    for option, key, values in _filters(context):
        written = filter_text(option, key, values)
        counts = +context.removed.get(written, Counter())
        amounts = [counted(count, unit) for unit, count in counts.items()]
        if written in applied and not amounts:
            continue
        if key not in context.offered:
            hint = did_you_mean(key, [*context.columns, *NAMES])
            raise InputError(f"{written}: there is no column '{key}'. {hint}")
        for value in values:
            if (key, value) not in context.met and written not in applied:
                hint = did_you_mean(value, context.offered[key])
                if "," in value and {*(parts := value.split(","))} <= {*context.offered[key]}:
                    repeated = filter_text(option, key, parts)
                    hint = f"For several values, repeat the option: {repeated}"
                raise InputError(f"--{option} {key}={value}: no {key} is '{value}'. {hint}")
        # The name of a file that was never read is none of the study's, and may be anything.
        is_unread = option == "exclude" and key.casefold() in ("file", "folder", "sheet")
        is_unread = is_unread and counts.keys() <= {"file", "sheet"}
        unread += counts if is_unread else Counter()
        reason = f"leaves out {' and '.join(amounts) or 'nothing'}"
        context.skip(written, reason, public=not is_unread)
    for unit, count in unread.items():
        context.skip(counted(count, unit), "excluded by name, and not read", public=True)


def nothing_left(context: Context, earlier: Sequence[Skipped]) -> InputError:
    """Names the filters that left runs out, and says so if they are an archive's own."""
    active = [written for written, counts in context.removed.items() if counts.total()]
    applied = {entry.place for entry in earlier}
    if given := [written for written in active if written not in applied]:
        return InputError(f"No runs are left after {' '.join(given)}. Loosen the filter.")
    return InputError(
        f"The archive was built with {' '.join(active)}, which leaves out all of the new runs. "
        "To include them, build from the result files."
    )
