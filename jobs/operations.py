"""Starting, cancelling and retrying a job."""

import logging
from functools import partial
from typing import Any

from celery import current_app
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Concat, Now
from django.utils import timezone

from jobs.kinds import find_kind
from jobs.models import ACTIVE, RETRIABLE, Job, State
from projects.models import Project
from treebank.errors import WorkbenchError

logger = logging.getLogger(__name__)


def start_job(
    project: Project, kind: str, parameters: dict[str, Any], user: User | None = None, *, key: str = ""
) -> Job:
    """Queues a job. With a `key`, an active job of the same kind and key is returned instead."""
    if find_kind(kind) is None:
        raise LookupError(f"No kind of job is registered as {kind!r}.")
    fields = {"parameters": parameters, "created_by": user}
    if key:
        job, created = project.jobs.filter(state__in=ACTIVE).get_or_create(
            project=project, kind=kind, key=key, defaults=fields
        )
    else:
        job, created = project.jobs.create(kind=kind, **fields), True
    if created:
        transaction.on_commit(partial(send, job.pk))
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
    transaction.on_commit(partial(send, job.pk))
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


def send(job_id: int) -> None:
    """Tells a worker of a queued job. If that fails, the job is safe in its row and the sweep tries again."""
    try:
        current_app.send_task("jobs.tasks.run", args=[job_id])
    except Exception as error:  # Each transport has errors of its own.
        logger.warning("Job %s waits for the broker: %s", job_id, error)
    else:
        Job.objects.filter(pk=job_id, state=State.QUEUED).update(sent_at=Now())
