from playwright.sync_api import expect

from tests.projects.signing_up import create_project, sign_up

HALF_DONE = "project_id=1, kind='gone', state='running', step='Reading', done=40, total=80, seconds_left=75"


def test_watching_cancelling_and_retrying_a_job(server, page):
    sign_up(page, server.setup_link, "ada")
    create_project(page, "Treebank")
    page.get_by_role("link", name="Jobs", exact=True).click()
    expect(page.get_by_text("No jobs yet")).to_be_visible()

    server.manage("shell", "--command", f"Job.objects.create({HALF_DONE})")
    page.get_by_role("link", name="gone").click()
    expect(page.get_by_text("Reading · 40 of 80 · about 1 min 15 s left")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_text("does not know jobs of the kind 'gone'")).to_be_visible(timeout=60_000)

    page.get_by_role("link", name="Jobs", exact=True).click()
    page.context.clear_cookies()
    page.get_by_role("heading", name="Log in").wait_for()
