"""No page offers a link that leads nowhere, or that its reader may not follow."""

import re

from django.conf import settings
from django.urls import resolve, reverse

from tests.annotator.samples import annotate, clauses
from tests.permissions import NEEDS
from tests.routes import readable_addresses

FORBIDDEN = {
    "viewer": {"annotator", "curator", "admin", "creator"},
    "annotator": {"curator", "admin", "creator"},
    "curator": {"admin", "creator"},
}


def is_forbidden(path, role):
    return NEEDS[resolve(path).view_name].partition("/")[0] in FORBIDDEN[role]


def forbidden_links(response, role):
    for path in re.findall(r'<a [^>]*href="(/[^"?#]*)', response.text):
        if not path.startswith(settings.STATIC_URL) and is_forbidden(path, role):
            yield f"{response.request['PATH_INFO']} leads a {role} to {path}"


def test_links_suit_the_role(busy_project, as_user, import_files, admin, annotator, request):
    addresses = [each for each in readable_addresses(busy_project) if not each.startswith("/api/")]
    addresses += [job.get_absolute_url() for job in busy_project.jobs.all()]
    finished = import_files(busy_project, {"done.conllu": clauses(1)})
    annotate(finished.sentences.get(), annotator)
    addresses.append(reverse("annotator:next", args=[busy_project.pk, finished.pk, "mlf"]))
    wrong = set()
    for role in FORBIDDEN:
        client = as_user(request.getfixturevalue(role))
        for address in (each for each in addresses if not is_forbidden(each.partition("?")[0], role)):
            response = client.get(address)
            assert response.status_code in (200, 302), (role, address)
            wrong.update(forbidden_links(response, role))
    assert not wrong, "\n".join(sorted(wrong))
    assert any(forbidden_links(as_user(admin).get(busy_project.get_absolute_url()), "viewer"))
