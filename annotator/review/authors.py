"""Whose work a page holds. It can outlast the login, and must never be sent under the next person's name."""

from typing import Any

from django.contrib.auth.models import User
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request

from projects.api import ProjectView
from projects.permissions import Action


def author_key(user: User) -> str:
    """The time tells apart the first users of two installations that were served at one address."""
    return f"{user.pk}-{user.date_joined:%Y%m%d%H%M%S%f}"


class AuthorView(ProjectView):
    """Treats a request as logged out if its `author` is not the one who is logged in."""

    writing = Action.ANNOTATE

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.query_params.get("author") not in (None, author_key(self.user)):
            raise NotAuthenticated("Someone else is now logged in.")
