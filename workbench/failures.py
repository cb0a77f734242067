"""The answer to a request that failed, in a view or in middleware."""

import sys
from contextlib import suppress

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

from jobs.outages import Outage, outage_behind


def server_error(request: HttpRequest) -> HttpResponse:
    """Names an outage. Django calls this while it handles the error, and logs that afterwards."""
    if (outage := outage_behind(sys.exception())) is None:
        return defaults.server_error(request)
    _read_to_the_end(request)
    status = 507 if outage is Outage.FULL_DISK else 503
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": outage}, status=status)
    # Without the request, whose user and project would be read from the database.
    return HttpResponse(render_to_string("500.html", {"outage": outage}), status=status)


def _read_to_the_end(request: HttpRequest) -> None:
    """A client that is still sending would see a broken connection, and not the answer."""
    with suppress(OSError):
        while request.read(1 << 20):
            pass
