import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from projects.models import Project
from tests.databases import using
from tests.workbench.backups.making import begin_at_first_migrations
from workbench.backups.automatic import MOST_KEPT, guard_migration
from workbench.backups.restoring import restore
from workbench.versions import present_version, stored_version

pytestmark = pytest.mark.embedded


def migrate():
    call_command("migrate", verbosity=0, skip_checks=True)


def test_migrate_backs_up_first_or_does_nothing(move_to_empty_database, data_folder, tmp_path, capsys):
    move_to_empty_database()
    begin_at_first_migrations()
    old = stored_version()
    (folder := data_folder / "backups").touch()
    with pytest.raises(CommandError, match=r"Nothing was migrated.*backups: File exists"):
        migrate()
    assert stored_version() == old
    folder.unlink()
    for _ in range(2):
        migrate()
    assert stored_version() == present_version()
    (backup,) = folder.iterdir()
    assert str(backup) in capsys.readouterr().err
    with using(tmp_path / "other.sqlite3"):
        assert restore(backup).migrations == old
        assert Project.objects.get().name == "From long ago"


def test_a_database_without_data_is_not_backed_up(db, data_folder):
    guard_migration(plan=["a migration"])
    assert list(data_folder.iterdir()) == []


def test_the_latest_few_are_kept_and_one_of_each_version(project, data_folder):
    (folder := data_folder / "backups").mkdir()
    earlier = [f"before-migrating-200{year}0101-000000-0000000{year}.zip" for year in range(9)]
    others = ["before-restoring-20000101-000000.zip", "mine.zip"]
    for name in earlier + others:
        (folder / name).touch()
    for _ in range(3):
        guard_migration(plan=["a migration that fails each time"])
    *kept, new = sorted(each.name for each in folder.glob("before-migrating-*"))
    assert kept == earlier[1 - MOST_KEPT :]
    assert (folder / new).stat().st_size > 0
    assert all((folder / name).exists() for name in others)


def test_a_database_of_a_later_version_is_refused(db):
    MigrationRecorder(connection).record_applied("annotator", "9999_later")
    with pytest.raises(CommandError, match=r"Nothing was migrated.*annotator\.9999_later"):
        migrate()
