import os
import signal
import socket
import stat

import pytest

from tests.serving import RUN, wait_until
from tests.workbench.processes import processes

PROGRAMS = ("gunicorn", "--queues=jobs", "--queues=ticks", " beat")
START_A_JOB = """
from jobs.models import Job
from jobs.messages import send
from projects.models import Project
job = Job.objects.create(project=Project.objects.create(name="P"), kind="no such kind", parameters={})
send(job)
"""


def a_worker_takes_a_job(server):
    server.manage("shell", "-v0", "-c", START_A_JOB)
    state = "from jobs.models import Job; print(Job.objects.latest('pk').state)"
    return wait_until(lambda: server.manage("shell", "-v0", "-c", state).strip() == "failed", "the job")


@pytest.fixture
def refusal(run_program):
    def serve(*arguments, **environment):
        ended = run_program([RUN, "serve", *arguments], environment)
        assert ended.returncode == 1
        assert "Traceback" not in ended.stderr
        return ended.stderr

    return serve


def test_serving_from_first_start_to_ctrl_c(server, refusal):
    server.wait_until_healthy()
    assert server.get(server.setup_link.removeprefix(server.url)).status == 200
    assert a_worker_takes_a_job(server)
    assert stat.S_IMODE(server.data.stat().st_mode) == 0o700
    assert f"already being served, by process {server.process.pid}" in refusal(
        "--port=0", WORKBENCH_DATA=str(server.data)
    )

    server.manage("shell", "-v0", "-c", "Job.objects.update(state='running', heartbeat_at=None)")
    assert server.stop(signal.SIGINT) == 0
    assert server.manage("shell", "-v0", "-c", "print(Job.objects.get().state)").strip() == "queued"
    wait_until(lambda: not processes(server), "every process to end", seconds=5)
    assert server.output.endswith(f"{server.setup_link}\n"), "nothing comes after the link"


def test_programs_that_die_come_back_and_none_outlives_a_killed_server(server):
    server.wait_until_healthy()
    first = processes(server)
    leaders = {name: min(pid for pid, command in first.items() if name in command) for name in PROGRAMS}
    for pid in leaders.values():
        os.kill(pid, signal.SIGKILL)

    wait_until(lambda: server.output.count("Restarting it.") == len(PROGRAMS), "the restarts")
    assert a_worker_takes_a_job(server)
    assert server.health()["database"]
    assert first.keys() & processes(server).keys() == {server.process.pid}

    server.stop(signal.SIGKILL)
    wait_until(lambda: not processes(server), "every process to end", seconds=5)
    server.start()
    assert server.health()["database"]


@pytest.mark.services
def test_postgresql_and_redis_are_used(server):
    server.wait_until_healthy()
    assert a_worker_takes_a_job(server)
    assert not any(path.stat().st_size for path in server.data.glob("*.sqlite3"))


def test_a_port_in_use_is_named(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use. Choose another with --port." in refusal(f"--port={port}")


def test_a_port_out_of_range_is_refused(refusal):
    assert "from 0 to 65535, not 80000" in refusal("--port=80000")


def test_a_database_that_does_not_answer_is_named(service_folder, refusal):
    url = f"postgresql:///workbench?host={service_folder}"
    assert "The database cannot be opened" in refusal("--port=0", DATABASE_URL=url)


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("RELEARN_AFTER", "many"),
        ("WORKBENCH_JOBS", "0"),
        ("DATABASE_URL", "workbench.db"),
        ("DATABASE_URL", "postgresql://localhost:port/workbench"),
        ("REDIS_URL", "localhost"),
        ("WORKBENCH_URL", "http://mlf.test"),
        ("WORKBENCH_SECRET_KEY", "secret"),
        ("WORKBENCH_DATA", __file__),
    ],
)
def test_a_bad_setting_is_named(variable, value, refusal):
    assert variable in refusal("--port=0", **{variable: value})
