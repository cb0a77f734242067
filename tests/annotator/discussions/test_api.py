import pytest

from annotator.annotations import adjudicate
from annotator.discussions.serializers import MAX_TEXT
from annotator.discussions.threads import add_comment
from annotator.flags import blocking_flags, raise_flag
from annotator.models import Thread
from annotator.rounds import dispute_version, round_of, set_plan
from tests.annotator.samples import annotate
from tests.annotator.teamwork import queries_of


@pytest.fixture
def api(project):
    return f"/api/projects/{project.pk}/"


@pytest.fixture
def url(api, sentence):
    return f"{api}sentences/{sentence.pk}/comments/"


@pytest.fixture
def question(sentence, annotator):
    return add_comment(sentence, annotator, "Passive?")


def texts(answer):
    return [[comment["text"] for comment in thread["comments"]] for thread in answer.json()["threads"]]


def test_a_reply_joins_its_thread_and_reopens_it(as_user, annotator, second, api, url, question):
    thread = question.thread_id
    assert as_user(annotator).put(f"{api}threads/{thread}/", {"resolved": True}).status_code == 204
    client = as_user(second)
    assert client.get(f"{api}threads/").json()["count"] == 0
    client.post(url, {"text": "Another matter"})
    assert texts(client.post(url, {"text": "No", "thread": thread})) == [
        ["Passive?", "No"],
        ["Another matter"],
    ]
    assert client.get(f"{api}threads/").json()["count"] == 2


def test_only_its_author_or_a_curator_resolves_a_thread(as_user, second, curator, api, url, question):
    for user, status in ((second, 403), (curator, 204)):
        answer = as_user(user).put(f"{api}threads/{question.thread_id}/", {"resolved": True})
        [thread] = as_user(user).get(url).json()["threads"]
        assert answer.status_code == status
        assert thread["may_resolve"] == bool(thread["resolved_at"]) == (status == 204)


def test_only_its_author_deletes_a_comment_and_replies_stay(as_user, annotator, admin, api, url, question):
    reply = add_comment(question.thread.sentence, admin, "No", question.thread)
    assert as_user(admin).delete(f"{api}comments/{question.pk}/").status_code == 403
    as_user(annotator).delete(f"{api}comments/{question.pk}/")
    assert texts(as_user(annotator).get(url)) == [["No"]]
    as_user(admin).delete(f"{api}comments/{reply.pk}/")
    assert not Thread.objects.exists()


@pytest.mark.parametrize("text", ["", " \n", "a\0b", "x" * (MAX_TEXT + 1), None], ids=range(5))
def test_a_comment_needs_a_text_within_the_limit(as_user, annotator, url, text):
    answer = as_user(annotator).post(url, {"text": text})
    assert (answer.status_code, list(answer.json())) == (400, ["text"])


def test_a_reply_cannot_join_another_sentences_thread(as_user, annotator, corpus, url):
    other = add_comment(corpus.sentences.get(number=2), annotator, "Elsewhere")
    assert as_user(annotator).post(url, {"text": "Hm", "thread": other.thread_id}).status_code == 404


def test_a_viewer_only_reads(as_user, viewer, url, question):
    assert texts(as_user(viewer).get(url)) == [["Passive?"]]
    assert as_user(viewer).post(url, {"text": "Hm"}).status_code == 403


def test_flags_are_resolved_by_their_author_or_a_curator(as_user, annotator, second, curator, api, sentence):
    url = f"{api}sentences/{sentence.pk}/flags/"
    [theirs] = as_user(annotator).post(url, {"kind": "text"}).json()
    as_user(second).post(url, {"kind": "discuss"})
    assert as_user(second).delete(f"{api}flags/{theirs['id']}/").status_code == 403
    assert [as_user(second).delete(url).status_code for _ in range(2)] == [204, 403]
    [left] = as_user(curator).get(f"{api}flags/").json()["results"]
    assert (left["title"], left["user"]) == ("The text is broken", "annotator")
    as_user(curator).delete(f"{api}flags/{theirs['id']}/")
    assert as_user(curator).get(f"{api}flags/").json()["count"] == 0


def test_a_flag_to_discuss_blocks_nothing(sentence, annotator):
    for kind in ("tree", "discuss", "text"):
        raise_flag(sentence, annotator, kind=kind)
    assert [flag.kind for flag in blocking_flags()] == ["tree", "text"]


def test_words_stay_with_their_author_until_the_round_is_settled(
    as_user, project, corpus, sentence, annotator, second, curator, viewer, api, url
):
    pages, own = api.removeprefix("/api"), f"sentences/{sentence.pk}/"
    urls = [
        *(url, f"{api}threads/", f"{api}flags/", f"{api}{own}mlf/", f"{api}{own}roles/", f"{pages}{own}mlf/"),
        *(f"{pages}discussions/?show=open", f"{pages}discussions/?show=flags", f"{pages}sentences/"),
    ]
    clients = {user.username: as_user(user) for user in (annotator, second, curator, viewer)}

    def readers():
        seen = {name: "".join(client.get(each).text for each in urls) for name, client in clients.items()}
        of_comment, of_note = ({name for name in seen if word in seen[name]} for word in ("Zebra", "Quagga"))
        assert of_comment == of_note
        return of_comment

    set_plan(corpus, "mlf", double_share=100)
    thread = add_comment(sentence, annotator, "Zebra").thread_id
    raise_flag(sentence, annotator, "Quagga", "discuss")
    annotate(sentence, annotator, "not(e-2)")
    assert readers() == {"annotator"}
    assert clients["second"].post(url, {"text": "Hm", "thread": thread}).status_code == 404
    annotate(sentence, second, "holds(e-2)")
    assert readers() == {"annotator", "curator"}
    assert texts(clients["curator"].post(url, {"text": "Yes", "thread": thread})) == [["Zebra", "Yes"]]
    assert texts(clients["annotator"].get(url)) == [["Zebra"]]
    adjudicate(project, sentence, "mlf", curator, (), version=dispute_version(round_of(sentence, "mlf")))
    assert readers() == set(clients)


def test_a_curator_reads_nothing_while_the_other_task_is_open(
    as_user, corpus, sentence, curator, url, question
):
    for task in ("mlf", "roles"):
        set_plan(corpus, task, double_share=100)
    sentence.rounds.filter(task="mlf").update(state="disputed")
    answer = as_user(curator).get(url)
    assert (texts(answer), answer.json()["private"]) == ([], True)


def test_more_remarks_take_no_more_queries(as_user, corpus, annotator, second, api, url):
    page = f"{api.removeprefix('/api')}discussions/"
    urls = (url, f"{api}threads/", f"{api}flags/", page, f"{page}?show=flags")
    client, counts = as_user(annotator), []
    for user, sentences in ((annotator, corpus.sentences.filter(number=1)), (second, corpus.sentences.all())):
        for sentence in sentences:
            add_comment(sentence, user, "Hm")
            raise_flag(sentence, user)
        counts.append([queries_of(client, each) for each in urls])
    assert counts[0] == counts[1]
