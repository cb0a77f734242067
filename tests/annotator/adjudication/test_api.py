import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.annotations import save_annotation
from tests.annotator.adjudication.versions import ANN, VERSIONS, disagree, disagree_briefly
from tests.annotator.review.sample import SUGGESTED, facts, gold_of


def sides(dispute):
    return [
        [(each["annotators"], [tuple(claim.values()) for claim in each["claims"]]) for each in alternatives]
        for alternatives in (difference["alternatives"] for difference in dispute["differences"])
    ]


def test_an_mlf_dispute_has_the_agreed_facts_and_a_choice_for_each_difference(
    as_user, curator, annotator, bea, enter, first
):
    disagree(enter, annotator, bea, "mlf")
    dispute = as_user(curator).get(f"{first}mlf/dispute/").json()
    assert [fact["identifiers"] for fact in dispute["agreed"]] == [["i-1"], ["i-4"]]
    assert sides(dispute) == [
        [(["annotator"], [("evt", ["e-2", "i-1", "i-4"])]), (["bea"], [("evt", ["e-2", "i-1", "i-5"])])],
        [(["annotator"], [("prop", ["r-3", "i-4"])]), (["bea"], [])],
        [(["annotator"], []), (["bea"], [("object", ["i-5"])])],
    ]


def test_a_dispute_on_roles_leaves_the_sense_empty(as_user, curator, annotator, bea, enter, first):
    disagree(enter, annotator, bea, "roles")
    dispute = as_user(curator).get(f"{first}roles/dispute/").json()
    assert dispute["agreed"] == [{"predicate": 2, "sense": "", "arguments": [{"token": 1, "role": "ARG0"}]}]
    assert sides(dispute)[:2] == [
        [(["annotator"], [(2, 0, "play.01")]), (["bea"], [(2, 0, "play.11")])],
        [(["annotator"], [(2, 4, "ARG1")]), (["bea"], [(2, 4, "ARG2")])],
    ]


@pytest.mark.parametrize("task", VERSIONS)
def test_a_decision_makes_the_gold_once(as_user, curator, admin, annotator, bea, enter, first, api, task):
    disagree(enter, annotator, bea, task)
    client, url = as_user(curator), f"{first}{task}/dispute/"
    dispute = client.get(url).json()
    decision = {"version": dispute["version"], "content": dispute["agreed"]}
    gold = client.put(url, decision).json()["gold"]
    assert (gold["origin"], gold["annotator"], gold["content"]) == (
        "adjudicated",
        "curator",
        dispute["agreed"],
    )
    assert client.put(url, decision).json()["gold"] == gold == client.get(f"{first}{task}/").json()["gold"]
    assert as_user(admin).put(url, decision).status_code == 409
    assert (client.get(url).status_code, client.get(f"{api}disputes/").json()["count"]) == (404, 0)


def test_a_decision_on_changed_entries_is_refused(as_user, curator, annotator, bea, enter, first, sentences):
    disagree(enter, annotator, bea, "mlf")
    client, url = as_user(curator), f"{first}mlf/dispute/"
    version = client.get(url).json()["version"]
    enter(bea, "mlf", facts(ANN))
    assert client.put(url, {"version": version, "content": []}).status_code == 409
    assert gold_of(sentences[0]) is None


def test_the_next_dispute_goes_round_at_the_end(as_user, curator, annotator, bea, enter, api, sentences):
    for number in (0, 2):
        disagree_briefly(enter, annotator, bea, number)
    one, _, other = (sentence.pk for sentence in sentences)
    found = [
        as_user(curator).get(f"{api}sentences/{key}/mlf/dispute/").json()["next"] for key in (one, other)
    ]
    assert found == [other, one]


@pytest.mark.parametrize("prefix", ["", "/api"])
def test_the_list_takes_as_many_queries_for_more_disputes(
    as_user, curator, annotator, bea, enter, project, prefix
):
    client, counts = as_user(curator), []
    for number in range(3):
        disagree_briefly(enter, annotator, bea, number)
        with CaptureQueriesContext(connection) as queries:
            answer = client.get(f"{prefix}/projects/{project.pk}/disputes/")
        counts.append(len(queries))
    assert "Bo sleeps" in answer.text
    assert counts[1] == counts[2]


def test_the_list_counts_differences_and_is_filtered(as_user, curator, annotator, bea, enter, api):
    for task in VERSIONS:
        disagree(enter, annotator, bea, task)
    (row,) = as_user(curator).get(f"{api}disputes/?task=roles").json()["results"]
    assert (row["task"], row["annotators"], row["difference_count"]) == ("roles", ["annotator", "bea"], 4)


def test_an_entry_is_no_gold_and_only_its_author_builds_on_it(
    as_user, annotator, bea, enter, first, suggestions
):
    entry = enter(annotator, "mlf", facts(ANN))
    own, other = (as_user(user).get(f"{first}mlf/").json() for user in (annotator, bea))
    assert (own["gold"], own["version"], own["start"]) == (None, entry.pk, own["entry"]["content"])
    assert (other["entry"], other["version"], other["start"]) == (None, 0, other["suggestion"]["content"])


def test_agreed_gold_names_all_who_agreed_and_what_they_were_shown(
    as_user, viewer, annotator, bea, enter, first, suggestions, project, sentences
):
    content, shown = facts(*SUGGESTED), suggestions["mlf"]
    save_annotation(project, sentences[0], "mlf", annotator, content, version=0, suggestion_set=shown)
    enter(bea, "mlf", content)
    gold = as_user(viewer).get(f"{first}mlf/").json()["gold"]
    made_by = [(each["annotator"], each["suggested_by"]) for each in gold["made_by"]]
    assert (gold["origin"], made_by) == ("agreed", [("annotator", "a test"), ("bea", None)])
