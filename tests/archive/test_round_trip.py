"""An archive gives back the Analysis, and is readable without us."""

import json
import zipfile
from dataclasses import fields, replace

import frictionless
import numpy as np
import pandas as pd
import pytest

import ecreport
from ecreport.archive import pack, read_archive
from ecreport.archive.diff import changes
from ecreport.archive.verify import discrepancies
from ecreport.model.presentation_options import OutputOptions
from ecreport.model.settings import Settings, options_of
from tests.archive.editing import members_of, packed_members, records, saved
from tests.archive.studies import KINDS, analysed, analysed_kind, runs


def reopened(analysis, folder):
    path = folder / "study.ecreport"
    path.write_bytes(pack(analysis).archive)
    return read_archive(path)


def assert_same(found, expected):
    if isinstance(expected, pd.DataFrame):
        pd.testing.assert_frame_equal(
            found, expected, check_exact=True, check_column_type=not expected.columns.empty
        )
    else:
        assert found == expected


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_study_comes_back_exactly(kind, analysis_of, tmp_path):
    original = analysis_of(kind)
    stored = reopened(original, tmp_path)
    for field in fields(original.study):
        assert_same(getattr(stored.study, field.name), getattr(original.study, field.name))
    assert list(stored.tables) == list(original.tables)
    for name, table in original.tables.items():
        assert_same(stored.tables[name], table)
    for name in "settings", "design", "measures", "versions":
        assert getattr(stored, name) == getattr(original, name)
    assert pack(stored) == pack(original)
    assert discrepancies(stored, original) == changes(stored, original) == []


@pytest.mark.parametrize("kind", ["awkward", "traces", "published"])
def test_render_gives_the_bytes_of_build(kind, analysis_of, tmp_path):
    options = {"format": "html,latex,csv", "no_figures": True}
    built = ecreport.build(ecreport.Analysis(analysis_of(kind)), tmp_path / "a", **options)
    ecreport.build(ecreport.load(tmp_path / "a/study.ecreport"), tmp_path / "b", **options)
    for path in built.files:
        assert (tmp_path / "b" / path).read_bytes() == (tmp_path / "a" / path).read_bytes(), path


@pytest.mark.parametrize("kind", ["awkward", "traces", "parameters"])
def test_frictionless_accepts_it(kind, analysis_of, tmp_path):
    with zipfile.ZipFile(saved(packed_members(analysis_of(kind)), tmp_path)) as archive:
        archive.extractall(tmp_path)
    report = frictionless.validate(tmp_path / "datapackage.json")
    assert report.flatten(["type", "note"]) == []
    assert report.valid and len(report.tasks) == len(archive.namelist()) - 1


def test_a_plain_csv_reader_gets_the_runs_that_were_given(analysis_of):
    given = KINDS["awkward"][0]
    packed = pack(analysis_of("awkward"))
    stored = {
        (row["problem"], row["algorithm"], int(row["run"])): float(row["value"] or "nan").hex()
        for row in records(members_of(packed.archive)["study/runs.csv"])
    }
    assert stored == {row[:3]: row[3].hex() for row in given.itertuples(index=False)}
    assert {"'=A1", "NA"} < {row["algorithm"] for row in records(packed.data["data/runs.csv"])}


@pytest.mark.parametrize(
    ("kind", "twice"),
    [("control", False), ("traces", False), ("two-metrics", False), ("prepared", True)],
)
def test_runs_are_stored_twice_only_when_the_analysis_changed_them(kind, twice, analysis_of):
    analysis = analysis_of(kind)
    packed = pack(analysis)
    assert ("results/analysed.csv" in members_of(packed.archive)) == twice
    shown = records(packed.data["data/runs.csv"])
    assert list(shown[0]) == list(analysis.tables["runs"])
    assert [float(row["value"]) for row in shown] == analysis.tables["runs"]["value"].tolist()


def test_runs_in_another_order_are_stored_once(tmp_path):
    given = runs(("=A", "B")).sort_values("run", kind="stable")
    analysis = analysed(given, tmp_path)
    packed = pack(analysis)
    assert "results/analysed.csv" not in members_of(packed.archive)
    assert_same(reopened(analysis, tmp_path).tables["runs"], analysis.tables["runs"])
    shown = [
        (row["algorithm"], float(row["value"])) for row in records(packed.data["data/runs.csv"])
    ]
    in_order = given.sort_index()
    assert shown == list(
        zip(in_order["algorithm"].replace("=A", "'=A"), in_order["error"], strict=True)
    )


def test_the_sign_of_a_zero_tells_analysed_runs_from_recorded_ones(analysis_of, tmp_path):
    analysis = analysis_of("awkward")
    unsigned = analysis.tables["runs"].assign(value=lambda table: table["value"] + 0.0)
    stored = reopened(replace(analysis, tables={**analysis.tables, "runs": unsigned}), tmp_path)
    assert np.signbit(stored.study.runs["value"].dropna()).sum() == 1
    assert np.signbit(stored.tables["runs"]["value"].dropna()).sum() == 0


def test_label_columns_keep_any_name(analysis_of, tmp_path):
    analysis = analysis_of("control")
    labels = analysis.study.runs["problem"]
    attributes = pd.DataFrame(dict.fromkeys(["row", "", " a\nb", "a b"], labels))
    study = replace(analysis.study, attributes=attributes)
    assert_same(reopened(replace(analysis, study=study), tmp_path).study.attributes, attributes)


def test_the_bytes_do_not_depend_on_the_folder_or_the_output_options(analysis_of, tmp_path):
    again = analysed_kind("control", tmp_path)
    settings = replace(again.settings, force=True, templates=str(tmp_path), format=("csv",))
    assert pack(replace(again, settings=settings)) == pack(analysis_of("control"))


def test_every_option_but_those_of_the_output_is_stored(analysis_of):
    contents = json.loads(packed_members(analysis_of("all-pairs"))["study.json"])
    stored = contents["settings"] | contents["presentation"]
    assert stored.keys() == options_of(Settings).keys() - options_of(OutputOptions).keys()
    assert (stored["alpha"], stored["correction"], stored["control"]) == (0.05, "holm", None)


@pytest.mark.parametrize("optimum", ["/home/ada/optima.csv", r"C:\Users\ada\optima.csv"])
def test_the_optimum_gives_no_folder_away(optimum, analysis_of):
    analysis = analysis_of("prepared")
    members = packed_members(
        replace(analysis, settings=replace(analysis.settings, optimum=optimum))
    )
    assert json.loads(members["study.json"])["settings"]["optimum"] == "optima.csv"


def test_the_results_id_follows_the_results_alone(tmp_path):
    def results_id(frame, **options):
        return pack(analysed(frame, tmp_path, **options)).results_id

    plain = results_id(runs())
    assert results_id(runs(), venue="ieee", digits=5, title="Other") == plain
    assert len({plain, results_id(runs(seed=1)), results_id(runs(), alpha=0.01)}) == 3
