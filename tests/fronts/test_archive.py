"""The archive holds the fronts, so its indicators can be verified, and others chosen."""

import shutil
from dataclasses import replace

import pytest

import ecreport
from ecreport import analyze
from ecreport.archive import pack
from tests.fronts.support import (
    FRONTS,
    PLANAR,
    assert_values,
    expected,
    jmetal_study,
    refusal,
    study,
    tidy,
    true_fronts,
)
from tests.fronts.test_indicators import NAMED, with_cheat


def archive_of(data, folder, **options):
    ecreport.build(data, folder, format="csv", **options)
    return folder / "study.ecreport"


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """Of jMetal's study with its reference fronts, whose files are gone."""
    folder = tmp_path_factory.mktemp("fronts")
    files = jmetal_study(folder / "study", references=true_fronts())
    path = archive_of(files, folder / "report", reference_front=files / "referenceFronts")
    shutil.rmtree(files)
    return path


def test_it_verifies_and_gives_other_indicators(archive):
    assert ecreport.verify(archive) == []
    assert_values(analyze(archive, alpha=0.01), expected(references=true_fronts()))
    others = analyze(archive, indicator=["epsilon", "hv"], reference_point=2)
    assert_values(others, expected(FRONTS, true_fronts(), ["epsilon", "HV"], 2))
    assert_values(analyze(archive, reference_front="runs"), expected())
    assert "cannot change them" in refusal(archive, objectives="cost,time")


def test_verify_computes_the_indicators_from_the_points(archive, tmp_path):
    """Every seal is valid here, so only the arithmetic can tell."""
    stored = ecreport.load(archive).results
    fronts = stored.study.fronts.copy()
    fronts.loc[fronts["front"] == 0, "f1"] -= 0.01
    forged = replace(stored, study=replace(stored.study, fronts=fronts))
    (tmp_path / "forged.ecreport").write_bytes(pack(forged).archive)
    differences = ecreport.verify(tmp_path / "forged.ecreport")
    assert any(line.startswith("runs") and "HV" in line and "NSGA2" in line for line in differences)
    assert any(
        "another front" in line for line in ecreport.diff(archive, tmp_path / "forged.ecreport")
    )


def test_the_order_of_the_input_is_no_difference(tmp_path):
    one = archive_of(tidy(), tmp_path / "one", **NAMED)
    order = {"algorithm": ["NSGA2", "SPEA2"], "problem": ["ZDT1", "DTLZ2"]}
    other = archive_of(tidy()[::-1], tmp_path / "other", order=order, **NAMED)
    assert "Runs:" not in ecreport.diff(one, other)


def test_a_rival_that_joins_or_leaves_changes_the_reference_front_of_the_runs(tmp_path):
    everyone = study(("GDE3", "NSGA2", "SPEA2"))
    rival = {key: points for key, points in everyone.items() if key[0] == "GDE3"}
    before = {key: points for key, points in everyone.items() if key not in rival}
    first = archive_of(tidy(before), tmp_path / "first", **NAMED)
    second = archive_of([first, tidy(rival)], tmp_path / "second")
    assert_values(ecreport.load(second), expected(everyone))
    assert ecreport.verify(second) == []
    assert_values(analyze(second, exclude="algorithm=GDE3"), expected(before))


def test_a_new_problem_needs_its_reference_front(archive, tmp_path):
    new = jmetal_study(tmp_path, study(widths={"ZDT2": 2}))
    assert "no reference front for ZDT2" in refusal([archive, new])


def test_the_tolerance_and_the_directions_can_be_changed(tmp_path):
    table = with_cheat(cv=(0.0, 0.3))
    path = archive_of(table, tmp_path, reference_front=true_fronts(), **NAMED)
    tolerant = analyze(path, violation_tolerance=0.5)
    assert tolerant.front_sizes["infeasible"].sum() == 0
    assert tolerant.runs["value"].max() == pytest.approx(2.1 * 1.6)
    turned = {key: points * [1, -1] for key, points in PLANAR.items()}
    assert_values(analyze(path, better="f2=higher", reference_front="runs"), expected(turned))
    assert "name each" in refusal(path, better="higher")


def test_an_archive_of_saved_values_has_no_fronts(tmp_path):
    path = archive_of(analyze(tidy(), **NAMED).runs, tmp_path)
    assert "no fronts" in refusal(path, indicator="igd")
