"""A commit returns only once it is on disk. SQLite has that from the pragmas in the settings."""

import logging
from typing import Any

from django.conf import settings
from django.db import connection as default_connection

from treebank.errors import WorkbenchError

logger = logging.getLogger(__name__)

# Any other value waits for the local disk, and may have been chosen to wait for a standby too.
_WAIT_FOR_THE_DISK = """
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""


def wait_for_the_disk(connection: Any, **_: Any) -> None:
    """For each new connection. A session may overrule what the server, the database or the role has set."""
    if connection.vendor == "postgresql":
        with connection.wrap_database_errors:
            connection.connection.execute(_WAIT_FOR_THE_DISK)


def check_syncing() -> None:
    """No session can overrule `fsync`. Outside server mode, the database may be one for trying things out."""
    with default_connection.cursor() as cursor:
        cursor.execute("SHOW fsync")
        if cursor.fetchone() == ("on",):
            return
    message = "PostgreSQL runs with fsync off, so a power cut can lose saves and damage the database."
    if settings.PUBLIC_URL:
        raise WorkbenchError(f"{message} Set fsync = on in postgresql.conf.")
    logger.warning(message)
