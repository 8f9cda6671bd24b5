"""For the few queries that every tap makes. Django takes ten times as long to write one as to run it."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, wraps
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import FETCH_ONE, Expression, Model, QuerySet
from django.db.models.query import ModelIterable, get_related_populators


class _Slot(Expression):
    """Stands for an argument while the SQL is written."""

    def __init__(self, place: int) -> None:
        super().__init__()
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


def _cursor(connection: Any) -> Any:
    """Django's cursor pastes the values into the SQL, so PostgreSQL would plan the query anew each time."""
    cursor = connection.cursor()
    if connection.vendor == "postgresql":
        cursor.cursor = connection.Database.Cursor(connection.connection)
    return cursor


class _Statement:
    def __init__(self, queryset: Any) -> None:
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = compiler.as_sql()
        columns = [column for column, _sql, _alias in compiler.select]
        self.converters = compiler.get_converters(columns)
        self.model = queryset.model if queryset._iterable_class is ModelIterable else None
        if self.model:
            self.names = [columns[place].target.attname for place in compiler.klass_info["select_fields"]]
            self.related = get_related_populators(
                compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS, FETCH_ONE
            )

    def rows(self, arguments: tuple[Any, ...]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        params = [arguments[each.place] if isinstance(each, _Slot) else each for each in self.params]
        with _cursor(connection) as cursor:
            cursor.execute(self.sql, params)
            return [self._read(list(row), connection) for row in cursor.fetchall()]

    def _read(self, row: list[Any], connection: Any) -> Any:
        for place, (converters, column) in self.converters.items():
            for convert in converters:
                row[place] = convert(row[place], column, connection)
        if not self.model:
            return tuple(row)
        found = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[: len(self.names)])
        for related in self.related:
            related.populate(row, found)
        return found


def prepared[Row](build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Turn a function that builds a queryset, of models or of `values_list` tuples, into one that runs it.

    The function runs once, on stand-ins: it may only pass its positional arguments (texts and integers) to
    filters. Whatever else shapes the query, such as a limit, is a keyword argument.
    """

    @lru_cache(maxsize=64)
    def statement(count: int, **shape: Hashable) -> _Statement:
        return _Statement(build(*map(_Slot, range(count)), **shape))

    @wraps(build)
    def run(*arguments: str | int, **shape: Hashable) -> list[Row]:
        return statement(len(arguments), **shape).rows(arguments)

    return run


def _write(row: Model, sql: str, fields: Sequence[Any], *more: Any) -> Any:
    connection = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    with transaction.mark_for_rollback_on_error(), _cursor(connection) as cursor:
        cursor.execute(sql, [*values, *more])
        return cursor.fetchone() if cursor.description else None


def insert(row: Model) -> None:
    """`save` for a new row, without signals. Whatever it refers to must be given by id."""
    fields = [field for field in row._meta.concrete_fields if not field.primary_key]
    columns, slots = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    (row.pk,) = _write(
        row, f"INSERT INTO {row._meta.db_table} ({columns}) VALUES ({slots}) RETURNING id", fields
    )
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: Model, *names: str) -> None:
    """`save` with `update_fields`, without signals."""
    fields: list[Any] = [row._meta.get_field(name) for name in names]
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    _write(row, f"UPDATE {row._meta.db_table} SET {settings} WHERE id = %s", fields, row.pk)
