from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotator.importing.leftovers import discard_leftovers
from annotator.importing.uploads import start_import
from annotator.models import Corpus, Gold, Revision
from jobs.kinds import periodic_chores
from jobs.models import Job
from learner.relearning import start_relearning
from projects.invitations import find_invitation, invite
from projects.operations import create_project
from tests.annotator.samples import annotate, clause, clauses
from workbench.deletion.deleting import delete, restore
from workbench.demo.views import open_demo

either = pytest.mark.parametrize("kind", ["corpus", "project"])


def test_the_confirmation_counts_what_would_go(project, corpus, at, api, admin, import_files):
    other = import_files(project, {"other.conllu": clause("1")})
    annotate(other.sentences.get(), admin, "holds(e-2)")
    api.post(f"{at['project']}sentences/{corpus.sentences.first().pk}/comments/", {"text": "Why?"})
    stakes = api.get(f"{at['corpus']}deletion/").json()
    counted = {name: count for name, count in stakes["goes"].items() if count}
    assert counted == {"sentences": 3, "layers": 1, "gold_annotations": 1, "revisions": 2, "comments": 1}
    assert stakes["revisions"] == {"annotator": 2}
    assert stakes["stays"] == {"releases": 0, "rule_sets": 1, "role_models": 0}
    stakes = api.get(f"{at['project']}deletion/").json()
    assert (stakes["goes"]["corpora"], stakes["goes"]["sentences"], stakes["goes"]["members"]) == (2, 4, 2)
    assert stakes["revisions"] == {"annotator": 2, "admin": 1}


@either
def test_a_save_is_refused_until_it_is_restored(kind, corpus, at, api, annotator, as_user):
    address = f"{at['project']}sentences/{corpus.sentences.get(number=2).pk}/mlf/"
    body = {"content": [], "version": 0}
    assert api.post(f"{at[kind]}deletion/").json()["deleted_by"] == "admin"
    refusal = as_user(annotator).put(address, body)
    assert (refusal.status_code, "has been deleted" in refusal.json()["detail"]) == (404, True)
    assert api.post(f"{at[kind]}restore/").json()["deleted_at"] is None
    assert as_user(annotator).put(address, body).status_code == 200


def test_deleted_projects_are_listed_for_their_admins(project, at, api, curator, outsider, as_user):
    api.post(f"{at['project']}deletion/")
    assert api.get("/api/projects/").json()["results"] == []
    assert [each["id"] for each in api.get("/api/projects/deleted/").json()["results"]] == [project.pk]
    for user, status in ((curator, 403), (outsider, 404)):
        assert as_user(user).get("/api/projects/deleted/").json()["results"] == []
        assert as_user(user).post(f"{at['project']}restore/").status_code == status


@pytest.mark.parametrize("prefix", ["", "/api"])
def test_the_lists_take_as_many_queries_however_long(prefix, project, corpus, admin, api):
    def queries():
        delete(create_project("Another", admin), admin)
        delete(Corpus.objects.create(project=project, origin=corpus.origin, name="Another"), admin)
        with CaptureQueriesContext(connection) as captured:
            for path in ("/projects/deleted/", f"/projects/{project.pk}/corpora/deleted/"):
                assert "Another" in api.get(prefix + path).text
        return len(captured)

    queries()  # The first request fills caches.
    assert queries() == queries()


def test_a_corpus_deleted_before_its_project_stays_deleted(project, corpus):
    delete(corpus)
    delete(project)
    restore(project)
    assert not project.corpora.exists()


def test_invitations_rest_while_the_project_is_deleted(project, admin):
    secret = invite(project, "viewer", admin)[1].split("/")[-2]
    delete(project)
    assert find_invitation(secret) is None
    restore(project)
    assert find_invitation(secret)


def test_a_deleted_demo_is_not_opened(admin):
    deleted = delete(open_demo(admin))
    assert open_demo(admin) != deleted


def test_its_files_can_be_uploaded_anew(project, corpus, run_jobs):
    delete(corpus)
    start_import(project, [ContentFile(clauses(3).encode(), "pilot.conllu")])
    run_jobs()
    assert project.corpora.get().sentence_count == 3


def test_only_jobs_that_need_it_are_cancelled_and_they_resume(project, corpus, admin, import_files):
    other = import_files(project, {"other.conllu": clause("1")})
    annotate(other.sentences.get(), admin, "holds(e-2)")
    jobs = [
        start_relearning(target, training, user=admin)
        for target, training in ((corpus, []), (other, [corpus]), (other, []))
    ]

    def states():
        return [Job.objects.get(pk=job.pk).state for job in jobs]

    delete(corpus)
    assert states() == ["cancelled", "cancelled", "queued"]
    restore(corpus)
    assert states() == ["queued"] * 3


@either
def test_a_job_that_slips_through_does_no_work(kind, project, corpus, run_jobs):
    delete({"corpus": corpus, "project": project}[kind])
    start_relearning(corpus)
    [job] = run_jobs()
    assert (job.state, job.error.endswith("has been deleted.")) == ("failed", True)


@either
def test_beat_leaves_it_alone(kind, project, corpus, settings):
    settings.RELEARN_AFTER = 1
    thing = delete({"corpus": corpus, "project": project}[kind])
    Job.objects.update(finished_at=timezone.now() - timedelta(days=1000))
    for chore in periodic_chores():
        chore()
    discard_leftovers(project.jobs.get(kind="import"))
    assert not project.jobs.filter(state="queued").exists()
    assert (Corpus.objects.count(), Revision.objects.count()) == (1, 2)
    restore(thing)
    for chore in periodic_chores():
        chore()
    assert project.jobs.filter(state="queued", kind="relearn").exists()


def test_a_bulk_correction_does_not_reach_into_it(corpus, at, api):
    previews = [
        api.post(f"{at['project']}corrections/", {"facts": "not(E)", "remedy": "delete"}) for _ in "ab"
    ]
    early, late = (f"{at['project']}corrections/{each.json()['id']}/" for each in previews)

    def has_facts():
        return bool(Gold.objects.get().revision.content)

    delete(corpus)
    assert api.post(f"{early}apply/").status_code == 200
    assert has_facts()
    restore(corpus)
    api.post(f"{late}apply/")
    delete(corpus)
    api.post(f"{late}undo/")
    assert not has_facts()
    restore(corpus)
    api.post(f"{late}undo/")
    assert has_facts()
