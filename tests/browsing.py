"""Fixtures that drive the Chromium on PATH."""

import re
import shutil
import time

import pytest
from django.conf import settings
from django.test.testcases import LiveServerThread

from annotator.review.state import review_url

WRITE_DELAY = 0.2
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# Chromium logs every refusal, and these are answers that the product gives on purpose.
REFUSAL = re.compile(r"Failed to load resource: the server responded with a status of (400|403|409)")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.browser)


@pytest.fixture
def browser(monkeypatch):
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    if executable is None:
        pytest.skip("there is no chromium on PATH")
    from playwright.sync_api import sync_playwright

    # Django takes Playwright's event loop for async code, and would refuse the test's own queries.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=executable) as browser:
        yield browser


@pytest.fixture
def console_errors():
    """What the pages have logged. A test that provokes an error checks it and clears the list."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_page(browser, console_errors):
    """Opens a page with cookies of its own, as another person would."""

    def note(message):
        if message.type == "error" and not REFUSAL.match(message.text):
            console_errors.append(f"{message.text} ({message.location['url']})")

    def open_page():
        context = browser.new_context(viewport={"width": 1400, "height": 900})
        context.on("console", note)
        context.on("weberror", lambda error: console_errors.append(str(error.error)))
        return context.new_page()

    return open_page


@pytest.fixture
def page(new_page):
    """Fails the test on a script error, a missing file or a breach of the content security policy."""
    return new_page()


def _with_slow_writes(application):
    """A test that does not wait for the server's answer then fails every time, and not once in a while."""

    def slowed(environ, start_response):
        if environ["REQUEST_METHOD"] != "GET":
            time.sleep(WRITE_DELAY)
        return application(environ, start_response)

    return slowed


@pytest.fixture
def site(transactional_db):
    """The address of a server on the test's database. `live_server` would keep WhiteNoise from its files."""
    thread = LiveServerThread("127.0.0.1", static_handler=_with_slow_writes)
    thread.start()
    thread.is_ready.wait()
    yield f"http://127.0.0.1:{thread.port}"
    thread.terminate()


@pytest.fixture
def log_in(site, as_user):
    def give_cookie(page, user):
        cookie = as_user(user).cookies[settings.SESSION_COOKIE_NAME]
        page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": site}])

    return give_cookie


@pytest.fixture
def visit(site, new_page, log_in, annotator):
    """Opens a sentence's review page in a browser of its own."""

    def open_review(sentence, task="mlf", user=annotator):
        page = new_page()
        log_in(page, user)
        page.goto(site + review_url(sentence, task))
        page.locator("#review-graph svg").wait_for()
        return page

    return open_review
