"""How far each person has come."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Count
from django.utils import timezone

from annotator.models import Annotation, Claim, Task
from projects.models import Project
from projects.permissions import Action, members_who_may


class Workload(NamedTuple):
    username: str
    mlf: int
    roles: int
    waiting: int
    holding: int


def workloads(project: Project, assignments: Iterable[Any]) -> list[Workload]:
    """Of the members who may annotate. `assignments` are those of `assignments_in`."""
    people = list(members_who_may(project, Action.ANNOTATE))
    annotations = Annotation.objects.filter(sentence__corpus__project=project, annotator__in=people)
    counts = annotations.values_list("annotator", "task").annotate(Count("pk"))
    saved = Counter({(person, task): count for person, task, count in counts})
    live = Claim.objects.filter(queue__corpus__project=project, skipped=False, expires_at__gt=timezone.now())
    holding = Counter(live.values_list("user", flat=True))
    waiting: Counter[int] = Counter()
    for each in assignments:
        waiting[each.assignee_id] += each.waiting
    return [
        Workload(
            each.username,
            mlf=saved[each.pk, Task.MLF],
            roles=saved[each.pk, Task.ROLES],
            waiting=waiting[each.pk],
            holding=holding[each.pk],
        )
        for each in people
    ]
