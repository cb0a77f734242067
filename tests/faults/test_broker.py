"""Messages that are lost, held up or repeated."""

import signal
from contextlib import contextmanager

import pytest

from tests.faults.traps import SENT_BY_THE_WEB
from tests.faults.work import Import
from tests.serving import HEALTHY, wait_until

SEND_TWICE = "from jobs.messages import send; job = Job.objects.get(pk={id}); send(job); send(job)"


def annotate(site, savers):
    for saver in savers * 3:
        saver.save()
        assert site.send("POST", f"corpora/{site.corpus}/mlf/next/")["sentence"]


def lose_messages(site):
    if site.redis:
        site.redis.stop(signal.SIGKILL)
        site.redis.start()
    else:
        for suffix in "-shm", "-wal", "":
            (site.server.data / f"broker.sqlite3{suffix}").unlink()


def test_a_job_whose_message_is_lost_with_the_broker_finishes_once(site, savers):
    running = Import(site)
    with site.frozen(site.processes("--queues=jobs")):
        # The first loss ends the request for a message that the worker made before it froze.
        lose_messages(site)
        waiting = site.start_release()
        sent = f"SELECT id FROM jobs_job WHERE id = {waiting['id']} AND sent_at IS NOT NULL"
        wait_until(lambda: site.sql(sent), "the message to be sent")
        site.wait_for_a_tick()
        lose_messages(site)
        annotate(site, savers)
    running.trap.release()
    site.finish(running.job)
    running.check_arrived_once()
    site.wait_for_a_tick()
    assert site.attempts(waiting) == 0

    # A worker that starts now must find the same broker as the programs that lived through the loss.
    site.kill(site.processes("--queues=ticks"))
    site.let_time_pass(waiting)
    site.finish(waiting)
    assert site.attempts(running.job) == site.attempts(waiting) == 1


@pytest.mark.services
def test_work_goes_on_while_redis_is_down(site, savers):
    with site.redis.down():
        assert site.server.health() | {"worker": True} == HEALTHY | {"broker": False}
        annotate(site, savers)
        job = site.start_release()
        assert site.ended(job) is None
    site.finish(job)
    assert site.attempts(job) == 1


@contextmanager
def hanging_broker(site):
    if site.redis:
        with site.frozen([site.redis.process.pid]):
            yield
    else:
        with site.sqlite("broker") as broker:
            broker.execute("BEGIN IMMEDIATE")
            yield


def test_annotating_never_waits_for_a_broker_that_hangs(site, savers):
    with hanging_broker(site):
        before = site.noted(SENT_BY_THE_WEB)
        annotate(site, savers)
        assert site.noted(SENT_BY_THE_WEB) == before
    site.finish(site.start_release())
    assert site.noted(SENT_BY_THE_WEB) == before + 1


def test_a_task_that_is_delivered_again_runs_once(site):
    upload = Import(site)
    site.server.manage("shell", "-v0", "-c", SEND_TWICE.format(**upload.job))
    site.wait_for_deliveries(upload.job, 2)
    upload.check_hidden()
    upload.trap.release()
    result = site.finish(upload.job)

    site.server.manage("shell", "-v0", "-c", SEND_TWICE.format(**upload.job))
    site.wait_for_deliveries(upload.job, 5)
    assert (site.finish(upload.job), site.attempts(upload.job)) == (result, 1)
    upload.check_arrived_once()
