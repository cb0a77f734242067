"""Refusing NUL in an address, which PostgreSQL cannot even compare. Serializers and forms guard bodies."""

from collections.abc import Callable

from django.core.validators import ProhibitNullCharactersValidator
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import render

View = Callable[[HttpRequest], HttpResponseBase]


def refuse_nul(view: View) -> View:
    """Middleware. The API names the parameters at fault, as it does the fields of a body."""

    def checked(request: HttpRequest) -> HttpResponseBase:
        faulty = [name for name, values in request.GET.lists() if "\0" in "".join([name, *values])]
        if not faulty and "\0" not in request.path:
            return view(request)
        cause = str(ProhibitNullCharactersValidator.message)
        if request.path.startswith("/api/"):
            return JsonResponse({name: [cause] for name in faulty} or {"detail": cause}, status=400)
        return render(request, "400.html", {"cause": cause}, status=400)

    return checked
