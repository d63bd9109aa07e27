"""No file of a bundle names a folder, a user, an unused column or a file that was not read."""

import io
import zipfile
from pathlib import Path

import pikepdf
import pypdfium2
import pytest

import ecreport
from ecreport.model.formats import FORMATS
from ecreport.model.parse_settings import PATH_OPTIONS, parse_settings, without_folders
from tests.archive.studies import runs

FORMAT_1 = Path(__file__).parents[1] / "archive/fixtures/v1/unused-columns.ecreport"


def readable(file):
    """All that a file holds, unpacked."""
    content = file.read_bytes()
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as packed:
            return b"".join(name.encode() + packed.read(name) for name in packed.namelist())
    if file.suffix == ".pdf":
        with pikepdf.open(file) as pdf:
            pdf.save(plain := io.BytesIO(), qdf=True)
        text = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(file))
        return plain.getvalue() + "".join(text.split()).encode()
    return content


def leaking(folder, *words):
    contents = {file.name: readable(file) for file in folder.rglob("*") if file.is_file()}
    return [(name, word) for name in contents for word in words if word.encode() in contents[name]]


def test_in_any_format_with_every_option_that_takes_a_path(tmp_path):
    home = tmp_path / "secret-home"
    (home / "results").mkdir(parents=True)
    (home / "secret-templates").mkdir()
    for name, rows in runs(problems=("F1", "F2"), count=4).groupby("algorithm"):
        rows = rows.drop(columns="algorithm").assign(secret_owner="secret@example.org")
        rows.to_csv(home / f"results/{name}.csv", index=False)
    (home / "results/secret-plot.png").write_bytes(b"\x89PNG")
    (home / "optima.csv").write_text("problem,optimum\nF1,0\nF2,0\n")
    (home / "secret.toml").write_text('inputs = "results"\noptimum = "optima.csv"')
    ecreport.build(
        config=home / "secret.toml",
        output=home / "secret-report",
        pattern=f"{home.as_posix()}/results/{{algorithm}}.csv",
        templates=home / "secret-templates",
        format=list(FORMATS),
        no_figures=True,
    )
    assert leaking(home / "secret-report", "optima.csv") != []
    assert leaking(home / "secret-report", "secret", tmp_path.name) == []


def test_when_a_format_1_archive_that_has_them_is_rendered(tmp_path):
    analysis = ecreport.load(FORMAT_1)
    assert "email" in analysis.results.study.attributes
    ecreport.build(analysis, tmp_path, format="html", no_figures=True)
    assert leaking(tmp_path, "secret", "workstation") == []


@pytest.mark.parametrize("name", PATH_OPTIONS)
def test_a_path_is_recorded_by_its_last_part(name):
    given = "/home/a,b/x.csv", r"C:\Users\a\x.csv", "../a/x.csv", "DE/rand/1,PSO"
    recorded = [getattr(without_folders(parse_settings({name: each})), name) for each in given]
    assert recorded == ["x.csv", "x.csv", "x.csv", "DE/rand/1,PSO"]
