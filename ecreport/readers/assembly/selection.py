"""`--where` and `--exclude`, on files, sheets and rows, and the account of what they leave out."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np

from ecreport.model.errors import InputError, did_you_mean
from ecreport.model.plurals import counted
from ecreport.model.settings import Settings
from ecreport.model.study import Skipped
from ecreport.readers.assembly.runs import NAMES, Runs
from ecreport.readers.files import InputFile, as_text
from ecreport.readers.labels import Labels, blank, names_in, where
from ecreport.readers.numbers import read_cell, text_of
from ecreport.readers.reading import Reading, find_name, typed
from ecreport.readers.table import Table
from ecreport.readers.vocabulary import key_of, role_of, word_set, words_of

_ANALYSIS = word_set(
    """summary summaries statistic statistics stats wstatistic fstatistic wilcoxon friedman anova
    ttest ranksum pvalue pvalues rank ranks ranking overview"""
)


_SETUP = re.compile(
    r"config(?:uration)?|param(?:eter)?s|hyperparam(?:eter)?s|settings|setup|options|args"
    r"|meta(?:data)?|slurm\d+|nohup|stdout|stderr"
)


def _filters(reading: Reading) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    for key, values in reading.settings.where.items():
        yield "where", key, values
    for key, values in reading.settings.exclude.items():
        yield from (("exclude", key, (value,)) for value in values)


def filter_text(option: str, key: str, values: Sequence[str]) -> str:
    return " ".join(f"--{option} {key}={value}" for value in values)


def _offer(reading: Reading, key: str, names: Sequence[str], values: Sequence[str]) -> None:
    reading.offered.setdefault(key, {}).update(dict.fromkeys(filter(None, names)))
    reading.met |= {(key, value) for value in values}


def kept_files(files: list[InputFile], reading: Reading) -> list[InputFile]:
    for option, key, values in _filters(reading):
        if key.casefold() not in ("file", "folder"):
            continue
        forms = {file: _forms(file, key.casefold()) for file in files}
        met = [value for value in values if any(value in own for own in forms.values())]
        _offer(reading, key, [own[0] for own in forms.values() if own], met)
        if met:
            kept = [f for f in files if any(v in forms[f] for v in values) == (option == "where")]
            _count(reading, option, key, values, "file", len(files) - len(kept))
            files = kept
    return files


def _forms(file: InputFile, place: str) -> tuple[str, ...]:
    if place == "folder":
        return (*reversed(file.folders), file.name.rpartition("/")[0])
    return (file.name, as_text(file.path.name), file.stem)


def keeps_sheet(name: str, names: Sequence[str], reading: Reading) -> bool:
    """A sheet is also left out as the algorithm or the problem that it would become."""
    for option, key, values in _filters(reading):
        as_role = option == "exclude" and key.casefold() in ("algorithm", "problem")
        if key.casefold() == "sheet" or (as_role and name in values):
            _offer(reading, key, names, [value for value in values if value in names])
            is_left = (name in values) != (option == "where")
            _count(reading, option, key, values, "sheet", is_left)
            if is_left:
                return False
    return True


def _count(
    reading: Reading, option: str, key: str, values: Sequence[str], unit: str, count: int
) -> None:
    reading.removed.setdefault(filter_text(option, key, values), Counter())[unit] += count


def refuse_analyses(tables: list[Table]) -> None:
    """Stop on sheets or files that are named as something else, and built unlike the results."""

    def shape(table: Table) -> object:
        return table.header or len(table.lines)

    def is_odd(table: Table, held: str) -> bool:
        if held == "seeds":  # A data set is called so too, but its results are no integers.
            return all(text_of(cell).isdecimal() for cell in table.columns[-1][:100])
        return shape(table) not in usual and "run" not in map(role_of, table.names)

    once_each = cache(held_by)
    holds = {table: once_each(table.sheet or table.file.stem) for table in tables if not table.tool}
    usual = {shape(table) for table, held in holds.items() if not held}
    odd = [
        t for t, held in holds.items() if held and (t.sheet or not t.file.given) and is_odd(t, held)
    ]
    if odd and usual:
        places = (f"sheet={t.sheet}" if t.sheet else f"file={t.file.name}" for t in odd)
        if len({t.file.path.name for t in odd}) == 1 < len(odd) and not odd[0].sheet:
            places = (f"file={t.file.path.name}" for t in odd)
        options = " ".join(f"--exclude {typed(place)}" for place in dict.fromkeys(places))
        raise InputError(
            f"{odd[0].place()} seems to hold {holds[odd[0]]}, not runs. Leave out what is no "
            f"result with {options}, or rename it."
        )


def held_by(name: str) -> str | None:
    if _ANALYSIS.intersection(words_of(name)):
        return "statistics"
    if key_of(name) in ("seed", "seeds", "randomseeds"):
        return "seeds"
    return "settings or a log" if _SETUP.fullmatch(key_of(name)) else None


def kept_by_filters(
    runs: Runs, candidates: Callable[[str], list[Labels]], reading: Reading, early: bool
) -> np.ndarray:
    """`candidates` gives the labels that a key may mean; a row matches if any of them does.

    Names are complete only at the end, so an early pass takes no more than its exclusions.
    """
    kept = np.ones(len(runs), bool)
    for option, key, values in _filters(reading):
        columns = candidates(key)
        role = _role_meant(key, reading.settings)
        if not columns and role and (option == "exclude" or not early):
            columns = [runs.names[role]]
        if not columns or (key.casefold() == "sheet" and not early):
            continue
        is_exact = role in ("algorithm", "problem")
        matches = np.zeros(len(runs), bool)
        for labels in columns:
            hits = {v: {n for n in names_in(labels) if _same(n, v, is_exact)} for v in values}
            _offer(reading, key, names_in(labels), [value for value in values if hits[value]])
            matches |= where(labels, set().union(*hits.values()).__contains__)
        # A table without the column is not concerned.
        passes = ~matches if option == "exclude" else matches | (blank(columns[0]) & (not early))
        _count(reading, option, key, values, "value", int((kept & ~passes).sum()))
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


def account_for_filters(reading: Reading, earlier: Sequence[Skipped]) -> None:
    """List what each filter left out. One that an archive has applied need not match again."""
    applied = {entry.place for entry in earlier}
    for option, key, values in _filters(reading):
        written = filter_text(option, key, values)
        counts = +reading.removed.get(written, Counter())
        amounts = [counted(count, unit) for unit, count in counts.items()]
        if written in applied and not amounts:
            continue
        if key not in reading.offered:
            hint = did_you_mean(key, [*reading.columns, *NAMES])
            raise InputError(f"{written}: there is no column '{key}'. {hint}")
        for value in values:
            if (key, value) not in reading.met and written not in applied:
                hint = did_you_mean(value, reading.offered[key])
                raise InputError(f"--{option} {key}={value}: no {key} is '{value}'. {hint}")
        reading.skip(written, f"leaves out {' and '.join(amounts) or 'nothing'}", public=True)


def nothing_left(reading: Reading, earlier: Sequence[Skipped]) -> InputError:
    """Names the filters that left runs out, and says so if they are an archive's own."""
    active = [written for written, counts in reading.removed.items() if counts.total()]
    applied = {entry.place for entry in earlier}
    if given := [written for written in active if written not in applied]:
        return InputError(f"No runs are left after {' '.join(given)}. Loosen the filter.")
    return InputError(
        f"The archive was built with {' '.join(active)}, which leaves out all of the new runs. "
        "To include them, build from the result files."
    )
