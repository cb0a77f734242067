"""The sweep, which makes up for killed workers and lost messages."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from jobs.messages import call_for_help, count_messages, send
from jobs.models import ACTIVE, Job, Part, Split, State
from jobs.operations import fail, requeue
from jobs.queues import LONG, SHORT

LOST_AFTER = settings.LOST_AFTER
# A job that kills its worker, by exhausting memory for one, must not go on doing so for ever.
MOST_LOSSES = 3
_LOST_TOO_OFTEN = f"The worker stopped {MOST_LOSSES} times during this job. It may have run out of memory."


def sweep() -> None:
    _recover_lost_jobs()
    _discard_abandoned_splits()
    for queue in SHORT, LONG:
        for job in _unheard(queue):
            if not send(job):
                return  # Each further try might wait out a time-out.


def hand_back(worker: str) -> None:
    """Queues the jobs of a worker that was stopped on purpose. They need not wait, and are not to blame."""
    interrupted = Job.objects.filter(state=State.RUNNING, worker=worker)
    requeue(interrupted, "The workbench was stopped, so the job starts again.")
    requeue_parts(Part.objects.filter(state=State.RUNNING, worker=worker))


def recover_parts(split: Split) -> None:
    """A running job watches over its own parts, so that it never depends on a tick to end."""
    lost = split.parts.filter(state=State.RUNNING, heartbeat_at__lt=Now() - LOST_AFTER)
    if lost.filter(lost_attempts__gte=MOST_LOSSES - 1).exists():
        fail(Job.objects.filter(pk=split.job_id, attempt=split.attempt), _LOST_TOO_OFTEN)
    elif lost.exists():
        call_for_help(split.pk, requeue_parts(lost, lost_attempts=F("lost_attempts") + 1))


def requeue_parts(parts: QuerySet[Part], **changes: Any) -> int:
    return parts.update(state=State.QUEUED, share=0, **changes)


def _discard_abandoned_splits() -> None:
    for key in Split.objects.exclude(job__state__in=ACTIVE).values_list("job", flat=True):
        with transaction.atomic():
            # The lock keeps a retry from taking over a split that is about to go.
            if Job.objects.select_for_update().filter(pk=key).exclude(state__in=ACTIVE).exists():
                Split.objects.filter(job=key).only("pk").delete()


def _unheard(queue: str) -> QuerySet[Job]:
    """The queued jobs that were never sent, or whose messages may be lost."""
    waiting = Job.objects.filter(state=State.QUEUED, is_long=queue == LONG).order_by("id").only("is_long")
    unsent, overdue = waiting.filter(sent_at=None), waiting.filter(sent_at__lt=Now() - LOST_AFTER)
    # In a backlog the messages are still there, and sending them again and again would flood the queue.
    if overdue.exists() and count_messages(queue) < waiting.exclude(sent_at=None).count():
        return unsent | overdue
    return unsent


def start_afresh() -> None:
    """After a restore, no worker has the running jobs, and no broker the messages of the queued ones."""
    requeue(Job.objects.filter(state=State.RUNNING), "A backup was restored, so the job starts again.")
    Job.objects.filter(state=State.QUEUED).update(sent_at=None)


def _recover_lost_jobs() -> None:
    lost = Job.objects.filter(state=State.RUNNING, heartbeat_at__lt=Now() - LOST_AFTER)
    # Even an update that matches nothing would wait for SQLite's write lock.
    if not lost.exists():
        return
    fail(lost.filter(lost_attempts__gte=MOST_LOSSES - 1), _LOST_TOO_OFTEN)
    requeue(
        lost.filter(lost_attempts__lt=MOST_LOSSES - 1),
        "The worker stopped, so the job starts again.",
        lost_attempts=F("lost_attempts") + 1,
    )
