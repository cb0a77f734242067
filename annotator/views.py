from datetime import timedelta

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from annotator.api.corpora import SentenceFilterSerializer
from annotator.api.downloads import ExportSerializer
from annotator.exporting import EXPORTS, export_losses
from annotator.layers import describe_layers
from annotator.models import Task
from annotator.progress import STATUSES, list_sentences, progress_of
from jobs.models import ACTIVE
from jobs.workers import worker_is_alive
from projects.models import Project
from projects.pages import project_page
from projects.permissions import Action
from treebank.formats import FAMILY_TITLES

SENTENCES_A_PAGE = 50
# Beat starts to learn within a few ticks of an import, and the overview should show that too.
WATCH_AFTER_A_JOB = timedelta(seconds=15)


@project_page(Action.VIEW)
def home(request: HttpRequest, project: Project) -> HttpResponse:
    jobs = list(project.jobs.filter(state__in=ACTIVE).defer("log"))
    just_ended = project.jobs.filter(finished_at__gt=timezone.now() - WATCH_AFTER_A_JOB)
    context = {
        "corpora": progress_of(project),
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


@project_page(Action.VIEW)
def sentences(request: HttpRequest, project: Project) -> HttpResponse:
    wanted = SentenceFilterSerializer(data=request.GET, context={"project": project})
    if not wanted.is_valid():
        raise Http404("There is no such corpus, task or status.")
    found = list_sentences(project, **wanted.validated_data)
    context = {
        "page": Paginator(found, SENTENCES_A_PAGE).get_page(request.GET.get("page")),
        "wanted": wanted.validated_data,
        "corpora": project.corpora.all(),
        "tasks": Task.choices,
        "statuses": STATUSES,
    }
    return render(request, "annotator/sentences.html", context)


@project_page(Action.CURATE)
def exports(request: HttpRequest, project: Project) -> HttpResponse:
    return render(request, "annotator/exports.html", {"corpora": progress_of(project), "exports": EXPORTS})


@project_page(Action.CURATE)
def export_file(request: HttpRequest, project: Project) -> HttpResponse:
    """Goes straight on to the download, unless the format would lose something."""
    wanted = ExportSerializer(data=request.GET, context={"project": project})
    if not wanted.is_valid():
        raise Http404("There is no such corpus or format.")
    download = reverse("annotator:api-export", args=[project.pk], query=request.GET)
    losses = export_losses(project, **wanted.validated_data)
    if not losses.count:
        return redirect(download)
    context = {"export": EXPORTS[wanted.validated_data["to"]], "losses": losses, "download": download}
    return render(request, "annotator/export_losses.html", context)
