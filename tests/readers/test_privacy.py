"""Paths reach the study only as far as they tell the inputs apart."""

import ecreport


def test_the_home_folder_is_never_named(tmp_path, monkeypatch):
    home = tmp_path / "alice"
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    paths = [home / "runs.csv", tmp_path / "rival" / "runs.csv"]
    for path, algorithm in zip(paths, ("DE", "GA"), strict=True):
        path.parent.mkdir()
        path.write_text(f"algorithm,error\n{algorithm},1\n{algorithm},2\n")
    study = ecreport.analyze(paths).results.study
    assert study.inputs == ()
    assert [source.name for source in study.sources] == ["runs.csv", "runs.csv"]


def test_an_absolute_pattern_matches_and_is_stored_without_its_folders(tmp_path):
    folder = tmp_path / "results"
    folder.mkdir()
    for name in ("one", "two"):
        (folder / f"{name}.txt").write_text("3.5\n1.5\n2.5\n")
    pattern = f"{folder.as_posix()}/{{algorithm}}.txt"
    results = ecreport.analyze(folder, pattern=pattern, better="lower").results
    assert results.study.algorithms == ["one", "two"]
    assert tmp_path.name not in results.settings.pattern
