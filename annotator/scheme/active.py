"""The scheme of the project that a request is about.

Names are to a project what time zones are to Django: stored one way, and converted by serializer fields and
template filters for whoever is asking. The scheme is read once a request, so no answer mixes old and new.

A page that stays open through a renaming must go on getting the names that it knows. So it lists those that
are not first names in the parameter `names`, with spaces between them.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, partial
from typing import Any

from django.http import HttpRequest, HttpResponse

from annotator.schemes import DEFAULT_TERMS, Terms, scheme_of
from projects.models import Project

_read_scheme: ContextVar[Callable[[], Terms] | None] = ContextVar("read_scheme", default=None)


def active_scheme() -> Terms:
    """Outside a project's request, names stay as they are."""
    read = _read_scheme.get()
    return read() if read else DEFAULT_TERMS


def scheme_at_hand(project: Project | int) -> Terms:
    """The project's scheme, without another query if the request has read it."""
    read = _read_scheme.get()
    return read() if read else scheme_of(project)


class SchemeMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            return self.get_response(request)
        finally:
            _read_scheme.set(None)

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]) -> None:
        if "project_id" in kwargs:
            _read_scheme.set(cache(partial(_scheme_for, kwargs["project_id"], request.GET.get("names"))))


def _scheme_for(project_id: int, names: str | None) -> Terms:
    terms = scheme_of(project_id)
    return terms if names is None else terms.as_known_by(set(names.split()))
