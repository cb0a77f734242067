import random
import re

import pytest
from playwright.sync_api import expect

from annotator.annotations import save_annotation
from annotator.schemes import extend_scheme
from tests.annotator.review.driving import delivered, drag, press, rows, save, word
from tests.annotator.review.sample import SUGGESTED, facts, gold_of
from treebank.frames import Argument, Frame

pytestmark = pytest.mark.usefixtures("suggestions")
LIT = re.compile(r"\blit\b")


def test_facts_are_corrected_by_keyboard(visit, sentences):
    page = visit(sentences[0])
    expect(rows(page)).to_have_text(["Ann", "plays: Ann, tapes", "old: tapes", "tapes"])
    press(page, "3 x")
    press(page, "2 s e")
    expect(page.locator(".problem")).to_have_text("⚠ No fact introduces “today” (i-5).")
    press(page, "a Space")
    press(page, "5 n e a Space")
    press(page, "2 n h")
    save(page)
    assert gold_of(sentences[0]) == [
        "object('Ann',r-1,i-1)",
        "evt(plays,e-2,[_,e-5])",
        "holds(e-2)",
        "object(tapes,r-4,i-4)",
        "evt(today,e-5,[i-1])",
    ]


def test_facts_are_corrected_by_mouse(visit, sentences):
    page = visit(sentences[0])
    word(page, 5).click()
    page.get_by_role("menuitem", name="a thing", exact=False).first.click()
    drag(page, page.locator("#review-graph .arc .label", has_text="object"), word(page, 5))
    expect(rows(page).nth(1)).to_have_text("plays: Ann, today")
    drag(page, word(page, 1), word(page, 4))
    expect(page.get_by_role("menu")).to_be_visible()
    expect(page.get_by_role("menuitem", name="negation")).to_have_count(0)
    page.get_by_role("menuitem", name="poss").click()
    rows(page).get_by_text("old").click()
    page.get_by_role("button", name="bearer").click()
    word(page, 1, "text").click()
    page.get_by_role("button", name="Save and next").click()
    expect(page.locator("#review-text")).to_have_text("Bo sleeps")
    delivered(page)
    assert set(gold_of(sentences[0])) == {
        "object('Ann',r-1,i-1)",
        "poss(i-1,i-4)",
        "evt(plays,e-2,[i-1,i-5])",
        "prop(old,r-3,i-1)",
        "object(tapes,r-4,i-4)",
        "object(today,r-5,i-5)",
    }


def test_sorts_follow_what_a_token_hosts_and_undo_restores_them(visit, sentences):
    page = visit(sentences[0])
    press(page, "v 4 n m e")
    press(page, "4 c e Space Space")
    notation = page.locator("#review-list code")
    changed = ["evt(plays,e-2,[i-1,e-4])", "prop(old,r-3,e-4)", "evt(tapes,e-4,[])", "member(e-4,e-5)"]
    expect(notation).to_have_text([SUGGESTED[0], *changed])
    press(page, "u u")
    expect(notation).to_have_text(SUGGESTED)
    press(page, "U U")
    expect(notation).to_have_text([SUGGESTED[0], *changed])


def test_facts_are_typed_and_a_mistake_is_explained(visit, sentences):
    page = visit(sentences[0])
    press(page, "/")
    page.keyboard.type("evt(plays,e-2.1,[i-9])\n")
    expect(page.locator("#review-typed-error")).to_contain_text("there is no token 9")
    page.locator("#review-typed").fill("evt(plays,e-2.1,[i-5])\nobject(today,r-5,i-5).")
    press(page, "Enter")
    expect(rows(page)).to_contain_text(["plays′: today", "today"])
    press(page, "u")
    expect(rows(page)).to_have_count(4)


def test_typed_facts_are_completed(visit, sentences):
    page = visit(sentences[0])
    press(page, "/ e Tab t o Tab a Tab , 2 Tab ] ) Enter")
    expect(rows(page).last).to_have_text("today: Ann, plays")
    save(page)
    assert gold_of(sentences[0])[-1] == "evt(today,e-5,[i-1,e-2])"


