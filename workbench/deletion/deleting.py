"""Putting a corpus or project out of sight, and bringing it back."""

from contextlib import suppress

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotator.models import Corpus
from jobs.models import ACTIVE, Job, State
from jobs.operations import cancel_job, retry_job
from projects.models import Project
from treebank.errors import WorkbenchError
from workbench.deletion.subjects import needing
from workbench.transfer.tables import ERASE_JOB


def project_of(thing: Corpus | Project) -> Project:
    return thing if isinstance(thing, Project) else thing.origin.project


def deleted_corpora(project: Project) -> QuerySet[Corpus]:
    deleted = Corpus.objects.filter(origin__project=project, deleted_at__isnull=False)
    return deleted.select_related("deleted_by", "origin").order_by("-deleted_at", "pk")


@transaction.atomic
def delete(thing: Corpus | Project, user: User | None = None) -> Corpus | Project:
    """Its active jobs are cancelled. Deleting it again changes nothing."""
    thing = locked(thing)
    if thing.deleted_at:
        return thing
    thing.deleted_at, thing.deleted_by = timezone.now(), user
    if isinstance(thing, Corpus):
        thing.project = None
    thing.save()
    for job in _jobs(thing, state__in=ACTIVE):
        with suppress(WorkbenchError):  # It has just ended.
            cancel_job(job)
    return thing


@transaction.atomic
def restore(thing: Corpus | Project) -> Corpus | Project:
    """The jobs that its deletion cancelled start again."""
    thing = locked(thing)
    if thing.erasing:
        raise WorkbenchError(f"“{thing.name}” is being deleted for good, and cannot be restored.")
    if not thing.deleted_at:
        return thing
    interrupted = _jobs(thing, state=State.CANCELLED, finished_at__gte=thing.deleted_at)
    thing.deleted_at = thing.deleted_by = None
    if isinstance(thing, Corpus):
        thing.project = thing.origin.project
    thing.save()
    for job in interrupted:
        with suppress(WorkbenchError):  # Another job is doing its work.
            retry_job(job)
    return thing


def locked(thing: Corpus | Project) -> Corpus | Project:
    if found := type(thing).objects.select_for_update(no_key=True).filter(pk=thing.pk).first():
        return found
    raise WorkbenchError(f"“{thing.name}” has been deleted for good.")


def refuse_work_on_deleted(job: Job) -> None:
    """A job may be retried, or be started by beat just as its corpus or project is deleted."""
    if job.kind == ERASE_JOB:
        return
    if job.project.deleted_at:
        raise WorkbenchError("The project has been deleted.")
    for corpus in deleted_corpora(job.project):
        if needing(corpus, [job]):
            raise WorkbenchError(f"The corpus “{corpus.name}” has been deleted.")


def _jobs(thing: Corpus | Project, **conditions: object) -> list[Job]:
    jobs = list(project_of(thing).jobs.filter(**conditions).exclude(kind=ERASE_JOB).order_by("pk"))
    return jobs if isinstance(thing, Project) else needing(thing, jobs)
