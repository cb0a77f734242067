"""Starting, cancelling and retrying a job."""

from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.utils import timezone

from jobs.kinds import find_kind
from jobs.messages import send
from jobs.models import ACTIVE, RETRIABLE, Job, State
from projects.models import Project
from treebank.errors import WorkbenchError


def start_job(
    project: Project, kind: str, parameters: dict[str, Any], user: User | None = None, *, key: str = ""
) -> Job:
    """Queues a job. With a `key`, an active job of the same kind and key is returned instead."""
    if (found := find_kind(kind)) is None:
        raise LookupError(f"No kind of job is registered as {kind!r}.")
    short = found.is_short
    if callable(short):
        short = short(Job(project=project, parameters=parameters))
    fields = {"parameters": parameters, "created_by": user, "is_long": not short}
    if key:
        job, created = project.jobs.filter(state__in=ACTIVE).get_or_create(
            project=project, kind=kind, key=key, defaults=fields
        )
    else:
        job, created = project.jobs.create(kind=kind, **fields), True
    if created:
        transaction.on_commit(partial(send, job))
    return job


def cancel_job(job: Job) -> Job:
    """Takes effect at once: a running attempt may compute a little longer, but cannot publish."""
    cancelled = Job.objects.filter(pk=job.pk, state__in=ACTIVE).update(
        state=State.CANCELLED, finished_at=timezone.now(), seconds_left=None
    )
    job.refresh_from_db()
    if not cancelled and job.state != State.CANCELLED:
        raise WorkbenchError("This job has already ended.")
    return job


def retry_job(job: Job) -> Job:
    retriable = Job.objects.filter(pk=job.pk, state__in=RETRIABLE)
    try:
        with transaction.atomic():
            retried = requeue(retriable, "Started again.", lost_attempts=0)
    except IntegrityError:
        raise WorkbenchError("Another job is already doing the same work.") from None
    if not retried:
        raise WorkbenchError("Only a failed or cancelled job can be retried.")
    transaction.on_commit(partial(send, job))
    job.refresh_from_db()
    return job


def requeue(jobs: QuerySet[Job], reason: str, **changes: Any) -> int:
    """Puts jobs back in the queue, with the reason in their logs, and counts them."""
    return jobs.update(
        state=State.QUEUED,
        log=Concat("log", Value(f"{reason}\n"), output_field=TextField()),
        **dict.fromkeys(["step", "error"], ""),
        **dict.fromkeys(["done", "total"], 0),
        **dict.fromkeys(["seconds_left", "sent_at", "started_at", "finished_at"], None),
        **changes,
    )


def fail(jobs: QuerySet[Job], reason: str) -> None:
    """Ends running jobs from outside. Their attempts find out as they would after a cancel."""
    jobs.filter(state=State.RUNNING).update(
        state=State.FAILED, error=reason, finished_at=timezone.now(), seconds_left=None
    )
