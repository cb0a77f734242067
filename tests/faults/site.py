"""A running workbench, with the means to use it, to look into it and to break it."""

import json
import os
import signal
import sqlite3
import subprocess
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from urllib.request import ProxyHandler, Request, build_opener

import psycopg

from tests.annotator.importing.served import ServedProject
from tests.faults import traps
from tests.serving import wait_until
from tests.workbench.processes import processes

LONG_AGO = "'2000-01-01 00:00:00'"
RESEND_AFTER = timedelta(seconds=15)


class Trap:
    def __init__(self, file):
        self.held = file.with_suffix(".held")

    def wait(self):
        """The id of the process, once it is held."""
        wait_until(self.held.exists, "a process to reach the trap")
        return int(self.held.read_text())

    def release(self):
        self.held.unlink()


class Site(ServedProject):
    """`postgresql` and `redis` are None in the embedded set-up. `scratch` holds the temporary files."""

    def __init__(self, server, database_disk, scratch, postgresql=None, redis=None):
        super().__init__(server)
        self.server = server
        self.database_disk, self.scratch = database_disk, scratch
        self.postgresql, self.redis = postgresql, redis
        self.traps = server.folder / "traps"
        self.numbers = count()

    def open(self, path, method="GET", **body):
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        data = None if method == "GET" else json.dumps(body).encode()
        request = Request(self.url + path, data, headers, method=method)
        return build_opener(ProxyHandler({})).open(request, timeout=90)

    def send(self, method, path, **body):
        with self.open(path, method, **body) as answer:
            return json.load(answer)

    def download(self, path):
        with self.open(path) as answer:
            return answer.read()

    def connect(self):
        if self.postgresql:
            return closing(psycopg.connect(self.postgresql.url, autocommit=True))
        return self.sqlite("workbench")

    def sqlite(self, name):
        file = self.server.data / f"{name}.sqlite3"
        return closing(sqlite3.connect(file, timeout=90, isolation_level=None))

    def sql(self, statement):
        """The first column of what it finds."""
        with self.connect() as database:
            cursor = database.execute(statement)
            return [row[0] for row in cursor] if cursor.description else []

    def trap(self, statement, committed=False):
        """Holds the next thread that comes to the statement: before it, or after its transaction."""
        file = self.traps / f"{next(self.numbers)}.trap"
        traps.write_at_once(file, f"{'committed' if committed else 'before'} {statement}")
        return Trap(file)

    def noted(self, line):
        return (self.traps / traps.NOTES).read_text().splitlines().count(line)

    def wait_for_deliveries(self, job, number):
        """Until workers have finished with that many of the job's messages."""
        wait_until(lambda: self.noted(f"jobs.tasks.run {job['id']}") >= number, "the deliveries")

    def wait_for_a_tick(self):
        """One that begins after now."""
        wanted = self.noted("jobs.tasks.tick") + 2
        wait_until(lambda: self.noted("jobs.tasks.tick") >= wanted, "a tick")

    def start_release(self):
        name = f"r{next(self.numbers)}"
        return self.send("POST", "releases/", name=name, corpora=[self.corpus], unannotated=True)

    def outcome(self, job):
        """The job once it has ended."""
        self.settle(f"id = {job['id']}")
        return self.ended(job)

    def finish(self, job):
        ended = self.outcome(job)
        assert ended["state"] == "done", ended["error"]
        return ended["result"]

    def retry(self, job):
        return self.finish(self.send("POST", f"jobs/{job['id']}/retry/"))

    def attempts(self, job):
        return self.sql(f"SELECT attempt FROM jobs_job WHERE id = {job['id']}")[0]

    def let_time_pass(self, job):
        """Spares the wait after which a silent job, or its message, counts as lost."""
        self.sql(
            f"UPDATE jobs_job SET heartbeat_at = {LONG_AGO}, sent_at = {LONG_AGO} WHERE id = {job['id']}"
        )

    def settle(self, jobs="TRUE"):
        """Waits for these jobs to end. A message that a fault has swallowed is sent again, as it would be."""

        def ended():
            overdue = f"{jobs} AND state = 'queued' AND sent_at < '{datetime.now(UTC) - RESEND_AFTER}'"
            if self.sql(f"SELECT id FROM jobs_job WHERE {overdue}"):
                self.sql(f"UPDATE jobs_job SET sent_at = {LONG_AGO} WHERE {overdue}")
            return not self.sql(f"SELECT id FROM jobs_job WHERE {jobs} AND state IN ('queued', 'running')")

        wait_until(ended, "jobs to end", seconds=300)

    def processes(self, program=""):
        return [pid for pid, command in processes(self.server).items() if program in command]

    def kill(self, pids):
        """They are stopped first, so that none can react to the death of another."""
        _signal(pids, signal.SIGSTOP)
        _signal(pids, signal.SIGKILL)
        wait_until(lambda: not set(pids) & set(self.processes()), "the killed processes to end")

    def kill_program_of(self, pid):
        self.kill([each for each in self.processes() if _group(each) == os.getpgid(pid)])

    @contextmanager
    def frozen(self, pids):
        # One that froze while writing to SQLite would keep its lock.
        with ExitStack() as locks:
            for name in () if self.postgresql else ("workbench", "broker"):
                locks.enter_context(self.sqlite(name)).execute("BEGIN IMMEDIATE")
            _signal(pids, signal.SIGSTOP)
            wait_until(lambda: _all_stopped(pids), "the processes to stop")
        try:
            yield
        finally:
            _signal(pids, signal.SIGCONT)


def _signal(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


def _all_stopped(pids):
    states = subprocess.check_output(["ps", "-o", "stat=", "-p", ",".join(map(str, pids))], text=True)
    return all(state.startswith("T") for state in states.split())


def _group(pid):
    with suppress(ProcessLookupError):
        return os.getpgid(pid)
