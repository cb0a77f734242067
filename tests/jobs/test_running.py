import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobs import running
from jobs.models import Job
from jobs.operations import cancel_job, retry_job
from jobs.progress import Progress
from jobs.running import Stopped, claim, run_job
from projects.models import Project
from tests.projects.races import at_once
from tests.serving import wait_until
from treebank.errors import InputError


def test_a_job_keeps_its_result_log_and_progress(start, run_jobs):
    def work(run):
        run.log("one\ntwo")
        run.progress(1, 3, "Reading")
        return {"size": run.parameters["size"]}

    start(work)
    [job] = run_jobs()
    assert (job.state, job.result, job.log, job.done, job.total) == ("done", {"size": 3}, "one\ntwo\n", 3, 3)


def test_the_log_keeps_its_last_lines(start, run_jobs):
    start(lambda run: run.log("\n".join(map(str, range(1500)))))
    assert run_jobs()[0].log.split() == [str(line) for line in range(500, 1500)]


def test_an_error_meant_for_the_user_is_shown_whatever_it_quotes(start, run_jobs):
    def work(run):
        raise InputError("no word \0\udcff", file="a.conllu", line=4)

    start(work)
    [job] = run_jobs()
    assert (job.state, job.error) == ("failed", r"a.conllu:4: no word \0\udcff")


def test_another_error_goes_to_the_server_log(start, run_jobs, caplog):
    start(lambda run: {}["private"])
    [job] = run_jobs()
    assert job.state == "failed"
    assert "KeyError" in job.error
    assert "private" not in job.error + job.log
    assert "Traceback" in caplog.text


def test_a_result_that_is_not_json_fails_the_job(start, run_jobs):
    start(lambda run: {"words": {"a"}})
    assert run_jobs()[0].state == "failed"


def test_a_kind_that_the_worker_lacks_fails(project, run_jobs):
    project.jobs.create(kind="gone")
    assert "'gone'" in run_jobs()[0].error


def test_publishing_stores_work_and_result_together(start, run_jobs):
    def work(run):
        with run.publishing() as result:
            result["name"] = Project.objects.create(name="Published").name
        run.log("Tidied up.")

    start(work)
    [job] = run_jobs()
    assert (job.state, job.result, job.log) == ("done", {"name": "Published"}, "Tidied up.\n")
    assert Project.objects.filter(name="Published").exists()


def publish_project(run):
    with run.publishing():
        Project.objects.create(name="Published")


def fail_while_publishing(run):
    with run.publishing():
        Project.objects.create(name="Published")
        raise OSError


def cancel_and_publish(run):
    cancel_job(run.job)
    publish_project(run)


@pytest.mark.parametrize(
    ("work", "state"), [(fail_while_publishing, "failed"), (cancel_and_publish, "cancelled")]
)
def test_a_job_that_does_not_finish_publishes_nothing(start, run_jobs, work, state):
    start(work)
    assert run_jobs()[0].state == state
    assert not Project.objects.filter(name="Published").exists()


def test_an_earlier_attempt_cannot_touch_the_job(start):
    job = start(publish_project)
    earlier = claim(job.pk)
    retry_job(cancel_job(job))
    later = claim(job.pk)
    earlier.perform()
    earlier.beat()
    with pytest.raises(Stopped):
        earlier.progress(1, 2)
    assert Job.objects.get().state == "running"
    later.perform()
    assert Project.objects.filter(name="Published").count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_message_delivered_many_times_runs_once(start, sent):
    attempts = []
    job = start(lambda run: attempts.append(run.job.attempt))
    at_once([lambda: run_job(job.pk)] * 4)
    run_job(job.pk)
    assert attempts == [1]


@pytest.mark.django_db(transaction=True)
def test_the_heartbeat_shows_progress_and_brings_a_cancel(start, sent, monkeypatch):
    def work(run):
        for _ in range(2000):
            run.progress(2, 5, "Reading")
            time.sleep(0.01)

    monkeypatch.setattr(running, "HEARTBEAT_SECONDS", 0.01)
    job = start(work)
    worker = threading.Thread(target=at_once, args=[[lambda: run_job(job.pk)]])
    worker.start()
    wait_until(Job.objects.filter(done=2, total=5, step="Reading").exists, "progress", 10)
    cancel_job(job)
    worker.join(10)
    assert not worker.is_alive()
    assert Job.objects.get().state == "cancelled"


@given(st.integers(0, 50), st.integers(1, 50), st.integers(1, 50), st.integers(1, 9))
def test_at_a_steady_rate_the_time_left_is_exact(first, since, left, pace):
    total = first + since + left
    progress = Progress().advance(first, total, "", 7).advance(first + since, total, "", 7 + since * pace)
    assert progress.seconds_left == left * pace


def test_a_result_may_quote_what_no_database_can_store(start, run_jobs):
    start(lambda run: {"problems": [{"message": "a\0\ud800", "line": 1}]})
    assert run_jobs()[0].result == {"problems": [{"message": r"a\0\ud800", "line": 1}]}
