"""An edit that would show another winner is caught by every command, in each format."""

from pathlib import Path

import pytest
from click.testing import CliRunner

import ecreport
from ecreport.cli import program
from tests.archive.editing import members_of, packed_members, rehashed, saved, with_cell, with_json

COMPARISONS = "results/comparisons.csv"


def with_names(members, **names):
    shown = {name: {"text": text, "latex": None} for name, text in names.items()}
    return with_json(members, "study.json", ["presentation", "names"], {"algorithm": shown})


EDITS = {
    "names": lambda members: with_names(members, DE="GA", GA="DE"),
    "longer names": lambda members: with_names(members, DE="GA (elitist)", GA="DE/rand/1"),
    "outcome": lambda members: with_cell(members, COMPARISONS, 0, "outcome", "better"),
    "p": lambda members: with_cell(members, COMPARISONS, 0, "p_adjusted", "0.9"),
    "median": lambda members: with_cell(members, "results/summary.csv", 0, "median", "99.0"),
    "rank": lambda members: with_cell(members, "results/ranks.csv", 0, "mean_rank", "2.9"),
}


@pytest.fixture
def format_1():
    return members_of((Path(__file__).parent / "fixtures/v1/control.ecreport").read_bytes())


def command(*words):
    return CliRunner().invoke(program, list(map(str, words)), catch_exceptions=False)


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("version", [1, 2])
def test_it_is_caught(version, edit, format_1, analysis_of, tmp_path):
    members = format_1 if version == 1 else packed_members(analysis_of("control"))
    path = saved(rehashed(EDITS[edit](members)), tmp_path)
    assert ecreport.verify(path)
    with pytest.raises(ecreport.InputError, match=r"changed after|edited"):
        ecreport.load(path)
    for name in "render", "build":
        assert command(name, path, "--format", "csv", "-o", tmp_path / "out").exit_code == 2
    assert not (tmp_path / "out").exists()


def test_format_2_seals_any_name_and_caption(analysis_of, tmp_path):
    members = packed_members(analysis_of("control"))
    titled = with_json(members, "study.json", ["presentation", "title"], "GA wins")
    relabelled = with_json(members, "datapackage.json", ["ecreport", "format_version"], 1)
    for edited in with_names(members, DE="Ours"), titled, relabelled:
        assert "edited" in ecreport.verify(saved(rehashed(edited), tmp_path))[0]


def test_the_display_names_of_format_1_are_pointed_out(format_1, tmp_path):
    path = saved(rehashed(with_names(format_1, DE="Ours")), tmp_path)
    assert "DE as Ours" in ecreport.load(path).notices[-1]
    assert "DE as Ours" in command("verify", path).stderr


def test_unverified_results_can_be_seen_but_not_passed_on_as_intact(format_1, tmp_path):
    path, out = saved(rehashed(EDITS["outcome"](format_1)), tmp_path), tmp_path / "out"
    assert ecreport.load(path, verify=False).comparisons["outcome"][0] == "better"
    assert command("render", path, "--no-verify", "--format", "csv", "-o", out).exit_code == 0
    with pytest.raises(ecreport.InputError, match="verify=False"):
        ecreport.load(out / "study.ecreport")
