from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

REAL_CORPORA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def corpora():
    """The folder of real corpora, whose licences keep them out of the repository."""
    if not REAL_CORPORA.is_dir():
        pytest.skip(f"the real corpora are not in {REAL_CORPORA}")
    return REAL_CORPORA
