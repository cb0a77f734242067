import pytest

from tests.annotator.search.sample import FILES, suggest


@pytest.fixture
def sentences(project, import_files):
    """By number."""
    return {each.number: each for each in suggest(import_files(project, FILES)).sentences.all()}
