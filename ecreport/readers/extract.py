"""Files to tables, by way of the formats and the tools."""

from importlib import import_module

from ecreport.model.errors import InputError
from ecreport.readers import formats, tools
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.formats import run_logs
from ecreport.readers.grids.grid import LAYOUTS
from ecreport.readers.grids.summary_rows import without_default_headers
from ecreport.readers.table import Table
from ecreport.readers.vocabulary import word_set

_INDEXES = (".info", ".json")
"""Read first, since they may claim other files as their traces."""
_ABOUT = word_set("readme license licence copying requirements makefile notes changelog citation")


def tables_of(files: list[InputFile], context: Context) -> list[Table]:
    passed_over = {file: why for find in tools.NOT_RESULTS for file, why in find(files).items()}
    tables: dict[InputFile, list[Table]] = {}
    for file in sorted(files, key=lambda file: file.suffix not in _INDEXES):
        if context.companions and file.path in context.companions:
            continue
        if reason := passed_over.get(file) or _not_a_result(file):
            context.skip(file.name, reason)
        else:
            run_logs.refuse_unlisted(file)
            tables[file] = read_file(file, context)
    found = [table for file in files for table in tables.get(file, ())]
    for recognise in tools.RECOGNISERS:
        found = recognise(found, context)
    return without_default_headers(found, context)


def _not_a_result(file: InputFile) -> str | None:
    if file.given or file.fields:
        return None
    if file.suffix not in formats.BY_SUFFIX and file.suffix not in tools.READERS:
        return "not a format of results"
    return "not a result file" if file.stem.casefold() in _ABOUT else None


def read_file(file: InputFile, context: Context) -> list[Table]:
    if file.suffix in formats.NEVER_OPENED:
        raise InputError(
            f"{file.name}: ecreport does not open {file.suffix} files. Unpack it, or save the "
            "results as CSV, xlsx, JSON or Parquet."
        )
    listed = len(context.skipped)
    modules = [f"{tools.__name__}.{name}" for name in tools.READERS.get(file.suffix, ())]
    modules.append(f"{formats.__name__}.{formats.BY_SUFFIX.get(file.suffix, 'delimited')}")
    attempts = (import_module(module).read(file, context) for module in modules)
    tables: list[Table] = next(found for found in attempts if found is not None)
    if not tables and file.given and len(context.skipped) == listed:
        raise InputError(f"{file.name} holds no numbers. {LAYOUTS}")
    if not tables and len(context.skipped) == listed:
        context.skip(file.name, "holds no numbers")
    return tables
