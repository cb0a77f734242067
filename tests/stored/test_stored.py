"""Each folder here has what one version stored, and what its users saw. Every later version must agree.

A released version's folder is never written again. docs/backups.md says how to add one.
"""

import json

import pytest
from django.core.files.base import ContentFile

from annotator.importing.uploads import start_import
from annotator.releases.packages import Package
from projects.models import Project
from projects.operations import create_project
from tests.annotator.releases.making import bytes_of
from tests.databases import data_folder, move_to_empty_database  # noqa: F401
from tests.stored.seen import (
    FOLDER,
    HASHERS,
    PASSWORD,
    answer_to,
    folder_to_write,
    gold_of,
    labels_by_stored_model,
    narrowed,
)
from workbench.backups.layout import kept_models, read_manifest
from workbench.backups.restoring import restore
from workbench.transfer.importing import start_project_import
from workbench.versions import present_version

VERSIONS = sorted(each.parent for each in FOLDER.glob("*/backup.zip"))


def test_every_model_has_a_row_in_some_version():
    """Give a new model one in busy_project or write.py, and run `./run test tests/stored/write.py`."""
    with_rows = set()
    for folder in VERSIONS:
        with (folder / "backup.zip").open("rb") as file:
            tables = read_manifest(Package(file, "backup.zip")).tables
        with_rows |= {label for label, table in tables.items() if table.rows}
    assert kept_models(present_version()).keys() - with_rows == set()


@pytest.mark.smoke
@pytest.mark.parametrize("folder", VERSIONS, ids=lambda folder: folder.name)
def test_users_see_what_they_saw(folder, move_to_empty_database, client, settings, run_jobs):  # noqa: F811
    expected = json.loads((folder / "expected.json").read_text())
    tokens, settings.PASSWORD_HASHERS = expected["tokens"], HASHERS
    move_to_empty_database()
    restore(folder / "backup.zip")
    project = Project.objects.get(pk=expected["project"])

    for who, address, answer in map(json.loads, (folder / "answers.jsonl").read_text().splitlines()):
        assert narrowed(answer_to(address, tokens[who]), answer) == answer, address
    assert gold_of(project, tokens["admin"]) == expected["gold"]
    assert labels_by_stored_model(project) == expected["labels"]

    assert client.post("/login/", {"username": "admin", "password": PASSWORD}).status_code == 302
    for each in [project, *project.jobs.all()]:
        assert client.get(each.get_absolute_url()).status_code == 200

    admin = project.memberships.get(user__username="admin").user
    released = create_project("From the release", admin)
    start_import(released, [ContentFile((folder / "release.zip").read_bytes(), "release.zip")], admin)
    with (folder / "project.zip").open("rb") as file:
        moved = start_project_import(file, "project.zip", admin, trusted=True).project
    ended = run_jobs()
    assert {job.error for job in ended} == {""}
    assert {job.kind for job in ended if "A backup was restored" in job.log} == {"label"}
    assert Project.objects.filter(name="Arriving").exists()
    assert gold_of(released, tokens["admin"]) == expected["gold"]
    assert gold_of(moved, tokens["admin"]) == expected["gold"]
    assert bytes_of(moved.releases.get()) == (folder / "release.zip").read_bytes()


def test_only_an_unreleased_version_is_written(tmp_path):
    (tmp_path / "CHANGELOG.md").write_text("## 0.3.0 (unreleased)\n\n## 0.2.0\n")
    (tmp_path / "pyproject.toml").write_text('project.version = "0.3.0"')
    assert folder_to_write(tmp_path) == FOLDER / "0.3.0"
    (tmp_path / "pyproject.toml").write_text('project.version = "0.2.0"')
    with pytest.raises(AssertionError, match="Raise the version"):
        folder_to_write(tmp_path)


def test_narrowing_forgives_only_new_fields():
    assert narrowed({"a": [{"b": 1, "new": 2}], "new": 3}, {"a": [{"b": 1}]}) == {"a": [{"b": 1}]}
    for changed in {}, {"a": []}, {"a": [{"b": 2}]}, {"a": [{"b": 1}, {"b": 1}]}:
        assert narrowed(changed, {"a": [{"b": 1}]}) != {"a": [{"b": 1}]}
