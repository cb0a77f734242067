"""What every page of a project is built on."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from projects.permissions import Action, enter_project

View = Callable[..., HttpResponseBase]


def project_page(action: Action, even_deleted: bool = False) -> Callable[[View], View]:
    """Guards a view under /projects/<project_id>/, and hands it the project in place of the id."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, project_id: int, **arguments: Any) -> HttpResponseBase:
            project, allowed = enter_project(request.user, project_id, action, even_deleted)
            context = {"project": project, "may": {each.value: each in allowed for each in Action}}
            request.project_context = context  # type: ignore[attr-defined]
            return view(request, project, **arguments)

        guarded.action = action  # type: ignore[attr-defined]
        return guarded

    return decorate


def page_of(request: HttpRequest, rows: Any, size: int) -> "Page[Any]":
    """The one that `?page` asks for, or else the nearest. `pagination.html` links to the others."""
    return Paginator(rows, size).get_page(request.GET.get("page"))


def project_context(request: HttpRequest) -> dict[str, Any]:
    """Gives the templates of a project page `project`, and `may.annotate` and its like."""
    return getattr(request, "project_context", {})
