"""Files and Python's data to tidied tables, by way of the formats and the tools."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from types import ModuleType

import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.limits import MAX_VALUES, refuse_beyond
from ecreport.model.settings import Settings
from ecreport.model.study import Skipped
from ecreport.readers import formats, tools
from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context
from ecreport.readers.fields import Field, Stack
from ecreport.readers.files import InputFile
from ecreport.readers.filters import kept_tables, matching_names
from ecreport.readers.formats import nested
from ecreport.readers.formats.grid import LAYOUTS
from ecreport.readers.formats.logs import LogError, states_results
from ecreport.readers.guess.selection.globs import keeping
from ecreport.readers.guess.selection.sides import harmless_among
from ecreport.readers.guess.stacking.stacks import stacks_of
from ecreport.readers.guess.tidy.decimal_marks import with_sure_marks
from ecreport.readers.guess.tidy.described_runs import named_levels, with_labels_of_settings
from ecreport.readers.guess.tidy.headings import with_numbered_headers
from ecreport.readers.guess.tidy.list_cells import has_lists, is_history
from ecreport.readers.guess.tidy.summary_rows import without_default_headers
from ecreport.readers.guess.tidy.tidying import is_tidy, tidied
from ecreport.readers.guess.tidy.units import without_units
from ecreport.readers.table import Table
from ecreport.readers.tools import mlruns, run_logs
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort, may_be_result, mentions_metric

UNKNOWN_ENDING = "not a format of results"
_INDEXES = (".info", ".json", ".yaml")
"""Read first, since they may claim other files as their traces."""
_LOGS = re.compile(r"\.(?:log|stdout|md|trace|data|results?|output|stats?|o\d+)")
"""Read only where there is nothing else, or under --line."""
_LAST_RESORTS = (".tex", ".yaml", ".yml")
"""Mostly copies and settings, so read only where there are not even logs."""
_ARRAYS = (".mat", ".npz")
"""The files that hold named variables."""
_ACROSS_TABLES = (
    with_sure_marks,
    without_default_headers,
    with_numbered_headers,
    without_units,
    with_labels_of_settings,
)
"""What only all tables together show."""


def new_context(settings: Settings) -> Context:
    return Context(
        settings,
        is_heading=words.is_heading,
        is_name=words.is_name,
        is_metric=mentions_metric,
        is_history=is_history,
        is_size=words.is_size,
        is_setup=words.is_setup,
        is_split=words.is_split,
        is_result=may_be_result,
        is_effort=is_effort,
    )


@dataclass
class Extraction:
    """Reads each file once, however many readings are tried."""

    data: Sequence[object] = ()
    """DataFrames, dicts, lists and arrays."""
    opened: set[InputFile] = field(default_factory=set)
    blank: list[InputFile] = field(default_factory=list)
    """The files that gave no table under the latest settings."""
    _read: dict[object, tuple[list[Table] | InputError, Context]] = field(default_factory=dict)
    _tidied: dict[tuple[Table, object], tuple[Table, Context]] = field(default_factory=dict)
    _faults: dict[Table, InputError] = field(default_factory=dict)
    """Of the tables that could not be tidied under the latest settings."""
    _recognised: dict[object, tuple[list[Table], Context]] = field(default_factory=dict)
    _unpacked: int = 0
    _variables: tuple[str, ...] = ()
    """If any are named, the other variables of NumPy and MATLAB files are dropped on reading."""

    _no_record: Context = field(default_factory=lambda: new_context(Settings()))

    def tables(self, files: list[InputFile], context: Context) -> list[Table]:
        passed_over = {file: why for find in tools.NOT_RESULTS for file, why in find(files).items()}
        kinds = _kinds_of_results(files)
        has_tables = not kinds.isdisjoint(formats.BY_SUFFIX)
        reads_all = not (has_tables or any(map(_LOGS.fullmatch, kinds)))
        reads_logs = bool(context.settings.line) or not has_tables
        unknown = None
        if not has_tables:
            others = files if reads_all else _solutions_of_traces(files)
            unknown = _ending_of_results(others, context)
        namesakes = _namesakes_of_tables(files) if has_tables else set()
        self._variables = self._variables or context.settings.where.get("title", ())
        found: dict[InputFile, list[Table]] = {}
        unread: dict[InputFile, InputError] = {}
        for file in sorted(files, key=lambda file: file.suffix not in _INDEXES):
            if context.companions and file.path in context.companions:
                continue
            if reason := passed_over.get(file) or _not_a_result(
                file, reads_logs or file in namesakes, reads_all, unknown
            ):
                context.skip(file.name, reason)
            elif isinstance(own := self._file(file, context), InputError):
                unread[file] = own
            else:
                found[file] = own
        self.blank = [*unread, *(file for file, own in found.items() if not own)]
        tables = [table for file in files for table in found.get(file, ())]
        for number, data in enumerate(self.data, 1):
            name = "DataFrame" if isinstance(data, pd.DataFrame) else "data"
            if number not in self._read:
                own = nested.read_data(data, name + f" {number}" * (len(self.data) > 1), context)
                self._read[number] = own, context
            tables += self._read[number][0]  # type: ignore[arg-type]
        tables = kept_tables(tables, context)
        _settle_unread(unread, tables, context)
        self._faults = {}
        tidy = [self._tidy(table, context) for table in tables]
        untidy = [table for table in tidy if table in self._faults]
        tidy = [table for table in tidy if len(table.lines) and table not in self._faults]
        return [*self._with_tools(tidy, context), *untidy]

    def refuse_untidy(self, stacks: Sequence[Stack], context: Context) -> None:
        """A table that could not be tidied stops the reading only if it may hold results."""
        untidy = [own for stack in stacks for own in stack.tables if own in self._faults]
        if not untidy:
            return
        tables, error = context.tables, self._faults[untidy[0]]
        if len(tables) == 1:
            raise error
        others = [own for own in tables if own.header != untidy[0].header]
        others = others or [own for own in tables if own is not untidy[0]]
        choices = [*getattr(error, "choices", ()), keeping(others, tables, context.settings)]
        raise DoubtError(str(error), choices)

    def _file(self, file: InputFile, context: Context) -> list[Table] | InputError:
        key = file, context.settings.decimal, context.settings.line
        if key not in self._read:
            self.opened.add(file)
            own = new_context(context.settings)
            try:
                self._read[key] = read_file(file, own), own
            except InputError as error:
                self._read[key] = error, own
            else:  # Small files of arrays may unpack to much, and all of it stays in memory.
                self._unpacked += self._keep_variables(key, own)
            if not (own.skipped or own.directions or own.companions):
                # Thousands of empty records would only keep the garbage collector busy.
                self._read[key] = self._read[key][0], self._no_record
        fix = "Choose the variable that has the results, as in --where title=NAME."
        refuse_beyond(MAX_VALUES, self._unpacked, "values", fix)
        tables, own = self._read[key]
        context.absorb(own, file.name)
        return tables

    def _keep_variables(self, key: object, own: Context) -> int:
        """Drop a file's other variables, and return how many values it has left."""
        tables = self._read[key][0]
        if not self._variables or isinstance(tables, InputError):
            return own.values
        kept = [
            table
            for table in tables
            if not (table.titles and table.file.suffix in _ARRAYS)
            or any(matching_names(name, table.titles) for name in self._variables)
        ]
        if len(kept) in (0, len(tables)):
            return own.values
        own = new_context(own.settings) if own is self._no_record else own
        own.skip(tables[0].file.name, "has variables that were not chosen")
        self._read[key] = kept, own
        return sum(len(table.lines) * len(table.columns) for table in kept)

    def _tidy(self, table: Table, context: Context) -> Table:
        # The options say which lists are results, so another reading may unpack others.
        asked = context.settings.metric, context.settings.column.get("value")
        key = table, asked if has_lists(table) else None
        if key not in self._tidied and is_tidy(table):
            self._tidied[key] = table, self._no_record
        elif key not in self._tidied:
            own = new_context(context.settings)
            try:
                self._tidied[key] = tidied(table, own), own
            except InputError as error:
                self._faults[table] = error
                return table
        tidy, own = self._tidied[key]
        context.skipped += own.skipped
        return tidy

    def _with_tools(self, tables: list[Table], context: Context) -> list[Table]:
        settings = context.settings
        key = (
            *tables,
            settings.rows,
            settings.across,
            bool(settings.column),
            "row" in settings.exclude,
        )
        if key not in self._recognised:
            own = new_context(settings)
            for recognise in (*tools.RECOGNISERS, *_ACROSS_TABLES):
                tables = recognise(tables, own)
            self._recognised[key] = tables, own
        tables, own = self._recognised[key]
        context.absorb(own, "The input")
        return tables


