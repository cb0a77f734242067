from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from projects.models import Project
from projects.pages import project_page
from projects.permissions import Action
from srl.api import LabellingSerializer
from srl.models import RoleModel

MODELS_A_PAGE = 25


@project_page(Action.VIEW)
def roles(request: HttpRequest, project: Project) -> HttpResponse:
    models = (
        RoleModel.objects.filter(project=project)
        .select_related("job")
        .defer("content", "trained_on", "job__log")
    )
    context = {
        "page": Paginator(models, MODELS_A_PAGE).get_page(request.GET.get("page")),
        "corpora": project.corpora.all(),
        "method": LabellingSerializer().fields,
    }
    return render(request, "srl/roles.html", context)
