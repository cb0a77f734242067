import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from annotator.models import Gold, Revision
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
    assert (gold_of(sentences[0]), sentences[0].gold.get().origin) == (SUGGESTED, Gold.Origin.ACCEPTED)
    page.go_back()
    shows(page, "Bo sleeps")
    assert page.evaluate("window.sameDocument")


@pytest.mark.parametrize(("choice", "missing"), [("Save mine instead", 0), ("Use the saved version", 2)])
def test_a_stale_save_shows_both_versions(visit, sentences, curator, choice, missing):
    mine, theirs = visit(sentences[0]), visit(sentences[0], user=curator)
    press(theirs, "3 x")
    save(theirs)
    press(mine, "1 x Enter")
    expect(mine.locator("#review-their-name")).to_contain_text("curator")
    expect(mine.locator("#review-theirs .differs .words")).to_have_text(["Ann"])
    expect(mine.locator("#review-mine .differs .words")).to_have_text(["old: tapes"])

    press(mine, "Escape")
    expect(mine.locator("#review-status")).to_have_text("Unsaved changes")
    assert Revision.objects.count() == 1

    press(mine, "Control+s")
    mine.get_by_role("button", name=choice).click()
    expect(mine.locator("#review-status")).to_contain_text("Saved by")
    assert gold_of(sentences[0]) == [fact for fact in SUGGESTED if fact != SUGGESTED[missing]]


def test_leaving_with_changes_asks_first(visit, sentences):
    page = visit(sentences[0])
    press(page, "x k")
    page.get_by_role("button", name="Stay here").click()
    expect(rows(page)).to_have_count(3)
    with page.expect_event("dialog") as warning:
        page.evaluate("setTimeout(() => location.reload())")
    assert warning.value.type == "beforeunload"
    warning.value.dismiss()

    press(page, ".")
    page.get_by_role("button", name="Discard them").click()
    shows(page, "Bo sleeps")
    assert gold_of(sentences[0]) is None


def test_changes_outlast_a_lost_connection_and_an_expired_login(
    visit, sentences, log_in, annotator, console_errors
):
    page = visit(sentences[0])
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    press(page, "x Enter")
    expect(page.locator("#review-error")).to_contain_text("cannot be reached")
    assert "ERR_INTERNET_DISCONNECTED" in console_errors.pop()
    page.context.set_offline(False)

    Session.objects.all().delete()
    press(page, "Enter")
    expect(page.locator("#review-error")).to_contain_text("Log in again")
    assert "401" in console_errors.pop()

    log_in(page, annotator)
    save(page)
    assert gold_of(sentences[0]) == SUGGESTED[1:]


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
