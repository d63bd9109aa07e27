"""An archive back to the Analysis that it was made from."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from ecreport.archive import format_1
from ecreport.archive.columns import columns_of
from ecreport.archive.container import OpenArchive, open_archive
from ecreport.archive.contents import (
    CONTENTS_PATH,
    RECORDED_RUNS_PATH,
    STUDY_FACTS,
    STUDY_TABLES,
    Contents,
    StoredTable,
    json_bytes,
    study_path,
)
from ecreport.archive.csv_reader import parse_csv
from ecreport.archive.seals import OUTCOME, contents_seal, results_seal, runs_seal, structure_seal
from ecreport.archive.stored_settings import restore_settings
from ecreport.model import limits
from ecreport.model.analysis import Analysis
from ecreport.model.display_names import refuse_misleading_names, swapped_names
from ecreport.model.errors import InputError
from ecreport.model.parse_settings import OPTIONS
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.model.version import VERSION

_TABLE_NAME = re.compile("[a-z][a-z0-9_]{0,63}")
_P_VALUE = re.compile("p|p_.*|.*_p")
_OUTCOMES = ("better", "worse", "inconclusive", "")


@dataclass(frozen=True, eq=False)
class StoredAnalysis(Analysis):
    """An analysis as it was read from an archive."""

    edits: tuple[str, ...]
    """A sentence for the runs and one for the results, where their seal is broken."""
    hashes: dict[str, Any]
    """The SHA-256 of each member, which tell this archive from any other."""


def was_read_from(analysis: Analysis, path: Path) -> bool:
    """Whether the analysis is the one that this file holds now."""
    if not (isinstance(analysis, StoredAnalysis) and path.is_file()):
        return False
    with open_archive(path) as archive:
        return archive.hashes == analysis.hashes


def read_archive(path: Path, *, allow_edits: bool = False) -> Analysis:
    """Open an archive. Edited values may be examined, but a report would seal them anew."""
    with open_archive(path) as archive:
        contents = _contents(archive)
        _refuse_later_features(contents, path)
        _refuse_long_tables(contents, path)
        frames = {name: _table(archive, name, table) for name, table in contents.files.items()}
        for name in archive.hashes:
            if name != CONTENTS_PATH and name not in frames:
                archive.read(name)
        try:
            settings = restore_settings(contents.presentation, contents.settings)
        except ValueError as error:
            raise archive.damaged(f"in its settings, {str(error).rstrip('.')}") from None
        with archive.reading(CONTENTS_PATH):
            study, tables = _study(contents, frames), _results(contents, frames)
    binary = study.runs["metric"].isin([metric.name for metric in study.metrics if metric.binary])
    if not study.runs["value"][binary].dropna().isin((0, 1)).all():
        raise archive.altered(f"a value of true or false in {RECORDED_RUNS_PATH} is not 1 or 0")
    _refuse_beyond(limits.MAX_ALGORITHMS, len(study.algorithms), "algorithms", path)
    _refuse_beyond(limits.MAX_PROBLEMS, len(study.problems), "problems", path)
    _refuse_edited_names(archive, study, settings)
    edits = []
    if runs_seal(study) != contents.runs_seal:
        edits.append("runs: a recorded value was edited after the archive was written")
    if contents.results_seal not in (None, results_seal(frames)):
        edits.append("results: a number or an outcome was edited after the archive was written")
    if edits and not allow_edits:
        what = "a recorded value" if edits[0].startswith("runs") else "a result"
        raise archive.altered(f"{what} was edited, which `ecreport verify` can trace")
    return StoredAnalysis(
        study=study,
        settings=settings,
        design=contents.design,
        measures=contents.measures,
        tables=tables,
        versions=contents.versions,
        edits=tuple(edits),
        hashes=archive.hashes,
    )


def read_recorded_runs(path: Path) -> pd.DataFrame:
    """`Study.runs` alone, which is quicker to read than the whole analysis."""
    with open_archive(path) as archive:
        contents = _contents(archive)
        _refuse_long_tables(contents, path)
        return _table(archive, RECORDED_RUNS_PATH, contents.files[RECORDED_RUNS_PATH])


def _refuse_edited_names(archive: OpenArchive, study: Study, settings: Settings) -> None:
    """Refuse display names that pass one algorithm off as another.

    Format 1 has no seal on display names, so they are judged by what they say.
    """
    try:
        refuse_misleading_names(settings, study.algorithms)
    except InputError as error:
        cause = str(error).rpartition(". ")[0]
        raise archive.altered(cause[0].lower() + cause[1:]) from None
    if archive.format_version == 1 and (pair := swapped_names(settings)):
        raise archive.altered(f"the display names of '{pair[0]}' and '{pair[1]}' are swapped")


def _contents(archive: OpenArchive) -> Contents:
    text = archive.read(CONTENTS_PATH)
    with archive.reading(CONTENTS_PATH):
        contents: Contents = _validated(Contents, text)
        stored = json.loads(text)
        if stored.get("seal") != contents_seal(stored, archive.format_version):
            raise archive.altered(f"the settings or the description in {CONTENTS_PATH} were edited")
        if archive.format_version == 1:
            contents = _validated(Contents, json_bytes(format_1.upgraded(stored)))
        if RECORDED_RUNS_PATH not in contents.files:
            raise ValueError("it lists no runs")
    return contents


def _validated(kind: Any, text: bytes) -> Any:
    from pydantic import TypeAdapter, ValidationError

    try:
        return TypeAdapter(kind).validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None


def _refuse_later_features(contents: Contents, path: Path) -> None:
    tables = {Path(name).stem for name in contents.files if name.startswith("study/")}
    options = {*contents.settings, *contents.presentation}
    fields = contents.study.keys() - STUDY_FACTS.keys() | tables - {*STUDY_TABLES}
    if unknown := (options - OPTIONS.keys()) | fields:
        raise InputError(
            f"{path} stores '{min(unknown)}', which ecreport {VERSION} does not know. It was "
            f"written by version {contents.versions.get('ecreport')}. Upgrade ecreport."
        )


def _refuse_beyond(limit: int, count: int, things: str, path: Path) -> None:
    limits.refuse_beyond(limit, count, f"{things} in {path}", "Analyse the study in parts.")


def _refuse_long_tables(contents: Contents, path: Path) -> None:
    for member, limit, things in (
        (RECORDED_RUNS_PATH, limits.MAX_VALUES, "values"),
        (study_path("traces"), limits.MAX_VALUES, "values"),
        (study_path("fronts"), limits.MAX_OBJECTIVE_VALUES // 2, "points"),
        ("results/comparisons.csv", limits.MAX_COMPARISONS, "comparisons"),
    ):
        if member in contents.files:
            _refuse_beyond(limit, contents.files[member].rows, things, path)


def _table(archive: OpenArchive, path: str, table: StoredTable) -> pd.DataFrame:
    content = archive.read(path)
    with archive.reading(path):
        frame = parse_csv(content, table)
        if len(frame) != table.rows:
            raise archive.altered(f"{path} no longer has its {table.rows:,} rows")
        if structure_seal(columns_of(frame)) != table.seal:
            raise archive.altered(f"a label, a count or an empty cell in {path} was edited")
    if path.startswith("results/") and (name := _impossible_column(frame)):
        raise archive.altered(f"{path} holds an impossible {name}")
    return frame


def _impossible_column(frame: pd.DataFrame) -> str | None:
    """The name of a column with an unknown outcome or a p-value outside 0 to 1, if there is one."""
    for name in frame.columns:
        column = frame[name]
        if name == OUTCOME and not column.isin(_OUTCOMES).all():
            return name
        if _P_VALUE.fullmatch(name) and ((column < 0) | (column > 1)).any():
            return name
    return None


def _study(contents: Contents, frames: dict[str, pd.DataFrame]) -> Study:
    parts: dict[str, Any] = {name: frames.get(study_path(name)) for name in STUDY_TABLES}
    if parts["attributes"] is None:
        parts["attributes"] = pd.DataFrame(index=parts["runs"].index)
    else:
        parts["attributes"] = parts["attributes"].iloc[:, 1:]
        parts["attributes"].columns = contents.attribute_names
    for name, value in contents.study.items():
        parts[name] = _validated(STUDY_FACTS[name], json_bytes(value))
    return Study(**parts)


def _results(contents: Contents, frames: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    tables = {}
    for name, result in contents.results.items():
        # The name becomes that of a file in data/.
        if not _TABLE_NAME.fullmatch(name):
            raise ValueError(f"'{name}' is no name for a table")
        try:
            tables[name] = result.taken_from(frames[result.path])
        except (KeyError, AttributeError):
            raise ValueError(f"the table '{name}' is not stored") from None
    return tables
