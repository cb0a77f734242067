from contextlib import nullcontext

import pytest
from celery import current_app

from jobs import kinds
from jobs.operations import start_job


@pytest.fixture
def start(project, monkeypatch):
    """Queues a job that calls the given function."""
    kinds.periodic_chores()  # The apps' own kinds must register before the registry is swapped.
    monkeypatch.setattr(kinds, "_KINDS", dict(kinds._KINDS))

    def start(work=lambda run: {"sentences": 3}, user=None, key="", template=None):
        kinds.job_kind("trial", "Trial", template)(work)
        return start_job(project, "trial", {"size": 3}, user, key=key)

    return start


@pytest.fixture
def sent(monkeypatch):
    """The ids that have gone to the broker."""
    ids = []
    current_app.control.purge()  # what other tests have left in the broker
    monkeypatch.setattr("celery.Celery.send_task", lambda app, name, args, queue: ids.extend(args))
    return ids


@pytest.fixture
def no_helpers_heartbeat(monkeypatch):
    """Its thread would wait for the lock of the test's own transaction."""
    monkeypatch.setattr("jobs.helping.heartbeat", nullcontext)
