import pytest
from django.apps import apps
from django.urls import reverse

from annotator.flags import raise_flag
from annotator.models import Attempt, Revision, RuleSet
from annotator.rounds import set_plan
from annotator.rule_sets import add_rule_set, read_rules, use_rule_set
from tests.annotator.samples import annotate
from tests.annotator.teamwork import join, queries_of

BARK = {"type": "evt", "identifiers": ["e-2", "i-1"]}
NOT, HOLDS = ({"type": name, "identifiers": ["e-2"]} for name in ("not", "holds"))


@pytest.fixture
def api(project):
    return f"/api/projects/{project.pk}/"


@pytest.fixture
def client(as_user, annotator):
    return as_user(annotator)


@pytest.fixture
def url(api, sentences):
    return lambda number=1, task="mlf": f"{api}sentences/{sentences[number - 1].pk}/{task}/practice/"


def test_feedback_names_what_is_right_missed_and_extra(client, url):
    assert client.post(url(), {"content": [BARK, HOLDS]}).json() == {
        "score": 0.5,
        "right": ["evt “bark” (subject “Dogs1”)"],
        "missed": ["not (negated “bark”)"],
        "extra": ["holds (event “bark”)"],
        "unscored": [],
        "counted": True,
    }


def test_a_key_beyond_any_row_is_no_exercise(client, project, api):
    key = 10**30
    address, page = (
        f"{api}sentences/{key}/mlf/practice/",
        reverse("annotator:review", args=[project.pk, key, "mlf"]),
    )
    answers = client.get(address), client.post(address, {"content": []}), client.get(f"{page}?practice")
    assert [each.status_code for each in answers] == [404] * 3


def test_roles_are_scored_by_their_arguments(client, url):
    frame = {"predicate": 2, "arguments": [{"token": 1, "role": "ARG1"}]}
    feedback = client.post(url(task="roles"), {"content": [frame]}).json()
    assert feedback["missed"] + feedback["extra"] == [
        "“Dogs1” is ARG0 of “bark”",
        "“Dogs1” is ARG1 of “bark”",
    ]
    assert feedback["score"] == 0


def test_types_that_the_gold_does_not_cover_are_neither_offered_nor_scored(client, url):
    Revision.objects.filter(annotation__task="mlf").update(covers=["evt", "not"])
    assert client.get(url()).json()["start"] == [BARK]
    feedback = client.post(url(), {"content": [BARK, NOT, HOLDS]}).json()
    assert (feedback["score"], feedback["unscored"]) == (1, ["holds (event “bark”)"])


def test_neither_the_gold_nor_later_rules_show(client, url, project, corpus, run_jobs):
    text = "v=[word:'bark'] ==> not(v)."
    learned = add_rule_set(project, "learned", RuleSet.Origin.LEARNED, text, read_rules(project, text))
    use_rule_set(corpus.layers.get(), learned)
    run_jobs()
    [suggested] = client.get(url().removesuffix("practice/")).json()["suggestion"]["content"]
    assert suggested["type"] == "not"
    mlf, roles = client.get(url()), client.get(url(task="roles"))
    assert BARK in mlf.json()["start"]
    assert roles.json()["start"] == [{"predicate": 2, "sense": "", "arguments": []}]
    for secret in ('"not"', "ARG0", "bark.01", "curator"):
        assert secret not in mlf.text + roles.text


def test_an_attempt_changes_nothing_else(client, url):
    def rows():
        models = set(apps.get_app_config("annotator").get_models()) - {Attempt}
        return {model: list(model.objects.order_by("pk").values()) for model in models}

    before = rows()
    client.get(url())
    client.post(url(), {"content": [HOLDS]})
    assert (rows(), Attempt.objects.count()) == (before, 1)


def test_a_malformed_answer_is_refused_and_does_not_count(client, url):
    answer = client.post(url(), {"content": [{"type": "not", "identifiers": ["e-9"]}]})
    assert (answer.status_code, Attempt.objects.count()) == (400, 0)


def test_next_passes_over_what_was_tried_and_goes_round(client, api, url, sentences):
    def after(number):
        query = {"after": sentences[number - 1].pk} if number else {}
        return client.get(f"{api}practice/mlf/next/", query).json()["sentence"]

    client.post(url(1), {"content": []})
    assert [after(0), after(2), after(3)] == [sentences[index].pk for index in (1, 2, 1)]
    client.post(url(3), {"content": []})
    assert after(2) is None


def test_a_sentence_of_handy_length_comes_first(client, api, corpus, sentences):
    corpus.sentences.filter(number=3).update(length=12)
    assert client.get(f"{api}practice/mlf/next/").json() == {"sentence": sentences[2].pk}


def test_own_flagged_and_unsettled_sentences_are_no_exercises(
    client, api, url, corpus, sentences, annotator, curator
):
    annotate(sentences[0], annotator, "holds(e-2)")
    annotate(sentences[0], curator, "not(e-2)")
    raise_flag(sentences[1], curator)
    annotate(sentences[2], curator)
    set_plan(corpus, "mlf", double_share=100)
    annotate(sentences[3], curator, "not(e-2)")
    assert client.get(f"{api}practice/mlf/next/").json() == {"sentence": None}
    for number in range(1, 5):
        assert (
            client.get(url(number)).status_code
            == client.post(url(number), {"content": []}).status_code
            == 404
        )


def test_first_attempts_make_the_progress_that_the_person_and_curators_see(
    client, as_user, project, curator, api, url, monkeypatch
):
    monkeypatch.setattr("annotator.practice.progress.RECENT", 1)
    client.post(url(1), {"content": [BARK, HOLDS]})
    assert not client.post(url(1), {"content": [BARK, NOT]}).json()["counted"]
    client.post(url(2), {"content": [BARK, NOT]})
    [own] = client.get(f"{api}practice/").json()
    assert (own["user"], own["sentences"], own["score"], own["recent_score"]) == ("annotator", 2, 0.75, 1)
    assert as_user(curator).get(f"{api}practice/").json() == [own]
    assert as_user(join(project, "second")).get(f"{api}practice/").json() == []
    assert "75.0%" in client.get(f"/projects/{project.pk}/practice/").text


def test_more_attempts_take_no_more_queries(as_user, project, curator, url):
    client, counts = as_user(curator), []
    for name in ("ann", "bo"):
        as_user(join(project, name)).post(url(), {"content": []})
        counts.append(queries_of(client, f"/projects/{project.pk}/practice/"))
    assert counts[0] == counts[1]
