"""What every endpoint is built on: the project guard, and the form that errors take."""

from collections.abc import Callable, Iterable
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from rest_framework.exceptions import ParseError
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer, Serializer
from rest_framework.views import exception_handler

from projects.models import Project
from projects.permissions import Action, enter_project, signed_in
from treebank.errors import WorkbenchError


class ProjectView(GenericAPIView[Any]):
    """The base of views under /api/projects/<project_id>/. `reading` guards GET, `writing` the rest."""

    reading = Action.VIEW
    writing = Action.MANAGE
    even_deleted = False
    project: Project
    allowed: frozenset[Action]
    user: User

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        action = self.reading if request.method in SAFE_METHODS else self.writing
        self.user = signed_in(request)
        self.project, self.allowed = enter_project(self.user, kwargs["project_id"], action, self.even_deleted)

    def validated(self, data: Any, serializer: type[Serializer[Any]] | None = None) -> dict[str, Any]:
        """What the request asks for, by the view's serializer or another. Its context has the project."""
        checked = (serializer or self.get_serializer_class())(data=data, context={"project": self.project})
        checked.is_valid(raise_exception=True)
        return dict(checked.validated_data)

    def paged(
        self,
        rows: Any,
        serializer: type[BaseSerializer[Any]] | None = None,
        shown: Callable[[list[Any]], Iterable[Any]] = list,
    ) -> Response:
        """A page of a query set or sequence. `shown` makes of its rows what the serializer reads."""
        page = list(shown(list(self.paginate_queryset(rows) or ())))
        serializer = serializer or self.get_serializer_class()
        return self.get_paginated_response(
            serializer(page, many=True, context=self.get_serializer_context()).data
        )


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Answers every refusal that is meant for the user with 400 and {"detail": message}."""
    match error:
        case WorkbenchError():
            error = ParseError(str(error))
        case RecursionError() if "JSON" in str(error):
            error = ParseError("The JSON is nested too deeply.")
        case TooManyFilesSent():
            limit = settings.DATA_UPLOAD_MAX_NUMBER_FILES
            error = ParseError(f"At most {limit:,} files can be sent at once. Put them in a zip.")
        case RequestDataTooBig():
            limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            error = ParseError(f"A request may hold at most {limit:,} bytes besides its files.")
    return exception_handler(error, context)
