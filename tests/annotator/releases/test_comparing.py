from annotator.models import Corpus, Sentence
from annotator.releases import pages
from annotator.releases.comparing import compare
from annotator.scheme.editing import add_type, change_role, change_type
from mlf.inventory import FactType
from tests.annotator.releases.making import BARK, DOGS, save


def test_what_was_added_removed_and_changed(project, sentences, freeze, annotator, viewer, as_user):
    old = freeze()
    save(sentences[0], "mlf", annotator, [DOGS[0], ["evt", "e-2"]])
    save(sentences[0], "roles", annotator, [[2, "bark.01", [[1, "ARG1"]]]])
    save(sentences[2], "roles", annotator, BARK)
    sentences[3].gold.all().delete()
    save(sentences[4], "roles", annotator, [])
    url = f"/api{freeze('2.0', licence='CC0').get_absolute_url()}comparison/?against={old.pk}"
    answer = as_user(viewer).get(url).json()
    assert answer["counts"] == {"added": 1, "removed": 1, "changed": 2, "unchanged": 1}
    assert "the licence" in answer["also"]
    dogs, bees, markup, cows = answer["results"]
    assert dogs["facts"] == {"removed": ["evt(bark,e-2,[i-1])"], "added": ["evt(bark,e-2,[])"]}
    assert dogs["roles"] == {"removed": ["bark-2: ARG0 Dogs-1"], "added": ["bark-2: ARG1 Dogs-1"]}
    assert (bees["kind"], bees["id"], markup["notes"]) == ("added", "s3", ["Now has roles."])
    assert (cows["kind"], cows["file"], cows["id"]) == ("removed", "b.conllu", "s1")
    assert as_user(viewer).get(f"{url}&kind=removed").json()["results"] == [cows]


def test_renaming_and_reordering_change_no_sentence(project, sentences, freeze, annotator):
    old = freeze()
    save(sentences[0], "mlf", annotator, DOGS[::-1])
    change_type(project, "evt", "event")
    change_role(project, "ARG0", "Agent")
    Corpus.objects.update(name="Beasts")
    new = freeze("2.0")
    for found in (compare(old, new), compare(new, old)):
        assert (found.changes, found.unchanged) == ([], 4)
        assert "the scheme" in found.also


def test_covers_and_splits_count(project, sentences, freeze, annotator):
    Sentence.objects.update(split="train")
    old = freeze()
    add_type(project, FactType("cause", "r"))
    save(sentences[1], "mlf", annotator, [])
    Sentence.objects.filter(pk=sentences[1].pk).update(split="dev")
    found = compare(old, freeze("2.0"))
    assert [found.difference(each).notes for each in found.changes] == [
        ["Moved from train to dev.", "Now covers cause."]
    ]


def test_the_page_is_paged_and_shows_words_as_text(
    sentences, freeze, annotator, viewer, as_user, monkeypatch
):
    monkeypatch.setattr(pages, "A_PAGE", 1)
    old = freeze()
    for place in (0, 4):
        save(sentences[place], "mlf", annotator, [])
    url = f"{freeze('2.0').get_absolute_url()}comparison/?against="
    page = as_user(viewer).get(f"{url}{old.pk}&page=2").text
    assert "&lt;b&gt;=1+1" in page
    assert "<b>" not in page
    assert "Dogs" not in page
    assert [as_user(viewer).get(url + each).status_code for each in ("", "0", "9" * 30)] == [404] * 3
