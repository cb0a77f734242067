"""Making the database what a backup says.

Both databases can change their tables in a transaction. So one transaction drops the old tables, migrates to
the backup's version, stores its rows and migrates on to the present, and a failure leaves all as it was.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from annotator.releases.packages import Package
from jobs.recovery import start_afresh
from treebank.errors import WorkbenchError
from workbench.backups.automatic import back_up_before_restoring
from workbench.backups.layout import MANIFEST, Manifest, kept_models, read_manifest, read_table
from workbench.backups.locks import take_database
from workbench.backups.misfits import Misfits
from workbench.backups.sequences import continue_after, last_key
from workbench.backups.writing import holds_data
from workbench.database import check_database
from workbench.folder_lock import sole_use_of_data_folder
from workbench.transfer.rows import store_as_they_are
from workbench.versions import Version, models_at, present_version, stored_version


def restore(
    path: Path, *, replace: bool = False, mend: bool = False, tell: Callable[[str], None] = lambda _: None
) -> Manifest:
    """`replace` gives up the data that is there. `mend` changes values that PostgreSQL cannot hold."""
    with _verified(path) as package, sole_use_of_data_folder():
        manifest = read_manifest(package)
        version = _version_to_replace()
        with _all_or_nothing():
            take_database()
            if holds_data():
                tell(f"What was in the database is backed up in {_give_up_data(replace)}")
            last_keys = _last_keys(manifest, version)
            _drop_tables(version)
            _migrate(manifest.migrations)
            misfits = _fill(package, manifest, mend)
            # Twice: a migration may add rows, and on SQLite it forgets the keys of a table that it rebuilds.
            continue_after(kept_models(manifest.migrations), last_keys)
            if manifest.migrations != present_version():
                _migrate(present_version())
                continue_after(kept_models(present_version()), last_keys)
            start_afresh()
    if misfits.count:
        tell(f"Changed to fit PostgreSQL:\n{misfits}")
    return manifest


@contextmanager
def _verified(path: Path) -> Iterator[Package]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise WorkbenchError(f"{path}: {error.strerror}") from error
    with file:
        package = Package(file, str(path), any_size=True)
        read_manifest(package)  # Another kind of file is better told so than that it lacks checksums.
        package.verify()
        yield package


def _version_to_replace() -> Version:
    """A database that cannot be read cannot be backed up, and so is never replaced."""
    try:
        check_database()
        return stored_version()
    except (DatabaseError, WorkbenchError) as error:
        raise WorkbenchError(f"{error}\nOr restore into a new data folder or an empty database.") from error


def _give_up_data(replace: bool) -> Path:
    if not replace:
        raise WorkbenchError(
            "The database has accounts or projects. With --replace they are backed up, and then replaced."
        )
    return back_up_before_restoring()


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    try:
        # SQLite migrates only with its checks off, and cannot turn them off within a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            yield
    except (DatabaseError, OverflowError) as error:
        raise WorkbenchError(f"Nothing was restored: {error}") from error


def _last_keys(manifest: Manifest, version: Version) -> dict[str, int]:
    """Those given out since the backup are not given again either."""
    since = {label: last_key(model) for label, model in kept_models(version).items()}
    return since | {label: max(each.last_key, since.get(label, 0)) for label, each in manifest.tables.items()}


def _drop_tables(version: Version) -> None:
    """Only the workbench's own."""
    models: list[Any] = [*models_at(version).values(), MigrationRecorder.Migration]
    ending = " CASCADE" * (connection.vendor == "postgresql")
    with connection.cursor() as cursor:
        for model in models:
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(model._meta.db_table)}{ending}")


def _migrate(version: Version) -> None:
    def settle(action: str, *_: Any) -> None:
        """PostgreSQL alters no table whose rows await their checks, as they would until the commit."""
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    MigrationExecutor(connection, settle).migrate(list(version.items()))


def _fill(package: Package, manifest: Manifest, mend: bool) -> Misfits:
    models, misfits = kept_models(manifest.migrations), Misfits()
    if odd := models.keys() ^ manifest.tables.keys():
        raise package.fault(f"the tables are not those of its migrations: {min(odd)}", MANIFEST)
    for label, model in models.items():
        records = read_table(package, model, manifest.tables[label])
        store_as_they_are(model, records if connection.vendor == "sqlite" else misfits.mended(model, records))
    if misfits.count and not mend:
        raise WorkbenchError(
            f"Nothing was restored, because PostgreSQL cannot hold these values:\n{misfits}\n"
            "With --mend, such characters become \ufffd, and what is too long or too large is cut to fit."
        )
    connection.check_constraints()
    return misfits
