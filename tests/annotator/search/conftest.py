import pytest

from tests.annotator.search.sample import FILES, suggest


@pytest.fixture
def corpus(project, import_files):
    return suggest(import_files(project, FILES))


@pytest.fixture
def search(project, viewer, as_user):
    """The API's answer to a search."""

    def ask(user=viewer, **query):
        return as_user(user).get(f"/api/projects/{project.pk}/sentences/", query).json()

    return ask


@pytest.fixture
def numbers(search):
    return lambda *user, **query: [row["number"] for row in search(*user, **query)["results"]]
