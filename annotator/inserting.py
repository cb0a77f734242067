"""Storing many rows at once, without the model instances on which `bulk_create` spends most of its time."""

from collections.abc import Mapping, Sequence
from json import JSONEncoder
from typing import Any

import msgspec
from django.db import connection
from django.db.models import JSONField, Model

_as_json = JSONEncoder(check_circular=False).encode


def _json_text(value: object) -> str | None:
    """Lists are searched as text, so they are spelt as Django spells them. Trees take the quickest way."""
    if isinstance(value, dict):
        return msgspec.json.encode(value).decode()
    return None if value is None else _as_json(value)


def insert(model: type[Model], rows: Sequence[Mapping[str, Any]], **shared: Any) -> list[int]:
    """Store one batch, and give the new primary keys in its order.

    The rows name the same columns, and hold text, numbers or JSON. Other columns take their value from
    `shared`, or else their default.
    """
    if not rows:
        return []
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = []
    for field in fields:
        name = field.attname
        if name not in rows[0]:
            value = field.get_db_prep_save(shared.get(name, field.get_default()), connection)
            columns.append([value] * len(rows))
        elif isinstance(field, JSONField):
            columns.append([_json_text(row[name]) for row in rows])
        else:
            columns.append([row[name] for row in rows])
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES {places} RETURNING id",
            [value for row in zip(*columns, strict=True) for value in row],
        )
        # Keys are given out in rising order, but SQLite does not promise to return them so.
        return sorted(key for (key,) in cursor.fetchall())
