"""Files too large to keep in memory pass through temporary ones, and come out the same."""

import errno
from dataclasses import replace
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

import ecreport
from ecreport.analysis import analyse
from ecreport.archive import pack, size
from ecreport.model import content
from ecreport.model.errors import InputError, OutputError
from ecreport.model.settings import Settings
from tests.report.documents import numbered, runs

FRAME = runs(numbered("Alg", 3), numbered("F", 4), count=10)


def test_the_bundle_is_the_same(tmp_path, monkeypatch):
    def built(name):
        bundle = ecreport.build(FRAME, tmp_path / name, format="csv")
        return {path: (bundle.folder / path).read_bytes() for path in bundle.files}

    in_memory = built("small")
    monkeypatch.setattr(content, "_MOST_IN_MEMORY", 500)
    monkeypatch.setattr(content, "_CHUNK", 300)
    assert isinstance(pack(ecreport.analyze(FRAME).results).archive, content.Spilled)
    assert built("large") == in_memory


def test_a_full_temporary_folder_is_named_with_the_fix(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(content, "_MOST_IN_MEMORY", 500)
    monkeypatch.setattr(content.SpooledTemporaryFile, "rollover", full)
    with pytest.raises(OutputError, match=r"No space left on device.*TMPDIR"):
        ecreport.build(FRAME, tmp_path / "out", format="csv")
    assert not (tmp_path / "out").exists()


def test_each_long_stage_reports_its_progress_up_to_the_end():
    stored, shares = ecreport.analyze(FRAME).results, {}

    def progress(task, done):
        shares.setdefault(task, []).append(done)

    pack(analyse(stored.study, stored.settings, progress), progress)
    for task in ("Testing pairs", "Formatting data", "Archiving"):
        assert shares[task] == sorted(shares[task]) and shares[task][-1] == 1


def full_length_runs(algorithms=8, problems=12, count=6, budgets=1):
    """Runs whose results print long: small, negative, and with all their digits."""
    levels = numbered("Algorithm", algorithms), numbered("F", problems), range(count)
    names = ["algorithm", "problem", "run", "evaluations"]
    index = pd.MultiIndex.from_product([*levels, 100 * np.arange(1, budgets + 1)], names=names)
    values = np.random.default_rng(0).normal(-3e-7, 1e-7, (len(index) // budgets, budgets))
    frame = index.to_frame(index=False).assign(cost=np.sort(values)[:, ::-1].ravel())
    return frame if budgets > 1 else frame.drop(columns="evaluations")


def unpacked_size(folder):
    """Of the tables, since the other members do not grow with the study."""
    with ZipFile(folder / "study.ecreport") as archive:
        return sum(each.file_size for each in archive.infolist() if each.filename.endswith(".csv"))


@pytest.mark.parametrize(
    ("shape", "options"),
    [
        ({}, {}),
        ({}, {"control": "Algorithm1"}),
        ({}, {"test": "t", "paired_by": "run", "margin": 1e-8}),
        ({"count": 30}, {"resolution": 1e-20}),
        ({"count": 1, "problems": 60}, {}),
        ({"budgets": 12}, {"at": [300, 900], "target": -3e-7}),
    ],
)
def test_a_study_just_too_large_is_refused_before_the_analysis(
    tmp_path, monkeypatch, shape, options
):
    frame, limit = full_length_runs(**shape), "ecreport.model.limits.MAX_UNPACKED_BYTES"
    true = unpacked_size(ecreport.build(frame, tmp_path, format="csv", **options).folder)
    monkeypatch.setattr("ecreport.analysis.pipeline.prepare_study", lambda *_: 1 / 0)
    monkeypatch.setattr(limit, true - 1)
    with pytest.raises(InputError, match="too large to archive"):
        ecreport.build(frame, tmp_path, format="csv", **options)
    monkeypatch.setattr(limit, 1.6 * true)
    with pytest.raises(ZeroDivisionError):
        ecreport.build(frame, tmp_path, format="csv", **options)


def test_five_million_comparisons_are_let_through():
    study = ecreport.analyze(full_length_runs(200, 1, 30), control="Algorithm1").results.study
    problems = pd.Categorical(np.repeat(numbered("F", 251), len(study.runs)))
    many = pd.concat([study.runs] * 251, ignore_index=True).assign(problem=problems)
    size.refuse_oversized_study(replace(study, runs=many), Settings())
