"""Whether anything will run a job. The database answers, since the embedded broker cannot ping workers."""

from datetime import timedelta

from django.db.models.functions import Now

from jobs.models import Job, Pulse, State

SILENT_AFTER = timedelta(seconds=15)


def record_pulse() -> None:
    Pulse.objects.update_or_create(pk=1, defaults={"seen_at": Now()})


def worker_is_alive() -> bool:
    """A tick shows that beat, broker and a worker are up. A worker too busy for ticks has its heartbeat."""
    recently = Now() - SILENT_AFTER
    return (
        Pulse.objects.filter(seen_at__gt=recently).exists()
        or Job.objects.filter(state=State.RUNNING, heartbeat_at__gt=recently).exists()
    )
