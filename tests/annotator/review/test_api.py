import pytest

from annotator.models import Gold, Revision
from annotator.rounds import set_plan
from tests.annotator.review.sample import FRAMES, SUGGESTED, gold_of

ANN = {"type": "object", "identifiers": ["i-1"]}
PASSIVE = {"type": "evt", "identifiers": ["e-2", None, "i-4"]}


@pytest.fixture
def api(project):
    return f"/api/projects/{project.pk}/"


@pytest.fixture
def first(api, sentences):
    return f"{api}sentences/{sentences[0].pk}/"


@pytest.fixture
def client(as_user, annotator):
    return as_user(annotator)


def frame(sense="play.01", role="ARG0", token=1):
    return {"predicate": 2, "sense": sense, "arguments": [{"token": token, "role": role}]}


def test_a_sentence_comes_with_its_tree_and_neighbours(client, first, sentences):
    sentence = client.get(f"{first}mlf/").json()["sentence"]
    assert sentence["tokens"][1] == {
        "form": "plays",
        "lemma": "play",
        "tag": "VBZ",
        "upos": "VERB",
        "morph": "",
    }
    assert sentence["tree"]["nodes"][2] == {"id": 3, "parent": 4, "edge": "amod", "category": "JJ"}
    assert (sentence["before"], sentence["after"]) == (None, {"id": sentences[1].pk, "text": "Bo sleeps"})


def test_without_gold_the_editor_starts_from_the_suggestion(client, first, suggestions):
    review = client.get(f"{first}mlf/").json()
    assert (review["version"], review["gold"]) == (0, None)
    assert review["start"] == review["suggestion"]["content"]
    assert review["start"][1] == {"type": "evt", "identifiers": ["e-2", "i-1", "i-4"]}
    assert review["frames"][0]["arguments"][1] == {"token": 4, "role": "ARG2"}


def test_gold_is_completed_only_by_the_types_that_it_does_not_cover(client, first, suggestions):
    assert client.put(f"{first}mlf/", {"version": 0, "content": [ANN]}).json()["start"] == [ANN]
    Revision.objects.update(covers=["object", "evt"])
    assert client.get(f"{first}mlf/").json()["start"] == [
        ANN,
        {"type": "prop", "identifiers": ["r-3", "i-4"]},
    ]


def test_roles_without_gold_or_suggestion_start_from_the_file(client, api, project, import_files):
    rows = "1 Bo Bo PROPN NNP _ 2 nsubj _ _ _ ARG0\n2 plays play VERB VBZ _ 0 root _ _ play.01 V\n\n"
    sentence = import_files(project, {"roles.conllu": rows.replace(" ", "\t")}).sentences.get()
    Gold.objects.all().delete()
    assert client.get(f"{api}sentences/{sentence.pk}/roles/").json()["start"] == [frame()]


@pytest.mark.parametrize(("task", "gold"), [("mlf", SUGGESTED), ("roles", FRAMES)])
def test_accepting_a_suggestion(client, first, sentences, suggestions, task, gold):
    start = client.get(f"{first}{task}/").json()["start"]
    body = {"version": 0, "content": start, "suggestion_set": suggestions[task].pk}
    saved = client.put(f"{first}{task}/", body).json()
    assert (saved["gold"]["annotator"], saved["gold"]["content"]) == ("annotator", start)
    assert gold_of(sentences[0], task) == gold
    assert Gold.objects.get().origin == "accepted"


def test_a_stale_save_is_refused_with_the_current_state(client, as_user, curator, first):
    version = as_user(curator).put(f"{first}mlf/", {"version": 0, "content": [ANN]}).json()["version"]
    refused = client.put(f"{first}mlf/", {"version": 0, "content": [PASSIVE]})
    assert refused.status_code == 409
    assert (refused.json()["current"]["version"], refused.json()["current"]["start"]) == (version, [ANN])

    assert client.put(f"{first}mlf/", {"version": version, "content": [PASSIVE]}).status_code == 200
    revisions = client.get(f"{first}mlf/revisions/").json()["results"]
    assert [(each["annotator"], each["content"]) for each in revisions] == [
        ("curator", [ANN]),
        ("annotator", [PASSIVE]),
    ]


