"""Every route of the product, and an address for it at which something exists."""

import re
from typing import NamedTuple

import pytest
from django.urls import URLResolver, get_resolver, reverse

from annotator.models import Assignment, Comment, Flag, Round
from annotator.reading import setup_of
from projects.models import ApiToken
from workbench.demo.views import WITH_MLFS, WITH_ROLES

STRICT = {
    "default-src 'self'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
}

# `address_of` gives them a secret or a token that does not exist.
NOT_FOUND = {f"projects:{name}" for name in ("setup", "join", "api-join", "reset", "api-token")}


def content_policy(response):
    return set(response["Content-Security-Policy"].split("; "))


class Route(NamedTuple):
    name: str
    pattern: str
    view: object

    @property
    def parameters(self):
        return re.findall(r"(\w+)>", self.pattern)

    @property
    def is_api(self):
        return self.pattern.startswith("api/")

    @property
    def methods(self):
        if not self.is_api:
            return ["get", "post"]
        return [each for each in ("get", "post", "put", "patch", "delete") if hasattr(self.view.cls, each)]

    @property
    def status_of_get(self):
        """For whoever may read its `address_of`."""
        unusual = {"annotator:next": 302, "annotator:export-file": 302, "demo": 405, "projects:logout": 405}
        return 404 if self.name in NOT_FOUND else unusual.get(self.name, 200)


def all_routes(patterns=None, namespace="", prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            inner = f"{each.namespace}:" if each.namespace else namespace
            yield from all_routes(each.url_patterns, inner, pattern)
        else:
            yield Route(namespace + each.name, pattern, each.callback)


@pytest.fixture(scope="session")
def every_route():
    return list(all_routes())


def arguments_for(route, project):
    """The project is a `busy_project`."""
    name = route.name
    task = "roles" if re.search("roles|srl:", name) else "mlf"
    corpus = project.corpora.get(name=WITH_ROLES if task == "roles" else WITH_MLFS)
    disputed = Round.objects.filter(sentence__corpus=corpus, task=task, state="disputed")
    keyed = {
        "member|reset": lambda: project.memberships.get(user__username="second").pk,
        "invitation": lambda: project.invitations.first().pk,
        "token": lambda: ApiToken.objects.values_list("pk", flat=True).first() or 1,
        "jobs:": lambda: project.jobs.first().pk,
        "release": lambda: project.releases.first().pk,
    }
    makers = {
        "project_id": lambda: project.pk,
        "task": lambda: task,
        "corpus_id": lambda: corpus.pk,
        "layer_id": lambda: setup_of(corpus, task).layer_id,
        "sentence_id": lambda: (
            (disputed[0].sentence if "dispute" in name else corpus.sentences.get(number=2)).pk
        ),
        "number": lambda: project.rule_sets.filter(origin="learned").last().number,
        "other": lambda: 1,
        "index": lambda: 1,
        "name": lambda: "ARG0" if name.endswith("role") else "evt",
        "secret": lambda: "unknown",
        "assignment_id": lambda: Assignment.objects.filter(corpus=corpus).first().pk,
        "correction_id": lambda: project.corrections.first().pk,
        "comment_id": lambda: Comment.objects.get(thread__sentence__corpus=corpus).pk,
        "thread_id": lambda: Comment.objects.get(thread__sentence__corpus=corpus).thread_id,
        "flag_id": lambda: Flag.objects.get(sentence__corpus=corpus).pk,
        "pk": lambda: next(make() for words, make in keyed.items() if re.search(words, name)),
    }
    return {each: makers[each]() for each in route.parameters}


def query_for(route, project):
    """What the route cannot do without."""
    if "comparison" in route.name:
        return {"against": project.releases.last().pk}
    if "export" in route.name or route.name == "learner:api-rule-matches":
        return {"to": "mlf", "corpus": project.corpora.get(name=WITH_MLFS).pk}
    return {
        "learner:diff": {"against": 1},
        "annotator:api-ask": {"question": "object(_,_,X)"},
        "annotator:api-agreement-cases": {"key": "missing object"},
        "srl:api-why": {"predicate": 2, "token": 1},
    }.get(route.name)


def address_of(route, project):
    return reverse(route.name, kwargs=arguments_for(route, project), query=query_for(route, project))


def read(client, address):
    """A GET that must succeed, with all of a download written."""
    response = client.get(address)
    assert response.status_code in (200, 302), address
    response.getvalue()


def readable_addresses(project):
    """One for each route that answers an admin's GET."""
    routes = (each for each in all_routes() if "get" in each.methods and each.status_of_get < 400)
    return [address_of(route, project) for route in routes]
