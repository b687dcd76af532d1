"""Which tests run where. What a machine cannot run is named, and CI may leave nothing out."""

import os
from functools import cache

import pytest
from django.conf import settings

from tests import programs

IN_CI = os.environ.get("CI", "").lower() == "true"
DEPLOYMENT_FIXTURES = {"postgres", "nginx"}
# Each is a function of `programs`, with what to install for it.
PROGRAMS = {
    "chromium": "Chromium or Chrome (on Debian, chromium-headless-shell), or its path in CHROMIUM",
    "firefox": "Firefox and geckodriver",
    "webkit": "Debian's webkit2gtk-driver and xvfb",
    "nginx": "nginx",
    "npm": "npm, to fetch the browsers' support data",
}


def pytest_addoption(parser):
    parser.addoption(
        "--database-only", action="store_true", help="run only the tests that need PostgreSQL's pass"
    )


def pytest_sessionstart():
    if IN_CI and _missing():
        raise pytest.UsageError(f"CI may leave no tests out, and lacks: {', '.join(_missing())}.")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    kept, left_out = [], []
    for item in items:
        deploys = DEPLOYMENT_FIXTURES.intersection(item.fixturenames)
        is_wanted = (
            deploys or item.get_closest_marker("both_databases") or not config.getoption("--database-only")
        )
        can_run = not _needs(item).intersection(_missing()) and (_on_postgresql() or not deploys)
        (kept if is_wanted and can_run else left_out).append(item)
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
    for name in _missing():
        terminalreporter.write_line(f"Left out: the tests that need {PROGRAMS[name]}.", yellow=True)
    if not _on_postgresql():
        terminalreporter.write_line("The tests that start PostgreSQL or nginx run in .ci/run's second pass.")


@cache
def _missing():
    return [name for name in PROGRAMS if not getattr(programs, name)()]


def _needs(item):
    marked = {mark.args[0] for mark in item.iter_markers("needs")}
    return marked | {"chromium"} if "playwright" in item.fixturenames else marked


def _on_postgresql():
    return settings.DATABASES["default"]["ENGINE"].endswith("postgresql")
