"""The declarations of methods, tables and topics fit the code that reads them."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import get_args

import pytest

import ecreport
from ecreport.analysis import topics as analysis_topics
from ecreport.analysis.compare.omnibus import OMNIBUS_TESTS
from ecreport.analysis.compare.pair_tests import PAIR_TESTS
from ecreport.analysis.rank.post_hocs import POST_HOCS
from ecreport.analysis.rank.weighted import WEIGHTED_RANKS
from ecreport.compose import topics as compose_topics
from ecreport.model import methods
from ecreport.model.results import result_tables
from ecreport.model.results.rank import RANKS
from ecreport.stats.corrections import CORRECTIONS

PACKAGE = Path(ecreport.__file__).parent
DECLARED = [value for name, value in vars(methods).items() if name.endswith("_METHODS")]


def test_every_test_on_a_problem_has_its_arithmetic():
    declared = methods.PAIR_METHODS.values()
    assert methods.PAIR_METHODS.keys() == PAIR_TESTS.keys()
    options = {option for method in declared for option in method.options}
    assert options == {*get_args(methods.Test), "success"}
    omnibus = {method.omnibus for method in declared} - {None}
    assert omnibus == OMNIBUS_TESTS.keys() <= methods.OMNIBUS_METHODS.keys()
    assert {method.equivalence_by for method in declared} - {None} <= PAIR_TESTS.keys()


def test_an_option_and_a_design_choose_one_test_at_most():
    chosen = [
        (o, method.paired) for method in methods.PAIR_METHODS.values() for o in method.options
    ]
    assert len(chosen) == len(set(chosen))


def test_every_test_across_problems_has_its_arithmetic():
    declared = methods.POST_HOC_METHODS
    assert declared.keys() == POST_HOCS.keys() == set(get_args(methods.RankingTest))
    columns = {name: method.rank_column for name, method in declared.items() if method.rank_column}
    assert columns.keys() == WEIGHTED_RANKS.keys() <= methods.OMNIBUS_METHODS.keys()
    assert set(columns.values()) <= set(RANKS.columns)


def test_every_correction_has_its_arithmetic():
    assert methods.CORRECTION_METHODS.keys() == set(get_args(methods.Correction))
    assert methods.CORRECTION_METHODS.keys() == {*CORRECTIONS, "none"}


def test_every_cited_work_is_listed_once():
    lists = (PACKAGE / "compose").glob("*/references.toml")
    works = [key for path in lists for key in tomllib.loads(path.read_text("utf-8"))]
    sources = [method.source for kind in DECLARED for method in kind.values() if method.source]
    for path in (*(PACKAGE / "compose").rglob("*.py"), Path(methods.__file__)):
        sources += re.findall(r"\[@([a-z]+\d{4}[\w,]*)\]", path.read_text("utf-8"))
    assert {key for source in sources for key in source.split(",")} - set(works) == set()
    assert len(works) == len(set(works))


@pytest.mark.parametrize("table", result_tables().values(), ids=lambda table: table.name)
def test_a_table_declares_only_columns_that_it_has(table):
    concluded = {conclusion.column for conclusion in table.conclusions} - {""}
    assert {*table.keys, *concluded} <= set(table.columns)


def folders_of(stage):
    return {path.parent.name for path in (PACKAGE / stage).glob("*/__init__.py")}


def test_every_topic_is_in_its_list():
    listed = {topic.folder for topic in analysis_topics.TOPICS}
    assert listed == folders_of("analysis") - {"prepare", "fronts"}
    assert compose_topics.TOPICS.keys() == folders_of("compose") - {"text", "checks"}
    assert set(compose_topics.TOPICS.values()) <= result_tables().keys()


def test_a_topic_that_is_not_used_is_not_imported(sample_data, tmp_path):
    script = (
        "import ecreport, json, sys\n"
        "ecreport.build(*sys.argv[1:], format=['csv', 'latex', 'html'], no_figures=True)\n"
        "print(json.dumps(list(sys.modules)))"
    )
    command = [sys.executable, "-c", script, sample_data / "paired.csv", tmp_path / "report"]
    modules = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    unused = {"feasibility", "classes", "scores", "solvers", "bayesian", "cec", "fronts"}
    unused |= {"factors", "targets", "traces"}
    for stage in ("analysis", "compose"):
        imported = {name.split(".")[2] for name in modules if name.startswith(f"ecreport.{stage}.")}
        assert {"compare", "rank"} <= imported
        assert imported & unused == set()
