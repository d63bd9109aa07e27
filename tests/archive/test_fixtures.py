"""Archives that earlier versions wrote open whole, render and verify.

What is expected comes from each archive itself, read with the standard library.
"""

import json
from dataclasses import asdict
from pathlib import Path

import pandas as pd
import pytest

import ecreport
from ecreport.archive import format_1, read_archive
from tests.archive.editing import members_of, records

ARCHIVES = sorted((Path(__file__).parent / "fixtures").glob("v*/*.ecreport"))
WITH_FIGURES = ("traces", "parameters")
each_archive = pytest.mark.parametrize(
    "path", ARCHIVES, ids=lambda path: f"{path.parent.name}/{path.stem}"
)


def test_the_archives_of_the_first_format_are_kept():
    assert sum(path.parent.name == "v1" for path in ARCHIVES) >= 18


def assert_cells(column, cells):
    if column.dtype.kind in "fiu":
        assert [float(value).hex() for value in column.astype(float)] == [
            float(cell or "nan").hex() for cell in cells
        ]
    else:
        texts = ["" if pd.isna(value) else str(value) for value in column]
        assert [text.lower() if column.dtype.kind == "b" else text for text in texts] == cells


def assert_includes(found, stored):
    """A later version may know more than was stored, but never less."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_includes(found[key], value)
    elif isinstance(stored, list):
        for one, other in zip(found, stored, strict=True):
            assert_includes(one, other)
    else:
        assert found == stored


@each_archive
def test_it_opens_whole(path):
    members = members_of(path.read_bytes())
    contents, analysis = json.loads(members["study.json"]), read_archive(path)

    for name, result in contents["results"].items():
        rows = records(members[result["path"]])
        labels = {c["name"]: c["labels"] for c in contents["files"][result["path"]]["columns"]}
        for key in reversed(result["sorted_by"]):
            rows.sort(key=lambda row, key=key, labels=labels: labels[key].index(row[key]))
        for column in result["columns"]:
            assert_cells(analysis.tables[name][column], [row[column] for row in rows])
    for member in (member for member in members if member.startswith("study/")):
        rows, table = records(members[member]), getattr(analysis.study, Path(member).stem)
        names = {header: header for header in rows[0]}
        if member == "study/attributes.csv":
            names = dict(zip(list(rows[0])[1:], contents["attribute_names"], strict=True))
        for header, name in names.items():
            assert_cells(table[name], [row[header] for row in rows])

    found = asdict(analysis)
    options = contents["settings"] | contents["presentation"]
    for name in format_1.OPTION_VALUES if path.parent.name == "v1" else ():
        options.pop(name, None)
    assert_includes(found["settings"], options)
    assert_includes(
        found, {key: contents[key] for key in ("study", "design", "measures", "versions")}
    )


@each_archive
def test_it_verifies_and_so_does_the_archive_that_its_report_has(path, tmp_path):
    assert ecreport.verify(path) == []
    ecreport.build(ecreport.load(path), tmp_path, format="csv")
    assert ecreport.verify(tmp_path / "study.ecreport") == []


@each_archive
def test_it_renders_in_every_format(path, tmp_path):
    analysis = ecreport.load(path)
    ecreport.build(analysis, tmp_path, no_figures=path.stem not in WITH_FIGURES)
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
    assert "<table" in (tmp_path / "report.html").read_text("utf-8")
    assert any((tmp_path / "latex/tables").glob("*.tex"))
    assert len(records((tmp_path / "data/comparisons.csv").read_bytes())) == len(
        analysis.comparisons
    )
