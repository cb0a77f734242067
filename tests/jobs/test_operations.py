import pytest
from django.db import transaction
from kombu.exceptions import OperationalError

from jobs import tasks
from jobs.models import Job
from jobs.operations import cancel_job, retry_job, start_job
from jobs.recovery import sweep
from tests.projects.races import at_once
from treebank.errors import WorkbenchError


@pytest.mark.django_db(transaction=True)
def test_the_message_goes_out_on_commit(start, sent):
    with transaction.atomic():
        job = start()
        assert sent == []
    assert sent == [job.pk]


@pytest.mark.django_db(transaction=True)
def test_a_job_started_while_the_broker_is_down_is_sent_later(start, sent, monkeypatch):
    def refuse(*args, **kwargs):
        raise OperationalError("Connection refused")

    with monkeypatch.context() as broker_down:
        broker_down.setattr("celery.Celery.send_task", refuse)
        job = start()
    sweep()
    assert sent == [job.pk]


def test_the_task_runs_the_job(start):
    tasks.run(start().pk)
    assert Job.objects.get().state == "done"


def test_an_unknown_kind_is_refused(project):
    with pytest.raises(LookupError):
        start_job(project, "gone", {})


def test_a_key_allows_one_active_job(start, run_jobs):
    first = start(key="corpus-3")
    assert start(key="corpus-3") == first
    assert len({first, start(key="corpus-4"), start(), start()}) == 4
    run_jobs()
    assert start(key="corpus-3") != first


@pytest.mark.django_db(transaction=True)
def test_of_many_who_start_the_same_job_all_get_one(start, sent):
    assert set(at_once([lambda: start(key="corpus-3")] * 6)) == {Job.objects.get()}
    assert len(sent) == 1


def test_a_cancelled_job_does_not_run_until_it_is_retried(start, run_jobs):
    job = cancel_job(start())
    assert run_jobs() == []
    retry_job(job)
    assert run_jobs()[0].state == "done"


def test_a_retry_clears_the_failure(start, run_jobs):
    start(lambda run: {"ratio": 1 / (run.job.attempt - 1)})
    retry_job(*run_jobs())
    [job] = run_jobs()
    assert (job.state, job.error, job.log) == ("done", "", "Started again.\n")


@pytest.mark.parametrize("operation", [cancel_job, retry_job])
def test_a_job_that_is_done_stays_done(start, run_jobs, operation):
    job = start()
    run_jobs()
    with pytest.raises(WorkbenchError):
        operation(job)
    assert Job.objects.get().state == "done"


def test_a_retry_respects_the_key(start):
    job = cancel_job(start(key="corpus-3"))
    start(key="corpus-3")
    with pytest.raises(WorkbenchError, match="same work"):
        retry_job(job)
