import pytest

from tests.annotator.samples import annotate, clauses


@pytest.fixture
def corpus(project, annotator, import_files):
    """Three sentences. The annotator has saved the first one twice."""
    corpus = import_files(project, {"pilot.conllu": clauses(3)})
    for facts in (["holds(e-2)"], ["not(e-2)"]):
        annotate(corpus.sentences.get(number=1), annotator, *facts)
    return corpus


@pytest.fixture
def api(admin, as_user):
    return as_user(admin)


@pytest.fixture
def at(project, corpus):
    """The API's address of each kind of thing."""
    base = f"/api/projects/{project.pk}/"
    return {"project": base, "corpus": f"{base}corpora/{corpus.pk}/"}
