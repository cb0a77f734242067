from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from annotator.corrections.changes import difference
from annotator.corrections.previewing import changes_of, corrections_of
from annotator.models import Change
from annotator.schemes import scheme_of
from annotator.search.paging import bare, with_corpus_name
from projects.models import Project
from projects.pages import page_of, project_page
from projects.permissions import Action

ROWS_A_PAGE = 50


@project_page(Action.CURATE)
def corrections(request: HttpRequest, project: Project) -> HttpResponse:
    page = page_of(request, corrections_of(project), ROWS_A_PAGE)
    corpora = list(project.corpora.all())
    rows = [(each, with_corpus_name(each.steps, corpora)) for each in page]
    return render(request, "annotator/corrections/list.html", {"page": page, "rows": rows})


@project_page(Action.CURATE)
def correction(request: HttpRequest, project: Project, correction_id: int) -> HttpResponse:
    correction = get_object_or_404(corrections_of(project), pk=correction_id)
    if (state := request.GET.get("state", "")) not in ("", *Change.State.values):
        raise Http404("There is no such filter.")
    page = page_of(request, changes_of(correction, state), ROWS_A_PAGE)
    terms = scheme_of(project)
    context = {
        "correction": correction,
        "steps": with_corpus_name(correction.steps, project.corpora.all()),
        "counts": [(each, count) for each in Change.State if (count := getattr(correction, each))],
        "search": bare(correction.asked),
        "state": state,
        "page": page,
        "rows": [difference(each, correction.task, terms) for each in page],
    }
    return render(request, "annotator/corrections/correction.html", context)
