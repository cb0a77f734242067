"""`--services` runs the tests on PostgreSQL and Redis, which it starts, in place of the embedded set-up."""

import os
import runpy
from importlib.util import find_spec
from itertools import count
from unittest.mock import patch

import psycopg
import pytest
from django.db import connections

from tests.services import folder_for_services, postgresql_in, redis_in


@pytest.fixture(scope="session")
def on_services(pytestconfig):
    return pytestconfig.getoption("services")


@pytest.fixture(scope="session")
def new_set_up(_set_ups):
    """Gives the environment variables for an empty database and broker. The embedded set-up needs none."""
    return _set_ups


@pytest.fixture(scope="session")
def _set_ups(on_services):
    """Every test with a database uses this, while asking for `new_set_up` makes a test a slow one."""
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
def django_db_modify_db_settings(_set_ups, on_services):
    """pytest-django makes its test database after this, with what the product's settings make of the URL."""
    if on_services:
        with patch.dict(os.environ, _set_ups()):
            databases = runpy.run_path(find_spec("workbench.settings").origin)["DATABASES"]
        connections.settings.update(connections.configure_settings(databases))
        del connections["default"]
