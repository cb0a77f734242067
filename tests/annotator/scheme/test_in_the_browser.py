"""A scheme is changed on its page, and editor, rules, learner, labeller and exports follow."""

import re

import pytest
from playwright.sync_api import expect

from annotator.models import Gold
from annotator.queues.requeueing import requeue
from annotator.rounds import set_plan
from annotator.scheme.editing import add_type, change_role, change_type
from annotator.scheme.guidelines import save_guidelines
from learner.relearning import start_relearning
from mlf.inventory import FactType
from srl.labelling import start_labelling
from tests.annotator.review.driving import delivered, press, save
from tests.annotator.samples import annotate, clause, clauses
from tests.annotator.teamwork import join

TAUGHT = 20


@pytest.fixture
def open_scheme(site, page, log_in, admin, project):
    def go():
        page.goto(f"{site}/projects/{project.pk}/scheme/")
        return page

    log_in(page, admin)
    return go


def rename(page, kind, old, new):
    row = page.locator(f"#{kind}-{old}")
    row.locator("summary").click()
    row.get_by_label("Name").fill(new)
    row.get_by_role("button", name="Save").click()
    expect(page.locator(f"#{kind}-{new} .badge")).to_have_text(f"was {old}")


def tags(page):
    return page.locator("#review-list .items .tag")


def type_fact(page, text):
    press(page, "/")
    page.keyboard.type(f"{text}\n")
    expect(page.locator("#review-typing")).to_be_hidden()


def test_everything_follows_an_added_type_and_renamed_ones(
    open_scheme, visit, api, project, admin, annotator, import_files, run_jobs
):
    corpus = import_files(project, {"dogs.conllu": clauses(TAUGHT + 4, role="ARG0")})
    old, first, second, unseen, *others = corpus.sentences.order_by("number")
    annotate(old, annotator)

    def relearn():
        start_relearning(corpus, user=admin)
        job = run_jobs()[0]
        assert job.state == "done", job.error
        number = job.result["rule_set"]
        api("post", f"rule-sets/{number}/use/", {"layer": corpus.layers.get().pk})
        run_jobs()
        return number

    def teach(sentences, *extra):
        for each in sentences:
            annotate(each, annotator, f"object({each.forms[0]},r-1,i-1)", "holds(e-2)", *extra)

    page = open_scheme()
    form = page.locator("#new-type")
    form.get_by_label("Name").fill("habit")
    form.get_by_label("What it points to").fill("doer")
    expect(form.locator("[data-shows=fact]")).to_have_text("habit(word,r-1,i-2)")
    form.get_by_role("button", name="Add fact type").click()
    expect(page.locator("#type-habit")).to_contain_text("1 gold sentence does not cover habit")
    page.get_by_role("button", name="Queue again for habit").click()
    expect(page.locator("#type-habit output")).to_have_text("1")

    review = visit(first)
    type_fact(review, "habit(bark,r-2,i-1)")
    save(review)
    teach(others, "evt(bark,e-2,[i-1])", "habit(bark,r-2,i-1)")
    assert "==> habit(" in api("get", f"rule-sets/{relearn()}/text/")
    expect(tags(visit(second))).to_have_text(["object", "evt", "holds", "habit"])
    assert api("get", "export/?to=mlf").count("habit(bark,r-2,i-1).") == TAUGHT + 1
    unlabelled = import_files(project, {"bare.conllu": clause("u")})
    start_labelling(unlabelled, [corpus], "hamming", "A", user=admin)
    run_jobs()

    page = open_scheme()
    rename(page, "type", "evt", "event")
    rename(page, "role", "ARG0", "Agent")

    review = visit(second)
    expect(tags(review)).to_have_text(["object", "event", "holds", "habit"])
    review.locator("#review-list .items .tag", has_text="event").click()
    press(review, "x")
    type_fact(review, "event(bark,e-2,[_,i-1])")
    save(review)
    teach([old, first, *others], "event(bark,e-2,[_,i-1])", "habit(bark,r-2,i-1)")
    rules = api("get", f"rule-sets/{relearn()}/text/")
    assert "==> event(" in rules
    assert not re.search(r"==> evt\(|draft: 'evt", rules)
    suggested = api("get", f"sentences/{unseen.pk}/mlf/")["start"]
    assert {"type": "event", "identifiers": ["e-2", None, "i-1"]} in suggested
    exported = api("get", "export/?to=mlf")
    assert (exported.count("event(bark,e-2,"), exported.count("evt(")) == (TAUGHT + 3, 0)

    bare = unlabelled.sentences.get()
    assert api("get", f"sentences/{bare.pk}/roles/why/?predicate=2&token=1")["role"] == "Agent"
    review = visit(bare, "roles")
    expect(tags(review).last).to_have_text("Agent")
    save(review)
    assert "\tAgent" in api("get", f"export/?to=original&corpus={unlabelled.pk}")
    job = start_labelling(unlabelled, [corpus], "hamming", "D", user=admin)
    run_jobs()
    page.goto(page.url.replace("scheme/", f"jobs/{job.pk}/"))
    expect(page.get_by_role("group", name="Scores by role")).to_contain_text("Agent")


