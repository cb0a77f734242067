import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.models import Assignment, Claim, Round
from annotator.rounds import set_plan
from tests.annotator.queues.asking import give
from tests.annotator.samples import annotate, clauses


@pytest.fixture
def api(project):
    return f"/api/projects/{project.pk}/"


@pytest.fixture
def queue(api, corpus):
    return f"{api}corpora/{corpus.pk}/mlf/"


def test_next_claims_and_can_bring_the_sentence(people, as_user, api, queue):
    ann, bob, _ = people
    first, second = ann.sentence(1).pk, ann.sentence(2).pk
    assert as_user(ann.user).post(f"{queue}next/").json() == {
        "sentence": first,
        "taken": False,
        "review": None,
    }
    client = as_user(bob.user)
    answer = client.post(f"{queue}next/", {"after": first, "review": True}).json()
    assert answer == {
        "sentence": second,
        "taken": True,
        "review": client.get(f"{api}sentences/{second}/mlf/").json(),
    }


def test_next_refuses_what_makes_no_sense(as_user, annotator, queue, project, import_files):
    client, stranger = as_user(annotator), import_files(project, {"b.conllu": clauses(1)}).sentences.get()
    assert client.get(f"{queue}next/").status_code == 405
    assert client.post(f"{queue}next/", {"after": "x"}).status_code == 400
    assert client.post(f"{queue}next/", {"after": stranger.pk}).status_code == 404


def test_a_viewer_claims_nothing(people, as_user, viewer, queue):
    client, first = as_user(viewer), people[0].sentence(1).pk
    assert client.post(f"{queue}next/").json()["sentence"] == first
    assert f"/{first}/mlf/" in client.get(f"{queue.removeprefix('/api')}next/").url
    assert not Claim.objects.exists()


def test_the_page_claims_once_and_says_why_nothing_is_left(people, as_user, queue):
    ann, bob, _ = people
    page = f"{queue.removeprefix('/api')}next/"
    assert as_user(ann.user).get(page).url == as_user(ann.user).get(page).url
    assert bob.work() == [2, 3, 4, 5, 6, 7, 8]
    assert "Nothing for you now" in as_user(bob.user).get(page).text
    ann.work()
    assert "All done" in as_user(bob.user).get(page).text


def test_a_plan_is_changed_field_by_field(as_user, admin, queue):
    client, url = as_user(admin), f"{queue}plan/"
    client.put(url, {"double_share": 50})
    client.put(url, {"order": "informative"})
    assert client.put(url, {"annotators": 1}).status_code == 400
    assert client.get(url).json() == {
        "order": "informative",
        "double_share": 50,
        "annotators": 2,
        "unassisted_share": 0,
    }
    assert Round.objects.count() == 4


@pytest.mark.parametrize(
    ("choice", "title", "numbers"),
    [
        ({}, "The whole corpus", [1, 2, 3, 4, 5, 6, 7, 8]),
        ({"first": 7, "last": 99}, "Sentences 7 to 8", [7, 8]),
        ({"search": "word=Dogs3&page=2"}, "Search: word Dogs3", [3]),
    ],
)
def test_assigning_and_withdrawing(people, corpus, as_user, admin, api, choice, title, numbers):
    client, chosen = as_user(admin), choice if "search" in choice else {"corpus": corpus.pk, **choice}
    (made,) = client.post(f"{api}assignments/", {"people": ["ann"], **chosen}).json()["assignments"]
    assert (made["title"], made["assignee"], made["waiting"]) == (title, "ann", len(numbers))
    assert people[0].work(len(numbers)) == numbers
    assert client.get(f"{api}assignments/").json()["results"] == [
        made | {"saved": len(numbers), "waiting": 0}
    ]
    progress = {each["username"]: each["mlf"] for each in client.get(f"{api}workloads/").json()}
    assert progress == {"admin": 0, "ann": len(numbers), "bob": 0, "cem": 0}
    assert client.delete(f"{api}assignments/{made['id']}/").status_code == 204
    assert not Assignment.objects.exists()


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ({"people": ["viewer"]}, "may not annotate"),
        ({"people": ["outsider"]}, "no member outsider"),
        ({"people": []}, "Choose at least one person"),
        ({"first": 3, "last": 2}, "comes after the last"),
        ({"first": 9}, "no such sentences"),
        ({"search": "word=x"}, "either a corpus or a search"),
    ],
)
@pytest.mark.usefixtures("viewer", "outsider")
def test_a_bad_assignment_is_refused(corpus, as_user, admin, api, wanted, cause):
    answer = as_user(admin).post(f"{api}assignments/", {"people": ["admin"], "corpus": corpus.pk} | wanted)
    assert (answer.status_code, cause in answer.text) == (400, True)
    assert not Assignment.objects.exists()


def test_the_team_page_counts_a_search_and_survives_a_bad_one(corpus, project, as_user, admin):
    client, url = as_user(admin), f"/projects/{project.pk}/team/"
    assert "1 sentence found" in client.get(url, {"word": "Dogs3"}).text
    assert "cannot be read" in client.get(url, {"split": "none"}).text
    assert f"search: corpus {corpus.name}<" in client.get(url, {"corpus": corpus.pk}).text


def test_the_team_page_shows_what_a_plan_has_shared(corpus, project, as_user, admin, annotator):
    client, url = as_user(admin), f"/projects/{project.pk}/team/"
    assert "Shared sentences" not in client.get(url).text
    set_plan(corpus, "mlf", double_share=100)
    for person in (admin, annotator):
        annotate(corpus.sentences.first(), person)
    assert f"Shared sentences: 1 agreed, {corpus.sentence_count - 1} open." in client.get(url).text


@pytest.mark.parametrize(
    "path", ["/projects/{}/team/", "/api/projects/{}/assignments/", "/api/projects/{}/workloads/"]
)
def test_queries_do_not_grow_with_rows(people, project, as_user, admin, path):
    client, counts = as_user(admin), []
    for assignees in (people[:1], people):
        give([1, 2], *assignees)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path.format(project.pk)).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
