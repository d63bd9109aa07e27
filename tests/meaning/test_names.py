"""Names are read as they were written, and a bundle holds only those that its study uses."""

import os
import subprocess
import sys
import zipfile

import pytest

import ecreport
from tests.meaning.support import archived, stop
from tests.readers.support import read, write

RUNS = "algorithm,problem,run,site,owner,salary,error|" + "|".join(
    f"{name},F{run % 2},{run},s{run % 2},secret-owner,{7 + run**3},{run + shift}"
    for name, shift in (("Ant", 0.5), ("Bee", 0.7))
    for run in range(4)
)


def bundle_text(folder):
    with zipfile.ZipFile(folder / "study.ecreport") as archive:
        members = [archive.read(name) for name in archive.namelist()]
    files = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    return b"".join([*members, *files])


def test_unused_columns_unread_files_and_outer_folders_stay_out(tmp_path):
    write(tmp_path / "secret-a/results", {"runs.csv": RUNS, "secret-draft.tex": "text"})
    write(
        tmp_path / "secret-b/results",
        {"runs.csv": "algorithm,problem,run,error|Cat,F0,1,2|Cat,F0,2,3"},
    )
    inputs = [tmp_path / "secret-a/results", tmp_path / "secret-b/results"]
    ecreport.build(inputs, output=tmp_path / "out", metric="error", format="html", no_figures=True)
    text = bundle_text(tmp_path / "out")
    assert b"results/runs.csv" in text
    assert b"secret" not in text
    assert b"salary" not in text
    assert any("secret-draft" in entry.place for entry in read(*inputs).skipped)


def test_a_column_that_was_kept_can_be_used_later(tmp_path):
    path = write(tmp_path, RUNS)
    bare = archived(tmp_path / "bare", path, metric="error", better="salary=lower")
    assert 'keep_column="site"' in stop(bare, group_by="site")
    assert ecreport.analyze(bare, paired_by="run").results.design.paired_by == ("run",)
    kept = archived(tmp_path / "kept", path, metric="error", keep_column="site")
    assert ecreport.analyze(kept, group_by="site").results.study.groups == ["s0", "s1"]
    assert "Did you mean 'site'" in stop(path, keep_column="sites")


@pytest.mark.parametrize("options", [{"exclude": "algorithm=Bee"}, {"where": "algorithm=Ant"}])
def test_a_rival_that_was_once_left_out_can_be_added(tmp_path, options):
    archive = archived(tmp_path / "one", write(tmp_path, RUNS), metric="error", **options)
    rival = write(tmp_path, {"rival.csv": "algorithm,problem,error|Bee,F0,2|Bee,F0,3"})
    again = archived(tmp_path / "two", archive, rival)
    results = ecreport.analyze(again, alpha=0.1).results
    assert results.study.algorithms == ["Ant", "Bee"]
    assert not results.settings.exclude


def test_a_message_names_only_the_filter_at_fault(tmp_path):
    path = write(tmp_path, RUNS)
    message = stop(path, exclude=["site=s0", "site=s1"])
    assert "exclude" in message
    assert "where" not in message
    archive = archived(tmp_path / "out", path, metric="error", where="site=s0")
    rival = write(tmp_path, {"rival.csv": "algorithm,problem,site,error|Cat,F1,s1,2"})
    assert "The archive was built with where=" in stop(archive, rival)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", ["差分进化", "粒子群"]),
        ("shift_jis", ["差分進化", "遺伝的アルゴリズム"]),
        ("cp1251", ["Генетический", "Рой частиц"]),
        ("cp1250", ["Mrówkowy łańcuch", "Rój cząstek"]),
        ("cp1252", ["Recuit simulé", "Algorithme génétique"]),
        ("cp1252", ["Búsqueda tabú", "Enjambre de partículas"]),
        ("cp1252", ["Evolução diferencial", "Colônia"]),
        ("cp1252", ["Zufällige Suche", "Größe"]),
        ("cp1252", ["(µ+1)-ES", "DE"]),
    ],
)
def test_legacy_encodings(tmp_path, encoding, names):
    rows = [f"F1,{name},{run},{run / 7}" for name in names for run in range(1, 13)]
    text = "\n".join(["problem,algorithm,run,error", *rows])
    assert read(write(tmp_path, {"runs.csv": text.encode(encoding)})).algorithms == names


def test_file_names_do_not_depend_on_the_locale(tmp_path):
    write(tmp_path / "in", {"Évolution.csv": "run,error|1,2|2,3", "GA.csv": "run,error|1,4|2,5"})
    (tmp_path / "in" / os.fsdecode(b"r\xe9sum\xe9.tex")).write_text("notes")
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "ecreport", "build", "in", "--format", "csv"]
    subprocess.run(command, cwd=tmp_path, env=plain, check=True, capture_output=True)
    assert "Évolution" in (tmp_path / "report/data/summary.csv").read_text("utf-8")
