from contextlib import suppress

import pytest

from annotator.models import Corpus, Import, Revision, Sentence, Upload
from jobs.models import Job
from jobs.operations import requeue
from jobs.running import Run
from tests.annotator.samples import clauses, mlfs
from workbench.deletion.deleting import delete
from workbench.deletion.erasing import start_erasing

either = pytest.mark.parametrize("kind", ["corpus", "project"])


@either
def test_it_takes_a_deletion_and_the_name(kind, project, corpus, at, api, run_jobs):
    name = {"corpus": corpus, "project": project}[kind].name
    assert api.post(f"{at[kind]}erase/", {"name": name}).status_code == 400
    api.post(f"{at[kind]}deletion/")
    assert api.post(f"{at[kind]}erase/", {"name": "another"}).status_code == 400
    assert not run_jobs()
    assert api.post(f"{at[kind]}erase/", {"name": name}).status_code == 202
    assert "cannot be restored" in api.post(f"{at[kind]}restore/").json()["detail"]
    assert Revision.objects.count() == 2
    run_jobs()
    assert not any(model.objects.exists() for model in (Corpus, Sentence, Revision, Import, Upload))
    assert api.post(f"{at[kind]}restore/").status_code == 404


def test_gold_uploaded_later_goes_too(project, corpus, import_files, run_jobs):
    import_files(project, {"gold.mlf": mlfs(3, "holds(e-2)")})
    start_erasing(delete(corpus), corpus.name)
    run_jobs()
    assert not Upload.objects.exists()
    assert list(project.jobs.values_list("kind", "state")) == [("erase", "done")]


def test_a_corpus_that_came_in_the_same_file_stays(project, corpus, run_jobs):
    sibling = Corpus.objects.create(project=project, origin=corpus.origin, name="sibling")
    start_erasing(delete(corpus), corpus.name)
    run_jobs()
    assert list(Corpus.objects.all()) == [sibling]
    assert Upload.objects.exists()


def test_a_role_model_outlasts_the_corpus_that_taught_it(project, corpus, at, api, import_files, run_jobs):
    teacher = import_files(project, {"roles.conllu": clauses(30, role="ARG0")})
    api.post(f"{at['project']}label/", {"target": corpus.pk, "training": [teacher.pk], "costs": "binary"})
    assert [job.state for job in run_jobs()] == ["done"]
    start_erasing(delete(teacher), teacher.name)
    run_jobs()
    address = f"{at['project']}sentences/{corpus.sentences.first().pk}/roles/why/"
    why = api.get(address, {"predicate": 2, "token": 1}).json()
    assert (why["role"], {vote["sentence"] for vote in why["votes"]}) == ("ARG0", {None})


class Killed(BaseException):
    pass


@either
def test_attempts_that_die_after_one_batch_still_get_there(kind, project, corpus, run_jobs, monkeypatch):
    thing = delete({"corpus": corpus, "project": project}[kind])

    def die_after_a_batch(run, done, total, step):
        if done:
            raise Killed

    monkeypatch.setattr(Run, "progress", die_after_a_batch)
    job, deaths = start_erasing(thing, thing.name), 0
    while Job.objects.filter(pk=job.pk, state="queued").exists() and deaths < 50:
        with suppress(Killed):
            run_jobs()
        deaths += requeue(Job.objects.filter(state="running"), "Its worker was lost.")
    assert 5 < deaths < 50
    assert not type(thing).objects.exists()
    assert not Upload.objects.exists()
