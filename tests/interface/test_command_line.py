import os
import signal
import subprocess
import sys
import tomllib

import pandas as pd
import pytest

from tests.compose.support import random_runs

PROGRAM = [sys.executable, "-m", "ecreport"]
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs a terminal and signals of POSIX")


def test_the_main_job_on_a_published_study(run, folder, public_data):
    source = public_data / "saes-swarm" / "swarmIntelligence.csv"
    result = run(f"build '{source}' --metric HV --control NSGAII")
    assert result.exit_code == 0
    assert "χ²(6) = 25.816, p = 2.41E−04" in result.stdout
    summary = pd.read_csv("report/data/summary.csv")
    assert (summary["algorithm"].nunique(), summary["problem"].nunique()) == (7, 12)
    assert set(summary["n"]) == {25}
    for name in ("report.html", "report.pdf", "latex/main.tex", "figures/ranks-hv.pdf"):
        assert (folder / "report" / name).stat().st_size


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", "", "bad.csv"),
        ("algorithm,problem\nA,P\nB,P\n", "", "bad.csv"),
        ("algorithm,fitness\nA,1\nA,2\nB,3\nB,4\n", "", "--better"),
        ("algorithm,error\nDE,1\nDE,2\nGA,3\nGA,4\n", "--control de", "Did you mean 'DE'"),
        ("algorithm,run,error\nA,1,1\nA,1,2\nB,1,3\nB,2,4\n", "", "bad.csv"),
        ("algorithm,run,error\nA,1,1\nA,2,\nB,1,3\nB,2,4\n", "", "--failed"),
        ("algorithm,error\nA,1\nB,2\n", "--alpha 5", "--alpha"),
        ("algorithm,error\nA,1\nB,2\n", "--test wilcox", "Did you mean 'wilcoxon'"),
        ("algorithm,error\nA,1\nB,2\n", "--where dim", "COLUMN=VALUE"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_the_bundle(
    run, folder, contents, text, options, message
):
    run("build runs.csv --format csv")
    before = contents(folder / "report")
    (folder / "bad.csv").write_text(text)
    result = run(f"build bad.csv --format csv {options}")
    assert result.exit_code == 2
    assert message in result.stderr
    assert result.stderr.count("Error:") == 1
    assert contents(folder / "report") == before


def test_an_output_that_cannot_be_written_exits_with_one(run):
    result = run("build runs.csv --format csv -o runs.csv/report")
    assert result.exit_code == 1
    assert "runs.csv" in result.stderr


def test_an_edited_file_is_replaced_only_by_force(run, folder):
    run("build runs.csv --format csv")
    edited = folder / "report" / "data" / "summary.csv"
    edited.write_text("mine")
    assert "--force" in run("build runs.csv --format csv").stderr
    assert edited.read_text() == "mine"
    assert run("build runs.csv --format csv --force").exit_code == 0
    assert edited.read_text().startswith("metric,")


def test_render_gives_the_bytes_of_build_and_nothing_names_the_author(run, folder, contents):
    options = "--venue acm --style mean-ci --title Ours"
    run(f"build '{folder / 'runs.csv'}' --control A1 {options} -o built")
    run("build runs.csv --control A1 --format csv -o first")
    run(f"render first/study.ecreport {options} -o rendered")
    built = contents(folder / "built")
    assert contents(folder / "rendered") == built
    assert not [name for name, content in built.items() if folder.name.encode() in content]


def test_render_into_the_archives_own_folder_leaves_the_archive(run, folder):
    run("build runs.csv --format csv")
    before = (folder / "report" / "study.ecreport").read_bytes()
    assert (
        run("render report/study.ecreport --format latex --no-figures --venue ieee").exit_code == 0
    )
    assert (folder / "report" / "study.ecreport").read_bytes() == before
    assert "IEEEtran" in (folder / "report" / "latex" / "main.tex").read_text()


def test_an_archive_is_analysed_anew_from_its_settings_and_takes_a_rival(run):
    run("build runs.csv --control A1 --alpha 0.01 --format csv")
    rival = random_runs(9, algorithms=1, problems=3).assign(algorithm="New")
    rival.to_csv("rival.csv", index=False)
    assert (
        run("build report/study.ecreport rival.csv --test t --format csv -o other").exit_code == 0
    )
    comparisons = pd.read_csv("other/data/comparisons.csv")
    assert (set(comparisons["versus"]), set(comparisons["test"])) == ({"A1"}, {"welch"})
    assert set(comparisons["algorithm"]) == {"A0", "A2", "A3", "New"}
    assert run("verify other/study.ecreport").exit_code == 0
    assert run("diff report/study.ecreport report/study.ecreport").exit_code == 0
    changed = run("diff report/study.ecreport other/study.ecreport")
    assert (changed.exit_code, "New" in changed.stdout) == (1, True)
    run("build report/study.ecreport --control '' --format csv -o pairs")
    assert len(pd.read_csv("pairs/data/comparisons.csv")) == 3 * 6


def test_init_writes_settings_that_a_bare_build_repeats(run, folder, contents):
    options = "--control A1 --floor 1e-8 --exclude problem=P0 --format csv"
    assert run(f"init runs.csv {options}").exit_code == 0
    assert run("init runs.csv").exit_code == 1
    assert run("build").exit_code == 0
    (folder / "ecreport.toml").rename("kept.toml")
    run(f"build runs.csv {options} -o typed")
    assert contents(folder / "report" / "data") == contents(folder / "typed" / "data")
    assert tomllib.loads((folder / "kept.toml").read_text("utf-8"))["control"] == "A1"


def test_the_command_line_wins_and_paths_start_at_the_settings_file(run, folder):
    (folder / "study").mkdir()
    (folder / "study" / "s.toml").write_text('inputs = "../runs.csv"\ncontrol = "A1"\ntest = "t"')
    run("build --config study/s.toml --control A2 --format csv")
    comparisons = pd.read_csv("report/data/comparisons.csv")
    assert (set(comparisons["versus"]), set(comparisons["test"])) == ({"A2"}, {"welch"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('contorl = "A1"', "Did you mean 'control'"),
        ("control = ", "ecreport.toml"),
        ("inputs = 3", "'inputs'"),
        ('[names.algorithm]\nA1 = { tex = "x" }', "'latex'"),
    ],
)
def test_a_mistake_in_the_settings_file_is_named(run, folder, text, message):
    (folder / "ecreport.toml").write_text(text)
    result = run("build runs.csv")
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_inspect_writes_nothing(run, folder):
    assert "A3" in run("inspect runs.csv").stdout
    assert [path.name for path in folder.iterdir()] == ["runs.csv"]


def test_plan(run):
    # R: power.t.test(delta = 0.5, power = 0.8) gives n = 63.77, and with n = 30 delta = 0.7356.
    assert run("plan --cohens-d 0.5").stdout.startswith("64 runs")
    assert "0.736" in run("plan --runs 30").stdout
    assert run("plan").exit_code == 2


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("--help", {"numpy", "pandas", "pydantic", "rich", "jinja2"}),
        ("build runs.csv --format latex --no-figures", {"matplotlib", "weasyprint", "scipy.stats"}),
    ],
)
def test_only_the_libraries_that_a_job_needs_are_imported(folder, arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "ecreport", *arguments.split()]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & unwanted


