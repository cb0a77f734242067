"""Storing a file's tables under new keys. A row can refer only to other rows of the file."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple

from django.db import DataError, IntegrityError
from django.db.models import Model
from more_itertools import chunked

from annotator.releases.packages import Package
from treebank.errors import InputError
from workbench.transfer import rows
from workbench.transfer.columns import SHAPES, Inspection
from workbench.transfer.tables import references, target

Batching = Callable[[type[Model], int], AbstractContextManager[None]]
"""Gives the transaction for so many rows of a table."""


class _Waiting(NamedTuple):
    """A reference to a table that comes later. Both keys are the file's."""

    model: type[Model]
    row: int
    column: str
    target: str
    key: int


class Loading:
    def __init__(
        self, package: Package, keys: dict[str, dict[int, int]], trusted: bool, batching: Batching
    ) -> None:
        """`keys` has those of the project and the people."""
        self.package = package
        self.keys = keys
        self.batching = batching
        self.inspection = Inspection(keys, trusted)
        self.waiting: list[_Waiting] = []

    def load(self, model: type[Model], wanted: Callable[[rows.Row], bool] = lambda row: True) -> int:
        """`wanted` sees each row with its new keys, and may change it. Returns how many the file has."""
        label, seen, keys = model._meta.label, set[int](), dict[int, int]()
        stream = filter(wanted, self._rows(model, seen))
        for batch in chunked(stream, rows.batch_size(model)):
            try:
                with self.batching(model, len(batch)):
                    new = rows.store(model, batch)
            except (IntegrityError, DataError) as error:
                raise self._refused(model, error) from error
            keys.update(zip((row["id"] for row in batch), new, strict=True))
            self.inspection.note(label, dict(zip(new, batch, strict=True)))
        self.keys[label] = keys
        return len(seen)

    def fill_in(self) -> None:
        """Set the references that had to wait. One whose row stayed behind remains empty."""
        changes = defaultdict(list)
        for model, row, column, to, key in self.waiting:
            own, other = self.keys[model._meta.label].get(row), self.keys.get(to, {}).get(key)
            changes[model, column].append(model(pk=own, **{column: other}))
        for (model, column), changed in changes.items():
            try:
                with self.batching(model, 0):
                    model._base_manager.bulk_update(changed, [column], batch_size=200)
            except IntegrityError as error:
                raise self._refused(model, error) from error

    def _rows(self, model: type[Model], seen: set[int]) -> Iterator[rows.Row]:
        label = model._meta.label
        inspect = self.inspection.of(label)
        columns = [
            (field.attname, target(field), self.keys.get(target(field))) for field in references(model)
        ]

        def prepare(row: rows.Row) -> None:
            if row["id"] in seen:
                raise InputError(f"the id {row['id']} is repeated")
            seen.add(row["id"])
            for column, to, keys in columns:
                if keys is not None and (key := row[column]) is not None:
                    if key not in keys:
                        raise InputError(f"{column} is {key}, but the file has no such {to}")
                    row[column] = keys[key]
            inspect(row)
            for column, to, keys in columns:
                if keys is None and row[column] is not None:
                    self.waiting.append(_Waiting(model, row["id"], column, to, row[column]))
                    row[column] = None

        return rows.read(self.package, model, prepare, SHAPES.get(label, {}))

    def _refused(self, model: type[Model], error: Exception) -> InputError:
        cause = str(error).partition("\n")[0]
        return self.package.fault(f"the rows break a rule of the database: {cause}", rows.path_of(model))
