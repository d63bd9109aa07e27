"""An Analysis to the bytes of its archive and of data/."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd

from ecreport.archive.columns import columns_of
from ecreport.archive.container import Member, zip_members
from ecreport.archive.contents import (
    CONTENTS_PATH,
    RECORDED_RUNS_PATH,
    SAMPLE_KEYS,
    STUDY_TABLES,
    Contents,
    ResultView,
    StoredTable,
    json_bytes,
    stored_column,
    study_path,
)
from ecreport.archive.csv_writer import format_csv
from ecreport.archive.seals import contents_seal, results_seal, runs_seal, structure_seal
from ecreport.archive.stored_settings import METHOD_STAGES, plain_settings
from ecreport.model.analysis import Analysis
from ecreport.model.content import Content, sha256_of
from ecreport.model.presentation_options import PresentationOptions
from ecreport.model.study import Study


@dataclass(frozen=True)
class Packed:
    """The bytes of the archive and of the files of data/."""

    archive: Content
    data: dict[str, Content]
    """The files of data/, by their path in the bundle."""
    results_id: str
    """Changes with the results, and not with their presentation."""


@dataclass
class _Tables:
    """The tables stored so far, by their path in the archive."""

    report_cells: Callable[[int], None]
    """Told how many cells have been written in all."""
    cells: int = 0
    frames: dict[str, pd.DataFrame] = field(default_factory=dict)
    members: dict[str, Member] = field(default_factory=dict)
    descriptions: dict[str, StoredTable] = field(default_factory=dict)

    def add(self, path: str, frame: pd.DataFrame, shown: ResultView | None = None) -> Content:
        """Store a table, and return the `shown` part of it as data/ has it."""
        columns = columns_of(frame)
        names, order = (shown.columns, shown.row_order(frame)) if shown else ([], None)
        exact, inert = format_csv(columns, names, order, self._count)
        self.frames[path] = frame
        self.members[path] = Member(path, exact, {c.name: c.field_type for c in columns})
        self.descriptions[path] = StoredTable(
            len(frame), [stored_column(column) for column in columns], structure_seal(columns)
        )
        return inert

    def _count(self, cells: int) -> None:
        self.cells += cells
        self.report_cells(self.cells)


def pack(
    analysis: Analysis, progress: Callable[[str, float], None] = lambda task, done: None
) -> Packed:
    """The archive and the files of data/, made together so that no number is formatted twice."""
    study, recorded = analysis.study, _study_tables(analysis.study)
    computed = [frame for name, frame in analysis.tables.items() if name != "runs"]
    total = sum(frame.size for frame in (*recorded.values(), *computed))
    tables = _Tables(lambda cells: progress("Formatting data", min(cells / total, 1)))
    results, data = {}, {}
    for name, frame in analysis.tables.items():
        shared = _view_of_recorded(frame, study.runs) if name == "runs" else None
        path = f"results/{'analysed' if name == 'runs' else name}.csv"
        results[name] = result = shared or ResultView(path, list(frame.columns))
        data[f"data/{name}.csv"] = tables.add(result.path, study.runs if shared else frame, result)
    for name, frame in recorded.items():
        if study_path(name) not in tables.members:
            tables.add(study_path(name), frame)

    contents = Contents(
        study=_study_facts(study),
        attribute_names=list(study.attributes.columns),
        settings=plain_settings(analysis.settings, *METHOD_STAGES),
        presentation=plain_settings(analysis.settings, PresentationOptions),
        design=analysis.design,
        measures=analysis.measures,
        versions=dict(analysis.versions),
        results=results,
        files=tables.descriptions,
        runs_seal=runs_seal(study),
        results_seal=results_seal(tables.frames),
    )
    plain = asdict(contents)
    readme = files("ecreport.templates").joinpath("archive/README.md").read_text("utf-8")
    members = [
        Member("README.md", readme.encode()),
        Member(CONTENTS_PATH, json_bytes(plain | {"seal": contents_seal(plain)}, indent=1)),
        *tables.members.values(),
    ]
    results_id = sha256_of(json_bytes([plain["design"], plain["measures"]]), *data.values())
    return Packed(zip_members(members, lambda done: progress("Archiving", done)), data, results_id)


def _view_of_recorded(analysed: pd.DataFrame, recorded: pd.DataFrame) -> ResultView | None:
    """How to take the analysed runs from the recorded ones; None if any value differs."""
    if len(analysed) != len(recorded) or not set(analysed) <= set(recorded):
        return None
    keys = [key for key in SAMPLE_KEYS if key in analysed]
    labels = {
        key: analysed[key].cat.categories.tolist()
        for key in keys
        if not analysed[key].cat.categories.equals(recorded[key].cat.categories)
    }
    result = ResultView(RECORDED_RUNS_PATH, list(analysed.columns), keys, labels)
    taken = result.taken_from(recorded)
    return result if all(_identical(analysed[name], taken[name]) for name in analysed) else None


def _identical(one: pd.Series, other: pd.Series) -> bool:
    # `equals` overlooks the order of categories and the sign of zero.
    if not one.equals(other):
        return False
    if isinstance(one.dtype, pd.CategoricalDtype):
        return one.cat.categories.equals(other.cat.categories)
    return np.array_equal(np.signbit(one[one == 0]), np.signbit(other[other == 0]))


def _study_tables(study: Study) -> dict[str, pd.DataFrame]:
    tables = {name: getattr(study, name) for name in STUDY_TABLES}
    tables["attributes"] = _numbered(study.attributes) if study.attributes.shape[1] else None
    return {name: frame for name, frame in tables.items() if frame is not None}


def _numbered(attributes: pd.DataFrame) -> pd.DataFrame:
    """The attributes after the `row` of their run, under headers that any CSV reader accepts."""
    columns: dict[str, Any] = {"row": np.arange(len(attributes), dtype=np.int64)}
    for name, series in attributes.items():
        header = " ".join(str(name).split()) or "unnamed"
        while header in columns:
            header += "_"
        columns[header] = series
    return pd.DataFrame(columns, copy=False)


def _study_facts(study: Study) -> dict[str, Any]:
    """Everything but the tables. The caller's `asdict` makes it plain."""
    facts = {name: value for name, value in vars(study).items() if name not in STUDY_TABLES}
    return facts | {"skipped": study.disclosed}
