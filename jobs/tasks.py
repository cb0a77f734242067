"""The only three Celery tasks."""

import logging
from collections.abc import Callable

from celery import current_task, shared_task

from jobs import helping
from jobs.kinds import periodic_chores
from jobs.outages import outage_behind
from jobs.recovery import sweep
from jobs.running import run_job
from jobs.turns import taking_turn
from jobs.workers import record_pulse

logger = logging.getLogger(__name__)


@shared_task
def run(job_id: int) -> None:
    run_job(job_id, current_task.request.hostname or "")


@shared_task
def help_with(split_id: int) -> None:
    helping.help_with(split_id, current_task.request.hostname or "")


@shared_task
def tick() -> None:
    _do(record_pulse, sweep)
    with taking_turn() as mine:
        if mine:
            _do(*periodic_chores())


def _do(*chores: Callable[[], object]) -> None:
    for chore in chores:
        try:
            chore()
        except Exception as error:  # One app's fault must not stop recovery, or the other apps.
            outage = outage_behind(error)
            logger.error("The periodic function %s failed: %s", chore.__name__, error, exc_info=not outage)
