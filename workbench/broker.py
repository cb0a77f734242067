"""The embedded broker: kombu's SQLAlchemy transport, on an SQLite file in the data folder.

The file is its own, so that polling never takes the lock that annotators' saves need.
"""

import sqlite3
from typing import Any

from django.conf import settings
from kombu.transport import sqlalchemy
from kombu.transport.sqlalchemy.models import metadata
from sqlalchemy import URL, Engine, create_engine, event

# kombu only hides a message that it has delivered, and beat sends one every few seconds for years.
PRUNE = """
    CREATE TRIGGER IF NOT EXISTS prune AFTER INSERT ON kombu_message
    BEGIN DELETE FROM kombu_message WHERE visible = 0; END
"""


class Channel(sqlalchemy.Channel):
    def _engine_from_config(self) -> Engine:
        url = URL.create("sqlite", database=str(settings.DATA_FOLDER / "broker.sqlite3"))
        # Each channel holds a connection, so the pool must not run out before the channels do.
        engine = create_engine(url, connect_args={"timeout": 30}, max_overflow=-1)
        event.listen(engine, "connect", _configure)
        with engine.begin() as connection:
            # Under the write lock, or processes that start together would each create the tables.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            metadata.create_all(connection)
            connection.exec_driver_sql(PRUNE)
        return engine


class Transport(sqlalchemy.Transport):
    Channel = Channel
    polling_interval = 0.1

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:
        """Celery waits 2 s at a time, and only in between can a worker open a queue again."""
        super().drain_events(connection, timeout and min(timeout, 2 * self.polling_interval))


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # No sync at each commit: the sweep sends again a message that a power cut has lost.
    connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL")