@pytest.mark.parametrize(
    ("task", "content", "cause"),
    [
        ("mlf", [{"type": "thing", "identifiers": ["i-1"]}], "not a fact type"),
        ("mlf", [{"type": "object", "identifiers": ["i-9"]}], "no token 9"),
        ("mlf", [{"type": "object", "identifiers": ["Ann"]}], "expected an identifier"),
        ("mlf", [{"type": "object", "identifiers": [None]}], "unsaid"),
        ("mlf", [{"type": "prop", "identifiers": ["r-3"]}], "wrong number"),
        ("mlf", [None], "null"),
        ("mlf", [ANN] * 5001, "no more than 5000"),
        ("mlf", "object", "Expected a list"),
        *(("roles", [frame(sense=text)], "cannot be") for text in ["_", "a b", "a\tb", "a|b", "a\u2028b"]),
        *(("roles", [frame(role=text)], "cannot be") for text in ["_", "A 0", "A0\nA1", "A0|A1", "A\xa00"]),
        *(("roles", [frame(role=text)], "no role") for text in ["V", "C-V"]),
        ("roles", [frame(role="")], "blank"),
        ("roles", [frame(token=6)], "no token 6"),
        ("roles", [frame(), frame()], "two frames"),
    ],
)
def test_bad_content_is_refused_with_its_cause(client, first, task, content, cause):
    response = client.put(f"{first}{task}/", {"version": 0, "content": content})
    assert (response.status_code, Revision.objects.count()) == (400, 0)
    assert cause in response.text


@pytest.mark.parametrize(("task", "content"), [("mlf", [ANN]), ("roles", [frame()])])
def test_a_brief_answer_has_what_the_save_changed(client, first, task, content):
    answer = client.put(f"{first}{task}/", {"version": 0, "content": content, "brief": True}).json()
    review = client.get(f"{first}{task}/").json()
    assert answer == {name: review[name] for name in ("version", "gold", "drafts")}
    assert answer["gold"]["content"] == review["start"] == content


def test_a_save_in_a_round_is_answered_in_full(client, first, sentences):
    set_plan(sentences[0].corpus, "mlf", double_share=100)
    answer = client.put(f"{first}mlf/", {"version": 0, "content": [ANN], "brief": True}).json()
    assert answer == client.get(f"{first}mlf/").json()
    assert answer["entry"]["content"] == [ANN]


def test_the_suggestion_set_must_be_one_for_this_task(client, first, suggestions):
    body = {"version": 0, "content": [], "suggestion_set": suggestions["roles"].pk}
    assert "no such suggestions" in client.put(f"{first}mlf/", body).json()["suggestion_set"][0]


def test_viewers_only_read_and_outsiders_see_nothing(as_user, viewer, outsider, first):
    body = {"version": 0, "content": []}
    assert as_user(viewer).get(f"{first}mlf/").status_code == 200
    assert as_user(viewer).put(f"{first}mlf/", body).status_code == 403
    assert as_user(outsider).get(f"{first}mlf/").status_code == 404


@pytest.mark.parametrize("path", ["mlf/", "roles/", "mlf/revisions/"])
def test_a_sentence_is_not_reached_through_another_project(as_user, outsider, sentences, path):
    elsewhere = outsider.memberships.get().project_id
    url = f"/api/projects/{elsewhere}/sentences/{sentences[0].pk}/{path}"
    assert as_user(outsider).get(url).status_code == 404


def test_typed_facts_are_parsed(client, first):
    text = "object(Ann,r-1,i-1).\r\n\r\n evt(plays, e-2, [_, i-4])"
    assert client.post(f"{first}mlf/parse/", {"text": text}).json() == {"facts": [ANN, PASSIVE]}
    refused = client.post(f"{first}mlf/parse/", {"text": "prop(new,r-3,i-4)"})
    assert "token 3 is old" in refused.json()["detail"]


def test_the_scheme_lists_fact_types_and_roles(client, api):
    scheme = client.get(f"{api}scheme/").json()
    event = next(each for each in scheme["fact_types"] if each["name"] == "evt")
    assert (event["host"], event["layout"], event["arguments"][0]) == ("e", "open list", "subject")
    assert "ARGM-TMP" in [role["name"] for role in scheme["roles"]]
