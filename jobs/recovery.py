"""The sweep, which makes up for killed workers and lost messages."""

from django.conf import settings
from django.db.models import F, Q
from django.db.models.functions import Now
from django.utils import timezone

from jobs.models import Job, State
from jobs.operations import requeue, send

LOST_AFTER = settings.LOST_AFTER
# A job that kills its worker, by exhausting memory for one, must not go on doing so for ever.
MOST_LOSSES = 3


def sweep() -> None:
    _recover_lost_jobs()
    unheard = Q(sent_at=None) | Q(sent_at__lt=Now() - LOST_AFTER)
    for job_id in Job.objects.filter(unheard, state=State.QUEUED).order_by("id").values_list("id", flat=True):
        send(job_id)


def hand_back(worker: str) -> None:
    """Queues the jobs of a worker that was stopped on purpose. They need not wait, and are not to blame."""
    interrupted = Job.objects.filter(state=State.RUNNING, worker=worker)
    requeue(interrupted, "The workbench was stopped, so the job starts again.")


def _recover_lost_jobs() -> None:
    lost = Job.objects.filter(state=State.RUNNING, heartbeat_at__lt=Now() - LOST_AFTER)
    # Even an update that matches nothing would wait for SQLite's write lock.
    if not lost.exists():
        return
    lost.filter(lost_attempts__gte=MOST_LOSSES - 1).update(
        state=State.FAILED,
        error=f"The worker stopped {MOST_LOSSES} times during this job. It may have run out of memory.",
        finished_at=timezone.now(),
        seconds_left=None,
    )
    requeue(
        lost.filter(lost_attempts__lt=MOST_LOSSES - 1),
        "The worker stopped, so the job starts again.",
        lost_attempts=F("lost_attempts") + 1,
    )
