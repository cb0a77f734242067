import subprocess
import sys

import pytest

from tests.annotator.samples import clauses, mlfs, zipped
from tests.faults.conftest import RELEARN_AFTER
from tests.serving import ROOT, wait_until

CELERY = [sys.executable, "-m", "celery", "--app=workbench", "--quiet"]
STARTING_A_JOB = '"jobs_job"."key" ='


@pytest.fixture
def second_beat(site, tmp_path):
    """With a second worker for ticks, as on another machine, so that two ticks can overlap."""
    log = tmp_path / "beat.log"
    log.touch()
    beat = ["beat", "--loglevel=info", f"--logfile={log}"]
    worker = ["worker", "--queues=ticks", "--pool=solo", "--hostname=second", "--without-mingle"]
    programs = [
        subprocess.Popen([*CELERY, *each], cwd=ROOT, env=site.server.environment) for each in (beat, worker)
    ]
    try:
        wait_until(lambda: "Sending due task" in log.read_text(), "the second beat")
        yield
    finally:
        for program in programs:
            program.kill()
            program.wait()


def test_two_beats_start_each_periodic_job_once(site, second_beat):
    def jobs(kind):
        return site.sql(f"SELECT CAST(parameters AS text) FROM jobs_job WHERE kind = '{kind}'")

    slow_tick = site.trap(STARTING_A_JOB)
    site.send("POST", "rule-sets/", name="Written", text=site.download("rule-sets/1/text/").decode())
    slow_tick.wait()
    files = {"gold.conllu": clauses(RELEARN_AFTER), "gold.mlf": mlfs(RELEARN_AFTER, "not(e-2)")}
    site.finish(site.upload("gold.zip", zipped(files)))
    site.wait_for_a_tick()
    site.settle()
    slow_tick.release()

    wait_until(lambda: jobs("relearn") and len(jobs("score-rules")) >= 2, "the periodic jobs")
    site.settle()
    site.wait_for_a_tick()
    assert len(jobs("relearn")) == 1
    assert len(jobs("score-rules")) == len(set(jobs("score-rules"))) == 2, "one for each corpus with gold"
