"""The tables of an input of fronts, each with a row for each front."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.fronts import FRONT
from ecreport.readers import formats
from ecreport.readers.context import Context, find_name, typed
from ecreport.readers.extract import UNKNOWN_ENDING, Extraction, new_context, read_file
from ecreport.readers.files import InputFile
from ecreport.readers.filters import kept_tables
from ecreport.readers.formats.nested import read_data
from ecreport.readers.fronts import files as plain
from ecreport.readers.fronts import jmetal, platemo
from ecreport.readers.fronts.names import is_about_results, is_reference, siblings_of
from ecreport.readers.fronts.store import Store
from ecreport.readers.fronts.tidy import front_tables
from ecreport.readers.meaning.columns import NONE
from ecreport.readers.table import Table
from ecreport.readers.tools.jmetal import is_front


class FrontExtraction(Extraction):
    """Reads each file once, and so stores each front once, however many readings are tried."""

    def __init__(
        self, data: Sequence[object], files: list[InputFile], store: Store, others: list[str]
    ) -> None:
        """`others` are the metrics to read beside the fronts."""
        super().__init__(data)
        self.store, self.others, self.settings = store, others, store.settings
        by_name = {file.name: file for file in files}
        violations, self.beside = siblings_of(by_name)
        self.violations = {name: by_name[own] for name, own in violations.items()}
        fronts = [file for file in files if is_front(file)]
        self.is_study = jmetal.is_study(fronts) and not self.settings.column
        self.saved_by_tools = set(jmetal.saved_results(files) if fronts else ())
        if any(map(platemo.is_run, files)):  # Its window saves its settings beside the runs.
            self.saved_by_tools |= {file for file in files if file.stem.startswith("Setting")}
        self.of_source: dict[object, tuple[list[Table], Context]] = {}
        self.of_points: dict[tuple[Table, ...], tuple[dict[Table, Table], Context]] = {}

    def tables(self, files: list[InputFile], context: Context) -> list[Table]:
        tables = []
        for source in (*files, *range(len(self.data))):
            if source not in self.of_source:
                own = new_context(context.settings)
                self.of_source[source] = self._read_source(source, own), own
            found, own = self.of_source[source]
            context.absorb(own, "The input")
            tables += found
        tables = kept_tables(tables, context)
        points = tuple(table for table in tables if not (table.tool or _has_numbers(table)))
        if points not in self.of_points:
            own = new_context(context.settings)
            self.of_points[points] = dict(front_tables(points, self.store, own)), own
        converted, own = self.of_points[points]
        context.absorb(own, "The input")
        left_out = set(points) - converted.keys()
        return [converted.get(table, table) for table in tables if table not in left_out]

    def _read_source(self, source: InputFile | int, context: Context) -> list[Table]:
        if isinstance(source, int):
            data = self.data[source]
            name = "DataFrame" if isinstance(data, pd.DataFrame) else "data"
            name += f" {source + 1}" * (len(self.data) > 1)
            file = InputFile(Path(name), name)
            found = list(plain.tables_of_arrays(data, file, self.store, context))
            return found or read_data(data, name, context)
        if reason := self._not_a_front(source):
            context.skip(source.name, reason)
            return []
        tables = self._read_file(source, context)
        source.forget()
        return tables

    def _not_a_front(self, file: InputFile) -> str | None:
        if is_front(file) or platemo.is_run(file):
            return None
        if jmetal.is_time(file):
            is_wanted = find_name(jmetal.TIME, self.others)
            return None if is_wanted else f"analysed only if --metric names {jmetal.TIME}"
        if file.name in self.beside:
            return "it stands beside a front, and holds none"
        if file.given or file.fields:
            return None
        if jmetal.is_beside_fronts(file) or file in self.saved_by_tools:
            return "not a run's front"
        if file.suffix not in (*formats.BY_SUFFIX, *plain.TEXT, *plain.ARRAYS):
            return UNKNOWN_ENDING
        if place := next(filter(is_reference, (*file.folders[1:], file.stem)), None):
            kind = "file" if place == file.stem else "folder"
            raise InputError(
                f"{file.name} seems to be a reference front, not a run's. Name it or its folder "
                f"with --reference-front, or add --exclude {typed(f'{kind}={place}')}."
            )
        return "not a result file" if is_about_results(file.stem) else None

    def _read_file(self, file: InputFile, context: Context) -> list[Table]:
        if is_front(file) or jmetal.is_time(file):
            return [jmetal.table_of(file, self.is_study, self.store, context)]
        if platemo.is_run(file):
            return platemo.tables_of(file, self.others, self.store, context)
        constraints = None if self.settings.violation == NONE else self.violations.get(file.name)
        if constraints is not None:
            context.companions[constraints.path] = constraints
            context.layouts[constraints.name] = "the constraints of a front"
        if file.suffix in plain.ARRAYS:
            content = plain.content_of(file, self.settings)
            violation = constraints and plain.content_of(constraints, self.settings)
            found = list(plain.tables_of_arrays(content, file, self.store, context, violation))
            if found or file.suffix.endswith(("json", "jsonl")):
                return found or read_file(file, context)
            raise InputError(
                f"{file.name} holds no front: an array with a row for each point and a column "
                f"for each objective. Save it so{file.or_omit}."
            )
        if file.suffix in plain.TEXT and (
            table := plain.table_of_text(file, constraints, self.store, context)
        ):
            return [table]
        tables = read_file(file, context)
        if file.suffix in plain.TEXT and any(table.header is None for table in tables):
            plain.refuse_broken_lines(file, tables, self.settings)
        return tables


def _has_numbers(table: Table) -> bool:
    """Whether it has a row for each front already, and not for each point."""
    return table.names[-1:] == [FRONT] or table.names == [jmetal.TIME]
