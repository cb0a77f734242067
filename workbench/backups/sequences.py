"""The highest key that each table has given out.

Keys are in addresses, in browsers' drafts and in messages to workers, so none may come to mean another row.
"""

from collections.abc import Mapping

from django.db import connection
from django.db.models import AutoField, Max, Model

_READ = {
    "sqlite": "SELECT seq FROM sqlite_sequence WHERE name = %(table)s",
    "postgresql": """
        SELECT last_value FROM pg_sequences
        WHERE format('%%I.%%I', schemaname, sequencename) = pg_get_serial_sequence(%(quoted)s, %(column)s)
    """,
}
_WRITE = {
    "sqlite": [
        "DELETE FROM sqlite_sequence WHERE name = %(table)s",
        "INSERT INTO sqlite_sequence (name, seq) VALUES (%(table)s, %(key)s)",
    ],
    "postgresql": ["SELECT setval(pg_get_serial_sequence(%(quoted)s, %(column)s), %(key)s)"],
}


def last_key(model: type[Model]) -> int:
    if not isinstance(model._meta.pk, AutoField):
        return 0
    with connection.cursor() as cursor:
        cursor.execute(_READ[connection.vendor], _names(model))
        (given,) = cursor.fetchone() or (0,)
    return int(max(given or 0, model._base_manager.aggregate(last=Max("pk"))["last"] or 0))


def continue_after(models: Mapping[str, type[Model]], last_keys: Mapping[str, int]) -> None:
    """New rows get keys above these, and above those of the rows that are there. Both go by label."""
    with connection.cursor() as cursor:
        for label, model in models.items():
            if key := max(last_keys.get(label, 0), last_key(model)):
                for statement in _WRITE[connection.vendor]:
                    cursor.execute(statement, {**_names(model), "key": key})


def _names(model: type[Model]) -> dict[str, str]:
    table = model._meta.db_table
    return {"table": table, "quoted": connection.ops.quote_name(table), "column": str(model._meta.pk.column)}
