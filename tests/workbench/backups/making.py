import json

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tests.annotator.releases.making import files_in, zipped
from workbench.backups.layout import MANIFEST


def begin_at_first_migrations():
    """Gives an empty database the oldest tables there are, and a project."""
    executor = MigrationExecutor(connection)
    apps = executor.migrate(executor.loader.graph.root_nodes()).apps
    apps.get_model("projects.Project").objects.create(pk=7, name="From long ago")


def edited(file, members=None, **manifest):
    """A copy of a backup with other members or manifest entries, and checksums to match."""
    files = files_in(file.read_bytes()) | (members or {})
    del files["SHA256SUMS"]
    files[MANIFEST] = json.dumps(json.loads(files[MANIFEST]) | manifest).encode()
    (copy := file.with_name("edited.zip")).write_bytes(zipped(files, sealed=True))
    return copy
