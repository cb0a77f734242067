import signal

import psycopg
import pytest
from django.db import connection

from tests.databases import using
from tests.services import postgresql_in
from treebank.errors import WorkbenchError
from workbench.database import check_database


def answer(query):
    with connection.cursor() as cursor:
        return cursor.execute(query).fetchone()[0]


@pytest.mark.embedded
def test_sqlite_syncs_its_log_at_each_commit(db):
    full = 2
    assert [answer(f"PRAGMA {each}") for each in ("journal_mode", "synchronous", "fullfsync")] == [
        "wal",
        full,
        1,
    ]


@pytest.mark.embedded
def test_a_commit_outlives_a_postgresql_that_was_told_not_to_wait(db, service_folder):
    """SIGQUIT ends it without writing what it has in memory."""
    with postgresql_in(service_folder, "--synchronous-commit=off", "--wal-writer-delay=10s") as server:
        with using(server.url), connection.cursor() as cursor:
            cursor.execute("CREATE TABLE saves (number int)")
            for number in range(20):
                cursor.execute("INSERT INTO saves VALUES (%s)", [number])
            server.stop(signal.SIGQUIT)
        server.start()
        with using(server.url):
            assert answer("SELECT count(*) FROM saves") == 20
        with psycopg.connect(server.url, autocommit=True) as admin:
            admin.execute("ALTER ROLE workbench SET synchronous_commit = remote_apply")
        with using(server.url):
            assert answer("SHOW synchronous_commit") == "remote_apply"


@pytest.mark.embedded
def test_fsync_off_is_reported_and_in_server_mode_refused(db, service_folder, settings, caplog):
    with postgresql_in(service_folder, "--fsync=off") as server, using(server.url):
        check_database()
        assert "fsync off" in caplog.text
        settings.PUBLIC_URL = "https://mlf.example.org"
        with pytest.raises(WorkbenchError, match="Set fsync = on"):
            check_database()
