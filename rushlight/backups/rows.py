"""A table's rows as lines of JSON that mean the same on either database."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from types import SimpleNamespace
from typing import Any

from django.db import connection, connections
from django.db.models import Field, JSONField, Model

from rushlight.backups.schema import columns

BATCH = 200


def dump(model: type[Model]) -> Iterator[bytes]:
    """One line a row, with its values in the order of `columns`."""
    fields = list(columns(model).values())
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    for row in rows.iterator(BATCH):
        yield json.dumps(list(map(_plain, fields, row, strict=True)), separators=(",", ":")).encode() + b"\n"


def load(model: type[Model], names: list[str], lines: Iterable[bytes]) -> None:
    """Insert rows exactly as they were, which `save` and `bulk_create` would not."""
    fields = [columns(model)[name] for name in names]
    quote, database = connection.ops.quote_name, connections["default"]
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, names))}) "
        f"VALUES ({', '.join(['%s'] * len(names))})"
    )
    rows = (
        [_stored(field, value, database) for field, value in zip(fields, json.loads(line), strict=True)]
        for line in lines
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)


def _plain(field: Field[Any, Any], value: Any) -> Any:
    if value is None or isinstance(value, (str, int, float, list, dict)):
        return value
    row: Any = SimpleNamespace(**{field.attname: value})
    return field.value_to_string(row)


def _stored(field: Field[Any, Any], value: Any, database: Any) -> Any:
    if value is None and (field.null or not isinstance(field, JSONField)):
        return None
    return field.get_db_prep_value(field.to_python(value), database)
