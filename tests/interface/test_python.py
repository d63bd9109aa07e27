import subprocess
import sys

import pandas as pd
import pytest

import ecreport
from tests.compose.support import random_runs

LEAVES_NO_TRACE = """
import gc, logging, os, warnings
import matplotlib, pandas, scipy.special, weasyprint
import ecreport

def state():
    loggers = [logging.getLogger(name) for name in ("", "weasyprint", "fontTools")]
    return (
        dict(dict.items(matplotlib.rcParams)), gc.isenabled(), gc.get_threshold(),
        gc.get_freeze_count(), list(warnings.filters), dict(os.environ), os.getcwd(),
        [(logger.level, list(logger.handlers)) for logger in loggers],
    )

runs = pandas.read_csv("runs.csv")
copy, before = runs.copy(), state()
analysis = ecreport.analyze(runs, floor=1)
ecreport.build(analysis)
analysis.figures["ranks-error"]
assert state() == before
pandas.testing.assert_frame_equal(runs, copy)
"""


def test_a_script_without_a_main_guard_builds_and_finds_its_process_unchanged(folder):
    (folder / "script.py").write_text(LEAVES_NO_TRACE)
    result = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert (folder / "report" / "report.pdf").exists()


def test_the_tables_are_those_of_the_data_folder_and_of_the_archive(folder):
    analysis = ecreport.analyze("runs.csv", control="A0")
    ecreport.build(analysis, "out", format="csv")
    loaded = ecreport.load("out/study.ecreport")
    for name in ("summary", "comparisons", "ranks"):
        written = pd.read_csv(f"out/data/{name}.csv")
        pd.testing.assert_frame_equal(getattr(analysis, name), written, check_dtype=False)
        pd.testing.assert_frame_equal(getattr(analysis, name), getattr(loaded, name))
    assert ecreport.verify("out/study.ecreport") == []


def test_python_and_the_command_line_write_the_same_bytes(run, folder, contents):
    run("build runs.csv --control A0 --format latex,csv --no-figures -o typed")
    ecreport.build("runs.csv", "called", control="A0", format=["latex", "csv"], no_figures=True)
    assert contents(folder / "called") == contents(folder / "typed")


def test_build_analyses_again_when_an_option_changes_the_results(folder):
    ecreport.build(ecreport.analyze("runs.csv", control="A0"), test="t", format="csv")
    comparisons = pd.read_csv("report/data/comparisons.csv")
    assert (set(comparisons["test"]), set(comparisons["versus"])) == ({"welch"}, {"A0"})


def test_bad_input_raises_the_command_lines_message_in_keywords(run):
    with pytest.raises(ecreport.InputError) as raised:
        ecreport.analyze("runs.csv", control="A9")
    typed = run("build runs.csv --control A9 --format csv").stderr
    assert typed.replace("--control", "`control`") == f"Error: {raised.value}\n"
    with pytest.raises(ecreport.InputError, match="Did you mean 'control'"):
        ecreport.analyze("runs.csv", contrl="A0")
    with pytest.raises(ecreport.InputError, match="DataFrame"):
        ecreport.analyze(3.5)


def test_one_table_as_latex():
    runs = random_runs(0)
    analysis = ecreport.analyze(runs.assign(time=runs["error"] * 7), control="A0")
    table = analysis.to_latex("time", style="mean-std")
    assert table.count(r"\caption") == 1
    assert "standard deviation of time" in table
    assert "Mean ranks" in analysis.to_latex("error", table="ranking")
    with pytest.raises(ecreport.InputError, match="Did you mean 'time'"):
        analysis.to_latex("tim")
    with pytest.raises(ecreport.InputError, match="changes the results"):
        analysis.to_latex(alpha=0.1)


def test_a_notebook_shows_the_main_table_with_names_as_text():
    runs = random_runs(0).replace({"A1": "<script>"})
    shown = ecreport.analyze(runs)._repr_html_()
    assert "Median (interquartile range) of error" in shown
    assert "&lt;script&gt;" in shown
    assert "<script>" not in shown


def test_figures_are_matplotlib_figures():
    figures = ecreport.analyze(random_runs(0, problems=2)).figures
    assert {"ranks-error", "runs-error-p0"} <= set(figures)
    assert len(figures["runs-error-p0"].axes) >= 2
