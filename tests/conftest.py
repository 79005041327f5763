"""Options, fixtures and the closing count, for all the tests."""

import contextlib
import os

import pytest

pytest.register_assert_rewrite("harness")

import harness  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--corpus", metavar="DIR", help="also test the real files in this folder")


def pytest_ignore_collect(collection_path, config):
    """With no corpus those tests do not exist, so none is skipped."""
    if collection_path.name == "test_corpus.py" and not config.getoption("corpus"):
        return True
    return None


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """More than there are cores, because a PC that runs in real time sleeps for most of it."""
    return len(os.sched_getaffinity(0)) + 2


@pytest.fixture
def boot():
    """boot(image, ...) starts a harness.Pc, which is stopped when the test ends."""
    with contextlib.ExitStack() as running:
        yield lambda *args, **options: running.enter_context(harness.Pc(*args, **options))


def pytest_unconfigure(config):
    """Ends with one line for all suites, in which a cmocka program counts once for each case."""
    terminal = config.pluginmanager.get_plugin("terminalreporter")
    if terminal is None or hasattr(config, "workerinput"):
        return
    passed = sum(dict(report.user_properties).get("cases", 1)
                 for report in terminal.stats.get("passed", []))
    failed = len(terminal.stats.get("failed", []) + terminal.stats.get("error", []))
    skipped = terminal.stats.get("skipped", [])
    for report in skipped:
        terminal.write_line(f"{report.nodeid}: {report.longrepr[-1]}")
    terminal.write_line(f"{passed} passed, {failed} failed"
                        + (f", {len(skipped)} skipped" if skipped else ""))
