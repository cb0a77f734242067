"""Which tests run, in what order and in how many processes. A test's fixtures decide it."""

from pathlib import Path

import pytest

SLOW = {
    *("browser", "run_program", "checkout", "pipeline_packages"),  # They start, load or install programs.
    *("new_set_up", "running_site", "service_folder"),  # They migrate a database or start services.
    *("corpora", "german", "every_route"),  # There is much to go through.
    "run_jobs",  # Learning, labelling and freezing, as a worker does them.
}
DEPEND_ON_SET_UP = {"db", "transactional_db", "on_services"}
# A page is the same on either database, and a test with services of its own would only run a second time.
SAME_ON_SERVICES = {"browser", "postgresql", "redis"}
# Each is costly and made once in a process, so one process gets all its tests.
SHARED = ("running_site", "busy_project")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")
    parser.addoption("--services", action="store_true", help="run on PostgreSQL and Redis, started for it")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """A single file runs in pytest's own process, where `print` and `breakpoint` work."""
    cores = yield
    return 0 if len(config.args) == 1 and Path(config.args[0].partition("::")[0]).is_file() else cores


def pytest_itemcollected(item):
    fixtures = set(item.fixturenames)
    if fixtures & SLOW and not item.get_closest_marker("smoke"):
        item.add_marker("slow")
    if "browser" in fixtures:
        item.add_marker("browser")
    for name in fixtures.intersection(SHARED):
        item.add_marker(pytest.mark.xdist_group(name))


def pytest_collection_modifyitems(config, items):
    belongs = _runs_on_services if config.getoption("services") else _runs_embedded

    def runs(item):
        return belongs(item) and not (_is_quick(config) and item.get_closest_marker("slow"))

    config.hook.pytest_deselected(items=[item for item in items if not runs(item)])
    # The longest begin first, so that the processes end together.
    items[:] = sorted(filter(runs, items), key=lambda item: "start_server" not in item.fixturenames)


def pytest_terminal_summary(terminalreporter, config):
    if _is_quick(config):
        terminalreporter.line("These were the quick tests. --all runs the slow ones too.")


def _is_quick(config):
    """Whoever names tests, in any way, gets the slow ones among them."""
    named = config.args_source is pytest.Config.ArgsSource.ARGS
    return not (named or any(config.getoption(each, None) for each in ("all", "keyword", "markexpr", "lf")))


def _runs_embedded(item):
    return not item.get_closest_marker("services")


def _runs_on_services(item):
    fixtures = set(item.fixturenames)
    if item.get_closest_marker("services") or item.get_closest_marker("smoke"):
        return True
    if item.get_closest_marker("embedded") or fixtures & SAME_ON_SERVICES:
        return False
    return bool(item.get_closest_marker("django_db") or fixtures & DEPEND_ON_SET_UP)
