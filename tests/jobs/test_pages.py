import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from jobs.models import Job
from jobs.operations import cancel_job
from jobs.templatetags.durations import duration
from jobs.workers import record_pulse


def test_the_pages_say_when_no_worker_runs(start, as_user, viewer, project):
    paths = [start().get_absolute_url(), f"/projects/{project.pk}/jobs/"]
    assert all("No worker is running" in as_user(viewer).get(path).text for path in paths)
    record_pulse()
    assert not any("No worker is running" in as_user(viewer).get(path).text for path in paths)


def test_what_a_job_quotes_stays_text(start, as_user, viewer):
    job = start()
    Job.objects.update(state="running", step="<b>", log="<b>", error="<b>", result={"<b>": "<b>"})
    assert "<b>" not in as_user(viewer).get(job.get_absolute_url()).text


def test_a_kind_shows_its_result_by_its_template(start, run_jobs, as_user, viewer, settings, tmp_path):
    (tmp_path / "trial.html").write_text("{{ result.sentences }} sentences in {{ project }}")
    [engine] = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], tmp_path]}]
    job = start(template="trial.html")
    run_jobs()
    assert "3 sentences in Treebank" in as_user(viewer).get(job.get_absolute_url()).text


@pytest.mark.parametrize("prefix", ["", "/api"])
def test_more_jobs_take_no_more_queries(start, as_user, admin, project, prefix):
    client, counts = as_user(admin), set()
    for _ in range(3):
        start(user=admin)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"{prefix}/projects/{project.pk}/jobs/").status_code == 200
        counts.add(len(queries))
    assert len(counts) == 1


def test_paging_keeps_the_query(start, as_user, viewer, project):
    for _ in range(26):
        start()
    assert 'href="?q=a&amp;page=2"' in as_user(viewer).get(f"/projects/{project.pk}/jobs/?q=a").text


def test_the_api_filters_jobs(start, as_user, viewer, project):
    cancelled, _ = cancel_job(start()), start()
    client, path = as_user(viewer), f"/api/projects/{project.pk}/jobs/"
    [found] = client.get(path, {"state": "cancelled"}).json()["results"]
    assert (found["page"], found["created_by"]) == (cancelled.get_absolute_url(), None)
    assert client.get(path, {"state": "asleep"}).status_code == 400


def test_curators_control_their_own_jobs_and_admins_all(start, as_user, admin, curator, annotator):
    def statuses(user, owner):
        path = f"/api{start(user=owner).get_absolute_url()}"
        return [as_user(user).post(f"{path}{verb}/").status_code for verb in ("cancel", "retry")]

    assert statuses(curator, curator) == statuses(admin, curator) == [200, 200]
    assert statuses(curator, admin) == statuses(curator, None) == statuses(annotator, annotator) == [403, 403]


@pytest.mark.parametrize("prefix", ["", "/api"])
def test_a_job_cannot_be_reached_through_another_project(start, as_user, outsider, prefix):
    elsewhere = outsider.memberships.get().project
    assert as_user(outsider).get(f"{prefix}/projects/{elsewhere.pk}/jobs/{start().pk}/").status_code == 404


def test_durations():
    assert list(map(duration, [0.1, 59.6, 125, 7300])) == ["1 s", "1 min 0 s", "2 min 5 s", "2 h 1 min"]


def test_the_list_offers_cancel_and_retry_to_those_who_may(start, as_user, project, admin, curator, viewer):
    def offered(user):
        return re.findall(r"(\d+)/(cancel|retry)/", as_user(user).get(f"/projects/{project.pk}/jobs/").text)

    cancel, retry = (str(start(user=curator).pk), "cancel"), (str(cancel_job(start()).pk), "retry")
    assert [offered(admin), offered(curator), offered(viewer)] == [[retry, cancel], [cancel], []]
