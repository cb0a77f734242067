"""Plain `celery worker` processes, on the test's database."""

import os
import signal
import subprocess
import sys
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


@pytest.fixture
def start_worker(new_set_up, tmp_path, settings, monkeypatch):
    """From the first call on, the test's messages go to the workers' broker."""
    variables, workers = new_set_up(), []
    if variables:
        server = variables["DATABASE_URL"].rpartition("/")[0]
        variables["DATABASE_URL"] = f"{server}/{connection.settings_dict['NAME']}"
        broker = Connection(variables["REDIS_URL"])
    else:
        broker = Connection(f"embedded://{uuid4().hex}", transport="workbench.broker:Transport")
    send_task = partialmethod(Celery.send_task, connection=broker)

    def start(name, slots, **environment):
        settings.DATA_FOLDER = folder = tmp_path / name
        folder.mkdir(mode=0o700)
        if not variables:
            (folder / "workbench.sqlite3").symlink_to(connection.settings_dict["NAME"])
        monkeypatch.setattr(Celery, "send_task", send_task)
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
    broker.release()


def wait_for_end(*jobs):
    ended = Job.objects.filter(pk__in=[job.pk for job in jobs])
    wait_until(lambda: not ended.filter(state__in=ACTIVE).exists(), "the jobs to end", 300)
    assert list(ended.exclude(state="done").values_list("kind", "error")) == []


def test_short_jobs_run_while_long_ones_and_their_parts_wait_for_slots(
    project, admin, start_worker, tmp_path
):
    def hold():
        job = project.jobs.create(kind="hold", is_long=True, parameters={"gate": str(tmp_path / "gate")})
        assert send(job)
        return job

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