@on_posix
def test_on_a_terminal_an_unknown_direction_is_asked_for(folder):
    pd.read_csv("runs.csv").rename(columns={"error": "score"}).to_csv("runs.csv", index=False)
    ours, theirs = os.openpty()
    os.write(ours, b"higher\n")
    command = [*PROGRAM, "build", "runs.csv", "--format", "csv"]
    subprocess.run(
        command, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, check=True, timeout=60
    )
    assert b"Which values of 'score' are better" in os.read(ours, 1 << 16)
    summary = pd.read_csv("report/data/summary.csv")
    assert (summary["best"] > summary["worst"]).all()


@on_posix
def test_an_interrupted_build_leaves_the_earlier_bundle(run, folder, contents):
    run("build runs.csv --format csv")
    before = contents(folder / "report")
    random_runs(1, algorithms=10, problems=200).to_csv("runs.csv", index=False)
    process = subprocess.Popen(
        [*PROGRAM, "build", "runs.csv"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=30)[1], process.returncode) == ("Interrupted.\n", 130)
    assert contents(folder / "report") == before


@on_posix
def test_a_build_outlasts_a_closed_pipe_and_needs_no_standard_input(folder):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [*PROGRAM, "build", "runs.csv", "--format", "csv"],
        stdout=writer,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: os.close(0),
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")
    assert (folder / "report" / "study.ecreport").exists()


def test_an_argument_that_is_no_text_gets_a_message(run):
    result = run("build runs.csv --format html --no-figures --title caf\udce9")
    assert (result.exit_code, "valid" in result.stderr) == (2, True)
