from datetime import timedelta

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from annotator.acceptance import acceptance_of
from annotator.layers import describe_layers
from annotator.models import Task
from annotator.next_steps import next_steps
from annotator.progress import progress_of
from jobs.models import ACTIVE
from jobs.workers import worker_is_alive
from projects.models import Project
from projects.pages import project_page
from projects.permissions import Action, signed_in
from treebank.formats import FAMILY_TITLES

# Beat starts to learn within a few ticks of an import, and the overview should show that too.
WATCH_AFTER_A_JOB = timedelta(seconds=15)


@project_page(Action.VIEW)
def home(request: HttpRequest, project: Project) -> HttpResponse:
    jobs = list(project.jobs.filter(state__in=ACTIVE).defer("log"))
    just_ended = project.jobs.filter(finished_at__gt=timezone.now() - WATCH_AFTER_A_JOB)
    progress = progress_of(project)
    context = {
        "corpora": progress,
        "steps": next_steps(project, signed_in(request), progress),
        "acceptance": acceptance_of(project),
        "jobs": jobs,
        "refreshes": bool(jobs) or just_ended.exists(),
        "worker_is_alive": worker_is_alive(),
    }
    return render(request, "annotator/home.html", context)


@project_page(Action.VIEW)
def corpora(request: HttpRequest, project: Project) -> HttpResponse:
    counted = project.corpora.annotate(layer_count=Count("layers", filter=Q(layers__pending=None)))
    context = {"corpora": counted.select_related("origin").order_by("pk"), "formats": FAMILY_TITLES}
    return render(request, "annotator/corpora.html", context)


@project_page(Action.VIEW)
def layers(request: HttpRequest, project: Project, corpus_id: int) -> HttpResponse:
    corpus = get_object_or_404(project.corpora, pk=corpus_id)
    context = {
        "corpus": corpus,
        "layers": describe_layers(corpus),
        "tasks": list(Task),
        "formats": FAMILY_TITLES,
    }
    return render(request, "annotator/layers.html", context)