def test_a_fact_is_copied_for_an_ellipsis(visit, sentences):
    page = visit(sentences[0])
    press(page, "2 y e d 3 a b a b")
    expect(rows(page)).to_contain_text(["plays: Ann, tapes", "plays′: today, tapes", "old: plays′"])
    page.get_by_role("button", name="copy").click()
    word(page, 1).click()
    save(page)
    assert {"evt(plays,e-2.1,[i-5,i-4])", "prop(old,r-3,e-2.1)", "prop(old,r-3.1,i-1)"} < set(
        gold_of(sentences[0])
    )


def test_an_argument_key_finds_the_words_fact_that_has_one(visit, sentences):
    page = visit(sentences[0])
    press(page, "1 n c d 1 s e")
    expect(rows(page).nth(1)).to_have_text("Ann, today")


def test_roles_are_corrected(visit, sentences):
    page = visit(sentences[0], "roles")
    press(page, "4 c 1")
    press(page, "2 n t e")
    press(page, "1 x")
    drag(page, word(page, 3), word(page, 4))
    expect(page.get_by_role("menu")).to_be_visible()
    press(page, "1 3 c")
    page.keyboard.type("old.01\n")
    expect(page.locator("#review-typing")).to_be_hidden()
    save(page)
    assert gold_of(sentences[0], "roles") == (
        Frame(2, "play.01", (Argument(4, "ARG1"), Argument(5, "ARGM-TMP"))),
        Frame(3, "old.01", (Argument(4, "ARG1"),)),
    )


def test_the_digit_keys_follow_the_spelling_of_the_sentences_roles(visit, project, sentences):
    extend_scheme(project, roles=["A0", "A1", "ARG0", "ARG1"])
    page = visit(sentences[0], "roles")
    press(page, "4 c 1")
    expect(page.locator("#review-list [aria-current] .tag")).to_have_text("ARG1")


def test_a_suggestion_that_differs_from_the_gold_is_taken_with_one_click(visit, project, sentences, curator):
    gold = facts("object(Ann,r-1,i-1)", "evt(plays,e-2,[i-1])")
    save_annotation(project, sentences[0], "mlf", curator, gold, version=0)
    page = visit(sentences[0])
    expect(page.locator(".offers li")).to_have_count(3)
    page.locator(".offers li", has_text="plays").get_by_role("button").click()
    expect(rows(page)).to_have_text(["Ann", "plays: Ann, tapes"])


def test_pointing_at_a_fact_lights_it_up_everywhere(visit, sentences):
    page = visit(sentences[0])
    rows(page).get_by_text("old").hover()
    for view in ["text", "graph", "tree"]:
        expect(word(page, 4, view)).to_have_class(LIT)
        expect(word(page, 1, view)).not_to_have_class(LIT)
    expect(page.locator("#review-graph .arc.lit")).to_have_text(["prop"])
    expect(page.locator("#review-graph .arc", has_text="subject")).to_have_text("subject · ARG0")


@pytest.mark.parametrize("task", ["mlf", "roles"])
def test_whatever_is_pressed_can_be_saved_and_undone(visit, sentences, task):
    page = visit(sentences[0], task)
    start = page.locator("#review-list .words").all_text_contents()
    chance = random.Random(1)
    for _ in range(40):
        token, kind, letter = chance.choice("12345"), chance.choice("opqlgh012"), chance.choice("abd")
        press(
            page,
            f"{token} {chance.choice(['x', 'a', 's', 'm', f'n {kind}', f'n {kind}'])} {letter} Space Escape",
        )
    save(page)
    if task == "mlf":
        press(page, "v")
        expect(page.locator("#review-list .items code")).to_have_text(gold_of(sentences[0]))
        press(page, "v")
    assert rows(page).all_text_contents() != start
    while page.get_by_role("button", name="Undo").is_enabled():
        press(page, "u u u u")
    expect(rows(page)).to_have_text(start)
