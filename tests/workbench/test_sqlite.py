import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Event

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler


@pytest.fixture
def file(tmp_path, django_db_blocker):
    with closing(sqlite3.connect(tmp_path / "line.sqlite3")) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE turns AS SELECT 0 AS taken")
    with django_db_blocker.unblock():
        yield tmp_path / "line.sqlite3"


@contextmanager
def connected(file, timeout=90):
    options = {"transaction_mode": "IMMEDIATE", "timeout": timeout}
    handler = ConnectionHandler({"default": {"ENGINE": "workbench.sqlite", "NAME": file, "OPTIONS": options}})
    with closing(handler["default"]) as connection:
        yield connection


def begin(connection):
    connection.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)


def test_a_writer_keeps_trying_until_the_lock_is_free(file):
    tries, tried_often = [], Event()

    def count(execute, *query):
        tries.append(query)
        if len(tries) == 5:
            tried_often.set()
        return execute(*query)

    def write():
        with connected(file) as connection, connection.execute_wrapper(count):
            begin(connection)
            return connection.cursor().execute("SELECT taken FROM turns").fetchone()

    with ThreadPoolExecutor() as pool, connected(file) as holder:
        begin(holder)
        holder.cursor().execute("UPDATE turns SET taken = 1")
        waiting = pool.submit(write)
        assert tried_often.wait(60)
        holder.commit()
        assert waiting.result() == (1,)


def test_a_writer_who_gives_up_leaves_the_line_and_keeps_their_patience(file):
    with connected(file) as holder, connected(file, timeout=0.02) as waiter:
        begin(holder)
        with pytest.raises(OperationalError, match="locked"):
            begin(waiter)
        holder.commit()
        begin(waiter)
        assert waiter.cursor().execute("PRAGMA busy_timeout").fetchone() == (20,)


def test_a_failed_try_leaves_no_cursor_to_the_garbage_collector(file):
    cursors = []

    def note(execute, sql, parameters, many, context):
        cursors.append(context["cursor"].cursor)
        return execute(sql, parameters, many, context)

    with connected(file) as holder, connected(file, timeout=0.02) as waiter, waiter.execute_wrapper(note):
        begin(holder)
        with pytest.raises(OperationalError, match="locked"):
            begin(waiter)
        with pytest.raises(sqlite3.ProgrammingError, match="closed cursor"):
            cursors[0].fetchall()
