"""What the page adds to a suggestion: confidence, meanings, rules and seeded events."""

import pytest
from playwright.sync_api import expect

from annotator.annotations import save_annotation
from annotator.models import RuleSet
from annotator.rule_sets import add_rule_set, read_rules, use_rule_set
from tests.annotator.review.driving import press, rows, save
from tests.annotator.review.sample import FRAMES, SUGGESTED, facts, gold_of
from treebank.frames import Argument, Frame

RULES = "rule adjective: a = [fun: amod] & idom(n,a) ==> prop(a,n)."
CONFIDENCE = [[2, 1, 0.996], [2, 4, 0.55]]


@pytest.fixture
def rules(project, corpus):
    rule_set = add_rule_set(project, "mine", RuleSet.Origin.WRITTEN, RULES, read_rules(project, RULES))
    use_rule_set(corpus.setups.get(task="mlf").layer, rule_set)
    return rule_set


@pytest.fixture
def rolesets(project):
    for sense, meaning, roles in [
        ("play.01", "take part in a game", {"ARG0": "player", "ARG2": "opponent"}),
        ("play.02", "make <i>sound</i>", {"ARG0": "listener", "ARG1": "thing played", "ARG6": "venue"}),
    ]:
        project.rolesets.create(lemma="play", sense=sense, meaning=meaning, roles=roles)


def test_doubtful_roles_stand_out_until_they_are_changed(visit, sentences, suggest):
    suggest("roles", FRAMES, CONFIDENCE)
    page = visit(sentences[0], "roles")
    expect(page.locator(".confidence")).to_have_text(["99%", "? 55%"])
    expect(page.locator("#review-graph .arc.doubtful")).to_have_text(["ARG2?"])
    press(page, "j c 1")
    expect(page.locator(".confidence")).to_have_text(["99%"])
    expect(page.locator(".doubtful")).to_have_count(0)


def test_doubtful_facts_stand_out_until_they_are_changed(visit, sentences, suggest):
    suggest("mlf", facts(*SUGGESTED), [["evt", [2, 1, 4], 0.9], ["prop", [3, 4], 0.4]])
    page = visit(sentences[0])
    expect(page.locator(".confidence")).to_have_text(["? 40%"])
    expect(page.locator("#review-graph .doubtful")).to_have_text(["prop?", "prop?"])
    press(page, "j a a")
    expect(page.locator(".doubtful")).to_have_count(0)


def test_gold_has_no_confidence(visit, project, curator, sentences, suggest):
    suggest("roles", FRAMES, CONFIDENCE)
    gold = (Frame(2, "play.01", (Argument(1, "ARG0"), Argument(4, "ARG1"))),)
    save_annotation(project, sentences[0], "roles", curator, gold, version=0)
    page = visit(sentences[0], "roles")
    expect(page.locator(".items .confidence")).to_have_count(0)
    expect(page.locator(".offers .confidence")).to_have_text(["? 55%"])


def test_meanings_follow_the_chosen_sense(visit, sentences, suggestions, rolesets):
    page = visit(sentences[0], "roles")
    expect(page.locator(".meaning")).to_have_text(["take part in a game", "player", "opponent"])
    press(page, "c")
    expect(page.get_by_role("menuitem", name="play.02")).to_contain_text("make <i>sound</i>")
    press(page, "2 4 c")
    expect(page.get_by_role("menuitem", name="ARG6 venue")).to_be_visible()
    page.get_by_role("menuitem", name="ARG1 thing played").click()
    expect(page.locator(".meaning")).to_have_text(["make <i>sound</i>", "listener", "thing played"])

    press(page, "2 c /")
    page.locator("#review-typed").fill("play.09")
    press(page, "Enter")
    save(page)
    assert gold_of(sentences[0], "roles") == (
        Frame(2, "play.09", (Argument(1, "ARG0"), Argument(4, "ARG1"))),
    )


def test_a_frame_seeds_a_missing_event(visit, sentences, suggest):
    suggest("roles", FRAMES)
    suggest("mlf", facts(*(text for text in SUGGESTED if not text.startswith("evt"))))
    page = visit(sentences[0])
    expect(page.locator(".offers .words")).to_have_text(["plays: Ann, tapes"])
    press(page, "t")
    expect(page.locator(".offers")).to_have_count(0)
    expect(page.locator("#review-graph .arc", has_text="object")).to_have_text("object · ARG2")
    save(page)
    assert gold_of(sentences[0]) == SUGGESTED


def test_why_shows_the_rule_and_its_match(visit, sentences, rules, viewer):
    page = visit(sentences[0], user=viewer)
    page.get_by_role("button", name="why?").click()
    expect(page.locator("#review-why pre")).to_contain_text("==> prop(a,n).")
    expect(page.locator("#review-why li bdi")).to_have_text(["old", "tapes"])
    expect(page.locator("#review-tree .word.matched .form")).to_have_text(["old", "tapes"])
    expect(page.locator("#review-tree .branch.matched")).to_have_text(["amod"])
    press(page, "Escape")
    expect(page.locator("#review-why")).to_be_hidden()
    expect(page.locator(".matched")).to_have_count(0)


def test_why_follows_the_selection(visit, sentences, rules):
    page = visit(sentences[0])
    press(page, "w 1 n o")
    expect(rows(page)).to_have_text(["Ann", "old: tapes"])
    expect(page.locator("#review-answer")).to_have_text("No rule suggests this fact.")
    press(page, "ArrowDown")
    expect(page.locator("#review-why pre")).to_contain_text("rule adjective")


def test_derivations_are_those_of_the_suggestions_shown(as_user, project, viewer, sentences, rules, suggest):
    path = f"/api/projects/{project.pk}/sentences/{sentences[0].pk}/mlf/why/"
    client, shown = as_user(viewer), rules.suggestion_sets.get()
    suggest("mlf", ())
    assert client.get(path).json() == {"rule_set": None, "page": None, "derivations": []}
    [derivation] = client.get(path, {"suggestion_set": shown.pk}).json()["derivations"]
    assert (derivation["nodes"], derivation["score"]) == ({"a": 3, "n": 4}, 1)
    assert client.get(path, {"suggestion_set": suggest("roles", ()).pk}).status_code == 404
