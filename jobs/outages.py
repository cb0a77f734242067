"""Errors that are the machine's fault and pass: a full disk, and a database that has gone or is locked."""

import errno
import logging
import sqlite3
import time
from collections.abc import Callable
from enum import StrEnum

from django.db import connection

PAUSE_SECONDS = 1.0

logger = logging.getLogger(__name__)


class Outage(StrEnum):
    FULL_DISK = "The disk is full. Try again once there is room on it."
    BAD_DISK = "The database could not use its disk, which may be full. Try again once that is mended."
    LOST_DATABASE = "The connection to the database was lost. Try again once it is back."
    BUSY_DATABASE = "The database was locked by other work for too long. Try again."


_SQLITE = {
    sqlite3.SQLITE_FULL: Outage.FULL_DISK,
    sqlite3.SQLITE_IOERR: Outage.BAD_DISK,
    sqlite3.SQLITE_BUSY: Outage.BUSY_DATABASE,
}


def outage_behind(error: BaseException | None) -> Outage | None:
    """Django wraps a driver's error, and clearing up after one often raises another, so the chain is read."""
    if error is None:
        return None
    return outage_behind(error.__context__) or _outage(error)


def outlasting_outages(write: Callable[[], object]) -> None:
    """Tries a write, which must be safe to repeat, until the database takes it."""
    while True:
        try:
            write()
        except Exception as error:
            if (outage := _outage(error.__cause__ or error)) is None:
                raise
            logger.warning("Waiting for the database (%s): %s", outage.name, error)
            connection.close()
            time.sleep(PAUSE_SECONDS)
        else:
            return


def _outage(error: BaseException) -> Outage | None:
    import psycopg  # Slow to import, and the embedded set-up needs it nowhere else.

    match error:
        case OSError(errno=errno.ENOSPC | errno.EDQUOT) | psycopg.errors.DiskFull():
            return Outage.FULL_DISK
        case sqlite3.OperationalError(sqlite_errorcode=code):
            return _SQLITE.get(code & 0xFF)  # The higher bits give the detail.
        # No state: the server never answered. 08: the connection failed. 57P: the server is going or coming.
        case psycopg.OperationalError(sqlstate=state) if state is None or state.startswith(("08", "57P")):
            return Outage.LOST_DATABASE
    return None