def _settle_unread(
    unread: dict[InputFile, InputError], tables: list[Table], context: Context
) -> None:
    """Stop on files that cannot be read, unless their names say that they are no results."""
    for file, reason in harmless_among(unread, tables).items() if unread else ():
        context.skipped.insert(0, Skipped(file.name, reason, False))
        del unread[file]
    if not unread:
        return
    from ecreport.readers.guess.logs.lines import line_choices

    lines = line_choices([f for f, error in unread.items() if isinstance(error, LogError)], context)
    omit = [keeping(tables, tables, context.settings, list(unread))] if tables else []
    error = next(iter(unread.values()))
    if not (lines or omit):
        raise error
    are_most = len(unread) > len({table.file for table in tables})
    raise DoubtError(
        str(error), [*lines[: 3 if omit else None], *omit] if are_most else [*omit, *lines[:1]]
    )


def _kinds_of_results(files: list[InputFile]) -> set[str]:
    """The endings of the files, unless those of tables are only the settings beside logs."""
    own = [file for file in files if file.stem.casefold() not in words.listed("about")]
    tables = (file for file in own if file.suffix in formats.BY_SUFFIX)
    if all(words.is_setup(file.stem) and not file.given for file in tables):
        logs = {file.suffix for file in own if _LOGS.fullmatch(file.suffix)} - {".md"}
        return logs or {file.suffix for file in own}
    return {file.suffix for file in own}


