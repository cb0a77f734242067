import pytest

from tests.annotator.samples import clauses, downloaded


@pytest.fixture
def corpus(project, import_files):
    return import_files(project, {"dogs.conllu": clauses(4, role="ARG0")})


@pytest.fixture
def sentences(corpus):
    return list(corpus.sentences.order_by("number"))


@pytest.fixture
def api(project, admin, as_user):
    """Asks the project's API as its admin, and checks the status."""
    client = as_user(admin)

    def ask(method, path, body=None, status=None):
        response = getattr(client, method)(f"/api/projects/{project.pk}/{path}", body)
        if response.streaming:
            return downloaded(response)
        assert response.status_code == status if status else response.status_code < 300, response.text
        return response.data

    return ask
