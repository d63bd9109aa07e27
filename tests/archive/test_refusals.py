"""An archive is input: a bad one is refused in words, and none can name a path to us."""

import json
import zipfile

import pytest

from ecreport.archive import AlteredArchiveError, container, pack, read_archive
from ecreport.archive.safe_latex import is_harmless
from ecreport.archive.seals import contents_seal
from ecreport.model import limits
from ecreport.model.errors import InputError
from ecreport.model.presentation_options import DisplayName
from tests.archive.editing import packed_members, rehashed, saved, with_cell, with_json


@pytest.fixture(scope="module")
def members(analysis_of):
    return packed_members(analysis_of("control"))


def refusal(path):
    with pytest.raises(InputError) as caught:
        read_archive(path)
    assert path.name in str(caught.value)
    return caught.value


def test_what_is_no_archive(members, tmp_path):
    whole = saved(members, tmp_path).read_bytes()
    path = tmp_path / "study.ecreport"
    assert "cannot be read" in str(refusal(path))
    assert "is a folder" in str(refusal(tmp_path))
    for content in b"", b"algorithm,error\n", whole[: len(whole) // 2], whole[:-1]:
        path.write_bytes(content)
        assert "cut short" in str(refusal(path))
    for foreign in {"a.txt": b""}, {"datapackage.json": b'{"resources": []}'}:
        assert "not an ecreport archive" in str(refusal(saved(foreign, tmp_path)))


def test_a_newer_format(members, tmp_path):
    newer = with_json(members, "datapackage.json", ["ecreport", "format_version"], 3)
    assert "Upgrade" in str(refusal(saved(newer, tmp_path)))


def test_each_member_is_needed_and_hashed(members, tmp_path):
    for name in members.keys() - {"datapackage.json"}:
        fewer = {other: content for other, content in members.items() if other != name}
        assert f"{name} is missing" in str(refusal(saved(fewer, tmp_path)))
        error = refusal(saved(members | {name: members[name] + b"\n"}, tmp_path))
        assert isinstance(error, AlteredArchiveError) and name in str(error)


def test_a_member_twice(members, tmp_path):
    path = saved(members, tmp_path)
    with zipfile.ZipFile(path, "a") as archive, pytest.warns(UserWarning, match="Duplicate"):
        archive.writestr("study/runs.csv", b"")
    assert "same name" in str(refusal(path))


def test_an_oversized_archive_is_refused_by_its_declared_size(members, tmp_path):
    path = saved(members, tmp_path)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("large.csv", b"")
        archive.getinfo("large.csv").file_size = 2**31
    assert "limit is 2 GiB" in str(refusal(path))


def test_only_a_bounded_compression_is_unpacked(members, tmp_path):
    assert "Deflate" in str(refusal(saved(members, tmp_path, zipfile.ZIP_BZIP2)))


@pytest.mark.parametrize(
    "limit", ["MAX_VALUES", "MAX_COMPARISONS", "MAX_ALGORITHMS", "MAX_PROBLEMS"]
)
def test_the_limits_of_a_study_hold(limit, members, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    assert "limit is 2" in str(refusal(saved(members, tmp_path)))


def test_no_archive_is_written_that_could_not_be_read(analysis_of, monkeypatch):
    monkeypatch.setattr(container, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="too large to archive"):
        pack(analysis_of("control"))


@pytest.mark.parametrize(
    ("path", "column", "text"),
    [
        ("study/runs.csv", "algorithm", "../../x"),
        ("study/runs.csv", "value", "fast"),
        ("study/runs.csv", "value", ""),
        ("results/summary.csv", "n", "-1"),
        ("results/summary.csv", "unbeaten", "maybe"),
        ("results/comparisons.csv", "test", "guess"),
        ("results/comparisons.csv", "outcome", "best"),
        ("results/comparisons.csv", "p", "1.5"),
    ],
)
def test_a_cell_that_breaks_a_table(path, column, text, members, tmp_path):
    edited = rehashed(with_cell(members, path, 0, column, text))
    assert path in str(refusal(saved(edited, tmp_path)))


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        (["presentation", "templates"], "templates"),
        (["presentation", "alpha"], 0.2),
        (["presentation", "venue"], "../article"),
        (["settings", "control"], "GA"),
        (["study", "sources"], []),
        (["design"], None),
    ],
)
def test_an_edited_description(keys, value, members, tmp_path):
    refusal(saved(rehashed(with_json(members, "study.json", keys, value)), tmp_path))


def test_a_truth_value_that_is_neither(analysis_of, tmp_path):
    members = packed_members(analysis_of("true-or-false"))
    edited = rehashed(with_cell(members, "study/runs.csv", 0, "value", "1e308"))
    assert "not 1 or 0" in str(refusal(saved(edited, tmp_path)))


def test_a_budget_is_a_label(analysis_of, tmp_path):
    edited = with_cell(
        packed_members(analysis_of("budgets")), "results/summary.csv", 0, "budget", "7"
    )
    assert "label" in str(refusal(saved(rehashed(edited), tmp_path)))


@pytest.mark.parametrize("line", [0, 1, 2])
def test_a_very_wide_line(line, members, tmp_path):
    lines = members["study/runs.csv"].split(b"\n")
    lines[line] += b"," * 300_000
    edited = rehashed(members | {"study/runs.csv": b"\n".join(lines)})
    assert "runs.csv cannot be read" in str(refusal(saved(edited, tmp_path)))


def resealed(members, keys, value):
    members = with_json(members, "study.json", keys, value)
    seal = contents_seal(json.loads(members["study.json"]))
    return rehashed(with_json(members, "study.json", ["seal"], seal))


def test_new_seals_open_no_way_to_a_path(members, tmp_path):
    table = {"path": "study/runs.csv", "columns": ["value"]}
    for keys, value in (["settings", "templates"], "t"), (["results", "../x"], table):
        assert keys[1] in str(refusal(saved(resealed(members, keys, value), tmp_path)))
    edited = resealed(members, ["settings", "optimum"], "../optima.csv")
    assert read_archive(saved(edited, tmp_path)).settings.optimum == "optima.csv"


def test_latex_that_could_read_a_file_gives_way_to_the_plain_name(members, tmp_path):
    names = {"DE": {"text": "D.E.", "latex": r"\input{notes}"}, "GA": {"latex": r"\textsc{ga}"}}
    edited = resealed(members, ["presentation", "names"], {"algorithm": names})
    assert read_archive(saved(edited, tmp_path)).settings.names["algorithm"] == {
        "DE": DisplayName("D.E."),
        "GA": DisplayName(latex=r"\textsc{ga}"),
    }


@pytest.mark.parametrize(
    "latex",
    [
        r"$(\mu/\mu_w,\lambda)$-ES",
        r"\textbf{NSGA\_II}~50\%",
        r"M\"{u}ller \(\varepsilon^{+}\)",
        "é",
    ],
)
def test_harmless_latex(latex):
    assert is_harmless(latex)


@pytest.mark.parametrize(
    "latex",
    [
        *(r"\input{x}", r"\textbf{\include{x}}", r"\csname input\endcsname", r"\begin{input}"),
        *("^^5cinput{x}", r"\^^69nput", r"\@@input x", r"\mu@x", r"\\input", "a\\"),
        *("a%", "a&b", "#1", "a\nb", "}a{", "{a", "$a", "{$}$"),
    ],
)
def test_other_latex(latex):
    assert not is_harmless(latex)
