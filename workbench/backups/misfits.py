r"""Values that SQLite stores and PostgreSQL does not.

SQLite ignores a column's length and width, and takes any character. PostgreSQL has no NUL in text, and
its JSON has neither `\u0000` nor half of a surrogate pair.

>>> mended_json(r'["a\u0000", "\ud83d", "\ud83d\ude00", "\\u0000"]')
'["a\\ufffd", "\\ufffd", "\\ud83d\\ude00", "\\\\u0000"]'
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.db import connection
from django.db.models import CharField, Field, IntegerField, JSONField, Model, TextField

MOST_NAMED = 20
# Every escape is matched, so that none is looked for in the middle of another.
_ESCAPE = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|(\\u0000|\\ud[89a-f]..)|\\.")
_SUSPECT = re.compile(r"\\u(?:0000|[dD])")

Mending = Callable[[Any], Any]


class Misfits:
    """Mends rows on their way into PostgreSQL, and notes what it has changed."""

    def __init__(self) -> None:
        self.count = 0
        self._named: list[str] = []

    def __str__(self) -> str:
        more = [f"and {self.count - MOST_NAMED:,} more"] * (self.count > MOST_NAMED)
        return "\n".join(f"  {line}" for line in [*self._named, *more])

    def mended(self, model: type[Model], records: Iterable[list[Any]]) -> Iterator[list[Any]]:
        fields = model._meta.concrete_fields
        checks = [(place, *check) for place, field in enumerate(fields) for check in _checks(field)]
        for record in records:
            for place, cause, mend in checks:
                if (value := record[place]) and (fitting := mend(value)) != value:
                    record[place] = fitting
                    self._note(f"{model._meta.label} {record[0]}, {fields[place].name}: {cause}")
            yield record

    def _note(self, misfit: str) -> None:
        self.count += 1
        if self.count <= MOST_NAMED:
            self._named.append(misfit)


def mended_json(text: str) -> str:
    if not _SUSPECT.search(text):
        return text
    return _ESCAPE.sub(lambda escape: r"\ufffd" if escape[1] else escape[0], text)


def _checks(field: "Field[Any, Any]") -> Iterator[tuple[str, Mending]]:
    if isinstance(field, JSONField):
        yield "a NUL character or half a surrogate pair", mended_json
    elif isinstance(field, CharField | TextField):
        yield "a NUL character", lambda text: text.replace("\0", "\ufffd")
        if isinstance(field, CharField) and (longest := field.max_length):
            yield f"longer than {longest} characters", lambda text: text[:longest]
    elif isinstance(field, IntegerField) and not field.primary_key:
        low, high = connection.ops.integer_field_range(field.get_internal_type())
        yield f"not between {low:,} and {high:,}", lambda number: min(max(number, low), high)
