from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from annotator.models import Corpus
from projects.models import Project
from projects.pages import project_page
from projects.permissions import Action, deleted_projects
from workbench.deletion.deleting import deleted_corpora
from workbench.deletion.erasing import erasing_job
from workbench.deletion.stakes import stakes_of


def named(project: Project, corpus_id: int | None) -> Corpus | Project:
    """What an address names, whether it is deleted or not."""
    if corpus_id is None:
        return project
    corpora = Corpus.objects.filter(origin__project=project, origin__published=True)
    return get_object_or_404(corpora, pk=corpus_id)


@project_page(Action.MANAGE)
def corpus_deletion(request: HttpRequest, project: Project, corpus_id: int) -> HttpResponse:
    return _deletion(request, named(project, corpus_id), "corpus", [project.pk, corpus_id])


@project_page(Action.MANAGE, even_deleted=True)
def project_deletion(request: HttpRequest, project: Project) -> HttpResponse:
    return _deletion(request, project, "project", [project.pk])


@project_page(Action.MANAGE)
def corpus_list(request: HttpRequest, project: Project) -> HttpResponse:
    rows = [(each, _urls("corpus", [project.pk, each.pk])) for each in deleted_corpora(project)]
    context = {"base": "projects/base.html", "kinds": "corpora", "rows": rows}
    return render(request, "deletion/list.html", context)


def project_list(request: HttpRequest) -> HttpResponse:
    rows = [(each, _urls("project", [each.pk])) for each in deleted_projects(request.user)]
    return render(request, "deletion/list.html", {"base": "base.html", "kinds": "projects", "rows": rows})


def _deletion(request: HttpRequest, thing: Corpus | Project, kind: str, keys: list[int]) -> HttpResponse:
    stakes = stakes_of(thing)
    context = {
        "base": "base.html" if kind == "project" and thing.deleted_at else "projects/base.html",
        "thing": thing,
        "kind": kind,
        "urls": _urls(kind, keys),
        "goes": _labelled(stakes.goes),
        "stays": _labelled(stakes.stays),
        "revisions": list(stakes.revisions.items()),
        "job": erasing_job(thing),
    }
    return render(request, "deletion/deletion.html", context)


def _urls(kind: str, keys: list[int]) -> dict[str, str]:
    steps = {step: f"api-{kind}-{step}" for step in ("deletion", "restore", "erase")} | {"page": kind}
    return {step: reverse(f"deletion:{route}", args=keys) for step, route in steps.items()}


def _labelled(counts: dict[str, int]) -> list[tuple[str, int]]:
    return [(name.replace("_", " ").capitalize(), count) for name, count in counts.items()]
