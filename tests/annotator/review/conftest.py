import pytest

from annotator.models import Setup, SuggestionSet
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

    def use(task, content, confidence=()):
        setup = Setup.objects.get(corpus=corpus, task=task)
        setup.suggestion_set = SuggestionSet.objects.create(layer=setup.layer, task=task, source="a test")
        setup.save()
        store_suggestions(setup.suggestion_set, {sentences[0].pk: content}, {sentences[0].pk: confidence})
        return setup.suggestion_set

    return use


@pytest.fixture
def suggestions(suggest):
    return {"mlf": suggest("mlf", facts(*SUGGESTED)), "roles": suggest("roles", FRAMES)}
