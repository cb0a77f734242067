"""Refusing an upload by the length that it announces, before any of it is read."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase, JsonResponse

from treebank.limits import MAX_FILE_BYTES, MEGABYTE

TOO_LARGE = (
    f"An upload may hold {MAX_FILE_BYTES // MEGABYTE} MB in all. Put the files in a zip, or divide them."
)
# The form's other fields and the names of its files.
_ENVELOPE = MEGABYTE

View = Callable[[HttpRequest], HttpResponseBase]


def refuse_large_uploads(view: View) -> View:
    """Middleware, since the check for a CSRF token already writes the body to disk."""

    def checked(request: HttpRequest) -> HttpResponseBase:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and float(length) > MAX_FILE_BYTES + _ENVELOPE:
            return JsonResponse({"detail": TOO_LARGE}, status=413)
        return view(request)

    return checked
