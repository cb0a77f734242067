from datetime import timedelta

from celery import current_app
from django.utils import timezone

from jobs import tasks
from jobs.messages import count_messages
from jobs.models import Job, Pulse
from jobs.operations import retry_job
from jobs.recovery import MOST_LOSSES, hand_back, sweep
from jobs.running import claim
from jobs.workers import worker_is_alive


def a_minute_ago():
    return timezone.now() - timedelta(minutes=1)


def lose_worker(job):
    claim(job.pk)
    Job.objects.update(heartbeat_at=a_minute_ago())
    sweep()
    job.refresh_from_db()


def test_a_job_with_a_heartbeat_is_left_alone(start, sent):
    claim(start().pk)
    sweep()
    assert (Job.objects.get().state, sent) == ("running", [])


def test_a_lost_job_is_queued_and_sent_again(start, sent, run_jobs):
    job = start()
    lose_worker(job)
    assert sent == [job.pk]
    [job] = run_jobs()
    assert (job.state, job.attempt) == ("done", 2)
    assert "worker stopped" in job.log


def test_a_job_that_keeps_killing_its_worker_fails_and_can_be_retried(start, sent):
    job = start()
    for _ in range(MOST_LOSSES):
        assert job.state == "queued"
        lose_worker(job)
    assert job.state == "failed"
    lose_worker(retry_job(job))
    assert job.state == "queued"


def test_a_lost_message_is_sent_again_after_a_while(start, sent):
    job = start()
    sweep()
    sweep()
    assert sent == [job.pk]
    Job.objects.update(sent_at=a_minute_ago())
    sweep()
    assert sent == [job.pk, job.pk]


def test_a_backlog_is_not_sent_again_until_its_messages_are_gone(start):
    current_app.control.purge()
    for _ in range(3):
        start()
    for _ in range(3):
        sweep()
        Job.objects.update(sent_at=a_minute_ago())
    assert current_app.control.purge() == 3
    sweep()
    assert count_messages("long") == 3


def test_a_sweep_tries_a_dead_broker_only_once(start, monkeypatch):
    tries = []
    monkeypatch.setattr("celery.Celery.send_task", lambda *_, **__: tries.append(1) or 1 / 0)
    start(), start()
    sweep()
    assert tries == [1]


def test_a_tick_goes_on_after_a_fault(db, monkeypatch):
    called = []
    monkeypatch.setattr(tasks, "periodic_chores", lambda: [lambda: 1 / 0, lambda: called.append(True)])
    tasks.tick()
    assert called == [True]


def test_a_worker_is_alive_while_it_ticks_or_works(start):
    assert not worker_is_alive()
    tasks.tick()
    assert worker_is_alive()
    Pulse.objects.update(seen_at=a_minute_ago())
    assert not worker_is_alive()
    claim(start().pk)
    assert worker_is_alive()


def test_stopping_a_worker_on_purpose_frees_its_jobs_at_once_and_counts_no_loss(start, sent):
    mine, other = start(), start()
    claim(other.pk, "jobs@elsewhere")
    for _ in range(MOST_LOSSES):
        assert claim(mine.pk, "jobs@here")
        hand_back("jobs@here")
    sweep()
    assert sent == [mine.pk]
    assert list(Job.objects.values_list("state", "lost_attempts")) == [("running", 0), ("queued", 0)]
