"""Going on from an archive or an Analysis, and the command that a report says repeats it."""

import copy
import html
import pickle
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest

import ecreport
from tests.archive.studies import KINDS, runs

ARCHIVE = "first/study.ecreport"
REPORT = "--format html,csv --no-figures"


@pytest.fixture
def folder(folder):
    """Two metrics in two dimensions, with a column of optima."""
    frame = runs(problems=("F1", "F2"), count=4, dim=(10, 30))
    frame.assign(HV=1 / frame["error"], fopt=0.01).to_csv("runs.csv", index=False)
    return folder


def printed_command(bundle):
    page = html.unescape(re.sub("<[^>]+>", "", Path(bundle, "report.html").read_text("utf-8")))
    return re.findall("ecreport (build .*)", page)[-1]


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("--exclude algorithm=GA", "--exclude algorithm=PSO"),
        ("--floor error=1", "--metric HV"),
        ("--control GA --alternative control-better", "--control ''"),
        ("--metric error --test z --sigma 1", "--test t"),
        ("--metric error --optimum fopt", "--optimum fopt --group-by dim"),
    ],
)
def test_the_printed_command_repeats_a_study_made_from_an_archive(
    run, folder, contents, first, then
):
    assert run(f"build runs.csv {first} --format csv -o first").exit_code == 0
    assert run(f"build {ARCHIVE} {then} {REPORT} -o second").exit_code == 0
    assert run(f"{printed_command('second')} --format csv -o third").exit_code == 0
    assert contents(folder / "third/data") == contents(folder / "second/data")


@pytest.mark.parametrize("then", ["--where ''", "--metric ''", "--column problem=dim"])
def test_an_option_that_stored_runs_cannot_meet_is_refused(run, then):
    run("build runs.csv --where dim=10 --metric HV --format csv -o first")
    result = run(f"build {ARCHIVE} {then} --format csv")
    assert (result.exit_code, "build from the result files" in result.stderr) == (2, True)


def test_a_stored_factor_cannot_become_a_group():
    frame, options = KINDS["parameters"]
    with pytest.raises(ecreport.InputError, match="named after the factors F, CR"):
        ecreport.analyze(ecreport.analyze(frame, **options), factor="F", group_by="CR")


def test_a_stored_target_goes_with_its_problem():
    analysis = ecreport.analyze(runs(), target=2, problem_targets={"error": {"F1": 1, "F2": 3}})
    further = ecreport.analyze(analysis, exclude="problem=F1")
    assert further.results.settings.problem_targets == {"error": {"F2": 3}}


def test_the_printed_command_leaves_out_no_dataframe(run, folder, contents, monkeypatch):
    own = pd.read_csv("runs.csv").query("algorithm == 'DE'").assign(algorithm="New")
    ecreport.build(["runs.csv", own], "first", format="html,csv", no_figures=True)
    monkeypatch.chdir("first")
    run(f"{printed_command('.')} --format csv -o ../second")
    assert contents(folder / "second/data") == contents(folder / "first/data")


def test_a_pattern_is_recorded_without_the_folders_above_the_input(folder):
    results = folder / "alice" / "results"
    results.mkdir(parents=True)
    for name, rows in runs().groupby("algorithm"):
        rows.drop(columns="algorithm").to_csv(results / f"{name}.csv", index=False)
    pattern = "alice/results/{algorithm}.csv"
    ecreport.build(results, pattern=pattern, format="html", no_figures=True)
    assert "'results/{algorithm}.csv'" in printed_command("report")
    with ZipFile("report/study.ecreport") as archive:
        assert b"alice" not in archive.read("study.json")


def test_an_analysis_can_be_copied_pickled_and_taken_further(folder):
    analysis = ecreport.analyze(data="runs.csv", metric="error", control="DE")
    for twin in copy.deepcopy(analysis), pickle.loads(pickle.dumps(analysis)):
        pd.testing.assert_frame_equal(twin.comparisons, analysis.comparisons)
    rival = runs(["New"], ("F1", "F2"), count=4, dim=(10, 30))
    further = ecreport.analyze([analysis, rival], test="t").comparisons
    assert set(further["algorithm"]) == {"GA", "PSO", "New"}
    assert (set(further["versus"]), set(further["test"])) == ({"DE"}, {"welch"})


def test_old_results_are_not_written_beside_a_newer_archive(folder, contents):
    ecreport.build("runs.csv", "first", format="csv")
    loaded = ecreport.load(ARCHIVE)
    ecreport.build("runs.csv", "first", format="csv", test="t")
    before = contents(folder / "first")
    with pytest.raises(ecreport.InputError, match="its own input"):
        ecreport.build(loaded, "first", format="csv")
    assert contents(folder / "first") == before


def test_render_says_which_settings_of_the_file_it_cannot_apply(run, folder, contents):
    run("build runs.csv --format csv -o first")
    (folder / "ecreport.toml").write_text('control = "GA"\nformat = "csv"')
    assert "for: control." in run(f"render {ARCHIVE}").stderr
    assert contents(folder / "report") == contents(folder / "first")


def test_an_archive_that_was_renamed_to_zip(run, folder, contents):
    run("build runs.csv --format csv -o first")
    shutil.copy(ARCHIVE, "supplement.zip")
    run("build supplement.zip --format csv")
    assert contents(folder / "report/data") == contents(folder / "first/data")


def test_render_sends_an_option_of_the_analysis_to_build(run):
    result = run(f"render {ARCHIVE} --control GA")
    assert (result.exit_code, "ecreport build ARCHIVE --control" in result.stderr) == (2, True)
    assert "No such option" in run(f"render {ARCHIVE} --venu ieee").stderr


def test_classes_from_a_column_that_the_archive_lacks_name_the_way_back(run):
    pd.read_csv("runs.csv").assign(kind="easy").to_csv("runs.csv", index=False)
    run("build runs.csv --format csv -o first")
    result = run(f"build {ARCHIVE} --classes kind --format csv")
    assert (result.exit_code, "--keep-column kind" in result.stderr) == (2, True)


def test_values_of_a_filter_that_are_joined_by_commas_get_the_right_spelling(run):
    assert "--where dim=10 --where dim=30" in run("inspect runs.csv --where dim=10,30").stderr
