from playwright.sync_api import expect

from tests.serving import wait_until

HALF_DONE = {"state": "running", "step": "Reading", "done": 40, "total": 80, "seconds_left": 75}


def test_watching_cancelling_and_retrying_a_job(site, page, log_in, project, admin, run_jobs):
    log_in(page, admin)
    page.goto(site + project.get_absolute_url())
    page.get_by_role("link", name="Jobs", exact=True).click()
    expect(page.get_by_text("No jobs yet")).to_be_visible()

    project.jobs.create(kind="gone", **HALF_DONE)
    page.get_by_role("link", name="gone").click()
    expect(page.get_by_text("Reading · 40 of 80 · about 1 min 15 s left")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Retry").click()
    wait_until(run_jobs, "the retried job")
    expect(page.get_by_text("does not know jobs of the kind 'gone'")).to_be_visible()

    page.get_by_role("link", name="Jobs", exact=True).click()
    page.context.clear_cookies()
    page.get_by_role("heading", name="Log in").wait_for()
