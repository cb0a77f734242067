import pytest
from playwright.sync_api import expect

from tests.annotator.agreement.test_reports import ANN, OLD, PLAYS, PLAYS_TAPES, label
from tests.annotator.samples import annotate, correct_roles
from tests.annotator.teamwork import queries_of
from tests.test_accessibility import grave_findings


@pytest.fixture
def api(project):
    return f"/api/projects/{project.pk}/agreement"


@pytest.fixture
def dispute(people):
    def make(sentence):
        annotate(sentence, people[0], ANN, PLAYS_TAPES, OLD)
        annotate(sentence, people[1], ANN, PLAYS)

    return make


def said(client, url, **query):
    """What the people said in the first case of each disagreement."""
    report = client.get(url).json()["unassisted" if query else "assisted"]
    return {
        each["title"]: [
            statement["words"]
            for statement in client.get(f"{url}cases/", {"key": each["key"], **query}).json()["results"][0][
                "statements"
            ]
        ]
        for each in report["disagreements"]
    }


def test_each_disagreement_about_facts_leads_to_its_cases(as_user, curator, api, sentences, dispute):
    dispute(sentences[0])
    assert said(as_user(curator), f"{api}/mlf/") == {
        "evt with other arguments": [
            "evt “plays” (subject “Ann”, object “tapes”)",
            "evt “plays” (subject “Ann”)",
        ],
        "prop missing": ["prop “old” (bearer “tapes”)", ""],
    }


def test_each_disagreement_about_roles_leads_to_its_cases(as_user, curator, api, sentences, people):
    sentences[0].rounds.update(assisted=False)
    label(sentences[0], people[0], {4: "ARG2"})
    label(sentences[0], people[1], {4: "ARG1"})
    sentences[1].rounds.update(assisted=False)
    correct_roles(sentences[1], people[0], ())
    label(sentences[1], people[1], {4: "ARG1"})
    assert said(as_user(curator), f"{api}/roles/", assisted="false") == {
        "ARG1 or ARG2": ["“tapes” is ARG2 of “plays”", "“tapes” is ARG1 of “plays”"],
        "Predicate unmarked": ["", "“plays” is play.01"],
    }


def test_cases_are_assisted_unless_asked_otherwise(as_user, curator, api, sentences, dispute):
    dispute(sentences[0])
    client, url = as_user(curator), f"{api}/mlf/cases/"
    assert client.get(url, {"key": "missing prop"}).json()["results"][0]["tokens"] == [3, 4]
    assert client.get(url, {"key": "missing prop", "assisted": "false"}).status_code == 404
    assert client.get(url).status_code == 400


def test_an_annotator_sees_none_of_it(as_user, annotator, project, api):
    for url in (f"/projects/{project.pk}/agreement/", f"{api}/mlf/", f"{api}/mlf/cases/?key=missing+prop"):
        assert as_user(annotator).get(url).status_code == 403


def test_more_rounds_take_no_more_queries(as_user, curator, project, api, sentences, dispute):
    client, page = as_user(curator), f"/projects/{project.pk}/agreement/"
    urls = (page, f"{page}?key=missing+prop", f"{api}/mlf/cases/?key=missing+prop")
    counts = []
    for added in (sentences[:1], sentences[1:]):
        for sentence in added:
            dispute(sentence)
        counts.append([queries_of(client, url) for url in urls])
    assert counts[0] == counts[1]


def test_the_sentences_are_a_click_away(site, page, log_in, curator, project, sentences, dispute):
    dispute(sentences[0])
    log_in(page, curator)
    page.goto(f"{site}/projects/{project.pk}/agreement/")
    expect(page.get_by_role("row", name="With suggestions")).to_contain_text("0.400")
    page.get_by_role("link", name="prop missing").click()
    expect(page.locator("article mark")).to_have_text(["old tapes"])
    expect(page.locator("article dd")).to_have_text(["prop “old” (bearer “tapes”)", "nothing"])
    assert grave_findings(page) == []
    page.go_back()
    assert grave_findings(page) == []
