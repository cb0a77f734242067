"""Whatever a client sends, the answer is no server error."""

import json

import pytest
from django.urls import reverse

from tests.annotator.samples import clause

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
ODD_TEXT = ["\0", "9" * 30, "9" * 5000, "-1", "²", "nan"]


@pytest.fixture
def corpus(project, import_files):
    return import_files(project, {"a.conllu": clause("1")})


@pytest.fixture
def api(admin, as_user):
    client = as_user(admin)
    client.raise_request_exception = False
    return client


def test_odd_values_in_a_body(project, corpus, api):
    bodies = {
        "relearn/": {"target": corpus.pk, "training": [], "learner": "basic"},
        "rule-sets/": {"name": "mine", "text": "% nothing"},
        "rule-sets/1/use/": {"corpus": corpus.pk},
        "members/": {"username": "admin", "role": "viewer"},
        "invitations/": {"role": "viewer"},
    }
    for route, body in bodies.items():
        texts = [json.dumps(body | {name: "?"}).replace('"?"', odd) for name in body for odd in ODD_JSON]
        for text in [*texts, *ODD_JSON, "[" * 100_000]:
            response = api.post(f"/api/projects/{project.pk}/{route}", text, content_type="application/json")
            assert response.status_code in (201, 202, 400), (route, text[:80])


@pytest.mark.parametrize("prefix", ["", "/api"])
def test_odd_values_in_an_address(project, corpus, api, prefix):
    base = f"{prefix}/projects/{project.pk}"
    queries = [
        "sentences/?corpus=",
        "sentences/?page=",
        "sentences/?word=",
        "sentences/?annotator=",
        "jobs/?page=",
        "jobs/?kind=",
        "export/?to=mlf&corpus=",
    ]
    paths = [f"{prefix}/projects/{{}}/jobs/", f"{base}/jobs/{{}}/", f"{base}/rule-sets/{{}}/text/"]
    for path in [*paths, *(f"{base}/{query}{{}}" for query in queries)]:
        for odd in ODD_TEXT:
            assert api.get(path.format(odd)).status_code < 500, (path, odd[:40])


def test_a_fraction_is_no_corpus_id(project, corpus, api):
    assert api.post(f"/api/projects/{project.pk}/relearn/", {"target": corpus.pk + 0.5}).status_code == 400


@pytest.mark.parametrize("odd", ODD_TEXT, ids=lambda odd: ascii(odd[:8]))
def test_odd_values_at_the_login(db, client, odd):
    for data in ({"username": odd, "password": "x"}, {"username": "x", "password": odd, "next": odd}):
        assert client.post(reverse("projects:login"), data).status_code == 200
