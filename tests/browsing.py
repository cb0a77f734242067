"""Fixtures that drive the Chromium on PATH."""

import re
import shutil
import socket
import time

import pytest
from django.conf import settings
from django.db import connections
from django.test.testcases import LiveServerThread

from annotator.review.state import review_url

WRITE_DELAY = 0.05  # seconds
PATIENCE = 30_000  # milliseconds
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# Chromium logs every refusal, and these are answers that the product gives on purpose.
REFUSAL = re.compile(r"Failed to load resource: the server responded with a status of (400|403|409)")


@pytest.fixture(scope="session")
def browser(django_db_setup):
    """One for all tests. What a page stores belongs to its context, which ends with its test."""
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    if executable is None:
        pytest.skip("there is no chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    # Django takes Playwright's event loop for async code. It would refuse the test's own queries, and it
    # keeps other connections while the loop runs, so the database must be set up before.
    connections.close_all()
    with (
        pytest.MonkeyPatch.context() as patch,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=executable) as browser,
    ):
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield browser
        connections.close_all()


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

    yield open_page
    for context in browser.contexts:
        context.close()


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


class _PromptServer(LiveServerThread.server_class):
    def get_request(self):
        """Nagle's algorithm would hold back each answer's body for 40 ms."""
        connection, address = super().get_request()
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        return connection, address

    def serve_forever(self):
        """By default it takes up to half a second to notice that it should stop."""
        super().serve_forever(poll_interval=0.01)


def serve(port=0):
    """A thread that serves the test's database. `live_server` would keep WhiteNoise from its files."""
    thread = LiveServerThread("127.0.0.1", static_handler=_with_slow_writes, port=port)
    thread.server_class = _PromptServer
    thread.start()
    thread.is_ready.wait()
    return thread


@pytest.fixture
def servers(transactional_db):
    """The last is the one that runs. A test may stop it and add another."""
    threads = [serve()]
    yield threads
    threads[-1].terminate()


@pytest.fixture
def site(servers):
    return f"http://127.0.0.1:{servers[0].port}"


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
