"""One tick at a time runs the periodic functions, however many beats and workers there are.

Most of them look whether a job is due and then start it, so two at once would both find it due.
Either lock goes with its process, so a killed worker holds up nobody.
"""

import fcntl
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.conf import settings
from django.db import connection

LOCK = int.from_bytes(b"MLFticks")


def taking_turn() -> AbstractContextManager[bool]:
    """Gives False, without waiting, if it is another's turn."""
    return _advisory_lock() if connection.vendor == "postgresql" else _file_lock()


@contextmanager
def _advisory_lock() -> Iterator[bool]:
    taken = _call("pg_try_advisory_lock")
    try:
        yield taken
    finally:
        if taken:
            _call("pg_advisory_unlock")


def _call(function: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [LOCK])
        return bool(cursor.fetchone()[0])


@contextmanager
def _file_lock() -> Iterator[bool]:
    with (settings.DATA_FOLDER / "ticks.lock").open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            yield False
        else:
            yield True
