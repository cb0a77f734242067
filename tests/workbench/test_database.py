import pytest

from treebank.errors import WorkbenchError
from workbench import database
from workbench.database import check_database

pytestmark = pytest.mark.django_db


@pytest.mark.embedded
def test_an_old_sqlite_is_refused(monkeypatch):
    check_database()
    monkeypatch.setattr(database.sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(WorkbenchError, match=r"3\.35 is needed"):
        check_database()


@pytest.mark.services
def test_more_threads_than_postgresql_has_connections_are_refused(settings):
    check_database()
    settings.WEB_PROCESSES = 13
    with pytest.raises(WorkbenchError, match=r"allows 97\. Lower WORKBENCH_WEB_PROCESSES"):
        check_database()
    settings.PROGRAMS = {"worker"}
    check_database()
