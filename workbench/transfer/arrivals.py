"""A project that is being imported: keeping it out of sight, and clearing it away if the import fails."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from itertools import islice
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from jobs.models import RETRIABLE, Job
from projects.permissions import Action, enter_project
from projects.prepared import first, prepared
from workbench.models import Arrival
from workbench.transfer.rows import batches_of
from workbench.transfer.tables import rows_of, tables

# Until then, the job's page tells why it failed, and it can be retried.
KEPT_AFTER_FAILING = timedelta(hours=1)
BATCHES_A_TICK = 10


class HideArrivals(MiddlewareMixin):
    """Middleware. Such a project's pages lead to its import, and the API knows nothing of it but that job."""

    def process_view(
        self, request: HttpRequest, view: object, arguments: object, named: dict[str, Any]
    ) -> HttpResponseBase | None:
        if "project_id" not in named or not request.resolver_match:
            return None
        job = first(_importing_job(named["project_id"]))
        if job is None or (request.resolver_match.app_name == "jobs" and named.get("pk") == job):
            return None
        if request.path.startswith("/api/"):
            return JsonResponse(
                {"detail": "There is no such project, or it is still being imported."}, status=404
            )
        enter_project(request.user, named["project_id"], Action.VIEW)
        return redirect("jobs:detail", named["project_id"], job)


@prepared
def _importing_job(project: int) -> QuerySet[Arrival, int]:
    return Arrival.objects.filter(project=project).values_list("job", flat=True)


def clearing(arrival: Arrival) -> Iterator[Callable[[], object]]:
    """Short steps that delete what the import has written. Each must be taken before the next."""
    own = {
        "jobs.Job": Q(pk=arrival.job_id),
        "annotator.StoredFile": Q(pk=arrival.file_id),
        "annotator.Piece": Q(file=arrival.file_id),
    }
    for model in reversed(tables()):
        if model._meta.label != "projects.Membership":
            written = rows_of(model, arrival.project).exclude(own.get(model._meta.label, Q()))
            yield from (batch.only("pk").delete for batch in batches_of(written))
    yield partial(_delete_accounts, arrival)


def _delete_accounts(arrival: Arrival) -> None:
    User.objects.filter(pk__in=arrival.accounts, memberships=None, last_login=None).delete()
    arrival.accounts = []
    arrival.save()


def discard_failed() -> None:
    """Each tick does a little of it. The lock keeps a retry from starting in the middle of a step."""
    failed = Job.objects.filter(state__in=RETRIABLE, finished_at__lt=timezone.now() - KEPT_AFTER_FAILING)
    if arrival := Arrival.objects.filter(job__in=failed).first():
        steps = islice(_discarding(arrival), BATCHES_A_TICK)
        for step in steps:
            with transaction.atomic():
                if not failed.select_for_update().filter(pk=arrival.job_id).exists():
                    return
                step()


def discard(arrival: Arrival) -> None:
    for step in _discarding(arrival):
        step()


def _discarding(arrival: Arrival) -> Iterator[Callable[[], object]]:
    yield from clearing(arrival)
    yield arrival.project.delete
