"""Options as people really give them: in Python, in the settings file and on the command line."""

import re
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import ecreport
from ecreport.model.option import flag_of
from ecreport.model.parse_settings import OPTIONS, parse_settings


@pytest.mark.parametrize(
    ("name", "given", "meant"),
    [
        ("control", np.int64(3), "3"),
        ("at", np.array(3), (3,)),
        ("metric", {"b", "c", "a"}, ("a", "b", "c")),
        ("metric", pd.Series(["a", "b", "a"]), ("a", "b")),
        ("floor", pd.Series({"error": 0.5}), {"error": 0.5}),
        ("where", {"dim": np.arange(2), "ok": True}, {"dim": ("0", "1"), "ok": ("True",)}),
        ("column", {"problem": ["a, b"], "run": "c,d"}, {"problem": ("a, b",), "run": ("c", "d")}),
        ("order", {"problem": np.arange(2)}, {"problem": ("0", "1")}),
        ("templates", Path("own"), "own"),
        ("venue", "IEEE", "ieee"),
        ("venue", "430.5pt", 430.5),
        ("format", "PDF, csv", ("pdf", "csv")),
        ("better", "HV=Higher", {"HV": "higher"}),
    ],
)
def test_a_value_is_taken_as_it_is_meant(name, given, meant):
    assert getattr(parse_settings({name: given}), name) == meant


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("better", ["lower", "higher"], "both lower and higher"),
        ("floor", True, "not true or false"),
        ("target", {"error": True}, "not true or false"),
        ("metric", [["a"]], "one name"),
        ("where", {"dim": []}, "COLUMN=VALUE"),
        ("seed", -1, "at least 0"),
        ("order", ["A", "B"], "a table"),
    ],
)
def test_a_slip_is_refused(name, given, message):
    with pytest.raises(ecreport.InputError, match=message):
        parse_settings({name: given})


def test_the_order_of_keys_changes_no_byte(folder, contents):
    filters = [("problem", "P0"), ("algorithm", "A0")]
    ecreport.build("runs.csv", "one", exclude=dict(filters), format="csv")
    ecreport.build("runs.csv", "other", exclude=dict(filters[::-1]), format="csv")
    assert contents(folder / "one") == contents(folder / "other")


def test_a_later_option_displaces_those_that_it_contradicts():
    earlier = parse_settings({"test": "z", "sigma": 1, "folds": 5})
    later = parse_settings({"test": "t", "test_fraction": 0.3}, earlier)
    assert (later.sigma, later.folds, later.test_fraction) == ({}, None, 0.3)
    assert parse_settings({"alpha": 0.01}, earlier).sigma == earlier.sigma


def test_one_more_display_name_leaves_the_others():
    earlier = parse_settings({"names": {"algorithm": {"A": "a"}}})
    later = parse_settings({"names": {"algorithm": {"B": "b"}}}, earlier)
    assert list(later.names["algorithm"]) == ["A", "B"]


@pytest.mark.parametrize("heading", ["captions", "order", "analysis"])
def test_an_option_under_a_heading_is_not_lost(run, folder, heading):
    (folder / "ecreport.toml").write_text(f'[{heading}]\ncontrol = "A1"')
    result = run("inspect runs.csv")
    assert (result.exit_code, f"'control' stands under [{heading}]" in result.stderr) == (2, True)
    assert run("inspect runs.csv --config ''").exit_code == 0


def test_a_wrong_display_name_is_refused_before_anything_is_written(run, folder):
    (folder / "ecreport.toml").write_text('[names.algorithm]\nA9 = "Ours"')
    assert run("build runs.csv --format csv").exit_code == 2
    assert not (folder / "report").exists()


def test_paths_that_no_shell_has_seen_may_start_at_home(folder, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder))
    Path("s.toml").write_text('inputs = "~/runs.csv"\noutput = "~/out"')
    assert ecreport.build(config="~/s.toml", format="csv").folder == folder / "out"
    assert ecreport.verify("~/out/study.ecreport") == []


def test_an_empty_path_is_not_the_working_folder(run):
    assert run("inspect ''").exit_code == run("build runs.csv -o ''").exit_code == 2
    with pytest.raises(ecreport.InputError, match="empty"):
        ecreport.analyze("")


def test_the_examples_that_init_writes_fit_the_study(run):
    pd.read_csv("runs.csv").assign(time=lambda runs: runs["error"] * 7).to_csv("runs.csv")
    run("init runs.csv -o out")
    text = Path("ecreport.toml").read_text("utf-8")
    keys = tomllib.loads(re.sub(r'(?m)^# (\[|"|\w+ = )', r"\1", text))
    assert keys.pop("output") == "out"
    parse_settings({key: value for key, value in keys.items() if key != "inputs"})
    fitting = "metric where control floor resolution target margin order names captions"
    options = {key: keys[key] for key in [*fitting.split(), "problem_targets"]}
    analysis = ecreport.analyze("runs.csv", **options)
    assert ecreport.build(analysis, format="latex", no_figures=True).notices == analysis.notices


def test_the_help_has_every_option_under_a_heading(run):
    text = run("build --help").stdout
    assert re.findall(r"(?m)^(\w+):$", text) == ["Options", "Reading", "Analysis", "Presentation"]
    flags = [flag_of(name) for name, option in OPTIONS.items() if option.form != "file"]
    assert re.findall(r"(?m)^  (--[\w-]+)", text) == ["--config", *flags]
