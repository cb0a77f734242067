"""`--services` runs the tests on PostgreSQL and Redis, which it starts, in place of the embedded set-up.

It leaves out what would only run a second time: tests that touch no database or server, tests marked
`embedded`, and tests that start a `postgresql` or `redis` of their own.
"""

import os
import runpy
from importlib.util import find_spec
from itertools import count
from unittest.mock import patch

import psycopg
import pytest
from django.db import connections

from tests.services import folder_for_services, postgresql_in, redis_in

DEPEND_ON_SET_UP = {"db", "transactional_db", "live_server", "new_set_up", "on_services"}
BRING_THEIR_OWN = {"postgresql", "redis"}


def pytest_addoption(parser):
    parser.addoption("--services", action="store_true", help="run on PostgreSQL and Redis, started for it")


def pytest_configure(config):
    config.addinivalue_line("markers", "embedded: is about the embedded set-up, so --services leaves it out")
    config.addinivalue_line("markers", "services: is about PostgreSQL or Redis, so only --services runs it")


def pytest_collection_modifyitems(config, items):
    belongs = _runs_on_services if config.getoption("services") else _runs_embedded
    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = filter(belongs, items)


def _runs_embedded(item):
    return not item.get_closest_marker("services")


def _runs_on_services(item):
    if item.get_closest_marker("services"):
        return True
    fixtures = set(item.fixturenames)
    if item.get_closest_marker("embedded") or fixtures & BRING_THEIR_OWN:
        return False
    return bool(item.get_closest_marker("django_db") or fixtures & DEPEND_ON_SET_UP)


@pytest.fixture(scope="session")
def on_services(pytestconfig):
    return pytestconfig.getoption("services")


@pytest.fixture(scope="session")
def new_set_up(on_services):
    """Gives the environment variables for an empty database and broker. The embedded set-up needs none."""
    if not on_services:
        yield dict
        return
    numbers = count(1)

    def variables():
        number = next(numbers)
        with psycopg.connect(postgresql.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE postgres{number}")
        return {
            "DATABASE_URL": f"{postgresql.url}{number}",
            "REDIS_URL": f"{redis.url}?virtual_host={number}",
        }

    with (
        folder_for_services() as folder,
        # Autovacuum cannot see a test's uncommitted rows. It would tell the planner, at a moment that differs
        # from run to run, that full tables are empty.
        postgresql_in(folder, "--fsync=off", "--autovacuum=off") as postgresql,
        redis_in(folder, "--databases", "1000") as redis,
    ):
        yield variables


@pytest.fixture(scope="session")
def django_db_modify_db_settings(new_set_up, on_services):
    """pytest-django makes its test database after this, with what the product's settings make of the URL."""
    if on_services:
        with patch.dict(os.environ, new_set_up()):
            databases = runpy.run_path(find_spec("workbench.settings").origin)["DATABASES"]
        connections.settings.update(connections.configure_settings(databases))
        del connections["default"]
