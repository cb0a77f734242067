import pytest
from django.core.files.base import ContentFile
from django.db.models import F

from annotator.importing.leftovers import UPLOADS_KEPT, discard_abandoned, discard_leftovers, expire_uploads
from annotator.importing.uploads import start_import
from annotator.models import Annotation, Corpus, Gold, Sentence, Upload
from jobs.models import Job
from jobs.operations import cancel_job, retry_job
from jobs.recovery import LOST_AFTER
from jobs.running import claim
from tests.annotator.samples import clauses, mlfs

FILES = {"a.conllu": clauses(3, role="ARG0"), "a.mlf": mlfs(3, "not(e-2)")}


def rows():
    return [model.objects.count() for model in (Corpus, Sentence, Annotation, Gold)]


def start(project, names=FILES):
    return start_import(project, [ContentFile(FILES[name].encode(), name) for name in names], again=True)


def die_before_publishing(run):
    def die():
        raise SystemExit

    run.publishing = die
    with pytest.raises(SystemExit):
        run.perform()


def test_a_cancelled_import_clears_up(project):
    run = claim(start(project).pk)
    cancel_job(Job.objects.get())
    run.perform()
    assert rows() == [0, 0, 0, 0]


@pytest.mark.parametrize("names", [FILES, ["a.mlf"]])
def test_ticks_clear_up_after_a_killed_import_once_it_has_ended(project, import_files, names):
    import_files(project, FILES)
    before, job = rows(), start(project, names)
    die_before_publishing(claim(job.pk))
    discard_abandoned()
    assert rows() != before
    cancel_job(job)
    Job.objects.update(finished_at=F("finished_at") - LOST_AFTER)
    discard_abandoned()
    assert rows() == before


def test_an_attempt_that_ends_late_leaves_the_rows_of_the_next_alone(project):
    job = start(project)
    first = claim(job.pk)
    die_before_publishing(claim(retry_job(cancel_job(job)).pk))
    discard_leftovers(first.job)
    assert rows() == [1, 3, 6, 6]


def test_the_uploads_of_a_failed_import_expire(project, import_files, run_jobs):
    import_files(project, FILES)
    job = cancel_job(start(project))
    expire_uploads()
    assert Upload.objects.count() == 4
    Job.objects.update(finished_at=F("finished_at") - UPLOADS_KEPT)
    expire_uploads()
    expire_uploads()
    assert (Upload.objects.count(), rows()[:2]) == (2, [1, 3])
    retry_job(job)
    assert "Upload them again." in run_jobs()[0].error
