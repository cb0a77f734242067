import os
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.annotator.importing.served import ServedProject
from tests.annotator.samples import clauses
from tests.serving import wait_until
from tests.workbench.processes import processes

SENTENCES = 20_000


def query(server, sql):
    with closing(sqlite3.connect(server.data / "workbench.sqlite3", timeout=30)) as database, database:
        return database.execute(sql).fetchone()


def count(server, table):
    return query(server, f"SELECT count(*) FROM annotator_{table}")[0]


@pytest.mark.embedded
def test_an_import_whose_worker_is_killed_shows_nothing_and_then_arrives_once(server):
    project = ServedProject(server)
    server.wait_until_healthy()
    job = project.upload("dogs.conllu", clauses(SENTENCES, role="ARG0").encode())
    wait_until(lambda: count(server, "sentence"), "the first hidden sentences")
    workers = [pid for pid, command in processes(server).items() if "--queues=jobs" in command]
    for pid in workers:
        os.kill(pid, signal.SIGKILL)

    assert 0 < count(server, "sentence") < SENTENCES
    assert project.call("corpora/") == []
    assert project.call("sentences/")["count"] == 0

    # Spares the half minute after which a silent job counts as lost.
    query(server, "UPDATE jobs_job SET heartbeat_at = '2000-01-01 00:00:00'")
    assert wait_until(lambda: project.ended(job), "the second attempt")["state"] == "done"
    assert [corpus["sentences"] for corpus in project.call("corpora/")] == [SENTENCES]
    assert [count(server, table) for table in ("sentence", "parse", "annotation", "gold")] == [SENTENCES] * 4
