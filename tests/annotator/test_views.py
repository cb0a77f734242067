from django.db.models import F

from annotator.views import WATCH_AFTER_A_JOB
from tests.annotator.samples import clause


def test_the_overview_watches_for_the_jobs_that_follow_an_import(project, viewer, as_user, import_files):
    import_files(project, {"a.conllu": clause("1")})
    assert "hx-trigger" in as_user(viewer).get(project.get_absolute_url()).text
    project.jobs.update(finished_at=F("finished_at") - WATCH_AFTER_A_JOB)
    assert "hx-trigger" not in as_user(viewer).get(project.get_absolute_url()).text


def test_the_upload_page_names_each_format_once(project, admin, as_user):
    page = as_user(admin).get(f"/projects/{project.pk}/corpora/").text
    assert page.count("Negra export") == 1
    assert "DEPS" not in page
