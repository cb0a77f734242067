"""Real corpora, whose licences keep them out of the repository."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data"
ABSENT = f"the real corpora are not in {FOLDER}"


@pytest.fixture(scope="session")
def corpora():
    if not FOLDER.is_dir():
        pytest.skip(ABSENT)
    return FOLDER
