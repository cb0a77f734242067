"""`/healthz`: whether the database, the broker and a worker answer."""

import logging
from collections.abc import Callable

from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from jobs.workers import worker_is_alive
from workbench.celery import app

logger = logging.getLogger(__name__)


@login_not_required
@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Annotating needs only the database, so only its loss should make a proxy turn people away."""
    database = _holds(_database_answers)
    health = {
        "database": database,
        "broker": _holds(_broker_answers),
        "worker": database and _holds(worker_is_alive),
    }
    return JsonResponse(health, status=200 if database else 503)


def _holds(check: Callable[[], bool]) -> bool:
    try:
        return check()
    except Exception as error:  # Each driver and transport has errors of its own.
        logger.warning("%s", error)
        return False


def _database_answers() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
        return bool(cursor.fetchone())


def _broker_answers() -> bool:
    with app.connection_for_write() as broker:
        jobs = app.amqp.queues[app.conf.task_default_queue]
        return bool(jobs.queue_declare(channel=broker.default_channel))
