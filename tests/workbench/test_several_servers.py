"""Servers that divide the programs, and share nothing but PostgreSQL and Redis."""

import secrets
import subprocess
import sys

import psycopg
import pytest

from tests.serving import HEALTHY, RUN, Server, wait_until
from tests.workbench.processes import processes
from tests.workbench.test_serve import a_worker_takes_a_job
from workbench.schema import LOCK

WAITING = "Waiting for another server"


@pytest.fixture
def launch(postgresql, redis, tmp_path_factory):
    """Starts a server with these programs, and does not wait for it."""
    shared = {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url, "WORKBENCH_JOBS": "1"}
    servers = []

    def start(programs, **variables):
        variables |= shared | {"WORKBENCH_PROGRAMS": programs}
        server = Server(tmp_path_factory.mktemp("server"), variables)
        with (server.folder / "output").open("w") as output:
            server.process = subprocess.Popen(
                [RUN, "serve", "--port=0"],
                env=server.environment,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.stop()
        print(server.output)


def commands_of(server):
    return " ".join(processes(server).values())


def test_they_migrate_once_divide_the_work_and_keep_to_their_schema(launch, postgresql):
    with psycopg.connect(postgresql.url, autocommit=True) as database:
        # As a server of an older version would.
        database.execute("SELECT pg_advisory_lock_shared(%s)", [LOCK])
        web = launch("web", WORKBENCH_SECRET_KEY=secrets.token_hex(32), WORKBENCH_WEB_PROCESSES="1")
        worker = launch("worker,beat")
        wait_until(lambda: WAITING in web.output and WAITING in worker.output, "both to wait")
        assert database.execute("SELECT to_regclass('django_migrations')").fetchone() == (None,)
        database.execute("SELECT pg_advisory_unlock_shared(%s)", [LOCK])

        web.port = int(wait_until(web._announcement, "the server's address")[1])
        wait_until(lambda: web.health() == HEALTHY, "the other server's worker")
        assert a_worker_takes_a_job(web)
        assert "celery" not in commands_of(web)
        assert "gunicorn" not in commands_of(worker)
        twice = "SELECT app, name FROM django_migrations GROUP BY app, name HAVING count(*) > 1"
        assert database.execute(twice).fetchall() == []
        assert database.execute("SELECT pg_try_advisory_lock(%s)", [LOCK]).fetchone() == (False,)

        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('jobs', '9999', now())")
    for server in (web, worker, launch("beat")):
        assert server.process.wait(90) == 1
        assert "another version of MLF Workbench, to jobs.9999" in server.output
        assert "Traceback" not in server.output


@pytest.mark.parametrize(
    "program", [("gunicorn", "--check-config", "workbench.wsgi"), ("celery", "--app=workbench", "worker")]
)
def test_a_program_started_by_hand_refuses_a_database_that_is_behind(program, tmp_path, run_program):
    ended = run_program([sys.executable, "-m", *program], Server(tmp_path, {}).environment)
    assert ended.returncode == 1
    assert "The database lacks the migration" in ended.stderr
