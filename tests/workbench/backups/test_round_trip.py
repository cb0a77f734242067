import json
import math
from datetime import UTC, datetime
from io import StringIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection

from annotator.models import StoredFile
from jobs.models import Job, Part, Split, State
from projects.models import Project
from tests.databases import every_table, using
from tests.workbench.backups.making import begin_at_first_migrations
from treebank.errors import WorkbenchError
from workbench.backups.layout import kept_models
from workbench.backups.restoring import restore
from workbench.backups.writing import back_up
from workbench.versions import present_version, stored_version

pytestmark = pytest.mark.usefixtures("data_folder")


def test_only_logins_and_the_pulse_are_left_out():
    labels = {model._meta.label for model in apps.get_models(include_auto_created=True)}
    left_out = labels - kept_models(present_version()).keys()
    assert {each for each in left_out if not each.startswith("axes.")} == {"sessions.Session", "jobs.Pulse"}


def test_a_laptop_moves_to_another_and_to_a_server_and_back(busy_project, postgresql, tmp_path, file):
    Job.objects.filter(state=State.QUEUED).update(sent_at=None)
    tables = every_table()
    assert len(tables["annotator.Revision"]) > 50
    call_command("backup", output=file, stderr=StringIO())
    for place in tmp_path / "laptop.sqlite3", postgresql.url, tmp_path / "back.sqlite3":
        with using(place):
            call_command("restore", file, stderr=(told := StringIO()))
            assert f"accounts {len(tables['auth.User'])}," in told.getvalue()
            for label, rows in every_table().items():
                assert rows == tables[label], (place, label)
            back_up(file)


def test_awkward_values_stay_exactly(project, file, move_to_empty_database):
    text = 'tab\t \\N \\. "quoted" \r\n\u2028 \\u0000 😀 ' + " " * 3
    values = {"z": [1e-7, 0.1 + 0.2, 2**70, None, {}], "a": text, "": True}
    moment = datetime(1999, 12, 31, 23, 59, 59, 999_999, UTC)
    job = Job.objects.create(
        project=project, state=State.DONE, parameters=values, log=text, done=2**63 - 1, started_at=moment
    )
    split = Split.objects.create(job=job, attempt=1, shared=b"")
    for number, share in enumerate([math.inf, -math.inf, 5e-324, 0.1 + 0.2]):
        Part.objects.create(split=split, number=number, piece=bytes(range(256)), share=share)
    # It packs a thousand times over, which in an upload would be taken for an attack.
    StoredFile.objects.create(project=project, size=0).pieces.create(number=0, data=bytes(15_000_000))
    tables = every_table()
    back_up(file)
    move_to_empty_database()
    restore(file)
    assert every_table() == tables
    assert Job.objects.filter(result__isnull=True).exists()


def test_no_key_is_given_twice(project, file, move_to_empty_database):
    gone = Project.objects.create(name="Gone before the backup")
    Project.objects.filter(pk=gone.pk).delete()
    back_up(file)
    move_to_empty_database()
    restore(file)
    later = Project.objects.create(name="Made after the backup")
    assert later.pk > gone.pk
    told = []
    restore(file, replace=True, tell=told.append)
    assert list(Project.objects.values_list("pk", "name")) == [(project.pk, project.name)]
    assert Project.objects.create(name="Newest").pk > later.pk
    with ZipFile(told[0].rpartition(" in ")[2]) as replaced:
        assert b"Made after the backup" in replaced.read("tables/projects.Project.jsonl")


def test_unfinished_jobs_wait_for_a_worker(project, file, move_to_empty_database):
    for state in State:
        Job.objects.create(project=project, kind=state, state=state, sent_at=project.created_at)
    back_up(file)
    move_to_empty_database()
    restore(file)
    waiting = Job.objects.filter(state=State.QUEUED, sent_at=None, lost_attempts=0)
    assert sorted(waiting.values_list("kind", flat=True)) == ["queued", "running"]
    assert "A backup was restored" in Job.objects.get(kind="running").log
    assert all(job.state == job.kind for job in Job.objects.exclude(kind="running"))


def test_a_backup_of_an_older_version_is_migrated(file, tmp_path, move_to_empty_database):
    with using(tmp_path / "old.sqlite3"):
        begin_at_first_migrations()
        assert back_up(file).migrations["auth"] == "0001_initial"
    move_to_empty_database()
    restore(file)
    assert stored_version() == present_version()
    assert Project.objects.get(pk=7).name == "From long ago"
    assert Project.objects.create(name="New").pk == 8
    assert User.objects.create_user("new", first_name="A name of more than thirty letters").last_login is None


def test_what_only_sqlite_holds_is_named_and_mended_on_request(project, postgresql, tmp_path, file):
    Project.objects.update(name="x" * 201)
    job = Job.objects.create(
        project=project, state=State.DONE, log="a\0b", parameters=["\0", "\ud83d", "😀"], attempt=2**31
    )
    tables = every_table()
    back_up(file)
    with using(tmp_path / "laptop.sqlite3"):
        restore(file)
        assert every_table() == tables
    with using(postgresql.url):
        with pytest.raises(WorkbenchError, match="--mend") as refusal:
            restore(file)
        assert str(refusal.value).splitlines()[1:-1] == [
            f"  jobs.Job {job.pk}, parameters: a NUL character or half a surrogate pair",
            f"  jobs.Job {job.pk}, attempt: not between 0 and 2,147,483,647",
            f"  jobs.Job {job.pk}, log: a NUL character",
            f"  projects.Project {project.pk}, name: longer than 200 characters",
        ]
        assert connection.introspection.table_names() == []
        restore(file, mend=True, tell=(told := []).append)
        job.refresh_from_db()
        assert (job.log, job.parameters, job.attempt) == ("a�b", ["�", "�", "😀"], 2**31 - 1)
        assert Project.objects.get().name == "x" * 200
        assert "name: longer than 200" in told[0]


def test_the_file_is_private_and_can_be_read_without_the_workbench(backed_up, project):
    assert backed_up.stat().st_mode & 0o777 == 0o600
    with ZipFile(backed_up) as archive:
        columns = json.loads(archive.read("backup.json"))["tables"]["projects.Project"]["columns"]
        row = json.loads(archive.read("tables/projects.Project.jsonl"))
    assert dict(zip(columns, row, strict=True))["name"] == project.name
