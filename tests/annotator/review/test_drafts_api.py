import pytest

from annotator.models import Gold

FACT = {"type": "object", "identifiers": ["r-1", "i-1"]}
FRAME = {"predicate": 2, "sense": "play.01", "arguments": []}


@pytest.fixture
def url(project, sentences):
    return f"/api/projects/{project.pk}/sentences/{sentences[0].pk}/"


def draft(key, content, **more):
    return {"key": key, "version": 0, "written_at": "2026-01-01T10:00:00Z", "content": content, **more}


@pytest.mark.parametrize(("task", "item"), [("mlf", FACT), ("roles", FRAME)])
def test_a_draft_replaces_only_its_authors_that_it_names(as_user, annotator, curator, url, task, item):
    mine, theirs, drafts = as_user(annotator), as_user(curator), f"{url}{task}/drafts/"
    for key in "aab":
        mine.post(drafts, draft(key, []))
    assert theirs.patch(drafts, {"replaces": ["b"]}).json() == []
    assert theirs.get(f"{url}{task}/").json()["drafts"] == []
    kept = mine.post(drafts, draft("c", [item], replaces=["a"])).json()
    assert {each["key"]: each["content"] for each in kept} == {"b": [], "c": [item]}
    assert not Gold.objects.exists()


def test_a_viewer_neither_drafts_nor_flags(as_user, viewer, url):
    client = as_user(viewer)
    assert client.post(f"{url}mlf/drafts/", draft("a", [])).status_code == 403
    assert client.post(f"{url}flags/", {}).status_code == 403
    assert client.delete(f"{url}flags/").status_code == 403


def test_flagging_again_changes_the_note(as_user, annotator, url):
    client = as_user(annotator)
    client.post(f"{url}flags/", {})
    assert [flag["note"] for flag in client.post(f"{url}flags/", {"note": "PP"}).json()] == ["PP"]
