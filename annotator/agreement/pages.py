"""The agreement report, and the sentences behind each disagreement."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from annotator.agreement.api import AgreementQuerySerializer
from annotator.agreement.cases import occurrences_of
from annotator.agreement.reports import agreement_of
from annotator.agreement.versions import full_entries
from annotator.models import Corpus, Round, Task
from annotator.rounds import unsettled
from projects.models import Project
from projects.pages import page_of, project_page
from projects.permissions import Action

CASES_A_PAGE = 30


@project_page(Action.CURATE)
def agreement(request: HttpRequest, project: Project) -> HttpResponse:
    """The report for `?task` and `?corpus`, or with `?key` the cases of one of its disagreements."""
    wanted = AgreementQuerySerializer(data=request.GET, context={"project": project})
    if not wanted.is_valid():
        raise Http404("This project has no such corpus.")
    chosen = wanted.validated_data["corpora"]
    task = request.GET.get("task")
    if task not in Task.values:
        task = next((each for each in Task.values if full_entries(project, each, chosen).exists()), Task.MLF)
    if "key" in request.GET:
        return _cases(request, project, task, chosen)
    found, corpora = agreement_of(project, task, chosen), list(project.corpora.all())
    context = {
        "task": task,
        "tasks": list(Task),
        "corpora": corpora,
        "corpus": chosen[0] if chosen else None,
        "reports": found.reports,
        "waiting": unsettled(task)
        .filter(sentence__corpus__in=chosen or corpora, state=Round.State.OPEN)
        .count(),
    }
    return render(request, "annotator/agreement/report.html", context)


def _cases(request: HttpRequest, project: Project, task: str, chosen: list[Corpus]) -> HttpResponse:
    assisted = request.GET.get("assisted") != "false"
    found = occurrences_of(project, task, chosen, assisted=assisted, key=request.GET["key"])
    page = page_of(request, found.sentences, CASES_A_PAGE)
    context = {
        "task": task,
        "corpus": chosen[0] if chosen else None,
        "title": found.title,
        "assisted": assisted,
        "page": page,
        "cases": found.cases(list(page)),
    }
    return render(request, "annotator/agreement/cases.html", context)
