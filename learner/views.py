from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from annotator.models import Setup, Task
from learner.engine import LEARNERS
from learner.models import Report
from projects.models import Project
from projects.pages import project_page
from projects.permissions import Action

RULE_SETS_A_PAGE = 25


@project_page(Action.VIEW)
def rules(request: HttpRequest, project: Project) -> HttpResponse:
    reports = Prefetch("report", Report.objects.select_related("job").defer("trained_on", "job__log"))
    rule_sets = project.rule_sets.defer("text").prefetch_related(reports)
    context = {
        "page": Paginator(rule_sets, RULE_SETS_A_PAGE).get_page(request.GET.get("page")),
        "setups": Setup.objects.filter(corpus__project=project, task=Task.MLF).select_related(
            "corpus", "suggestion_set"
        ),
        "corpora": project.corpora.all(),
        "learners": LEARNERS,
        "relearn_after": settings.RELEARN_AFTER,
    }
    return render(request, "learner/rules.html", context)


@project_page(Action.VIEW)
def rule_set(request: HttpRequest, project: Project, number: int) -> HttpResponse:
    context = {
        "rule_set": get_object_or_404(project.rule_sets, number=number),
        "corpora": project.corpora.all(),
    }
    return render(request, "learner/rule_set.html", context)
