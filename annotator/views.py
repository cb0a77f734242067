from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from annotator.api.corpora import SentenceFilterSerializer
from annotator.exporting import EXPORTS
from annotator.models import Task
from annotator.progress import STATUSES, list_sentences, progress_of
from jobs.models import ACTIVE
from jobs.workers import worker_is_alive
from projects.models import Project
from projects.pages import project_page
from projects.permissions import Action
from treebank.formats import FORMATS

SENTENCES_A_PAGE = 50


@project_page(Action.VIEW)
def home(request: HttpRequest, project: Project) -> HttpResponse:
    jobs = list(project.jobs.filter(state__in=ACTIVE).defer("log"))
    context = {"corpora": progress_of(project), "jobs": jobs, "worker_is_alive": worker_is_alive()}
    return render(request, "annotator/home.html", context)


@project_page(Action.VIEW)
def corpora(request: HttpRequest, project: Project) -> HttpResponse:
    context = {"corpora": project.corpora.select_related("origin"), "formats": FORMATS.values()}
    return render(request, "annotator/corpora.html", context)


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
