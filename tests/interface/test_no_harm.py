"""By default nothing is lost, dropped in silence or left changed, and nothing stops needlessly."""

import errno
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import ecreport
from ecreport.model.option import flag_of
from ecreport.model.parse_settings import OPTIONS
from tests.archive.studies import runs

FIRST = runs(dim=(10,))
ONE_EACH = runs(count=1, problems=[*"ABCDEF"]).drop(columns="run")


def solved_first(frame):
    return frame.assign(error=frame["error"].mask(frame["problem"] == "F1", 0))


def successes(seed):
    return FIRST.drop(columns="error").assign(success=np.random.default_rng(seed).random(72) < 0.5)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (FIRST, runs(seed=1)),
        (FIRST, runs(["X", "Y"], seed=1)),
        (solved_first(FIRST), solved_first(runs(seed=1))),
        (successes(0), successes(1)),
    ],
    ids=["same labels", "other labels", "same zeros", "true or false"],
)
def test_another_study_replaces_an_archive_only_by_force(run, folder, contents, first, second):
    ecreport.build(first, format="csv")
    before = contents(folder / "report")
    second.to_csv("second.csv", index=False)
    stopped = run("build second.csv --format csv")
    assert (stopped.exit_code, "--force" in stopped.stderr) == (2, True)
    ecreport.build(second, "other", format="csv")
    assert run("render other/study.ecreport --format csv").exit_code == 2
    assert contents(folder / "report") == before
    assert run("build second.csv --format csv --force").exit_code == 0


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (FIRST, pd.concat([FIRST, runs(["New"], seed=1, dim=(10,))])),
        (FIRST, FIRST.query("run <= 3")),
        (FIRST, FIRST.replace({"DE": "de", "GA": "ga", "PSO": "pso"})),
        (FIRST, FIRST.assign(error=FIRST["error"].mask(FIRST["algorithm"] == "DE", 1.0))),
        (ONE_EACH, ONE_EACH.assign(error=ONE_EACH["error"].mask(ONE_EACH.index == 0, 9))),
        (successes(0), successes(0).query("algorithm != 'DE'")),
    ],
    ids=["a rival", "fewer runs", "renamed", "run again", "a cell", "true or false"],
)
def test_a_study_that_has_changed_replaces_its_archive(folder, first, second):
    ecreport.build(first, format="csv")
    ecreport.build(second, format="csv")
    assert len(ecreport.load("report/study.ecreport").runs) == len(second)


def test_another_metric_of_the_same_file_is_the_same_study(run):
    FIRST.assign(time=FIRST["error"] * 7).to_csv("two.csv", index=False)
    for metric in "error", "time":
        assert run(f"build two.csv --metric {metric} --format csv").exit_code == 0


SINGLE = [flag_of(name) for name, option in OPTIONS.items() if option.form == "one"]


@pytest.mark.parametrize(
    "line",
    [
        *(f"build runs.csv {flag} 2 {flag} 3" for flag in (*SINGLE, "-o", "--config")),
        "build runs.csv --simultaneous --no-simultaneous",
        "build runs.csv --floor error=1 --floor Error=2",
        "render a.ecreport --venue acm --venue ieee",
        "plan --a12 0.6 --a12 0.7",
    ],
)
def test_an_option_given_twice_stops(run, line):
    result = run(line)
    assert (result.exit_code, "both" in result.stderr) == (2, True)


def test_the_same_value_twice_is_no_conflict(run):
    assert run("inspect runs.csv --control A0 --control A0 --force --force").exit_code == 0


def test_a_key_given_twice_in_the_settings_file_stops(run):
    Path("ecreport.toml").write_text("alpha = 0.1\nalpha = 0.2\n")
    assert "Give each key and each heading once" in run("inspect runs.csv").stderr


@pytest.mark.parametrize(
    "names",
    [
        {"DE": "GA", "GA": "DE"},
        {"DE": " g\u200ba"},
        {"DE": {"latex": r"\textsc{ga}"}},
        {"DE": "Ours", "PSO": "ours"},
    ],
)
def test_a_display_name_is_never_that_of_another_algorithm(folder, names):
    analysis, options = ecreport.analyze(FIRST), {"names": {"algorithm": names}}
    for use in (
        lambda: ecreport.analyze(FIRST, **options),
        lambda: ecreport.build(analysis, format="csv", **options),
        lambda: analysis.to_latex(**options),
    ):
        with pytest.raises(ecreport.InputError, match="name of its own"):
            use()


def test_a_display_name_may_resemble_another():
    names = {"algorithm": {"DE": "de", "GA": "DE+", "PSO": {"latex": r"$\mu$-DE"}}}
    assert "DE+" in ecreport.analyze(FIRST, names=names).to_latex()


def test_the_flags_and_what_was_skipped_are_notices_and_show_in_a_notebook(folder):
    Path("in").mkdir()
    FIRST.to_csv("in/runs.csv", index=False)
    Path("in/a&b.png").write_bytes(b"\x89PNG")
    analysis = ecreport.analyze("in")
    flag, skipped = (next(n for n in analysis.notices if word in n) for word in ("30", "a&b.png"))
    assert {flag, skipped} <= {*ecreport.build("in", format="csv").notices}
    assert flag in repr(analysis) and skipped in repr(analysis)
    assert "a&amp;b.png" in analysis._repr_html_() and flag[:20] in analysis._repr_html_()


def test_a_name_too_long_for_a_page_does_not_stop_the_html(folder):
    ecreport.build(FIRST.replace({"DE": "D" * 400}), format="html", no_figures=True)
    assert "D" * 400 in Path("report/report.html").read_text("utf-8")


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_a_file_system_without_locks_does_not_stop_a_build(folder, monkeypatch, code):
    def no_locks(*arguments):
        raise OSError(code, "This file system has no locks")

    ecreport.build(FIRST, format="csv")
    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", no_locks)
    for output in "report", "report", "new", "new":
        assert "study.ecreport" in ecreport.build(FIRST, output, alpha=0.01, format="csv").files


IN_THREADS = """
import sys, time, warnings
from concurrent.futures import ThreadPoolExecutor
import pandas, scipy.special, ecreport.api.functions

before = sys.stdout, list(warnings.filters)
with ThreadPoolExecutor() as pool:
    builds = [
        pool.submit(ecreport.build, "runs.csv", name, format="pdf", no_figures=True)
        for name in "ab"
    ]
    while not all(build.done() for build in builds):
        assert sys.stdout is before[0]
        time.sleep(0.01)
[build.result() for build in builds]
assert (sys.stdout, warnings.filters) == before
"""


def test_two_builds_in_threads_leave_the_output_and_the_warnings_alone(folder):
    result = subprocess.run([sys.executable, "-c", IN_THREADS], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert Path("a/report.pdf").read_bytes() == Path("b/report.pdf").read_bytes()


def test_what_cannot_be_archived_is_refused_before_the_analysis(folder, monkeypatch):
    monkeypatch.setattr("ecreport.api.functions.analyse", lambda *_: pytest.fail("it began"))
    monkeypatch.setattr("ecreport.model.limits.MAX_UNPACKED_BYTES", 10**7)
    many_runs = runs(["A" * 200, "B" * 200], ["F1"], count=30_000)
    many_pairs = runs([f"A{n}" for n in range(200)], [f"F{n}" for n in range(13)], count=2)
    for frame in many_runs, many_pairs:
        with pytest.raises(ecreport.InputError, match="too large to archive"):
            ecreport.build(frame, format="csv")
