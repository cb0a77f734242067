"""SQLite, with writers that stand in line.

Left to itself, a writer that finds the database locked sleeps for longer and longer, up to 100 ms at a time,
while newcomers take the lock. Under steady writing some would wait for seconds. Here the system lines them
up, and only the first in line tries for the lock, each millisecond. The lock itself is still SQLite's own.
"""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

from django.db import OperationalError
from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    transaction_mode: str

    def _start_transaction_under_autocommit(self) -> None:
        patience = self.settings_dict["OPTIONS"]["timeout"]
        deadline = monotonic() + patience
        with _first_in_line(Path(self.settings_dict["NAME"]).parent):
            self._wait_at_most(0.001)
            try:
                self._begin_by(deadline)
            finally:
                self._wait_at_most(patience)

    def _begin_by(self, deadline: float) -> None:
        while True:
            try:
                # Django would leave a failed try's cursor open. A thread that collects it as garbage waits
                # for this connection, which may by then be waiting for that thread's write lock.
                with self.cursor() as cursor:
                    cursor.execute(f"BEGIN {self.transaction_mode}")
                return
            except OperationalError as error:
                if not _is_busy(error) or monotonic() > deadline:
                    raise

    def _wait_at_most(self, seconds: float) -> None:
        with self.wrap_database_errors:
            self.connection.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")


def _is_busy(error: OperationalError) -> bool:
    """The higher bits of the code only tell kinds of being busy apart."""
    return getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


@contextmanager
def _first_in_line(folder: Path) -> Iterator[None]:
    """On the folder, because closing the database file would drop all of SQLite's locks in this process."""
    line = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(line, fcntl.LOCK_EX)
        yield
    finally:
        # A process that was forked meanwhile has the descriptor too, so closing it is not enough.
        fcntl.flock(line, fcntl.LOCK_UN)
        os.close(line)
