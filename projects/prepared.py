"""Queries that are turned into SQL once, for the few that every save and every "next" runs.

Django takes several times as long to build a small query, and PostgreSQL to plan it, as it takes to answer.

    @prepared
    def _gold(sentence: int, task: str) -> QuerySet[Gold]:
        return Gold.objects.filter(sentence=sentence, task=task)

    _gold(7, "mlf")  # a list, read afresh on each call

The function runs once for each connection, with stand-ins for its arguments. So it may only hand them to
lookups and never look at them, and they must be whole numbers, text or model instances.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, Expression, Model, QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    @wraps(build)
    def run(*arguments: Any) -> list[Row]:
        values = [each.pk if isinstance(each, Model) else each for each in arguments]
        # A key from an address may be beyond what any row has, and SQLite would refuse it.
        if any(isinstance(each, int) and abs(each) > BigIntegerField.MAX_BIGINT for each in values):
            return []
        statements = vars(connections[DEFAULT_DB_ALIAS]).setdefault("prepared_statements", {})
        if build not in statements:
            statements[build] = _Statement(build(*map(_StandIn, range(len(values)))))  # type: ignore[arg-type, call-arg]
        return statements[build].rows(values)  # type: ignore[no-any-return]

    return run  # type: ignore[return-value]


def first(rows: Sequence[Row]) -> Row | None:
    return rows[0] if rows else None


class _StandIn(Expression):
    def __init__(self, place: int) -> None:
        super().__init__()
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement(Generic[Row]):
    """A query set whose compiler has done its work. Django still runs the SQL and makes the rows."""

    def __init__(self, query_set: Any) -> None:
        self.query_set = query_set
        self.compiler = compiler = query_set.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select[: compiler.col_count]])
        compiler.get_converters = lambda _: converters
        query_set.query.get_compiler = lambda *_, **__: compiler

    def rows(self, values: Sequence[Any]) -> list[Row]:
        bound = [values[each.place] if isinstance(each, _StandIn) else each for each in self.parameters]
        self.compiler.as_sql = lambda: (self.sql, bound)
        with _planned_once(self.compiler.connection):
            return list(self.query_set._iterable_class(self.query_set))


@contextmanager
def _planned_once(connection: Any) -> Iterator[None]:
    """Django writes the values into the SQL. Sent apart, they let PostgreSQL keep its plan."""
    if connection.vendor != "postgresql" or not (driver := connection.connection):
        yield
        return
    from django.db.backends.postgresql.base import ServerBindingCursor  # type: ignore[attr-defined]

    usual = driver.cursor_factory, driver.prepare_threshold
    driver.cursor_factory, driver.prepare_threshold = ServerBindingCursor, 0
    try:
        yield
    finally:
        driver.cursor_factory, driver.prepare_threshold = usual
