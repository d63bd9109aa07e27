"""Fixtures that every test may use, and the rule that nothing is skipped in CI."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).resolve().parent.parent
NO_PUBLIC_DATA = "the public result files are not here"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=25,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public_data():
    """The folder of other people's result files, which their licences keep out of the project."""
    folder = Path(os.environ.get("ECREPORT_PUBLIC_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(NO_PUBLIC_DATA)
    return folder


@pytest.fixture(scope="session")
def sample_data():
    return ROOT / "sample_data"


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", ()) if reporter else ()
    # No script can install the public files, so a clone that lacks them may skip their tests.
    needless = [report for report in skipped if NO_PUBLIC_DATA not in str(report.longrepr)]
    if os.environ.get("ECREPORT_NO_SKIPS") and needless:
        reporter.write_line("\nA skipped test is a failure here.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
