"""What goes to the broker: the id of a job or of a split. A message may be lost, or come twice."""

import logging
from typing import Any

from celery import current_app
from django.db.models.functions import Now

from jobs.models import Job, State
from jobs.queues import LONG, SHORT

logger = logging.getLogger(__name__)


def send(job: Job) -> bool:
    """Tells a worker of a queued job. If that fails, the job is safe in its row and the sweep tries again."""
    if sent := _publish("jobs.tasks.run", job.pk, LONG if job.is_long else SHORT):
        Job.objects.filter(pk=job.pk, state=State.QUEUED).update(sent_at=Now())
    return sent


def call_for_help(split_id: int, workers: int) -> None:
    """These need no resending, since the job itself does whichever parts nobody else takes."""
    for _ in range(workers):
        if not _publish("jobs.tasks.help_with", split_id, LONG):
            break


def count_messages(queue: str) -> int:
    """How many wait for a worker."""
    with current_app.connection_for_write() as broker:
        declared: Any = current_app.amqp.queues[queue].queue_declare(channel=broker.default_channel)
    return int(declared.message_count)


def _publish(task: str, key: int, queue: str) -> bool:
    try:
        current_app.send_task(task, args=[key], queue=queue)
    except Exception as error:  # Each transport has errors of its own.
        logger.warning("The broker did not take %s(%s): %s", task, key, error)
        return False
    return True
