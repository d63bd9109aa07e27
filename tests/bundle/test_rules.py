"""What a build replaces, keeps and removes."""

import json
import os
from hashlib import sha256
from pathlib import Path

import pytest

from ecreport.bundle.folder import check_folder
from ecreport.bundle.swap import WORK
from ecreport.model.errors import InputError, OutputError
from ecreport.model.manifest import MANIFEST_NAME, Manifest, listed_files
from tests.bundle.support import NEW, OLD, put, visible, write

needs_links = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
HTML_ONLY = {"report.html": b"page", "study.ecreport": b"archive"}


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "report", OLD)
    return tmp_path / "report"


def test_manifest_lists_the_hash_of_each_file(folder):
    assert visible(folder) == OLD
    assert listed_files(folder) == {path: sha256(text).hexdigest() for path, text in OLD.items()}


def test_a_rebuild_drops_its_leftovers_and_keeps_the_users_files(folder):
    own = {"notes.txt": b"mine", "latex/paper.tex": b"mine", "data/raw.csv": b"mine"}
    put(folder, own)
    [notice] = write(folder, NEW)
    assert visible(folder) == NEW | own
    assert notice.endswith(": 1 in figures/.")
    assert not (folder / "figures").exists()
    assert not any(path.is_symlink() for path in folder.rglob("*"))


def test_the_working_folder_stays_the_same_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)
    write(Path(), NEW)
    assert Path("report.html").read_bytes() == NEW["report.html"]
    assert Path.cwd().samefile(folder)


def test_an_unchanged_file_counts_as_rebuilt(folder):
    os.utime(folder / "report.html", (1, 1))
    assert write(folder, OLD) == []
    assert (folder / "report.html").stat().st_mtime > 1


@pytest.mark.parametrize("path", ["latex/main.tex", "latex/more/come.tex"], ids=["edited", "own"])
def test_only_force_replaces_a_users_work(folder, path):
    put(folder, {path: b"mine"})
    with pytest.raises(OutputError, match=rf"{Path(path).name}.*--force"):
        write(folder, NEW)
    assert visible(folder) == OLD | {path: b"mine"}
    write(folder, NEW, force=True)
    assert visible(folder) == NEW


def test_a_copy_without_its_manifest_is_rebuilt_if_nothing_would_be_lost(folder):
    (folder / MANIFEST_NAME).unlink()
    write(folder, OLD)
    assert listed_files(folder).keys() == OLD.keys()


def test_other_formats_stay_until_the_results_change(folder):
    assert write(folder, HTML_ONLY, formats=["html"]) == []
    assert visible(folder) == OLD | HTML_ONLY
    [notice] = write(folder, HTML_ONLY, "other", formats=["html"])
    assert visible(folder) == HTML_ONLY
    assert "stale" in notice and "report.pdf" in notice


def test_an_edited_stale_file_stays_and_is_named_until_force(folder):
    put(folder, {"latex/main.tex": b"mine"})
    for _ in range(2):
        assert "main.tex" in write(folder, HTML_ONLY, "other", formats=["html"])[-1]
        assert visible(folder) == HTML_ONLY | {"latex/main.tex": b"mine"}
    write(folder, HTML_ONLY, "other", formats=["html"], force=True)
    assert visible(folder) == HTML_ONLY


@pytest.mark.parametrize("given", ["data/runs.csv", "latex/../study.ecreport"])
def test_force_never_replaces_an_input(folder, given):
    with pytest.raises(InputError, match="own input"):
        write(folder, NEW, inputs=[folder / given], force=True)
    assert visible(folder) == OLD


def test_a_users_data_in_an_input_folder_is_an_input(tmp_path):
    put(tmp_path, {"data/runs.csv": b"mine"})
    with pytest.raises(InputError, match="own input"):
        write(tmp_path, NEW, inputs=[tmp_path], force=True)
    assert visible(tmp_path) == {"data/runs.csv": b"mine"}


@pytest.mark.parametrize("given", ["..", ".", "data"])
def test_what_a_build_wrote_in_an_input_folder_is_no_input(folder, given):
    put(folder, {"data/runs.csv": b"edited"})
    write(folder, NEW, inputs=[folder / given], force=True)
    assert visible(folder) == NEW


def test_a_stale_input_is_not_removed(folder):
    write(folder, HTML_ONLY, "other", ["html"], inputs=[folder / "data/runs.csv"], force=True)
    assert visible(folder) == HTML_ONLY | {"data/runs.csv": OLD["data/runs.csv"]}


def test_rendering_from_the_folders_own_archive_keeps_it(folder):
    files = {path: content for path, content in NEW.items() if path != "study.ecreport"}
    write(folder, files, "other", inputs=[folder / "study.ecreport"], force=True)
    assert visible(folder) == files | {"study.ecreport": OLD["study.ecreport"]}
    assert "study.ecreport" in listed_files(folder)


@pytest.mark.parametrize("obstacle", ["report.html/mine.txt", "latex"])
def test_force_does_not_clear_a_folder_or_a_file_that_is_in_the_way(tmp_path, obstacle):
    put(tmp_path, {obstacle: b"mine"})
    with pytest.raises(OutputError, match="where the report needs"):
        write(tmp_path, NEW, force=True)
    assert visible(tmp_path) == {obstacle: b"mine"}


def test_check_folder_creates_nothing_and_refuses_a_file(tmp_path):
    check_folder(tmp_path / "a" / "b")
    assert not any(tmp_path.iterdir())
    (tmp_path / "a").write_text("")
    for folder in tmp_path / "a", tmp_path / "a" / "b":
        with pytest.raises(OutputError, match="not a folder"):
            check_folder(folder)


@pytest.mark.parametrize(
    "path", ["../mine", "data/../../mine", "{outside}", "data/..\\..\\mine", "paper.tex", "data/"]
)
def test_a_manifest_or_a_journal_reaches_only_a_bundles_paths(folder, path):
    put(folder, {"../mine": b"mine", "paper.tex": b"mine"})
    path, digest = path.format(outside=folder.parent / "mine"), sha256(b"mine").hexdigest()
    put(folder, {MANIFEST_NAME: Manifest("id", {path: digest}).to_bytes()})
    put(folder, {f"{WORK}/journal.json": json.dumps({path: [None, digest]}).encode()})
    assert listed_files(folder) == {}
    write(folder, NEW, "other", force=True)
    assert (folder.parent / "mine").read_bytes() == (folder / "paper.tex").read_bytes() == b"mine"


@pytest.mark.parametrize("text", [b"", b"[]", b"\xff", b'{"files": 3}', b"[" * 100_000], ids=len)
def test_a_broken_manifest_lists_nothing(tmp_path, text):
    put(tmp_path, {MANIFEST_NAME: text})
    assert listed_files(tmp_path) == {}


@needs_links
def test_nothing_is_written_or_removed_through_a_link(folder):
    outside = folder.parent / "outside"
    (folder / "latex").rename(outside)
    (folder / "latex").symlink_to(outside)
    before = visible(outside)
    with pytest.raises(OutputError, match="link"):
        write(folder, NEW, force=True)
    (folder / "report.html").unlink()
    (folder / "report.html").symlink_to(outside / "main.tex")
    write(folder, HTML_ONLY, "other", formats=["html"], force=True)
    assert visible(outside) == before
    assert (folder / "report.html").read_bytes() == b"page"


@needs_links
def test_the_folder_itself_may_be_a_link(folder):
    (folder.parent / "link").symlink_to(folder)
    write(folder.parent / "link", NEW)
    assert visible(folder) == NEW
