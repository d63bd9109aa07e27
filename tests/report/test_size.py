"""A study of the size of a paper's makes a supplement that a conference accepts."""

import pikepdf

import ecreport
from tests.report.documents import numbered, runs


def test_ten_algorithms_on_thirty_problems_stay_small(tmp_path):
    frame = runs(numbered("Alg", 10), numbered("F", 30), count=30)
    ecreport.build(frame, tmp_path, control="Alg1", format=["html", "pdf"])
    with pikepdf.open(tmp_path / "report.pdf") as pdf:
        assert 10 < len(pdf.pages) < 40
    for name in ("report.pdf", "report.html"):
        assert (tmp_path / name).stat().st_size < 3_000_000


def test_the_html_with_every_pair_stays_under_two_megabytes(tmp_path):
    ecreport.build(runs(numbered("Alg", 10), numbered("F", 30), count=30), tmp_path, format="html")
    assert (tmp_path / "report.html").stat().st_size < 2_000_000
