"""The version of stored data is the last migration of each app: `{"annotator": "0001_initial", …}`."""

from collections.abc import Iterable
from functools import cache

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from treebank.errors import WorkbenchError

Migration = tuple[str, str]
Version = dict[str, str]


def present_version() -> Version:
    return dict(_loader().graph.leaf_nodes())


def stored_version() -> Version:
    """The database's, which is empty before its first migration."""
    applied = _applied()
    graph = _loader().graph
    steps = (step for leaf in graph.leaf_nodes() for step in graph.forwards_plan(leaf) if step[0] == leaf[0])
    return dict(step for step in steps if step in applied)


def lacking_migrations() -> set[Migration]:
    """This version's that the database has not had."""
    return _loader().disk_migrations.keys() - _applied()


def unknown_migration(migrations: Iterable[Migration]) -> str | None:
    """The name of one that only a later version can have made."""
    own = _loader().disk_migrations
    known = {*own, *(replaced for each in own.values() for replaced in each.replaces)}
    return max((f"{app}.{name}" for app, name in migrations if (app, name) not in known), default=None)


def models_at(version: Version) -> dict[str, type[Model]]:
    """By label, as they were then. They have their fields and none of their methods."""
    apps = _loader().project_state(list(version.items())).apps
    return {model._meta.label: model for model in apps.get_models(include_auto_created=True)}


def _applied() -> set[Migration]:
    """A database of a later version is refused."""
    applied = set(MigrationRecorder(connection).applied_migrations())
    if later := unknown_migration(applied):
        raise WorkbenchError(
            f"The database was migrated by another version of MLF Workbench, to {later}. "
            "Install that version here."
        )
    return applied


@cache
def _loader() -> MigrationLoader:
    return MigrationLoader(None)
