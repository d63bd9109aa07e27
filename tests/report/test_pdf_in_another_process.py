"""A large report's pages are set in a process of their own, with the same result."""

import pytest

import ecreport
from ecreport.model.errors import OutputError
from ecreport.render.worker import Worker
from tests.report.documents import numbered, runs

FRAME = runs(numbered("Alg", 3), numbered("F", 2), count=5)


@pytest.fixture
def in_another_process(monkeypatch):
    monkeypatch.setattr("ecreport.render.pdf._MOST_CELLS_IN_PROCESS", 0)
    monkeypatch.setattr("os.cpu_count", lambda: 2)


def test_the_bytes_are_the_same(tmp_path, request):
    ecreport.build(FRAME, tmp_path / "here", format="pdf", no_figures=True)
    request.getfixturevalue("in_another_process")
    ecreport.build(FRAME, tmp_path / "there", format="pdf", no_figures=True)
    here, there = ((tmp_path / name / "report.pdf").read_bytes() for name in ("here", "there"))
    assert here == there


def test_without_pango_the_other_formats_are_still_written(
    tmp_path, monkeypatch, in_another_process
):
    (tmp_path / "weasyprint.py").write_text("print('no Pango')\nraise OSError('libpango')\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(OutputError, match="needs the Pango library"):
        ecreport.build(FRAME, tmp_path / "out", format="pdf,html", no_figures=True)
    assert [path.name for path in (tmp_path / "out").glob("report.*")] == ["report.html"]


def test_the_process_ends_when_another_format_fails(tmp_path, monkeypatch, in_another_process):
    workers, submit = [], Worker.submit
    monkeypatch.setattr(Worker, "submit", lambda w, *given: (workers.append(w), submit(w, *given)))
    monkeypatch.setattr("ecreport.render.html.start", lambda job: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        ecreport.build(FRAME, tmp_path, format="pdf,html", no_figures=True)
    assert [worker._process.poll() is not None for worker in workers] == [True]
