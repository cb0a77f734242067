import pytest

from tests.annotator.samples import clauses
from tests.annotator.teamwork import join


@pytest.fixture
def corpus(project, import_files):
    return import_files(project, {"a.conllu": clauses(4)})


@pytest.fixture
def sentence(corpus):
    return corpus.sentences.get(number=1)


@pytest.fixture
def second(project):
    return join(project, "second")
