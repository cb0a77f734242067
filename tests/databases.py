"""Databases beside the tests' own, for code that begins with an empty one or replaces one whole."""

from contextlib import ExitStack, contextmanager

import dj_database_url
import pytest
from django.apps import apps
from django.db import connections
from django.db.utils import ConnectionHandler

from workbench.backups.layout import kept_models
from workbench.versions import present_version


@contextmanager
def using(place):
    """In the block, this thread's database is the SQLite file at a path, or PostgreSQL at a URL."""
    if isinstance(place, str):
        database = dj_database_url.parse(place)
    else:
        options = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 90}
        database = {"ENGINE": "django.db.backends.sqlite3", "NAME": place, "OPTIONS": options}
    usual = connections["default"]
    connections["default"] = ConnectionHandler({"default": database})["default"]
    try:
        yield
    finally:
        connections["default"].close()
        connections["default"] = usual


@pytest.fixture
def data_folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path / "data"
    settings.DATA_FOLDER.mkdir()
    return settings.DATA_FOLDER


@pytest.fixture
def move_to_empty_database(db, new_set_up, data_folder):
    """From its call on, the test has a database without tables, of the set-up's kind. It gives the place."""
    with ExitStack() as stack:

        def move():
            place = new_set_up().get("DATABASE_URL") or data_folder / "workbench.sqlite3"
            stack.enter_context(using(place))
            return place

        yield move


def every_table():
    """The rows that a backup must keep, as the product's models read them."""
    return {
        label: list(apps.get_model(label)._base_manager.order_by("pk").values())
        for label in kept_models(present_version())
    }
