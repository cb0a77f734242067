import json

import pytest
from django.core.files.base import ContentFile
from playwright.sync_api import expect

from tests.annotator.review.sample import TREES
from tests.treebank.test_rolesets import XML


def described(**meanings):
    return json.dumps({f"{verb}.01": {"name": text, "roles": {}} for verb, text in meanings.items()})


@pytest.fixture
def corpus(project, import_files):
    return import_files(project, {"tapes.conllu": TREES})


@pytest.fixture
def path(project):
    return f"/api/projects/{project.pk}/rolesets/"


@pytest.fixture
def upload(as_user, curator, path):
    def post(*texts, user=curator):
        files = [ContentFile(text.encode(), f"file{number}") for number, text in enumerate(texts)]
        return as_user(user).post(path, {"files": files}, format="multipart")

    return post


def test_a_later_description_replaces_the_earlier_with_its_aliases(project, upload):
    assert upload(XML, described(sleep="rest")).json() == {"senses": 2}
    assert upload(described(play="have fun")).json() == {"senses": 2}
    assert set(project.rolesets.values_list("lemma", "meaning")) == {("play", "have fun"), ("sleep", "rest")}


def test_one_faulty_file_adds_nothing(project, upload):
    response = upload(XML, "{\n,")
    assert response.status_code == 400
    assert response.json()["detail"].startswith("file1:2:1: the JSON is broken")
    assert not project.rolesets.exists()


def test_curators_change_them(as_user, path, upload, annotator, curator, outsider):
    assert upload(XML, user=annotator).status_code == 403
    upload(XML)
    assert as_user(outsider).get(path).status_code == 404
    assert as_user(annotator).delete(path).status_code == 403
    assert as_user(curator).delete(path).status_code == 204
    assert as_user(annotator).get(path).json() == {"senses": 0}


def test_a_sentence_comes_with_the_rolesets_of_its_words(as_user, project, viewer, upload, corpus):
    upload(XML, described(sleep="rest"))
    sentence = corpus.sentences.get(number=2)
    review = as_user(viewer).get(f"/api/projects/{project.pk}/sentences/{sentence.pk}/roles/").json()
    assert review["rolesets"] == [{"lemma": "sleep", "sense": "sleep.01", "meaning": "rest", "roles": {}}]


def test_the_roles_page_adds_and_removes_them(page, site, log_in, project, curator, corpus):
    log_in(page, curator)
    page.goto(f"{site}/projects/{project.pk}/roles/")
    card = page.locator("#rolesets")
    card.locator("input").set_input_files({"name": "a.xml", "mimeType": "text/xml", "buffer": XML.encode()})
    card.get_by_role("button", name="Add").click()
    expect(card).to_contain_text("describes 1 sense with")
    page.wait_for_load_state()
    page.on("dialog", lambda dialog: dialog.accept())
    card.get_by_role("button", name="Remove all").click()
    expect(card).to_contain_text("With a PropBank frames file")
