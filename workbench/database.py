"""Whether the database can do what the workbench assumes of it."""

import sqlite3

from django.conf import settings
from django.db import Error, connection

from treebank.errors import WorkbenchError
from workbench.durability import check_syncing

# For RETURNING, by which a bulk insert learns its keys. A statement may have 32,766 parameters since 3.32.
OLDEST_SQLITE = (3, 35)


def check_database() -> None:
    """Django itself refuses a PostgreSQL older than 14."""
    try:
        connection.ensure_connection()
    except Error as error:
        raise WorkbenchError(f"The database cannot be opened: {error}") from error
    if connection.vendor == "postgresql":
        _check_postgresql()
    elif sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise WorkbenchError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and 3.35 is needed. "
            "Use another Python, or PostgreSQL with DATABASE_URL."
        )


def connections_needed() -> int:
    """By this `serve` at its busiest. Each thread keeps its own, and a job has a second for its heartbeat."""
    needs = {
        "web": settings.WEB_PROCESSES * settings.WEB_THREADS,
        "worker": 2 * settings.CELERY_WORKER_CONCURRENCY + 1,
        "beat": 0,
    }
    return 1 + sum(needs[each] for each in settings.PROGRAMS)


def _check_postgresql() -> None:
    check_syncing()
    if (encoding := _setting("server_encoding")) != "UTF8":
        raise WorkbenchError(f"DATABASE_URL names a database in {encoding}. Create it with ENCODING 'UTF8'.")
    allowed = int(_setting("max_connections")) - int(_setting("superuser_reserved_connections"))
    if connections_needed() > allowed:
        raise WorkbenchError(
            f"This server may need {connections_needed()} connections, and PostgreSQL allows {allowed}. "
            "Lower WORKBENCH_WEB_PROCESSES or WORKBENCH_JOBS, or raise max_connections."
        )


def _setting(name: str) -> str:
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting(%s)", [name])
        return str(cursor.fetchone()[0])
