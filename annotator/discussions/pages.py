"""The page of open threads and flags."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotator.discussions.threads import visible_threads
from annotator.flags import visible_flags
from annotator.models import Flag, Thread
from annotator.review.authors import author_key
from projects.models import Project
from projects.pages import page_of, project_page
from projects.permissions import Action, signed_in

ROWS_A_PAGE = 30


@project_page(Action.VIEW)
def discussions(request: HttpRequest, project: Project) -> HttpResponse:
    user = signed_in(request)
    threads = visible_threads(project, user)
    lists: dict[str, QuerySet[Thread] | QuerySet[Flag]] = {
        "open": threads.filter(resolved_at=None),
        "flags": visible_flags(project, user),
        "resolved": threads.exclude(resolved_at=None),
    }
    counts = {name: rows.count() for name, rows in lists.items()}
    shown = request.GET.get("show", "")
    if shown not in lists:
        shown = "flags" if counts["flags"] and not counts["open"] else "open"
    rows = lists[shown].select_related("sentence__corpus").order_by("-pk")
    page = page_of(request, rows, ROWS_A_PAGE)
    context = {"shown": shown, "counts": counts, "page": page, "author": author_key(user)}
    return render(request, "annotator/discussions/list.html", context)
