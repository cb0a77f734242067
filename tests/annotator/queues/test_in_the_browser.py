from playwright.sync_api import expect

from annotator.models import Gold
from tests.annotator.queues.asking import wait
from tests.annotator.review.driving import delivered, press


def shows(page, number):
    expect(page.locator("#review-graph")).to_contain_text(f"Dogs{number}")


def is_next(response):
    return response.request.method == "POST" and "/next/" in response.url


def test_an_admin_plans_and_assigns_and_the_overview_leads_there(
    site, new_page, log_in, admin, people, project
):
    page = new_page()
    log_in(page, admin)
    page.goto(f"{site}/projects/{project.pk}/team/")
    plan = page.get_by_role("form", name="Roles plan")
    plan.get_by_label("Annotated by several").fill("30")
    plan.get_by_label("People for each").fill("5")
    plan.get_by_role("button", name="Save plan").click()
    expect(plan).to_contain_text("This plan needs 5 people, and the project has 4.")
    page.wait_for_load_state()
    page.get_by_label("From sentence").fill("6")
    page.get_by_role("checkbox", name="bob").check()
    page.get_by_role("button", name="Assign").click()
    expect(page.get_by_role("row", name="Sentences 6 to 8")).to_contain_text("3 of 3 waiting")

    bob = new_page()
    log_in(bob, people[1].user)
    bob.goto(site + project.get_absolute_url())
    bob.get_by_role("link", name="Do your assignment").click()
    shows(bob, 6)
    press(bob, "Enter")
    shows(bob, 7)
    delivered(bob)
    assert Gold.objects.get().sentence.number == 6

    page.reload()
    expect(page.get_by_role("row", name="Sentences 6 to 8")).to_contain_text("2 of 3 waiting, 1 saved")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Withdraw").click()
    expect(page.get_by_text("Nothing is assigned")).to_be_visible()


def test_after_a_pause_the_page_does_not_go_to_what_another_has_taken(
    site, page, log_in, people, project, corpus
):
    ann, bob, _ = people
    log_in(page, ann.user)
    page.clock.install()
    with page.expect_response(is_next):
        page.goto(f"{site}/projects/{project.pk}/corpora/{corpus.pk}/mlf/next/")
    shows(page, 1)
    wait(31)
    assert bob.next(after=bob.next()) == 2
    page.clock.fast_forward("31:00")
    press(page, "k")
    shows(page, 3)


def test_the_page_says_when_a_sentence_is_someone_elses(visit, people):
    ann, bob, _ = people
    page = visit(ann.sentence(ann.next()), user=bob.user)
    expect(page.get_by_text("Someone else is working on this sentence")).to_be_visible()
