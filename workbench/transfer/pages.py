from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from projects.models import Project
from projects.pages import project_page
from projects.permissions import Action, may_create_projects, signed_in
from workbench.transfer.exporting import latest_export


def importer(request: HttpRequest) -> User:
    if not may_create_projects(request.user):
        raise PermissionDenied("Only admins can import projects.")
    return signed_in(request)


@project_page(Action.MANAGE)
def export_page(request: HttpRequest, project: Project) -> HttpResponse:
    return render(request, "transfer/export.html", {"export": latest_export(project)})


def import_page(request: HttpRequest) -> HttpResponse:
    return render(request, "transfer/import.html", {"trusted": importer(request).is_superuser})
