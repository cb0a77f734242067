import json
import signal
from http.client import IncompleteRead
from urllib.error import HTTPError

import pytest

from annotator.reading import BATCH
from jobs.outages import Outage
from tests.annotator.samples import clauses
from tests.faults.work import SAVING, Import, saving_without_pause
from tests.serving import wait_until

READING_A_LATER_BATCH = '"annotator_sentence"."number" >'


@pytest.mark.embedded
def test_everything_is_killed_at_once(site, savers):
    upload = Import(site)
    with saving_without_pause(savers):
        site.trap(SAVING).wait()
        site.kill(site.processes())
        site.server.process.wait()
        site.server.start()
    assert all(saver.unanswered for saver in savers)
    assert site.sql("PRAGMA integrity_check") == ["ok"]
    upload.check_hidden()

    site.let_time_pass(upload.job)
    site.finish(upload.job)
    upload.check_arrived_once()


@pytest.mark.services
@pytest.mark.parametrize(
    ("shutdown", "moment"),
    [(signal.SIGINT, Import.MID_WAY), (signal.SIGQUIT, Import.PUBLISHING)],
    ids=["fast, mid-way", "immediate, while publishing"],
)
def test_postgresql_is_restarted(site, savers, shutdown, moment):
    with saving_without_pause(savers):
        save = site.trap(SAVING)
        save.wait()
        upload = Import(site, moment)
        with site.postgresql.down(shutdown):
            seen = len(site.server.output)
            save.release()
            upload.trap.release()
            wait_until(lambda: "Waiting for the database" in site.server.output[seen:], "the job to fail")
            with pytest.raises(HTTPError) as refusal:
                site.call("corpora/")
            assert (refusal.value.code, json.load(refusal.value)) == (503, {"detail": Outage.LOST_DATABASE})
            assert site.server.get("/healthz").status == 503
            assert site.server.health() == {"database": False, "broker": True, "worker": False}
    assert any(saver.unanswered for saver in savers)

    assert site.outcome(upload.job)["error"] == Outage.LOST_DATABASE
    upload.check_hidden()
    site.retry(upload.job)
    upload.check_arrived_once()
    site.server.wait_until_healthy()


@pytest.mark.services
def test_a_download_that_loses_the_database_does_not_pass_for_whole(site):
    corpus = site.finish(site.upload("long.conllu", clauses(BATCH + 10, verb="bark" * 50).encode()))["corpus"]
    site.settle()
    trap = site.trap(READING_A_LATER_BATCH)
    with site.open(f"export/?to=conllu&status=all&corpus={corpus}") as download:
        trap.wait()
        with site.postgresql.down():
            trap.release()
            with pytest.raises(IncompleteRead):
                download.read()
