"""Zip and tar files are read as the folders that they hold, within the limits."""

import gc
import io
import stat
import tarfile
import tempfile
import zipfile

import pytest

import ecreport
from ecreport.readers import packed
from ecreport.readers.files import files_of
from tests.readers.support import read, refusal, samples, write

RUNS = {
    "DE/F1.txt": b"1\n2\n",
    "DE/F2.txt": b"3\n4\n",
    "GA/F1.txt": b"5\n6\n",
    "GA/F2.txt": b"7\n8",
}
SAMPLES = {"DE/F1": [1, 2], "DE/F2": [3, 4], "GA/F1": [5, 6], "GA/F2": [7, 8]}
KINDS = ["results.zip", "results.tar.gz", "results.tar"]


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    folder = tmp_path / "deep" / "down" / "temporary"
    folder.mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def pack(path, files, links=(), method=zipfile.ZIP_DEFLATED):
    path.parent.mkdir(exist_ok=True)
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", method) as archive:
            for name, target in dict(links).items():
                entry = zipfile.ZipInfo(name)
                entry.external_attr = (stat.S_IFLNK | 0o777) << 16
                archive.writestr(entry, target)
            for name, content in files.items():
                archive.writestr(name, content)
        return path
    with tarfile.open(path, "w" if path.suffix == ".tar" else "w:gz") as archive:
        for name, target in dict(links).items():
            entry = tarfile.TarInfo(name)
            entry.type, entry.linkname = tarfile.SYMTYPE, target
            archive.addfile(entry)
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return path


def under(prefix):
    return {prefix + name: content for name, content in RUNS.items()}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("prefix", ["", "./", "results/", "../../results/", "/home/ann/results/"])
def test_it_reads_as_its_folder_and_leaves_nothing(tmp_path, temporary, kind, prefix):
    path = pack(tmp_path / kind, under(prefix))
    study = read(path)
    assert samples(study) == SAMPLES
    assert study.sources == read(write(tmp_path / "results", RUNS)).sources
    gc.collect()
    assert [*(tmp_path / "deep").rglob("*")] == [temporary.parent, temporary]


def test_plots_and_code_beside_it_do_not_keep_it_shut(tmp_path):
    pack(tmp_path / "study" / "results.zip", RUNS)
    folder = write(tmp_path / "study", {"analysis.ipynb": "{}", "plot.png": b"\x89PNG"})
    assert samples(read(folder)) == SAMPLES


def test_the_paths_of_windows_and_the_extras_of_macos(tmp_path):
    files = {name.replace("/", "\\"): own for name, own in under("C:/Users/ann/").items()}
    assert samples(read(pack(tmp_path / "a.zip", files))) == SAMPLES
    files = RUNS | {"__MACOSX/DE/._F1.txt": b"\0\5", "DE/.DS_Store": b"\0"}
    assert samples(read(pack(tmp_path / "b.zip", files))) == SAMPLES


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_names_in_an_encoding_that_is_not_marked(tmp_path, encoding):
    names = {"DE": "差分进化算法", "GA": "改进遗传算法"}
    stand_ins = {old: old * (len(new.encode(encoding)) // 2) for old, new in names.items()}
    path = pack(tmp_path / "a.zip", {stand_ins[n[:2]] + n[2:]: own for n, own in RUNS.items()})
    for old, new in names.items():
        path.write_bytes(path.read_bytes().replace(stand_ins[old].encode(), new.encode(encoding)))
    assert {file.folders[-1] for file in files_of([path])} == set(names.values())


def test_one_for_each_algorithm_named_or_in_a_folder_or_packed_again(tmp_path):
    paths = [
        pack(tmp_path / "all" / name, {n[3:]: own for n, own in RUNS.items() if n[:2] == name[:2]})
        for name in ("DE.zip", "GA.tgz")
    ]
    twice = pack(tmp_path / "twice.zip", {path.name: path.read_bytes() for path in paths})
    for given in (paths, [tmp_path / "all"], [twice]):
        study = read(*given)
        assert samples(study) == SAMPLES
        assert [source.name for source in study.sources] == list(RUNS)


def test_a_packed_copy_beside_the_results_is_listed_and_not_read(tmp_path):
    folder = write(tmp_path / "results", RUNS)
    pack(folder / "copy.zip", RUNS)
    study = read(folder)
    assert samples(study) == SAMPLES
    assert [entry.place for entry in study.skipped] == ["copy.zip"]


@pytest.mark.parametrize("kind", KINDS)
def test_links_are_neither_made_nor_followed(tmp_path, kind):
    outside = write(tmp_path / "outside", {"F3.txt": "9|9"})
    path = pack(tmp_path / kind, RUNS, {"GA/F3.txt": str(outside)})
    assert "GA/F3.txt is a link" in refusal(path)
    assert samples(read(path, exclude={"file": "GA/F3.txt"})) == SAMPLES
    path = pack(tmp_path / kind, {"door/new.txt": b"1"}, {"door": str(outside.parent)})
    assert "two files of one name" in refusal(path)
    assert [*outside.parent.iterdir()] == [outside]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("limit", "words"), [("MAX_UNPACKED_BYTES", "bytes"), ("MAX_PACKED_FILES", "files")]
)
def test_the_limits_are_checked_before_anything_is_unpacked(
    tmp_path, monkeypatch, kind, limit, words
):
    monkeypatch.setattr(packed, limit, {"bytes": 14, "files": 3}[words])
    monkeypatch.setattr(packed.Unpacked, "_write", lambda *_: pytest.fail("unpacked"))
    assert f"Too many {words} in {kind}" in refusal(pack(tmp_path / kind, RUNS))


@pytest.mark.parametrize("kind", [tarfile.REGTYPE, tarfile.GNUTYPE_LONGNAME, tarfile.XHDTYPE])
def test_a_tar_header_that_declares_too_much(tmp_path, kind):
    entry = tarfile.TarInfo("a.csv")
    entry.type, entry.size = kind, 5 * 2**30
    assert "Too many bytes" in refusal(write(tmp_path, {"a.tar": entry.tobuf()}))


def test_a_zip_member_that_is_larger_than_it_declares(tmp_path):
    path = pack(tmp_path / "a.zip", {"a.txt": b"1\n" * 50_000})
    path.write_bytes(path.read_bytes().replace((100_000).to_bytes(4, "little"), b"\x08\0\0\0"))
    assert "damaged" in refusal(path)
    assert "unusual compression" in refusal(pack(path, RUNS, method=zipfile.ZIP_BZIP2))


@pytest.mark.parametrize("kind", KINDS)
def test_one_that_is_cut_short_loses_no_file_in_silence(tmp_path, kind):
    path = pack(tmp_path / kind, RUNS)
    data = path.read_bytes()
    for length in (0, 40, 3072, 3200) if kind.endswith("tar") else (0, 40, len(data) - 5):
        path.write_bytes(data[:length])
        assert f"{kind} cannot be unpacked: it is cut short" in refusal(path)


def test_an_archive_that_was_renamed_still_opens_as_one(tmp_path):
    ecreport.build(
        pack(tmp_path / "a.zip", RUNS), output=tmp_path / "out", better="lower", format="csv"
    )
    (archive,) = (tmp_path / "out").glob("*.ecreport")
    again = ecreport.analyze(archive.rename(tmp_path / "study.zip"))
    assert samples(again) == SAMPLES
