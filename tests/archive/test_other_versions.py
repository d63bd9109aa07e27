"""An archive meets a release with more, or with fewer, options and checks than its own."""

import json
from dataclasses import replace

import pytest

import ecreport
from ecreport.archive import pack, read_archive
from ecreport.archive.format_1 import Redefined
from ecreport.archive.seals import contents_seal
from ecreport.archive.verify import discrepancies
from ecreport.model.exact_floats import exact_floats
from tests.archive.editing import packed_members, rehashed, saved


def resealed(analysis, edit, folder):
    """The archive as a version would have written it whose study.json differs by `edit`."""
    members = packed_members(analysis)
    stored = json.loads(members["study.json"])
    edit(stored)
    content = json.dumps(stored | {"seal": contents_seal(stored)}).encode()
    return saved(rehashed(members | {"study.json": content}), folder)


def written(analysis, folder, **changes):
    path = folder / "study.ecreport"
    path.write_bytes(pack(replace(analysis, **changes)).archive)
    return path


def test_an_option_that_came_later_has_its_default(analysis_of, tmp_path):
    path = resealed(analysis_of("control"), lambda stored: stored["settings"].pop("seed"), tmp_path)
    assert ecreport.verify(path) == []


def test_an_option_of_a_later_release_asks_for_an_upgrade(analysis_of, tmp_path):
    path = resealed(
        analysis_of("control"), lambda stored: stored["settings"].update(prior=1), tmp_path
    )
    with pytest.raises(ecreport.InputError, match=r"'prior'.*Upgrade"):
        ecreport.load(path)


def test_a_check_that_came_later_is_no_discrepancy(analysis_of, tmp_path):
    analysis = analysis_of("control")
    tables = dict(analysis.tables)
    assert "few-runs" in set(tables["findings"]["check"])
    for name in ("checks", "findings"):
        tables[name] = tables[name].query("check != 'few-runs'").reset_index(drop=True)
    path = written(analysis, tmp_path, tables=tables)
    assert ecreport.verify(path) == []
    bundle = ecreport.build(ecreport.load(path), tmp_path / "out", format="html", no_figures=True)
    assert "report.html" in bundle.files


def test_other_versions_are_named_only_beside_a_difference(analysis_of, tmp_path):
    analysis = analysis_of("two-samples")
    versions = {**analysis.versions, "numpy": "1.0"}
    assert ecreport.verify(written(analysis, tmp_path, versions=versions)) == []
    tables = {**analysis.tables, "comparisons": analysis.tables["comparisons"].assign(a12=0.25)}
    lines = ecreport.verify(written(analysis, tmp_path, versions=versions, tables=tables))
    assert lines[-1].startswith("The archive was written with other versions: numpy 1.0 (now ")


def test_further_columns_of_the_runs_are_stored(analysis_of, tmp_path):
    analysis = analysis_of("two-samples")
    runs = analysis.study.runs
    runs = runs.assign(ended=runs["run"], slack=runs["value"].mask(runs.index == 1), late=True)
    path = written(analysis, tmp_path, study=replace(analysis.study, runs=runs))
    assert read_archive(path).study.runs.equals(runs)


def test_what_format_1_computed_otherwise_is_not_compared(analysis_of, monkeypatch):
    now = analysis_of("control")
    tables = {**now.tables, "summary": now.tables["summary"].assign(iqr=0.0)}
    tables["findings"] = tables["findings"].query("check != 'few-runs'")
    then = replace(now, tables=tables, study=replace(now.study, format_1=True))
    assert discrepancies(then, now)
    parts = Redefined("summary", ("iqr",)), Redefined("findings", rows={"check": ("few-runs",)})
    monkeypatch.setattr("ecreport.archive.format_1.REDEFINED", parts)
    assert discrepancies(then, now) == []
    assert discrepancies(replace(then, study=now.study), now)


@pytest.mark.parametrize(
    ("version", "asks"), [("2.2.3", True), ("3.0.1", True), ("3.10.0", False), ("10.0", False)]
)
def test_only_an_old_pandas_is_asked_for_exact_floats(version, asks):
    assert bool(exact_floats(version)) == asks
