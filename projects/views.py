from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from projects.invitations import LIFETIME, open_invitations
from projects.models import Project, Role
from projects.pages import project_page
from projects.permissions import Action, deleted_projects, may_create_projects, signed_in, visible_projects


def project_list(request: HttpRequest) -> HttpResponse:
    context = {
        "projects": visible_projects(request.user),
        "may_create": may_create_projects(request.user),
        "has_deleted": deleted_projects(request.user).exists(),
    }
    return render(request, "projects/list.html", context)


@project_page(Action.VIEW)
def members(request: HttpRequest, project: Project) -> HttpResponse:
    context = {
        "memberships": project.memberships.select_related("user"),
        "invitations": open_invitations().filter(project=project),
        "invitation_days": LIFETIME.days,
        "roles": Role.choices,
    }
    return render(request, "projects/members.html", context)


def account(request: HttpRequest) -> HttpResponse:
    return render(request, "projects/account.html", {"tokens": signed_in(request).api_tokens.all()})
