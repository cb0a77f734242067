"""Keeps code and database at one version, however many machines start and stop.

On PostgreSQL each `serve` holds an advisory lock, shared, for as long as it runs. Migrating takes the
same lock alone, so it waits for servers of the older version and is done by one machine.
"""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from django.db import Error, connection

from treebank.errors import WorkbenchError
from workbench.versions import lacking_migrations

logger = logging.getLogger(__name__)

LOCK = int.from_bytes(b"MLFschem")
WATCH_SECONDS = 3
OLDER = "The database lacks the migration {}. `mlf-workbench serve` applies it."


def upgrade_schema(migrate: Callable[[], object]) -> None:
    """Calls `migrate` if there is need, at a time when no other server uses the database."""
    told = False
    while lacking_migrations():
        if _lock("pg_try_advisory_lock"):
            try:
                if lacking_migrations():
                    migrate()
                return
            finally:
                _lock("pg_advisory_unlock")
        if not told:
            logger.warning("Waiting for another server to finish migrating or, if it is older, to stop.")
            told = True
        time.sleep(0.5)


@contextmanager
def watching_schema() -> Iterator[Event]:
    """Holds off other servers' migrations. The event is set if the schema changes all the same."""
    over = Event()
    watcher = Thread(target=_watch, args=[over], daemon=True)
    watcher.start()
    try:
        yield over
    finally:
        over.set()
        # It may be waiting for a database that has gone.
        watcher.join(WATCH_SECONDS)


def exit_on_other_schema(**_signal: object) -> None:
    """For gunicorn and Celery, which can be started without `serve`, or again after the code has changed."""
    try:
        # A database that is away may come back, and /healthz must say so meanwhile.
        with suppress(Error):
            _check()
    except WorkbenchError as error:
        sys.exit(str(error))
    finally:
        # Both fork next.
        connection.close()


def _watch(over: Event) -> None:
    while not over.is_set():
        try:
            if connection.connection is None:
                _lock("pg_advisory_lock_shared")
            _check()
        except Error:
            # The lock has gone with the connection, and is taken again with the next.
            connection.close()
        except WorkbenchError as error:
            logger.error("%s", error)
            over.set()
        over.wait(WATCH_SECONDS)
    connection.close()


def _check() -> None:
    if lacking := lacking_migrations():
        raise WorkbenchError(OLDER.format(".".join(min(lacking))))


def _lock(function: str) -> bool:
    """SQLite needs none: its file is in the data folder, which has one server."""
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [LOCK])
        return bool(cursor.fetchone()[0])
