import pytest

from tests.annotator.samples import annotate, clauses


@pytest.fixture
def corpus(project, import_files):
    """The file gives each sentence gold roles."""
    return import_files(project, {"a.conllu": clauses(4, role="ARG0")})


@pytest.fixture
def sentences(corpus, curator):
    """The first three have a gold MLF, with a `not` that no starter rule finds."""
    sentences = list(corpus.sentences.order_by("number"))
    for sentence in sentences[:3]:
        annotate(sentence, curator, "evt(bark,e-2,[i-1])", "not(e-2)")
    return sentences
