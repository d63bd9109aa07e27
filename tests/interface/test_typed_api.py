"""Editors, `help` and messages know the options as Python keywords."""

import doctest
import inspect
import pydoc
import shutil

import pytest

import ecreport
from ecreport.api.keywords import in_keywords
from ecreport.model.parse_settings import OPTIONS
from tests.compose.support import random_runs
from tests.interface.make_stub import STUB, stub

FUNCTIONS = [name for name in ecreport.__all__ if name.islower() and name[0] != "_"]


def test_the_stub_is_current():
    is_current = STUB.read_text("utf-8") == stub()
    assert is_current, "Run: python -m tests.interface.make_stub"


@pytest.mark.parametrize("function", [ecreport.analyze, ecreport.build])
def test_help_and_the_signature_have_every_option(function):
    shown = pydoc.render_doc(function)
    assert [name for name in OPTIONS if f" {name} : " not in shown] == []
    assert OPTIONS.keys() <= inspect.signature(function).parameters.keys()


def test_each_function_has_parameters_returns_and_an_example_that_runs(folder, sample_data):
    shutil.copytree(sample_data, folder / "sample_data")
    for function in [*(getattr(ecreport, name) for name in FUNCTIONS), ecreport.Analysis.to_latex]:
        text = inspect.getdoc(function)
        assert {"Parameters", "Returns", "Examples"} <= {*text.splitlines()}
        example = doctest.DocTestParser().get_doctest(text, {}, function.__name__, None, None)
        failed, tried = doctest.DocTestRunner().run(example)
        assert tried and not failed


@pytest.mark.parametrize(
    ("typed", "called"),
    [
        ("Add --better lower or --better higher.", 'Add better="lower" or better="higher".'),
        (
            "Add --better HV=higher --better IGD=lower",
            'Add better={"HV": "higher", "IGD": "lower"}',
        ),
        ("as in --rows problems --across runs.", 'as in rows="problems", across="runs".'),
        ('Add --exclude "file=a b.csv".', 'Add exclude={"file": "a b.csv"}.'),
        ("--column problem=f,dim", 'column={"problem": ["f", "dim"]}'),
        ("Add --metric HV --metric IGD+, then", 'Add metric=["HV", "IGD+"], then'),
        ("--floor 1e-8 or --folds K", "floor=1e-8 or folds=K"),
        ("Add --force to go on, or use -o.", "Add force=True to go on, or use `output`."),
        (
            "--paired-by is for pairs: --paired-by run.",
            '`paired_by` is for pairs: paired_by="run".',
        ),
        ("--at needs traces; set `--floor`.", "`at` needs traces; set `floor`."),
        ("brew --prefix, runs/--alpha, '--seed 1'", "brew --prefix, runs/--alpha, '--seed 1'"),
    ],
)
def test_flags_become_keywords(typed, called):
    assert in_keywords(typed) == called


def test_an_error_speaks_in_keywords():
    with pytest.raises(ecreport.InputError, match='better="lower"') as raised:
        ecreport.analyze(random_runs(0).rename(columns={"error": "zork"}))
    assert "--" not in str(raised.value)
    with pytest.raises(ecreport.InputError, match="`cohens_d`"):
        ecreport.plan()


@pytest.mark.parametrize("saved", [False, True])
def test_a_name_that_holds_a_flag_is_left_alone(folder, saved):
    runs = random_runs(0, problems=2).replace({"A1": "cplex --failed drop"})
    runs.loc[runs.index[runs["algorithm"].str.startswith("cplex")][0], "error"] = float("nan")
    runs.to_csv("flags.csv", index=False, na_rep="NaN")
    with pytest.raises(ecreport.InputError, match='failed="worst"') as raised:
        ecreport.analyze("flags.csv" if saved else runs)
    assert "cplex --failed drop" in str(raised.value)
    assert 'failed="drop"' in str(raised.value)


@pytest.mark.parametrize(
    ("given", "nearest"),
    [("ranking", "'ranking_test'"), ("tests", "'test' or"), ("significance_level", "'alpha'")],
)
def test_an_unknown_option_gets_its_nearest_names(given, nearest):
    with pytest.raises(ecreport.InputError, match=f"Did you mean .*{nearest}"):
        ecreport.analyze(random_runs(0), **{given: 1})
