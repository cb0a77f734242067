from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from annotator.models import Gold, Setup, Task
from jobs.models import State
from projects.models import Project
from projects.pages import page_of, project_page
from projects.permissions import Action
from srl.api import LabellingSerializer
from srl.auditing import doubts_of, latest_audits
from srl.models import RoleModel

JOBS_A_PAGE = 25
DOUBTS_A_PAGE = 50


@project_page(Action.VIEW)
def roles(request: HttpRequest, project: Project) -> HttpResponse:
    models = (
        RoleModel.objects.filter(project=project)
        .select_related("job")
        .defer("content", "trained_on", "job__log")
        .annotate(in_use=Exists(Setup.objects.filter(suggestion_set=OuterRef("suggestion_set"))))
    )
    corpora, audits = project.corpora.all(), latest_audits(project)
    has_roles = Exists(Gold.objects.filter(sentence__corpus=OuterRef("pk"), task=Task.ROLES))
    context = {
        "page": page_of(request, models, JOBS_A_PAGE),
        "corpora": corpora,
        "audits": [(each, audits.get(each.pk)) for each in corpora.filter(has_roles)],
        "method": LabellingSerializer().fields,
    }
    return render(request, "srl/roles.html", context)


@project_page(Action.VIEW)
def audit(request: HttpRequest, project: Project, corpus_id: int) -> HttpResponse:
    corpus = get_object_or_404(project.corpora, pk=corpus_id)
    page = page_of(request, doubts_of(corpus), DOUBTS_A_PAGE)
    latest = latest_audits(project).get(corpus.pk)
    return render(request, "srl/audit.html", {"corpus": corpus, "audit": latest, "page": page})


@project_page(Action.VIEW)
def grids(request: HttpRequest, project: Project) -> HttpResponse:
    corpora = project.corpora.all()
    targets = [corpus.pk for corpus in corpora]
    jobs = project.jobs.filter(kind="role-grid", state=State.DONE, parameters__target__in=targets).defer(
        "log"
    )
    page = page_of(request, jobs, JOBS_A_PAGE)
    return render(request, "srl/grids.html", {"page": page, "corpora": corpora})
