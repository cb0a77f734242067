"""The agreement report, and the sentences behind each disagreement."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotator.agreement.cases import occurrences_of
from annotator.agreement.reports import agreement_of
from annotator.agreement.versions import full_entries
from annotator.models import Round, Task
from annotator.rounds import unsettled
from projects.models import Project
from projects.pages import project_page
from projects.permissions import Action

CASES_A_PAGE = 30


@project_page(Action.CURATE)
def agreement(request: HttpRequest, project: Project) -> HttpResponse:
    """The report for `?task`, or with `?key` the cases of one of its disagreements."""
    task = request.GET.get("task")
    if task not in Task.values:
        task = next((each for each in Task.values if full_entries(project, each).exists()), Task.MLF)
    if "key" in request.GET:
        return _cases(request, project, task)
    found = agreement_of(project, task)
    context = {
        "task": task,
        "tasks": list(Task),
        "reports": [
            (assisted, each) for assisted, each in [(True, found.assisted), (False, found.unassisted)] if each
        ],
        "waiting": unsettled(task).filter(sentence__corpus__project=project, state=Round.State.OPEN).count(),
    }
    return render(request, "annotator/agreement/report.html", context)


def _cases(request: HttpRequest, project: Project, task: str) -> HttpResponse:
    assisted = request.GET.get("assisted") != "false"
    found = occurrences_of(project, task, assisted=assisted, key=request.GET["key"])
    page = Paginator(found.sentences, CASES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "task": task,
        "title": found.title,
        "assisted": assisted,
        "page": page,
        "cases": found.cases(list(page)),
    }
    return render(request, "annotator/agreement/cases.html", context)
