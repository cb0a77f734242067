from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from annotator.releases.api import ComparisonQuerySerializer
from annotator.releases.cards import card_of, measures_of, origin_rows
from annotator.releases.comparing import compare
from jobs.models import ACTIVE
from projects.models import Project
from projects.pages import page_of, project_page
from projects.permissions import Action

A_PAGE = 25


@project_page(Action.VIEW)
def releases(request: HttpRequest, project: Project) -> HttpResponse:
    listed = project.releases.select_related("file")
    context = {
        "page": page_of(request, listed, A_PAGE),
        "latest": listed.first(),
        "corpora": project.corpora.all(),
        "under_way": project.jobs.filter(kind="release", state__in=ACTIVE),
    }
    return render(request, "annotator/releases/list.html", context)


@project_page(Action.VIEW)
def release(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    shown = get_object_or_404(project.releases, pk=pk)
    card = card_of(shown)
    context = {
        "release": shown,
        "card": card,
        "gold": [
            (each, origin_rows(each), [(part, measures_of(part)) for part in each.agreement])
            for each in card.gold
        ],
        "others": project.releases.exclude(pk=pk).only("name", "project"),
    }
    return render(request, "annotator/releases/release.html", context)


@project_page(Action.VIEW)
def comparison(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    wanted = ComparisonQuerySerializer(data=request.GET)
    if not wanted.is_valid():
        raise Http404("There is no such comparison.")
    old, new = (get_object_or_404(project.releases, pk=key) for key in (wanted.validated_data["against"], pk))
    found, kind = compare(old, new), wanted.validated_data["kind"]
    page = page_of(request, found.of_kind(kind), A_PAGE)
    context = {"old": old, "new": new, "comparison": found, "kind": kind, "page": page}
    differences = list(map(found.difference, page))
    return render(request, "annotator/releases/comparison.html", context | {"differences": differences})
