import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.annotations import current_gold, history
from annotator.corrections import applying, previewing
from annotator.models import Correction, Gold, Revision, Round, Setup
from tests.annotator.samples import annotate, clauses, mlfs

SWAP = {"facts": "evt(play,E,[X,Y])", "remedy": "replace", "to": "evt(_,E,[Y,X])"}
SWAPPED, AS_IMPORTED = ["evt", "e-2", "i-3", "i-1"], ["evt", "e-2", "i-1", "i-3"]


class Corrections:
    def __init__(self, client, project):
        self.client, self.path = client, f"/api/projects/{project.pk}/corrections/"

    def preview(self, asked):
        return self.client.post(self.path, asked).json()

    def do(self, step, correction):
        return self.client.post(f"{self.path}{correction['id']}/{step}/").json()

    def made(self, asked):
        return self.do("apply", self.preview(asked))

    def changes(self, correction, **query):
        return self.client.get(f"{self.path}{correction['id']}/changes/", query).json()["results"]


@pytest.fixture
def api(project, curator, as_user):
    return Corrections(as_user(curator), project)


def all_gold():
    return set(Gold.objects.values_list("sentence", "task", "revision", "origin"))


def content(sentence, task="mlf"):
    return current_gold(sentence, task).revision.content


def test_a_preview_shows_before_and_after_and_changes_nothing(api, sentences):
    gold, revisions = all_gold(), Revision.objects.count()
    preview = api.preview(SWAP)
    assert (preview["state"], preview["planned"], preview["without_gold"]) == ("previewed", 2, 1)
    first = api.changes(preview)[0]
    assert [line["text"] for line in first["removed"]] == ["evt(plays,e-2,[i-1,i-3])"]
    assert [line["text"] for line in first["added"]] == ["evt(plays,e-2,[i-3,i-1])"]
    assert (all_gold(), Revision.objects.count()) == (gold, revisions)


def test_applying_adds_the_curators_revision_and_undoing_restores_the_gold(api, sentences, curator):
    Revision.objects.filter(annotation__task="mlf").update(covers=["evt", "object"])
    before = all_gold()
    Setup.objects.update(gold_changed=False)
    correction = api.made(SWAP)
    assert api.do("apply", correction) == correction
    gold = current_gold(sentences[1], "mlf")
    assert (gold.origin, gold.revision.annotation.annotator) == ("corrected", curator)
    assert (gold.revision.content, gold.revision.covers) == ([["object", "i-3"], SWAPPED], ["evt", "object"])
    assert current_gold(sentences[4], "mlf") is None
    assert list(Setup.objects.filter(gold_changed=True).values_list("task", flat=True)) == ["mlf"]
    assert api.do("undo", correction)["undone"] == 2
    assert all_gold() == before
    assert history(sentences[1], "mlf", curator).count() == 2
    assert "was undone" in api.do("apply", correction)["detail"]


def test_only_what_was_previewed_is_applied(api, sentences, annotator):
    preview = api.preview(SWAP)
    assert "not been applied" in api.do("undo", preview)["detail"]
    for number in (1, 4):
        annotate(sentences[number], annotator, "evt(plays,e-2,[i-1,i-3])")
    assert api.do("apply", preview)["applied"] == 1
    assert [content(sentences[number]) for number in (1, 3, 4)] == [[AS_IMPORTED], [SWAPPED], [AS_IMPORTED]]
    [skipped] = api.changes(preview, state="skipped")
    assert (skipped["sentence"], skipped["reason"]) == (sentences[1].pk, previewing.SAVED_SINCE_PREVIEW)


def test_an_undo_keeps_later_work(api, sentences, annotator):
    correction = api.made(SWAP)
    annotate(sentences[1], annotator, "not(e-2)")
    undone = api.do("undo", correction)
    assert (undone["undone"], undone["kept"], undone["undone_by"]) == (1, 1, "curator")
    assert [content(sentences[1]), content(sentences[3])] == [[["not", "e-2"]], [AS_IMPORTED]]


def test_corrections_can_be_undone_in_any_order(api, sentences):
    before = all_gold()
    first, second = api.made(SWAP), api.made({"facts": "object(_,_,X)", "remedy": "delete"})
    assert content(sentences[1]) == [SWAPPED]
    assert [api.do("undo", each)["kept"] for each in (first, second, first)] == [1, 0, 0]
    assert all_gold() == before


