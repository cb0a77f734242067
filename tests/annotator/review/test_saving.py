import pytest
from playwright.sync_api import expect

from annotator.models import Gold, Revision
from annotator.queues.claims import next_to_read
from annotator.review.state import review_url
from tests.annotator.review.driving import press, rows, save, word
from tests.annotator.review.sample import SUGGESTED, gold_of

pytestmark = pytest.mark.usefixtures("suggestions")


def shows(page, text):
    expect(page.locator("#review-text")).to_have_text(text)


def test_enter_saves_and_opens_the_next_without_loading_a_page(visit, sentences):
    page = visit(sentences[0])
    page.evaluate("window.sameDocument = true")
    for text in ["Bo sleeps", "<b>猫</b> 睡觉"]:
        press(page, "Enter")
        shows(page, text)
    assert page.url.endswith(review_url(sentences[2], "mlf"))
    press(page, "Enter")
    expect(page.locator("#review-prompt")).to_contain_text("No other sentence")
    expect(page.locator("#review-status")).to_contain_text("Saved by")
    assert (gold_of(sentences[0]), sentences[0].gold.get().origin) == (SUGGESTED, Gold.Origin.ACCEPTED)
    page.go_back()
    shows(page, "Bo sleeps")
    assert page.evaluate("window.sameDocument")


@pytest.mark.parametrize(("choice", "missing"), [("Save mine instead", 0), ("Use the saved version", 2)])
def test_a_stale_save_shows_both_versions(visit, sentences, curator, choice, missing):
    mine, theirs = visit(sentences[0]), visit(sentences[0], user=curator)
    press(theirs, "3 x")
    save(theirs)
    press(mine, "1 x Control+s")
    expect(mine.locator("#review-their-name")).to_contain_text("curator")
    expect(mine.locator("#review-theirs .differs .words")).to_have_text(["Ann"])
    expect(mine.locator("#review-mine .differs .words")).to_have_text(["old: tapes"])

    press(mine, "Escape")
    expect(mine.locator("#review-status")).to_have_text("Not saved")
    assert Revision.objects.count() == 1

    press(mine, "Control+s")
    mine.get_by_role("button", name=choice).click()
    expect(mine.locator("#review-status")).to_contain_text("Saved by")
    assert gold_of(sentences[0]) == [fact for fact in SUGGESTED if fact != SUGGESTED[missing]]


def test_the_history_shows_differences_and_restores_as_a_new_revision(visit, sentences):
    page = visit(sentences[0])
    save(page)
    press(page, "3 x")
    save(page)
    press(page, "H")
    expect(page.locator("#review-revisions del .words")).to_have_text(["old: tapes"])
    page.get_by_role("button", name="Restore").click()
    expect(rows(page)).to_have_count(4)
    expect(page.locator("#review-status")).to_contain_text("Saved by")
    assert (gold_of(sentences[0]), Revision.objects.count()) == (SUGGESTED, 3)


def test_a_wrong_tree_is_out_of_the_queue_until_resolved(visit, sentences, corpus):
    page = visit(sentences[0])
    press(page, "!")
    page.keyboard.type("<b>today</b> is no noun\n")
    shows(page, "Bo sleeps")
    assert (next_to_read(corpus, "roles"), Gold.objects.count()) == (sentences[1], 0)
    press(page, ",")
    expect(page.locator("#review-attention")).to_contain_text("<b>today</b> is no noun")
    press(page, "! Enter")
    expect(page.locator("#review-attention")).to_be_empty()
    assert next_to_read(corpus, "roles") == sentences[0]


def test_a_viewer_can_look_but_not_change(visit, sentences, viewer):
    page = visit(sentences[0], user=viewer)
    word(page, 3).click()
    press(page, "x Enter ?")
    expect(page.locator("#review-keys")).to_contain_text("Next row")
    expect(page.locator("#review-keys")).not_to_contain_text("Delete")
    expect(rows(page)).to_have_count(4)
    expect(page.locator("#review-list button")).to_contain_text("why?")
    expect(page.locator("[data-command=accept]")).to_be_hidden()
    assert not Revision.objects.exists()
