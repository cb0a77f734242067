import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from annotator.models import Draft, Gold, Revision
from tests.annotator.review.driving import press, rows, save
from tests.annotator.review.sample import SUGGESTED, facts, gold_of
from tests.browsing import serve
from tests.serving import wait_until

pytestmark = pytest.mark.usefixtures("suggestions")


def new_tab(page, url=None):
    tab = page.context.new_page()
    tab.goto(url or page.url)
    return tab


def says(page, text, part="status"):
    expect(page.locator(f"#review-{part}")).to_contain_text(text)


def kept(page):
    says(page, "Draft kept, not yet gold")


def forgive(console_errors, cause):
    console_errors[:] = [error for error in console_errors if cause not in error]


def test_an_edit_survives_a_reload_and_reaches_only_its_author(visit, sentences, curator):
    page = visit(sentences[0])
    press(page, "x")
    page.reload()
    expect(rows(page)).to_have_count(3)
    kept(page)
    expect(rows(visit(sentences[0]))).to_have_count(3)
    expect(rows(visit(sentences[0], user=curator))).to_have_count(4)
    assert (Draft.objects.count(), Revision.objects.count(), Gold.objects.count()) == (1, 0, 0)
    press(page, "u")
    wait_until(lambda: not Draft.objects.exists(), "undo to drop the draft", 10)


def test_an_edit_survives_a_skip_and_a_closed_tab(visit, sentences):
    page = visit(sentences[0])
    url = page.url
    press(page, "x k")
    says(page, "Bo sleeps", "text")
    press(page, ",")
    expect(rows(page)).to_have_count(3)
    press(page, "x")
    page.close()
    tab = new_tab(page, url)
    expect(rows(tab)).to_have_count(2)
    save(tab)
    assert (gold_of(sentences[0]), Draft.objects.count()) == (SUGGESTED[2:], 0)


def test_a_save_waits_for_a_server_that_is_down(visit, sentences, servers, console_errors):
    page = visit(sentences[0])
    page.wait_for_load_state("networkidle")
    servers[0].terminate()
    # The old server's threads would still answer on connections that are open.
    page.context.set_offline(True)
    press(page, "x Enter")
    says(page, "Bo sleeps", "text")
    says(page, "cannot be reached", "attention")
    assert gold_of(sentences[0]) is None
    servers.append(serve(servers[0].port))
    page.context.set_offline(False)
    expect(page.locator("#review-attention")).to_be_empty()
    assert gold_of(sentences[0]) == SUGGESTED[1:]
    forgive(console_errors, "net::ERR_")


def test_work_outlasts_its_login_and_is_never_sent_as_another(
    visit, sentences, log_in, annotator, curator, console_errors
):
    page = visit(sentences[0])
    Session.objects.all().delete()
    press(page, "x Control+s")
    says(page, "Log in again", "attention")

    with page.expect_response(lambda response: response.request.method == "PUT") as retry:
        log_in(page, curator)
    assert retry.value.status == 401
    expect(rows(new_tab(page))).to_have_count(4)

    log_in(page, annotator)
    says(page, "Saved by annotator")
    assert gold_of(sentences[0]) == SUGGESTED[1:]
    forgive(console_errors, "401")


def test_two_tabs_keep_both_drafts(visit, sentences):
    one = visit(sentences[0])
    other = new_tab(one)
    press(one, "1 x")
    kept(one)
    press(other, "3 x 4 x")
    kept(other)
    one.reload()
    expect(rows(one)).to_have_count(3)
    says(one, "another draft", "attention")
    save(one)
    press(other, "Control+s")
    expect(other.locator("#review-conflict")).to_be_visible()
    assert gold_of(sentences[0]) == SUGGESTED[1:]
    press(one, "H")
    one.get_by_role("button", name="Use", exact=True).click()
    expect(rows(one)).to_have_count(2)


def test_a_refused_save_outlasts_its_tab_and_can_be_returned_to(visit, sentences, curator):
    page = visit(sentences[0])
    save(visit(sentences[0], user=curator))
    press(page, "x Enter")
    says(page, "Bo sleeps", "text")
    url = page.url
    page.close()
    tab = new_tab(page, url)
    says(tab, "Sentence 1 (MLF) is not saved", "attention")
    assert (gold_of(sentences[0]), Draft.objects.count()) == (SUGGESTED, 1)
    tab.get_by_role("link", name="Return to it").click()
    expect(rows(tab)).to_have_count(3)
    press(tab, "Control+s")
    tab.get_by_role("button", name="Save mine instead").click()
    says(tab, "Saved by annotator")
    expect(tab.locator("#review-attention")).to_be_empty()
    assert (gold_of(sentences[0]), Draft.objects.count()) == (SUGGESTED[1:], 0)


def test_a_save_builds_on_one_that_is_still_on_its_way(visit, sentences, console_errors):
    page = visit(sentences[0])
    page.context.set_offline(True)
    press(page, "x Control+s x Control+s x")
    says(page, "cannot be reached", "attention")
    page.context.set_offline(False)
    kept(page)
    assert (gold_of(sentences[0]), Revision.objects.count()) == (SUGGESTED[2:], 2)
    save(page)
    assert (gold_of(sentences[0]), Draft.objects.count()) == (SUGGESTED[3:], 0)
    forgive(console_errors, "net::ERR_")


def test_new_suggestions_change_nothing_on_the_screen(visit, sentences, suggest, suggestions):
    page = visit(sentences[0])
    press(page, "x")
    screen = page.locator("#review-graph, #review-list")
    before = screen.all_text_contents()
    suggest("mlf", facts("object(today,r-5,i-5)"))
    kept(page)
    save(page)
    assert screen.all_text_contents() == before
    assert Revision.objects.get().suggestion_set == suggestions["mlf"]