def test_a_failure_halfway_changes_nothing(api, sentences, curator, monkeypatch):
    correction, before = Correction.objects.get(pk=api.preview(SWAP)["id"]), all_gold()
    monkeypatch.setattr(applying, "note_new_gold", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        applying.apply_correction(correction, curator)
    assert all_gold() == before


def test_agreed_gold_becomes_adjudicated_until_the_undo(api, sentences, annotator, admin):
    round = Round.objects.create(sentence=sentences[5], task="mlf", size=2, assisted=True)
    deletion = {"facts": "not(E)", "remedy": "delete"}

    def standing():
        round.refresh_from_db()
        return round.state, current_gold(sentences[5], "mlf").origin

    annotate(sentences[5], annotator, "not(e-2)")
    assert api.preview(deletion)["planned"] == 0
    annotate(sentences[5], admin, "not(e-2)")
    correction = api.made(deletion)
    assert standing() == ("decided", "adjudicated")
    api.do("undo", correction)
    assert standing() == ("agreed", "agreed")


def test_a_corrected_suggestion_counts_as_changed(api, sentences, annotator):
    shown = Setup.objects.get(task="mlf").suggestion_set
    annotate(sentences[4], annotator, "evt(plays,e-2,[i-1,i-3])", suggestion_set=shown)
    api.made(SWAP)
    revision = current_gold(sentences[4], "mlf").revision
    assert (revision.kept, revision.dropped, revision.added) == (0, 1, 1)


@pytest.mark.parametrize(
    ("to", "reason"),
    [("evt(_,E,[X,Y])", "would stay as it is"), ("not(E)", "does not cover not")],
)
def test_a_skipped_sentence_has_its_reason(api, sentences, to, reason):
    Revision.objects.filter(annotation__task="mlf").update(covers=["evt", "object"])
    before, correction = all_gold(), api.made(SWAP | {"to": to})
    assert [reason in each["reason"] for each in api.changes(correction)] == [True, True]
    assert all_gold() == before


def test_arguments_are_relabelled_and_removed(api, sentences):
    relabelled = api.made({"role": "ARG0", "sense": "play.*", "remedy": "relabel", "to": "ARG1"})
    assert api.changes(relabelled)[0]["added"] == [{"text": "plays (play.01): ARG1 = Ann", "tokens": [2, 1]}]
    api.made({"role": "ARG1", "argument": "tapes", "remedy": "remove"})
    assert [content(sentences[number], "roles") for number in (1, 2, 3)] == [
        [[2, "play.01", [[1, "ARG1"]]]],
        [[2, "bark.01", [[1, "ARG0"]]]],
        [[2, "play.01", [[1, "ARG1"], [3, "ARGM-TMP"]]]],
    ]


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (SWAP | {"to": "evt(_,E,[Z])"}, "Line 1, column 10: Z is not a variable"),
        (SWAP | {"to": " "}, "give the new facts"),
        (SWAP | {"remedy": "delete"}, "leave the new facts or role empty"),
        ({"word": "plays", "remedy": "delete"}, "search for facts"),
        ({"sense": "play.01", "remedy": "remove"}, "search for a role"),
        ({"role": "ARG0", "remedy": "relabel", "to": "AGR1"}, "has no role “AGR1”"),
        (SWAP, "may change 1 sentences, and this matches the gold of 2"),
    ],
)
def test_a_bad_correction_is_refused(api, sentences, monkeypatch, asked, message):
    monkeypatch.setattr(previewing, "MAX_SENTENCES", 1)
    assert message in str(api.preview(asked))
    assert not Correction.objects.exists()


def test_only_this_projects_curators_correct(api, sentences, project, annotator, outsider, as_user):
    preview, theirs = api.preview(SWAP), Corrections(as_user(annotator), project)
    assert "needs the role" in theirs.preview(SWAP)["detail"]
    assert "needs the role" in theirs.do("apply", preview)["detail"]
    elsewhere = Corrections(as_user(outsider), outsider.memberships.get().project)
    assert "No Correction" in elsewhere.do("apply", preview)["detail"]


def test_queries_do_not_grow_with_the_changes(api, project, import_files):
    counts = []
    for size in (2, 12):
        corpus = import_files(project, {"a.conllu": clauses(size), "a.mlf": mlfs(size, "holds(e-2)")})
        with CaptureQueriesContext(connection) as queries:
            correction = api.made({"corpus": corpus.pk, "facts": "holds(E)", "remedy": "delete"})
            assert len(api.changes(correction)) == api.do("undo", correction)["undone"] == size
            for path in (correction["page"], api.path, api.path.removeprefix("/api")):
                assert api.client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_pages_name_the_corpus(api, project, sentences):
    corpus = sentences[1].corpus
    for page in (api.preview(SWAP | {"corpus": corpus.pk})["page"], f"/projects/{project.pk}/corrections/"):
        assert f"<code>{corpus.name}</code>" in api.client.get(page).text
