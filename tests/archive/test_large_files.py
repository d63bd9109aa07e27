"""Files too large to keep in memory pass through temporary ones, and come out the same."""

import errno

import pytest

import ecreport
from ecreport.analysis import analyse
from ecreport.archive import pack, size
from ecreport.model import content
from ecreport.model.errors import InputError, OutputError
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


@pytest.mark.parametrize("control", [None, "Alg1"])
@pytest.mark.parametrize("is_constant", [False, True])
def test_the_size_that_is_foreseen_is_at_most_the_true_one(control, is_constant):
    frame = FRAME.assign(error=1.0) if is_constant else FRAME
    stored = ecreport.analyze(frame, control=control).results
    data = pack(stored).data
    true = sum(
        len(data[f"data/{name}.csv"].partition(b"\n")[2])
        for name in ("summary", "normality", "comparisons")
    )
    assert true / 3 < size._least_result_bytes(stored.study, stored.settings) <= true


def test_a_study_whose_results_cannot_be_archived_is_refused_before_them(tmp_path, monkeypatch):
    monkeypatch.setattr(size, "_FEW_ROWS", 1)
    monkeypatch.setattr("ecreport.model.limits.MAX_UNPACKED_BYTES", 6000)
    monkeypatch.setattr("ecreport.analysis.pipeline.prepare_study", None)
    with pytest.raises(InputError, match="too large to archive"):
        ecreport.build(FRAME, tmp_path, format="csv")
