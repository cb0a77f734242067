"""Plain `celery worker` processes, on the test's database."""

import os
import signal
import subprocess
import sys
import time
from functools import partialmethod
from uuid import uuid4

import pytest
from celery import Celery
from django.core.files.base import ContentFile
from django.db import connection
from kombu import Connection

from annotator.importing.uploads import start_import
from annotator.releases.freezing import start_release
from jobs.messages import send
from jobs.models import ACTIVE, Job, Part
from projects.operations import create_project
from tests.annotator.samples import clauses
from tests.jobs.split_jobs import PART_SIZE, STARTS, files, outcome
from tests.serving import ROOT, wait_until

pytestmark = pytest.mark.django_db(transaction=True)

SEND_TASK = Celery.send_task


def connect(redis_url):
    if redis_url:
        return Connection(redis_url)
    # kombu keeps one engine for each host's name, and so would keep an earlier test's folder.
    return Connection(f"embedded://{uuid4().hex}", transport="workbench.broker:Transport")


@pytest.fixture
def start_worker(new_set_up, tmp_path, settings, monkeypatch):
    """From the first call on, the test's messages go to the workers' broker."""
    variables, workers, brokers = new_set_up(), [], []
    if url := variables.get("DATABASE_URL"):
        variables["DATABASE_URL"] = f"{url.rpartition('/')[0]}/{connection.settings_dict['NAME']}"

    def start(name, slots, **environment):
        settings.DATA_FOLDER = folder = tmp_path / name
        folder.mkdir(mode=0o700)
        if connection.vendor == "sqlite":
            (folder / "workbench.sqlite3").symlink_to(connection.settings_dict["NAME"])
        brokers.append(connect((variables | environment).get("REDIS_URL")))
        monkeypatch.setattr(Celery, "send_task", partialmethod(SEND_TASK, connection=brokers[-1]))
        command = ["celery", "--app=workbench", "worker", f"--hostname={name}@test", f"--concurrency={slots}"]
        worker = subprocess.Popen(
            [sys.executable, "-m", *command, "--include=tests.jobs.in_worker"],
            cwd=ROOT,
            env=os.environ | variables | {"WORKBENCH_DATA": str(folder)} | environment,
            start_new_session=True,
        )
        workers.append(worker)

    yield start
    for worker in workers:
        os.killpg(worker.pid, signal.SIGKILL)
        worker.wait()
    for broker in brokers:
        broker.release()


def wait_for_end(*jobs):
    ended = Job.objects.filter(pk__in=[job.pk for job in jobs])
    wait_until(lambda: not ended.filter(state__in=ACTIVE).exists(), "the jobs to end", 300)
    assert list(ended.exclude(state="done").values_list("kind", "error")) == []


@pytest.fixture
def hold(project, tmp_path):
    """Starts a long job in parts, which last until there is a file named gate."""

    def start():
        job = project.jobs.create(kind="hold", is_long=True, parameters={"gate": str(tmp_path / "gate")})
        wait_until(lambda: send(job), "the broker")
        return job

    return start


def test_short_jobs_run_while_long_ones_and_their_parts_wait_for_slots(
    project, admin, start_worker, hold, tmp_path
):
    start_worker("only", slots=3)
    first = hold()
    wait_until(lambda: Part.objects.filter(state="running").count() == 2, "two parts")
    long = [first, hold(), hold(), hold()]

    wait_for_end(start_import(project, [ContentFile(clauses(3, role="ARG0").encode(), "a.conllu")]))
    wait_for_end(project.jobs.get(kind="interpret"), start_release(project, admin, name="1.0"))
    assert Part.objects.filter(state="running").count() == 2
    assert project.jobs.filter(kind="hold", state="queued").count() == 3

    (tmp_path / "gate").touch()
    wait_for_end(*long)


def test_a_busy_worker_outlives_a_restart_of_redis_and_still_keeps_its_slot_free(
    project, redis, start_worker, hold, tmp_path
):
    start_worker("only", slots=2, REDIS_URL=redis.url)
    first = hold()
    wait_until(Part.objects.filter(state="running").exists, "a part")
    redis.stop()
    time.sleep(1)  # Only a worker that tries to tidy up while Redis is away is at risk.
    redis.start()
    second = hold()
    wait_for_end(start_import(project, [ContentFile(clauses(3).encode(), "a.conllu")]))
    assert Job.objects.get(pk=second.pk).state == "queued"

    (tmp_path / "gate").touch()
    wait_for_end(first, second)
    wait_for_end(hold())
    assert Job.objects.get(pk=first.pk).attempt == 1


@pytest.mark.services
def test_two_workers_without_a_shared_disk_give_the_result_of_one(
    admin, import_files, run_jobs, start_worker
):
    alone, shared = (import_files(create_project(name, admin), files()) for name in ("Alone", "Shared"))
    expected = {}
    for kind, start in STARTS.items():
        job = start(alone, admin)
        run_jobs()
        expected[kind] = outcome(job, alone)

    for name in "one", "two":
        start_worker(name, slots=1, WORKBENCH_PART_SIZE=str(PART_SIZE))
    for kind, start in STARTS.items():
        job = start(shared, admin)
        wait_for_end(job)
        wait_for_end(*shared.project.jobs.all())
        assert outcome(job, shared) == expected[kind]
        assert "parts were done by one@test, two@test." in job.log
