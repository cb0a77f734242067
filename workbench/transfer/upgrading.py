"""Opening a file that an earlier version wrote, by the migrations that bring a database up to date.

A scratch database is migrated to the file's state, given its rows, migrated to the present, and exported.
So a change to a model needs nothing here beyond its migration.
"""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import StateApps
from django.db.models import JSONField, Model
from django.db.utils import ConnectionHandler

from annotator.releases.packages import Package
from projects.models import Project
from workbench.transfer import rows
from workbench.transfer.exporting import write_project
from workbench.transfer.manifest import MANIFEST, Manifest


def upgrade(package: Package, manifest: Manifest, file: IO[bytes]) -> None:
    # Each thread has its own connections. In this one, whatever a migration does goes to the scratch.
    with TemporaryDirectory() as folder, ThreadPoolExecutor(1) as thread:
        thread.submit(_upgrade, Path(folder, "scratch.sqlite3"), package, manifest, file).result()


def _upgrade(database: Path, package: Package, manifest: Manifest, file: IO[bytes]) -> None:
    options = {"init_command": "PRAGMA synchronous=OFF"}
    settings = {"ENGINE": "django.db.backends.sqlite3", "NAME": database, "OPTIONS": options}
    scratch = connections[DEFAULT_DB_ALIAS] = ConnectionHandler({DEFAULT_DB_ALIAS: settings})[
        DEFAULT_DB_ALIAS
    ]
    try:
        executor = MigrationExecutor(scratch)
        graph = executor.loader.graph
        then = executor.migrate([*graph.leaf_nodes("auth"), *manifest.migrations.items()])
        _fill(then.apps, package, manifest)
        MigrationExecutor(scratch).migrate(graph.leaf_nodes())
        write_project(Project.objects.get(pk=manifest.id), file)
    except (DatabaseError, LookupError, ValueError, TypeError) as error:
        raise package.fault(
            f"its tables do not fit the migrations that it names: {error}", MANIFEST
        ) from error
    finally:
        scratch.close()


@transaction.atomic
def _fill(apps: StateApps, package: Package, manifest: Manifest) -> None:
    apps.get_model("projects.Project").objects.create(pk=manifest.id, name=manifest.name)
    for person in manifest.people:
        apps.get_model("auth.User").objects.create(pk=person.id, username=person.username)
    for model in map(apps.get_model, manifest.tables):
        rows.store_as_they_are(model, (_values(model, row) for row in rows.read(package, model)))


def _values(model: type[Model], row: rows.Row) -> list[Any]:
    values = ((field, row[field.attname]) for field in model._meta.concrete_fields)
    return [
        field.get_db_prep_save(value, connection) if isinstance(field, JSONField) else value
        for field, value in values
    ]
