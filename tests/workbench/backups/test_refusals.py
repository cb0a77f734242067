import errno
import json
import os
from io import BytesIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from projects.models import Project
from tests.annotator.releases.making import files_in, zipped
from tests.databases import every_table, using
from tests.workbench.backups.making import edited
from workbench.transfer.exporting import write_project
from workbench.versions import present_version

pytestmark = pytest.mark.usefixtures("data_folder")
PROJECTS = "tables/projects.Project.jsonl"


def refused(message, *arguments, **options):
    with pytest.raises(CommandError, match=message):
        call_command(*arguments, **options)


def test_files_that_are_no_sound_backup(backed_up, project, move_to_empty_database):
    write_project(project, exported := BytesIO())
    data, other = backed_up.read_bytes(), backed_up.with_name("other.zip")
    move_to_empty_database()
    refused("other.zip: No such file", "restore", other)
    for content, message in [
        (b"", "cannot be unpacked"),
        (data[: len(data) // 2], "cannot be unpacked"),
        (exported.getvalue(), "not a backup.*import_project"),
        (zipped(files_in(data) | {PROJECTS: b""}), "Project.jsonl: the file does not match its checksum"),
    ]:
        other.write_bytes(content)
        refused(message, "restore", other)
    later = present_version() | {"annotator": "9999_later"}
    refused("later version.*annotator.9999_later", "restore", edited(backed_up, migrations=later))
    refused("version 1 of the format, not 2", "restore", edited(backed_up, version=2))
    refused("it has 0 rows, but backup.json says 1", "restore", edited(backed_up, {PROJECTS: b""}))
    assert connection.introspection.table_names() == []


def test_data_is_replaced_only_on_request_and_only_by_a_whole_backup(backed_up, move_to_empty_database):
    move_to_empty_database()
    call_command("restore", backed_up)
    Project.objects.create(name="Years of work")
    tables = every_table()
    refused("--replace", "restore", backed_up)
    manifest = json.loads(files_in(backed_up.read_bytes())["backup.json"])
    manifest["tables"]["projects.Project"]["rows"] = 0
    without_the_project = edited(backed_up, {PROJECTS: b""}, **manifest)
    refused("Nothing was restored.*foreign key", "restore", without_the_project, "--replace")
    assert every_table() == tables


def test_what_cannot_be_backed_up_is_not_replaced(backed_up, data_folder, move_to_empty_database):
    move_to_empty_database()
    call_command("restore", backed_up)
    (data_folder / "backups").touch()
    refused("backups: File exists", "restore", backed_up, "--replace")
    MigrationRecorder(connection).record_applied("annotator", "9999_later")
    refused("annotator.9999_later.*\n.*empty database", "restore", backed_up, "--replace")
    refused("annotator.9999_later", "backup", output=backed_up)


def test_a_damaged_database_is_left_alone(backed_up, tmp_path):
    (damaged := tmp_path / "damaged.sqlite3").write_bytes(b"no longer a database " * 100)
    with using(damaged):
        refused("cannot be opened.*\n.*new data folder", "restore", backed_up, "--replace")
        refused("cannot be read", "backup", output=backed_up)
    assert damaged.read_bytes() == b"no longer a database " * 100


def test_a_failed_backup_leaves_the_earlier_one(backed_up, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = backed_up.read_bytes(), set(backed_up.parent.iterdir())
    Project.objects.create(name="Later")
    monkeypatch.setattr(os, "fsync", full)
    refused("backup.zip: No space left", "backup", output=backed_up)
    assert (backed_up.read_bytes(), set(backed_up.parent.iterdir())) == before


def test_places_that_a_backup_is_not_written_to(project, data_folder, file, move_to_empty_database):
    (data_folder / "secret-key").write_text("secret")
    refused("data folder's own files", "backup", output=data_folder / "secret-key")
    refused("not a plain file", "backup", output=data_folder)
    refused("does not exist", "backup", output=data_folder / "nowhere" / "backup.zip")
    move_to_empty_database()
    refused("never been used", "backup", output=file)
    assert not file.exists()
