import pytest

from tests.databases import data_folder, move_to_empty_database  # noqa: F401
from workbench.backups.writing import back_up


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.zip"


@pytest.fixture
def backed_up(project, admin, file):
    """A backup of one project and its admin."""
    back_up(file)
    return file
