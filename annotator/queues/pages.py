"""The page that leads to a person's next sentence, and the Team page."""

from collections import defaultdict

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from rest_framework.exceptions import ValidationError

from annotator.models import Plan, Round, Task
from annotator.models.team import MOST_ANNOTATORS
from annotator.queues.assignments import assignments_in
from annotator.queues.claims import claim_next, next_to_read
from annotator.queues.serializers import described
from annotator.queues.workloads import workloads
from annotator.review.state import review_url
from annotator.search.parameters import found_sentences
from projects.models import Project
from projects.pages import project_page
from projects.permissions import Action, may, signed_in
from treebank.errors import WorkbenchError


@never_cache
@project_page(Action.VIEW)
def next_review(request: HttpRequest, project: Project, corpus_id: int, task: str) -> HttpResponse:
    """It is a link, and following it twice claims no more than once."""
    corpus, user = get_object_or_404(project.corpora, pk=corpus_id), signed_in(request)
    claims = may(user, project, Action.ANNOTATE)
    if sentence := claim_next(corpus, task, user).sentence if claims else next_to_read(corpus, task):
        return redirect(review_url(sentence, task))
    context = {"corpus": corpus, "task": task, "with_others": next_to_read(corpus, task) is not None}
    return render(request, "annotator/queues/done.html", context)


@project_page(Action.VIEW)
def team(request: HttpRequest, project: Project) -> HttpResponse:
    corpora, assignments = list(project.corpora.all()), list(assignments_in(project))
    stored = {(each.corpus_id, each.task): each for each in Plan.objects.filter(corpus__project=project)}
    shared = _rounds_by_state(project)
    context = {
        "corpora": [
            (
                corpus,
                [
                    (stored.get((corpus.pk, task)) or Plan(task=task), shared[corpus.pk, task])
                    for task in Task.values
                ],
            )
            for corpus in corpora
        ],
        "assignments": assignments,
        "people": workloads(project, assignments),
        "tasks": list(Task),
        "orders": list(Plan.Order),
        "most_annotators": MOST_ANNOTATORS,
        "search": _search(request, project) if request.GET else None,
    }
    return render(request, "annotator/queues/team.html", context)


def _rounds_by_state(project: Project) -> dict[tuple[int, str], dict[str, int]]:
    rounds = Round.objects.filter(sentence__corpus__project=project).order_by("state")
    counts = rounds.values_list("sentence__corpus", "task", "state").annotate(Count("pk"))
    found: dict[tuple[int, str], dict[str, int]] = defaultdict(dict)
    for corpus, task, state, count in counts:
        found[corpus, task][state] = count
    return found


def _search(request: HttpRequest, project: Project) -> dict[str, object]:
    """The search page leads here with its query string."""
    try:
        count = sum(1 for _ in found_sentences(project, signed_in(request), request.GET))
    except (ValidationError, WorkbenchError):
        return {"refused": True}
    return {"query": request.GET.urlencode(), "words": described(project, request.GET), "count": count}
