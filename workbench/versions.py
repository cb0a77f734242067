"""The version of stored data is the last migration of each app: `{"annotator": "0003_queues", …}`."""

from collections.abc import Iterable
from functools import cache

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from treebank.errors import WorkbenchError

Version = dict[str, str]


def present_version() -> Version:
    return dict(_loader().graph.leaf_nodes())


def stored_version() -> Version:
    """The database's, which is empty before its first migration."""
    applied = MigrationRecorder(connection).applied_migrations()
    if later := unknown_migration(applied):
        raise WorkbenchError(
            f"The database was migrated by a later version of the workbench, to {later}. Update this one."
        )
    graph = _loader().graph
    steps = (step for leaf in graph.leaf_nodes() for step in graph.forwards_plan(leaf) if step[0] == leaf[0])
    return dict(step for step in steps if step in applied)


def unknown_migration(migrations: Iterable[tuple[str, str]]) -> str | None:
    """The name of one that only a later version can have made."""
    own = _loader().disk_migrations
    known = {*own, *(replaced for each in own.values() for replaced in each.replaces)}
    return max((f"{app}.{name}" for app, name in migrations if (app, name) not in known), default=None)


def models_at(version: Version) -> dict[str, type[Model]]:
    """By label, as they were then. They have their fields and none of their methods."""
    apps = _loader().project_state(list(version.items())).apps
    return {model._meta.label: model for model in apps.get_models(include_auto_created=True)}


@cache
def _loader() -> MigrationLoader:
    return MigrationLoader(None)
