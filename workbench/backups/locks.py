"""Keeping a restore apart from whatever else uses a PostgreSQL database, on this machine or any other.

SQLite needs none of this. Its file is in the data folder, which has a lock, and its snapshots cover tables.
"""

import time

from django.db import connection

from treebank.errors import WorkbenchError
from workbench.schema import LOCK

# A session is still listed for a moment after its program has ended.
PARTING_SECONDS = 3.0
_OTHER_SESSIONS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = session_user AND backend_type = 'client backend'
    AND pid <> pg_backend_pid()
"""


def take_database() -> None:
    """Until the transaction ends. Each `serve` holds the lock, but gunicorn or Celery alone does not."""
    if connection.vendor != "postgresql":
        return
    deadline = time.monotonic() + PARTING_SECONDS
    while _answer(_OTHER_SESSIONS) or not _answer(f"SELECT pg_try_advisory_xact_lock({LOCK})"):
        if time.monotonic() > deadline:
            raise WorkbenchError("The database is in use. Stop every server and worker that connects to it.")
        time.sleep(0.1)
        _answer("SELECT pg_stat_clear_snapshot()")


def hold_tables() -> None:
    """Until the transaction ends. A snapshot would find a table empty that was made after it."""
    if connection.vendor == "postgresql" and not _answer(f"SELECT pg_try_advisory_xact_lock_shared({LOCK})"):
        raise WorkbenchError("The database is being migrated or restored. Try again when that is done.")


def _answer(query: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return bool(cursor.fetchone()[0])
