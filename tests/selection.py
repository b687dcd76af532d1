"""Which tests run where. What a machine cannot run is named, and CI may leave nothing out."""

import os

import pytest
from django.conf import settings

from tests import programs

IN_CI = os.environ.get("CI", "").lower() == "true"
DEPLOYMENT_FIXTURES = {"postgres", "nginx"}


def pytest_addoption(parser):
    parser.addoption("--database-only", action="store_true", help="run only the tests that use the database")


def pytest_sessionstart():
    if IN_CI and not programs.chromium():
        raise pytest.UsageError("The browser tests need Chromium, and CI may not leave them out.")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    unavailable = set() if programs.chromium() else {"playwright"}
    if not _on_postgresql():
        unavailable |= DEPLOYMENT_FIXTURES
    kept, left_out = [], []
    for item in items:
        unwanted = config.getoption("--database-only") and not _uses_database(item)
        (left_out if unwanted or unavailable.intersection(item.fixturenames) else kept).append(item)
    config.hook.pytest_deselected(items=left_out)
    # Browser tests go last: Playwright leaves its event loop running, and `asyncio.run` cannot start in one.
    items[:] = sorted(kept, key=lambda item: "playwright" in item.fixturenames)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if IN_CI and report.skipped:
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI: {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    if not programs.chromium():
        terminalreporter.write_line(
            "Left out: the browser tests in tests/browser/. To run them, install Chromium or Chrome "
            "(on Debian: sudo apt install chromium), or set CHROMIUM to its path.",
            yellow=True,
        )
    if not _on_postgresql():
        terminalreporter.write_line("The tests that start PostgreSQL or nginx run in .ci/run's second pass.")


def _on_postgresql():
    return settings.DATABASES["default"]["ENGINE"].endswith("postgresql")


def _uses_database(item):
    if item.get_closest_marker("sqlite_only"):
        return False
    fixtures = {"db", "transactional_db", *DEPLOYMENT_FIXTURES}
    return item.get_closest_marker("django_db") or fixtures.intersection(item.fixturenames)
