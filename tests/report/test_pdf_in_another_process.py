"""The pages are set in a process of their own, with the same result."""

import pytest

import ecreport
from ecreport.model.errors import OutputError
from ecreport.render.worker import Worker
from tests.report.documents import numbered, runs

FRAME = runs(numbered("Alg", 3), numbered("F", 2), count=5)


@pytest.fixture
def in_another_process(monkeypatch):
    monkeypatch.setattr("ecreport.render.processes._gains_from_a_typesetter", lambda: True)


def test_the_bytes_are_the_same_also_with_a_users_template(tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own" / "pdf").mkdir(parents=True)
    (tmp_path / "own" / "pdf" / "custom.css").write_text("h1 { color: red }")
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    ecreport.build(FRAME, "here", format="pdf", no_figures=True, templates="own")
    request.getfixturevalue("in_another_process")
    ecreport.build(FRAME, "there", format="pdf", no_figures=True, templates="own")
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
