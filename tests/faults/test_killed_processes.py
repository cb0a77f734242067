import pytest

from tests.faults.work import SAVING, Import, saving_without_pause


@pytest.mark.parametrize(
    ("whole_worker", "moment"),
    [(False, Import.MID_WAY), (True, Import.PUBLISHING)],
    ids=["a child, mid-way", "the whole worker, while publishing"],
)
def test_a_killed_workers_job_shows_nothing_and_then_finishes_once(site, savers, whole_worker, moment):
    upload = Import(site, moment)
    site.kill_program_of(upload.worker) if whole_worker else site.kill([upload.worker])

    upload.check_hidden()
    savers[0].save()

    site.let_time_pass(upload.job)
    site.finish(upload.job)
    upload.check_arrived_once()
    assert site.attempts(upload.job) == 2


def test_a_worker_that_only_seemed_dead_cannot_publish_a_second_time(site):
    upload = Import(site)
    with site.frozen([upload.worker]):
        site.let_time_pass(upload.job)
        site.finish(upload.job)
    upload.trap.release()

    site.wait_for_deliveries(upload.job, 2)
    assert site.outcome(upload.job)["state"] == "done"
    upload.check_arrived_once()


@pytest.mark.parametrize("committed", [False, True], ids=["before the commit", "before the answer"])
def test_a_save_that_is_resent_to_a_killed_web_server_is_stored_once(site, savers, committed):
    with saving_without_pause(savers):
        web_server = site.trap(SAVING, committed).wait()
        if committed:
            assert any(saver.stored() != saver.acknowledged for saver in savers)
        site.kill_program_of(web_server)
    assert any(saver.unanswered for saver in savers)