def _namesakes_of_tables(files: list[InputFile]) -> set[InputFile]:
    """Logs such as `cplex/F1.log` beside `DE/F1.csv`: another program has written them."""
    logs = [own for own in files if _LOGS.fullmatch(own.suffix)]
    tables = [own for own in files if own.suffix in formats.BY_SUFFIX] if logs else []
    stems, folders = {own.stem for own in tables}, {own.folders for own in tables}
    logs = [own for own in logs if own.stem in stems and own.folders not in folders]
    logs = [own for own in logs if any(map(words.is_algorithm, own.folders[-1:]))]
    parents = {own[:-1] for own in folders}
    return {own for own in logs if own.folders[:-1] in parents}


def _solutions_of_traces(files: list[InputFile]) -> list[InputFile]:
    """Beside logs, only these may be results too: they state their cost."""
    traces = {(file.folders, file.stem) for file in files if file.suffix == ".trace"}
    return [own for own in files if own.suffix == ".sol" and (own.folders, own.stem) in traces]


def _ending_of_results(files: list[InputFile], context: Context) -> str | None:
    """The one unknown ending, such as `.sol`, of texts that are numbers or state a result."""
    known = {*_LAST_RESORTS, *formats.NEVER_OPENED, *formats.BY_SUFFIX, *tools.READERS}
    numbers, logs = [], []
    for suffix, file in {own.suffix: own for own in files}.items():
        if suffix in known or _LOGS.fullmatch(suffix):
            continue
        with suppress(InputError):
            start = file.read_bytes()[:1000]
            is_text = b"\0" not in start and not start.startswith((b"<", b"%", b"{"))
            if is_text and 4 * len(re.findall(rb"\d", start)) > max(len(start), 20):
                numbers.append(suffix)
            elif is_text and not file.is_about and states_results(start.decode("latin-1"), context):
                logs.append(suffix)
    found = numbers or logs
    return found[0] if len(found) == 1 else None


def _is_of_run(file: InputFile) -> bool:
    """Whether its folder is a run's, and the path may not say all that tells it from others."""
    names = named_levels(file.folders[1:])
    is_complete = len(names) > 1 and "seed" in file.folders[-1].casefold()
    return names != file.folders[1:] and not is_complete


def _not_a_result(
    file: InputFile, reads_logs: bool, reads_all: bool, unknown: str | None
) -> str | None:
    if file.given or file.fields:
        return None
    is_known = file.suffix in (*formats.BY_SUFFIX, *tools.READERS, unknown)
    if file.suffix in _LAST_RESORTS:
        is_setup = file.suffix != ".tex" and words.is_setup(file.stem)
        is_known = reads_all or mlruns.is_run(file) or (is_setup and _is_of_run(file))
    if not (is_known or (reads_logs and _LOGS.fullmatch(file.suffix))):
        return UNKNOWN_ENDING
    return "not a result file" if file.stem.casefold() in words.listed("about") else None


@cache
def _readers_of(suffix: str) -> list[ModuleType]:
    names = [f"{tools.__name__}.{name}" for name in tools.READERS.get(suffix, ())]
    names.append(f"{formats.__name__}.{formats.BY_SUFFIX.get(suffix, 'delimited')}")
    return list(map(import_module, names))


def read_file(file: InputFile, context: Context) -> list[Table]:
    if file.suffix in formats.NEVER_OPENED:
        raise InputError(
            f"{file.name}: ecreport does not open {file.suffix} files. Save the results as "
            "CSV, xlsx, JSON, Parquet or plain arrays."
        )
    run_logs.refuse_unlisted(file)
    attempts = (module.read(file, context) for module in _readers_of(file.suffix))
    tables: list[Table] = next(found for found in attempts if found is not None)
    file.forget()
    if not tables and file.given and not context.skipped:
        raise InputError(f"{file.name} holds no numbers. {LAYOUTS}")
    if not tables and not context.skipped:
        context.skip(file.name, "holds no numbers")
    return tables


def side_columns(file: InputFile, settings: Settings) -> list[Field]:
    """The columns of a file that describes the problems; none unless it is one table."""
    tables = read_file(
        file, new_context(Settings(encoding=settings.encoding, decimal=settings.decimal))
    )
    columns = stacks_of(tables, {tables[0]: 0}, "")[0].columns if len(tables) == 1 else []
    return [column for column in columns if not column.is_empty]
