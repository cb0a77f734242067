"""Finding the rows whose stored content has a certain fact type or role, without decoding any of them."""

import json

from django.db.models import Q, TextField, Value
from django.db.models.functions import Cast, StrIndex
from django.db.models.lookups import GreaterThan

from annotator.models import Task


def holds(task: str, column: str, name: str) -> Q:
    """In `annotator.stored`'s layout, the only text that opens a list is a type, and that ends one a role."""
    found = Q()
    # SQLite keeps JSON as it was sent, with escapes. PostgreSQL gives the letters themselves.
    for quoted in {json.dumps(name), json.dumps(name, ensure_ascii=False)}:
        sought = f"[{quoted}" if task == Task.MLF else f"{quoted}]"
        found |= Q(GreaterThan(StrIndex(Cast(column, TextField()), Value(sought)), 0))
    return found
