"""The embedded broker: kombu's SQLAlchemy transport, on an SQLite file in the data folder.

The file is its own, so that polling never takes the lock that annotators' saves need.
"""

import sqlite3
from pathlib import Path
from threading import Lock
from typing import Any

from django.conf import settings
from kombu.transport import sqlalchemy
from kombu.transport.sqlalchemy.models import metadata
from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session, sessionmaker

# kombu only hides a message that it has delivered, and beat sends one every few seconds for years.
PRUNE = """
    CREATE TRIGGER IF NOT EXISTS prune AFTER INSERT ON kombu_message
    BEGIN DELETE FROM kombu_message WHERE visible = 0; END
"""
_OPENING = Lock()


class Channel(sqlalchemy.Channel):
    _session: Session | None = None

    def _get_or_create(self, queue: str) -> Any:
        """Every operation begins here. It gets a new session, since one that has failed stays broken."""
        if self._session:
            self._session.close()
            self._session = None
        try:
            return super()._get_or_create(queue)  # type: ignore[misc]
        except IntegrityError:  # Another process made the queue at the same moment.
            return self._get_or_create(queue)

    def _open(self) -> Any:
        """If the file is lost, all move to the new one. Otherwise only programs that start later would."""
        with _OPENING:
            if (inode := _inode()) not in self._engines:
                while self._engines:
                    self._engines.popitem()[1][0].dispose()
                engine = self._engine_from_config()
                self._engines[inode] = engine, sessionmaker(engine)
            return self._engines[inode]

    def _engine_from_config(self) -> Engine:
        url = URL.create("sqlite", database=str(_file()))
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

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        """Celery waits 2 s at a time, and only in between can a worker open a queue again."""
        super().drain_events(connection, timeout=timeout and min(timeout, 2 * self.polling_interval))


def _file() -> Path:
    return settings.DATA_FOLDER / "broker.sqlite3"


def _inode() -> str:
    if not _file().exists():
        sqlite3.connect(_file()).close()
    return str(_file().stat().st_ino)


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # No sync at each commit: the sweep sends again a message that a power cut has lost.
    connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL")