def test_older_gold_with_nothing_to_add_leaves_the_queue(visit, project, annotator, import_files):
    corpus = import_files(project, {"dogs.conllu": clauses(2)})
    alone, shared = corpus.sentences.order_by("number")
    annotate(alone, annotator, "holds(e-2)")
    set_plan(corpus, "mlf", double_share=100)
    for name in ("bo", "cy"):
        annotate(shared, join(project, name), "holds(e-2)")
    add_type(project, FactType("habit", host="r", arguments=("doer",)))
    change_type(project, "habit", "custom")
    assert requeue(project, "custom") == 2

    page = visit(alone)
    attention = page.locator("#review-attention")
    expect(attention).to_contain_text("Not yet annotated here: custom.")
    press(page, "Enter")
    expect(attention).to_contain_text("leave its other facts as they are")
    press(page, "Control+s")
    expect(attention).not_to_contain_text("Not yet annotated")
    delivered(page)
    assert requeue(project, "custom") == 0


def test_an_open_page_works_on_through_two_renamings(visit, project, sentences):
    change_type(project, "evt", "event")
    page = visit(sentences[0])
    change_type(project, "event", "happening")
    for following in sentences[1:3]:
        press(page, "Enter")
        expect(page.locator("#review-text")).to_have_text(str(following))
        expect(tags(page)).to_have_text(["object", "event", "holds"])
    delivered(page)
    saved = Gold.objects.filter(task="mlf").values_list("revision__content", flat=True)
    assert [["evt", "e-2", "i-1"] in content for content in saved] == [True, True]


def test_a_draft_in_the_outbox_outlasts_a_renaming(visit, project, sentences, console_errors):
    change_type(project, "evt", "event")
    page = visit(sentences[0])
    page.route("**/drafts/*", lambda route: route.abort())
    with page.expect_event("requestfailed"):
        type_fact(page, "not(e-2)")
    change_type(project, "event", "happening")
    change_type(project, "not", "neg")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(tags(page)).to_have_text(["object", "happening", "neg", "holds"])
    page.unroute("**/drafts/*")
    save(page)
    page.close()
    assert ["not", "e-2"] in Gold.objects.get(task="mlf").revision.content
    console_errors[:] = [each for each in console_errors if "ERR_FAILED" not in each]


def test_a_renamed_core_role_is_still_one(visit, project, import_files):
    trees = (
        clause("s", role="ARG0").removesuffix("\n") + "3\tcats\tcat\tNOUN\tNNS\t_\t2\tobj\t_\t_\t_\tARG0\n"
    )
    sentence = import_files(project, {"a.conllu": trees}).sentences.get()
    change_role(project, "ARG0", "Agent")
    expect(visit(sentence, "roles").locator(".problem").first).to_contain_text("Agent more than once")


def test_guidelines_that_came_second_stay_in_the_form(open_scheme, project):
    page = open_scheme()
    page.get_by_label("in Markdown").fill("Mine")
    save_guidelines(project, "Theirs", 0)
    page.get_by_role("button", name="Save guidelines").click()
    expect(page.get_by_role("alert")).to_contain_text("Someone saved the guidelines")
    expect(page.get_by_label("in Markdown")).to_have_value("Mine")
    page.reload()
    page.get_by_label("in Markdown").fill("Theirs and *mine*")
    page.get_by_role("button", name="Save guidelines").click()
    expect(page.locator("#guidelines")).to_contain_text("Version 2 is saved.")
    page.locator("#guidelines").get_by_role("link", name="guide").click()
    expect(page.locator("#guidelines em")).to_have_text("mine")
