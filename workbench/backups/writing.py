"""Writing the database, as it is at one moment, to a file."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any
from zipfile import is_zipfile

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Model
from django.utils import timezone

from annotator.releases.packages import json_lines, packing
from annotator.snapshots import snapshot
from annotator.whole_files import written_whole
from treebank.errors import WorkbenchError
from workbench.backups.layout import FORMAT, MANIFEST, VERSION, Manifest, Table, dump_table, kept_models
from workbench.backups.locks import hold_tables
from workbench.backups.sequences import last_key
from workbench.transfer.rows import path_of
from workbench.versions import stored_version


def back_up(path: Path) -> Manifest:
    """People may go on saving meanwhile."""
    if path.resolve().parent == settings.DATA_FOLDER and path.is_file() and not is_zipfile(path):
        raise WorkbenchError(f"{path} is one of the data folder's own files. Choose another name.")
    try:
        with written_whole(path, private=True) as file, snapshot():
            return _write(file)
    except OSError as error:
        raise WorkbenchError(f"{path}: {error.strerror}") from error
    except DatabaseError as error:
        raise WorkbenchError(f"The database cannot be read: {error}") from error


def holds_data() -> bool:
    """Whether there is an account or a project. A server that was only started has neither."""
    tables = {"auth_user", "projects_project"}.intersection(connection.introspection.table_names())
    with connection.cursor() as cursor:
        return any(cursor.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone() for table in tables)


def _write(file: IO[bytes]) -> Manifest:
    moment = timezone.now().replace(microsecond=0)
    hold_tables()
    if not (version := stored_version()):
        raise WorkbenchError("The database has never been used. Are WORKBENCH_DATA and DATABASE_URL right?")
    manifest = Manifest(FORMAT, VERSION, moment, version, {})
    with packing(file, moment) as packer:
        for label, model in kept_models(version).items():
            columns = [field.attname for field in model._meta.concrete_fields]
            table = manifest.tables[label] = Table(columns, 0, last_key(model))
            packer.add(path_of(model), json_lines(_counted(model, table)))
        packer.add_json(MANIFEST, manifest)
    return manifest


def _counted(model: type[Model], table: Table) -> Iterator[tuple[Any, ...]]:
    for record in dump_table(model):
        table.rows += 1
        yield record
