"""The backup file: a zip with checksums, of `backup.json` and of each table as one JSON array a row.

A JSON column is kept as the text that the database has. So nothing is lost of what SQLite accepts and
JSON readers do not, and JSON's null stays apart from SQL's.
"""

import math
import sys
from collections.abc import Iterator
from datetime import datetime
from typing import Any, cast

import msgspec
from django.db.models import Field, FloatField, JSONField, Model

from annotator.releases.layout import check_format
from annotator.releases.packages import Package
from workbench.transfer import rows
from workbench.versions import Version, models_at, unknown_migration

FORMAT = "mlf-workbench-backup"
VERSION = 1
MANIFEST = "backup.json"

LEFT_OUT = {
    "sessions": "a login that was ended since must not come back",
    "axes": "failed logins count for minutes",
    "jobs.Pulse": "it would speak for a worker that is not there",
}


class Table(msgspec.Struct):
    """`last_key` is the highest that was ever given out, whose row may be gone."""

    columns: list[str]
    rows: int
    last_key: int


class Manifest(msgspec.Struct):
    format: str
    version: int
    made_at: datetime
    migrations: Version
    tables: dict[str, Table]

    def summary(self) -> str:
        counts = {label: table.rows for label, table in self.tables.items()}
        return (
            f"projects {counts.get('projects.Project', 0):,}, accounts {counts.get('auth.User', 0):,}, "
            f"rows {sum(counts.values()):,}, as of {self.made_at:%Y-%m-%d %H:%M:%S} UTC"
        )


def kept_models(version: Version) -> dict[str, type[Model]]:
    models = sorted(models_at(version).items())
    return {label: model for label, model in models if LEFT_OUT.keys().isdisjoint([label, _app(label)])}


def read_manifest(package: Package) -> Manifest:
    if MANIFEST not in package.members:
        raise package.fault(
            f"this is not a backup: it has no {MANIFEST}. "
            "An exported project is read by import_project, and a release is uploaded in a project"
        )
    check_format(package, MANIFEST, FORMAT, VERSION)
    manifest = package.json(MANIFEST, Manifest)
    if later := unknown_migration(manifest.migrations.items()):
        raise package.fault(f"it was made by a later version of the workbench, at {later}. Update this one")
    return manifest


def dump_table(model: type[Model]) -> Iterator[tuple[Any, ...]]:
    table = model._base_manager.order_by("pk").values_list(*rows.selection(model))
    records = table.iterator(rows.batch_size(model))
    if any(isinstance(field, FloatField) for field in model._meta.concrete_fields):
        return (tuple(map(_spelled, record)) for record in records)
    return records


def read_table(package: Package, model: type[Model], table: Table) -> Iterator[list[Any]]:
    """Each row's values, in the order of the model's fields."""
    path, fields = rows.path_of(model), {field.attname: field for field in model._meta.concrete_fields}
    if sorted(table.columns) != sorted(fields):
        raise package.fault("the columns are not those of the migrations that the backup names", path)
    layout = cast("Any", tuple)[tuple(_type_of(fields[name]) for name in table.columns)]
    # Not strict, so that a float may be spelled out.
    decode = msgspec.json.Decoder(layout, strict=False).decode
    places = [table.columns.index(name) for name in fields]
    count = 0
    for count, line in enumerate(package.lines(path, sys.maxsize - 1), 1):
        try:
            record = decode(line)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise package.fault(str(error), path, count) from None
        yield [record[place] for place in places]
    if count != table.rows:
        raise package.fault(f"it has {count:,} rows, but {MANIFEST} says {table.rows:,}", path)


def _app(label: str) -> str:
    return label.partition(".")[0]


def _spelled(value: Any) -> Any:
    """JSON has no number for infinity."""
    return repr(value) if isinstance(value, float) and not math.isfinite(value) else value


def _type_of(field: "Field[Any, Any]") -> Any:
    kind = str if isinstance(field, JSONField) else rows.kind_of(field)
    return kind | None if field.null else kind
