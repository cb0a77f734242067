"""Odd values get a definite answer, at routes that take a plain value."""

import json
from itertools import product

import pytest
from django.urls import reverse

from tests.annotator.samples import clause
from tests.unrouted import ON_PURPOSE

ODD_JSON = [
    "null",
    "true",
    "1.5",
    "1e999",
    "-1",
    "9" * 30,
    '"\\u0000"',
    '"\\ud800"',
    '"²"',
    "[[]]",
    "[1e999]",
    "{}",
]
ODD_TEXT = ["9" * 30, "9" * 5000, "-1", "²", "nan"]
CORPUS = "the corpus's key"
# Each with the status for a plain body, and the odd values that mean something there.
BODIES = {
    "relearn/": ({"target": CORPUS, "training": [], "learner": "basic"}, 202, {"training": ["{}"]}),
    "rule-sets/": (
        {"name": "mine", "text": "% nothing"},
        201,
        {"name": ["1.5", "1e999", "-1", "9" * 30, '"²"']},
    ),
    "rule-sets/1/use/": ({"corpus": CORPUS}, 202, {}),
    "members/": ({"username": "outsider", "role": "viewer"}, 201, {}),
    "invitations/": ({"role": "viewer"}, 201, {}),
}
# Each with a plain value, the status for odd text, and that for text of thousands of characters.
ADDRESSES = {
    "/projects/{value}/jobs/": ("{project}", 404, 404),
    "/projects/{project}/jobs/{value}/": ("{job}", 404, 404),
    "/projects/{project}/jobs/?page={value}": ("1", 200, 200),
    "/projects/{project}/jobs/?kind={value}": ("import", 200, 200),
    "/projects/{project}/rules/{value}/": ("1", 404, 404),
    "/projects/{project}/sentences/?corpus={value}": ("{corpus}", 404, 404),
    "/projects/{project}/sentences/?page={value}": ("1", 200, 200),
    "/projects/{project}/sentences/?word={value}": ("bark", 200, 200),
    "/projects/{project}/sentences/?annotator={value}": ("admin", 200, 404),
    "/projects/{project}/exports/file/?to=mlf&corpus={value}": ("{corpus}", 404, 404),
    "/api/projects/{value}/jobs/": ("{project}", 404, 404),
    "/api/projects/{project}/jobs/{value}/": ("{job}", 404, 404),
    "/api/projects/{project}/jobs/?page={value}": ("1", 404, 404),
    "/api/projects/{project}/jobs/?kind={value}": ("import", 200, 200),
    "/api/projects/{project}/rule-sets/{value}/text/": ("1", 404, 404),
    "/api/projects/{project}/sentences/?corpus={value}": ("{corpus}", 400, 400),
    "/api/projects/{project}/sentences/?page={value}": ("1", 404, 404),
    "/api/projects/{project}/sentences/?word={value}": ("bark", 200, 400),
    "/api/projects/{project}/sentences/?annotator={value}": ("admin", 200, 400),
    "/api/projects/{project}/export/?to=mlf&corpus={value}": ("{corpus}", 400, 400),
}


@pytest.fixture
def corpus(project, import_files):
    return import_files(project, {"a.conllu": clause("1")})


@pytest.fixture
def api(admin, as_user):
    return as_user(admin)


@pytest.mark.parametrize("route", BODIES)
def test_odd_values_in_a_body(project, corpus, api, outsider, route):
    def status(text):
        text = text.replace(json.dumps(CORPUS), str(corpus.pk))
        address = f"/api/projects/{project.pk}/{route}"
        return api.post(address, text, content_type="application/json").status_code

    body, taken, meaningful = BODIES[route]
    for text in [*ODD_JSON, "[" * 100_000]:
        assert status(text) == 400, text[:40]
    for name, odd in product(body, ODD_JSON):
        expected = taken if odd in meaningful.get(name, ()) else 400
        assert status(json.dumps(body | {name: "?"}).replace('"?"', odd)) == expected, (name, odd)
    assert status(json.dumps(body)) == taken


@pytest.mark.parametrize("address", ADDRESSES)
def test_odd_values_in_an_address(project, corpus, api, address):
    keys = {"project": project.pk, "corpus": corpus.pk, "job": project.jobs.first().pk}

    def status(value, **options):
        return api.get(address.format(value=value, **keys), **options).status_code

    plain, for_odd, for_long = ADDRESSES[address]
    assert status(plain.format(**keys), follow=True) == 200
    assert status("\0") == 400
    for odd in ODD_TEXT:
        assert status(odd, headers=ON_PURPOSE) == (for_long if len(odd) > 1000 else for_odd), odd[:40]


def test_a_fraction_is_no_corpus_id(project, corpus, api):
    assert api.post(f"/api/projects/{project.pk}/relearn/", {"target": corpus.pk + 0.5}).status_code == 400


@pytest.mark.parametrize("odd", ["\0", *ODD_TEXT], ids=lambda odd: ascii(odd[:8]))
def test_odd_values_at_the_login(db, client, odd):
    for data in ({"username": odd, "password": "x"}, {"username": "x", "password": odd, "next": odd}):
        assert client.post(reverse("projects:login"), data).status_code == 200
