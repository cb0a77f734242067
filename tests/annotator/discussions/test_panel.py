import pytest
from playwright.sync_api import expect

from annotator.discussions.threads import add_comment
from tests.test_accessibility import grave_findings

MARKUP = "<img src=x> & <b>bold</b>"


@pytest.fixture
def panel(site, page, log_in, project, sentence, annotator, curator):
    add_comment(sentence, annotator, MARKUP)
    log_in(page, curator)
    page.goto(f"{site}/projects/{project.pk}/discussions/")
    expect(page.locator("article")).to_contain_text(MARKUP)
    page.get_by_role("button", name="Reply or resolve").click()
    panel = page.get_by_role("dialog", name="Comments and flags")
    expect(panel).to_contain_text(MARKUP)
    return panel


def test_a_curator_replies_flags_and_resolves(page, panel):
    panel.get_by_label("Your reply").fill("It is active.")
    page.keyboard.press("Control+Enter")
    expect(panel.locator(".remark p[dir]")).to_have_text([MARKUP, "It is active."])
    panel.get_by_label("Comment or flag").select_option("discuss")
    panel.get_by_role("button", name="Send").click()
    expect(panel.locator(".badge")).to_have_text("To discuss")
    assert grave_findings(page) == []
    panel.locator("form").get_by_role("button", name="Resolve").click()
    expect(panel.locator("summary")).to_have_text(f"Resolved: {MARKUP}")
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="Resolved threads (1)")).to_be_visible()


def test_unsent_words_outlast_a_refusal_and_a_reload(page, panel):
    panel.get_by_label("A new comment").fill("Half a thought")
    panel.get_by_role("button", name="Reply").click()
    expect(panel.get_by_role("alert")).to_contain_text("may not be blank")
    with page.expect_navigation():
        page.keyboard.press("Escape")
    page.get_by_role("button", name="Reply or resolve").click()
    expect(panel.get_by_label("A new comment")).to_have_value("Half a thought")
