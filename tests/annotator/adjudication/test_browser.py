import re

import pytest
from playwright.sync_api import expect

from annotator.adjudication.disputes import dispute_url
from annotator.annotations import adjudicate
from annotator.models import Gold
from annotator.practice.reviews import practice_url
from annotator.rounds import set_plan
from tests.annotator.adjudication.versions import (
    AGENT,
    ANN,
    OLD,
    PLAYS,
    PLAYS_TODAY,
    TAPES,
    TIME,
    TODAY,
    disagree,
    disagree_briefly,
)
from tests.annotator.review.driving import delivered, press, rows
from tests.annotator.review.sample import facts, gold_of
from tests.test_accessibility import grave_findings
from treebank.frames import Argument, Frame


@pytest.fixture
def open_dispute(site, page, log_in, curator, annotator, bea, enter, sentences):
    def go(task):
        disagree(enter, annotator, bea, task)
        log_in(page, curator)
        page.goto(site + dispute_url(sentences[0], task))
        page.locator("#review-graph svg").wait_for()

    return go


@pytest.fixture
def decided(project, sentences, curator, annotator, bea, enter):
    enter(annotator, "mlf", facts(ANN))
    version = enter(bea, "mlf", ()).pk
    adjudicate(project, sentences[0], "mlf", curator, facts(ANN, TAPES), version=version)


def says(page, text):
    expect(page.locator("#review-status")).to_contain_text(text)


def finish(page):
    press(page, "Enter")
    expect(page.get_by_role("heading", name="Nothing to decide")).to_be_visible()


def test_a_key_for_each_difference_and_one_more_open_the_next(
    open_dispute, page, enter, annotator, bea, sentences
):
    disagree_briefly(enter, annotator, bea, 1)
    open_dispute("mlf")
    expect(rows(page)).to_have_text(["Ann", "tapes"])
    expect(page.locator("#review-graph .ghost.host")).to_have_text(
        ["evt (A)", "evt (B)", "prop (A)", "object (B)"]
    )
    press(page, "B Enter")
    expect(page.locator("#review-error")).to_have_text("2 differences are still to decide.")
    assert grave_findings(page) == []
    press(page, "A B Enter")
    expect(page.locator("#review-text")).to_have_text("Bo sleeps")
    assert page.url.endswith(dispute_url(sentences[1], "mlf"))
    assert gold_of(sentences[0]) == [ANN, PLAYS_TODAY, OLD, TAPES, TODAY]


def test_roles_are_decided_by_mouse_and_a_mind_can_change(open_dispute, page, sentences):
    open_dispute("roles")
    differences = page.locator("#review-differences li")
    for number, name in [(0, "annotator"), (3, "annotator"), (1, "bea"), (2, "bea"), (0, "bea"), (3, "bea")]:
        differences.nth(number).get_by_role("button", name=name).click()
    finish(page)
    assert gold_of(sentences[0], "roles") == (Frame(2, "play.11", (AGENT, Argument(4, "ARG2"), TIME)),)


def test_siding_with_nobody_on_a_sense_keeps_the_agreed_roles(open_dispute, page, sentences):
    open_dispute("roles")
    press(page, "A J X X X X")
    finish(page)
    assert gold_of(sentences[0], "roles") == (Frame(2, "", (AGENT,)),)


def test_the_editor_is_there_when_both_are_wrong(open_dispute, page, sentences):
    open_dispute("mlf")
    press(page, "A B A 2 a Space")
    expect(page.locator("#review-differences [aria-pressed=true] .who")).to_have_text(
        ["you", "bea", "annotator"]
    )
    finish(page)
    assert gold_of(sentences[0]) == [ANN, "evt(plays,e-2,[_,i-4])", TAPES]


def test_decisions_are_undone_one_by_one_and_outlast_a_reload(open_dispute, page):
    open_dispute("mlf")
    press(page, "A B B u")
    says(page, "1 of 3 to decide")
    page.reload()
    says(page, "1 of 3 to decide")
    expect(page.locator("#review-differences [aria-pressed=true] .who")).to_have_text(["annotator", "bea"])


def test_a_changed_entry_stops_the_decision_and_keeps_its_facts(open_dispute, page, enter, bea, sentences):
    open_dispute("mlf")
    enter(bea, "mlf", facts(ANN, PLAYS_TODAY, TAPES, "holds(e-2)"))
    press(page, "A A A Enter")
    expect(page.locator("#review-error")).to_contain_text("changed their version")
    says(page, "1 of 3 to decide")
    press(page, "A")
    finish(page)
    assert gold_of(sentences[0]) == [ANN, PLAYS, OLD, TAPES]


def test_an_entry_is_not_called_gold_until_all_agree(visit, sentences, suggestions, bea):
    one = visit(sentences[0])
    press(one, "3 x Control+s")
    says(one, "Saved as your version, not yet gold")
    other = visit(sentences[0], user=bea)
    expect(rows(other)).to_have_count(4)
    press(other, "3 x Control+s")
    says(other, "Agreed by annotator and bea")
    press(other, "H")
    expect(other.locator("#review-revisions h3")).to_have_text([re.compile("a test .the gold, agreed")] * 2)


def test_an_unassisted_sentence_starts_empty_and_says_why(visit, corpus, sentences, suggestions):
    set_plan(corpus, "mlf", unassisted_share=100)
    page = visit(sentences[0])
    expect(page.locator("#review-attention")).to_contain_text("without suggestions")
    expect(page.locator("#review-list li")).to_have_count(0)


def test_a_refused_change_stays_until_it_is_discarded(visit, sentences, decided):
    page = visit(sentences[0])
    says(page, "Decided by curator")
    press(page, "1 x Control+s")
    expect(page.locator("#review-attention .refused")).to_contain_text("only a curator can change it")
    elsewhere = visit(sentences[0])
    expect(rows(elsewhere)).to_have_text(["tapes"])
    page.get_by_role("button", name="Discard it").click()
    says(page, "Decided by curator")
    delivered(page)
    assert (gold_of(sentences[0]), sentences[0].drafts.count()) == ([ANN, TAPES], 0)


def test_practice_gives_feedback_and_leaves_the_gold(site, page, log_in, admin, sentences, decided):
    log_in(page, admin)
    page.goto(site + practice_url(sentences[0], "mlf"))
    says(page, "Practice")
    before = Gold.objects.get().revision_id
    press(page, "5 n o Enter")
    expect(page.get_by_role("dialog", name="Feedback")).to_contain_text("today")
    page.get_by_role("button", name="Next sentence").click()
    expect(page.locator("#review-prompt")).to_contain_text("No other sentence")
    assert (Gold.objects.get().revision_id, sentences[0].drafts.count()) == (before, 0)


def test_a_comment_is_written_beside_the_editor_and_counted(visit, sentences):
    page = visit(sentences[0])
    press(page, "o")
    page.locator("dialog.comments textarea").fill("Is today a thing?")
    page.locator("dialog.comments").get_by_role("button", name="Send").click()
    expect(page.locator("dialog.comments .remark")).to_contain_text("Is today a thing?")
    press(page, "Escape")
    expect(page.locator("#review-thread-count")).to_have_text("1")
