"""Result files to a Study.

`formats` turns files into tables, with `grids` where they must be found among cells. `layouts`
gives the columns their roles, `names` adds what only the names of files say, and `assembly` makes
the Study. The modules beside these hold what they share.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ecreport.model.errors import InputError, did_you_mean, some_of
from ecreport.model.settings import Settings
from ecreport.model.study import Skipped, Source, Study
from ecreport.readers.account import describe
from ecreport.readers.assembly.assemble import study_of
from ecreport.readers.assembly.metrics import no_such_metric
from ecreport.readers.assembly.optimum import optimum_file
from ecreport.readers.assembly.records import runs_of
from ecreport.readers.assembly.runs import Runs, concatenated
from ecreport.readers.assembly.selection import (
    account_for_filters,
    filter_text,
    kept_files,
    names_algorithms,
    nothing_left,
    refuse_analyses,
)
from ecreport.readers.assembly.stored import stored_runs
from ecreport.readers.extract import tables_of
from ecreport.readers.files import InputFile, files_of, shortest_names
from ecreport.readers.formats.frames import read_frame
from ecreport.readers.grids.grid import LAYOUTS
from ecreport.readers.layouts.columns import PLACES, batches_of
from ecreport.readers.meaning.privacy import without_outer_folders
from ecreport.readers.names.name_labels import label_from_names
from ecreport.readers.names.pattern import matching
from ecreport.readers.reading import Reading, find_name

__all__ = ["describe", "filter_text", "names_algorithms", "read_study"]


def read_study(
    inputs: Sequence[Path | pd.DataFrame], settings: Settings, base: Study | None = None
) -> Study:
    """Read files, folders and DataFrames. They add to `base`, which meets the settings anew."""
    if not inputs and base is None:
        raise InputError("There is no input. Name a file or a folder of results.")
    reading = Reading(settings)
    paths = [path for path in inputs if isinstance(path, Path)]
    optima = optimum_file(reading)
    files = [file for file in kept_files(files_of(paths), reading) if not _is(file, optima)]
    if settings.pattern and files:
        files = matching(files, settings.pattern, reading)
    reading.tables = tables_of(files, reading)
    refuse_analyses(reading.tables)
    frames = [frame for frame in inputs if isinstance(frame, pd.DataFrame)]
    for number, frame in enumerate(frames, 1):
        name = "DataFrame" + f" {number}" * (len(frames) > 1)
        reading.tables.append(read_frame(frame, name, reading))
    pieces = stored_runs(base) if base else []
    if inputs:
        pieces.append(_new_runs(reading, base))
    earlier = base.sources if base else ()
    sources = _sources([*files, *reading.companions.values()], reading, earlier)
    study = study_of(concatenated(pieces), optima, sources, reading, base)
    names = shortest_names(paths)
    study = replace(
        study,
        inputs=(*(base.inputs if base else ()), *("/".join(parts) or "." for parts in names)),
        skipped=tuple(dict.fromkeys((*_stored_skips(base), *reading.skipped))),
    )
    return without_outer_folders(study, names)


def _stored_skips(base: Study | None) -> list[Skipped]:
    """Of all that format 1 stored, only its filters are known to give nothing away."""
    entries = base.skipped if base else ()
    return [replace(e, public=True) if e.place.startswith("--") else e for e in entries]


def _is(file: InputFile, other: InputFile | None) -> bool:
    return bool(other and file.path.name == other.name and file.path.samefile(other.path))


def _new_runs(reading: Reading, base: Study | None) -> Runs:
    settings = reading.settings
    pieces = []
    batches = list(batches_of(reading))
    known = {column.name: None for batch in batches for column in batch.columns if column.name}
    is_bare = any(table.header is None for table in reading.tables)
    for role, names in settings.column.items():
        for name in names:
            if not (find_name(name, [*known, *PLACES]) or (is_bare and name.isdecimal())):
                hint = did_you_mean(name, known)
                raise InputError(f"--column {role}={name}: there is no such column. {hint}")
    while batches:
        if runs := runs_of(batches.pop(0), reading):
            pieces.append(runs)
    if not pieces:
        raise _nothing_read(reading, base)
    runs = concatenated(pieces)
    label_from_names(runs, reading)
    return runs


def _nothing_read(reading: Reading, base: Study | None) -> InputError:
    if any(counts.total() for counts in reading.removed.values()):
        account_for_filters(reading, base.skipped if base else ())
        return nothing_left(reading, base.skipped if base else ())
    if reading.unchosen and reading.settings.metric:
        return no_such_metric(reading.settings.metric[0], reading.unchosen)
    skipped = some_of((f"{entry.place} ({entry.reason})" for entry in reading.skipped), 3)
    account = f"Skipped: {skipped}. " if skipped else ""
    return InputError(f"The input holds no results. {account}{LAYOUTS}")


def _sources(
    files: list[InputFile], reading: Reading, earlier: tuple[Source, ...]
) -> tuple[Source, ...]:
    sources = dict.fromkeys(earlier)
    for file in files:
        if file.sha256 and file.name in reading.layouts:
            source = Source(file.name, file.sha256, reading.layouts[file.name])
            if source in sources and source in earlier and file.path not in reading.companions:
                raise InputError(f"{file.name} is in the archive already. Leave it out.")
            sources[source] = None
    return tuple(sources)
