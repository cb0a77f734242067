import pytest
from django.conf import settings
from django.test.testcases import LiveServerThread
from playwright.sync_api import expect

from annotator.models import Setup, SuggestionSet
from annotator.review.state import review_url
from annotator.suggestions import store_suggestions
from tests.annotator.review.sample import FRAMES, SUGGESTED, TREES, facts


@pytest.fixture
def corpus(project, import_files):
    return import_files(project, {"tapes.conllu": TREES})


@pytest.fixture
def sentences(corpus):
    return list(corpus.sentences.order_by("number"))


@pytest.fixture
def suggest(corpus, sentences):
    """Puts a suggestion for the first sentence in use, and none for the others."""

    def use(task, content):
        setup = Setup.objects.get(corpus=corpus, task=task)
        setup.suggestion_set = SuggestionSet.objects.create(layer=setup.layer, task=task, source="a test")
        setup.save()
        store_suggestions(setup.suggestion_set, {sentences[0].pk: content})
        return setup.suggestion_set

    return use


@pytest.fixture
def suggestions(suggest):
    return {"mlf": suggest("mlf", facts(*SUGGESTED)), "roles": suggest("roles", FRAMES)}


@pytest.fixture
def site(transactional_db):
    """The address of a server on the test's database. `live_server` would keep WhiteNoise from its files."""
    thread = LiveServerThread("127.0.0.1", static_handler=lambda application: application)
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
        expect(page.locator("#review-graph svg")).to_be_visible()
        return page

    return open_review
