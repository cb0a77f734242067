"""No page offers a link that its reader may not follow."""

import re
from contextlib import suppress

from django.urls import Resolver404, resolve, reverse

from tests.annotator.samples import annotate, clauses
from tests.permissions import NEEDS
from tests.routes import address_of, all_routes

FORBIDDEN = {
    "viewer": {"annotator", "curator", "admin", "creator"},
    "annotator": {"curator", "admin", "creator"},
    "curator": {"admin", "creator"},
}


def forbidden_links(response, role):
    for path in re.findall(r'<a [^>]*href="(/[^"?#]*)', response.text):
        with suppress(Resolver404):
            if NEEDS[resolve(path).view_name].partition("/")[0] in FORBIDDEN[role]:
                yield f"{response.request['PATH_INFO']} leads a {role} to {path}"


def test_links_suit_the_role(busy_project, as_user, import_files, annotator, request):
    addresses = [address_of(route, busy_project) for route in all_routes() if not route.is_api]
    addresses += [job.get_absolute_url() for job in busy_project.jobs.all()]
    finished = import_files(busy_project, {"done.conllu": clauses(1)})
    annotate(finished.sentences.get(), annotator)
    addresses.append(reverse("annotator:next", args=[busy_project.pk, finished.pk, "mlf"]))
    wrong = set()
    for role in FORBIDDEN:
        client = as_user(request.getfixturevalue(role))
        for response in map(client.get, addresses):
            if response.status_code == 200 and "html" in response["Content-Type"]:
                wrong.update(forbidden_links(response, role))
    assert not wrong, "\n".join(sorted(wrong))
