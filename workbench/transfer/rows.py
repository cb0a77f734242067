"""Any model's rows as JSON objects, by column name. Times are in ISO 8601 and bytes in Base64.

It asks only for a model's fields, so it also serves the models of an earlier migration.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import islice
from typing import Annotated, Any, Literal, TypedDict, cast

from django.db import connection, models
from django.db.models import Field, Model, QuerySet
from django.db.models.functions import Cast
from msgspec import Meta, Raw

from annotator.inserting import insert
from annotator.reading import BATCH
from annotator.releases.packages import LONGEST_RECORD, Package
from treebank.limits import MAX_FILE_BYTES

Row = dict[str, Any]

# Each kind of field comes before those that it derives from.
_TYPES: dict[type["Field[Any, Any]"], Any] = {
    models.JSONField: Any,
    models.BinaryField: bytes,
    models.BooleanField: bool,
    models.FloatField: float,
    models.DateTimeField: Annotated[datetime, Meta(tz=True)],
    models.ForeignKey: int,
    models.IntegerField: int,
    models.CharField: str,
    models.TextField: str,
}


def path_of(model: type[Model]) -> str:
    return f"tables/{model._meta.label}.jsonl"


def batches_of(rows: QuerySet[Model]) -> Iterator[QuerySet[Model]]:
    """In the order of their keys. The keys are read first, so that only those are joined and sorted."""
    keys, size = sorted(rows.order_by().values_list("pk", flat=True)), batch_size(rows.model)
    for start in range(0, len(keys), size):
        yield rows.model._base_manager.filter(pk__in=keys[start : start + size]).order_by("pk")


def batch_size(model: type[Model]) -> int:
    return 1 if _holds_files(model) else BATCH


def selection(model: type[Model]) -> list[Any]:
    """Every column. JSON stays the text that the database has, which spares decoding and encoding it."""
    return [
        Cast(field.attname, models.TextField()) if isinstance(field, models.JSONField) else field.attname
        for field in model._meta.concrete_fields
    ]


def dump(rows: QuerySet[Model]) -> Iterator[Row]:
    fields = rows.model._meta.concrete_fields
    names = [field.attname for field in fields]
    json = [field.attname for field in fields if isinstance(field, models.JSONField)]
    for batch in batches_of(rows):
        for values in batch.values_list(*selection(rows.model)):
            row = dict(zip(names, values, strict=True))
            for name in json:
                row[name] = row[name] and Raw(row[name])
            yield row


def read(
    package: Package,
    model: type[Model],
    check: Callable[[Row], object] = lambda row: None,
    shapes: Mapping[str, Any] = {},
) -> Iterator[Row]:
    """Each value is one that its column can hold. `shapes` narrows that for JSON columns."""
    columns = {each.attname: shapes.get(each.attname, _type_of(each)) for each in model._meta.concrete_fields}
    layout = cast("Any", TypedDict)(model.__name__, columns)
    longest = MAX_FILE_BYTES * 3 // 2 if _holds_files(model) else LONGEST_RECORD
    return package.records(path_of(model), layout, check, longest)


def store(model: type[Model], rows: Sequence[Row]) -> list[int]:
    """Store one batch under new keys, and give those."""
    adapt = connection.ops.adapt_datetimefield_value
    for field in model._meta.concrete_fields:
        if isinstance(field, models.DateTimeField):
            for row in rows:
                row[field.attname] = adapt(row[field.attname])
    return insert(model, rows)


def store_as_they_are(model: type[Model], records: Iterable[list[Any]]) -> None:
    """Store rows under the keys that they have. Each is a list of values, as `selection` would give them."""
    fields, quote = model._meta.concrete_fields, connection.ops.quote_name
    table = f"{quote(model._meta.db_table)} ({', '.join(quote(str(field.column)) for field in fields)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for record in records:
                    copy.write_row(record)
            # Until it has statistics, the planner has to guess at what the table holds.
            cursor.execute(f"ANALYZE {quote(model._meta.db_table)}")
        else:
            statement = f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(fields))})"
            stream = _with_adapted_times(model, records)
            # Django holds on to every row that one call is given, even from an iterator.
            while batch := list(islice(stream, batch_size(model))):
                cursor.executemany(statement, batch)


def kind_of(field: "Field[Any, Any]") -> Any:
    return next(each for known, each in _TYPES.items() if isinstance(field, known))


def _with_adapted_times(model: type[Model], records: Iterable[list[Any]]) -> Iterator[list[Any]]:
    adapt = connection.ops.adapt_datetimefield_value
    times = [
        at for at, each in enumerate(model._meta.concrete_fields) if isinstance(each, models.DateTimeField)
    ]
    for record in records:
        for at in times:
            record[at] = adapt(record[at])
        yield record


def _holds_files(model: type[Model]) -> bool:
    return any(isinstance(field, models.BinaryField) for field in model._meta.concrete_fields)


def _type_of(field: "Field[Any, Any]") -> Any:
    kind = kind_of(field)
    if field.choices:
        kind = cast("Any", Literal)[(*(value for value, _ in field.flatchoices), *[""] * field.blank)]
    elif kind is str:
        kind = Annotated[str, Meta(max_length=field.max_length)]
    elif kind is int:
        low, high = connection.ops.integer_field_range(
            "BigIntegerField" if field.is_relation else field.get_internal_type()
        )
        kind = Annotated[int, Meta(ge=low, le=high)]
    return kind | None if field.null else kind
