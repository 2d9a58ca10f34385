"""Rows by plain SQL, for the few queries that every request or every roll makes.

Building a queryset takes several times as long as Postgres takes to answer these.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from django.db import connection, models

M = TypeVar("M", bound=models.Model)


@cache
def _layout(
    model: type[models.Model], leave_out: tuple[str, ...]
) -> tuple[str, list[str], dict[int, Callable[..., Any]]]:
    fields = [field for field in model._meta.concrete_fields if field.name not in leave_out]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    json = {n: field.from_db_value for n, field in enumerate(fields) if isinstance(field, models.JSONField)}
    return f"SELECT {columns} FROM {model._meta.db_table} WHERE ", [field.attname for field in fields], json


def rows(model: type[M], where: str, *values: Any, leave_out: tuple[str, ...] = ()) -> list[M]:
    select, names, json = _layout(model, leave_out)
    with connection.cursor() as cursor:
        cursor.execute(select + where, values)
        found = [list(row) for row in cursor.fetchall()]
    for row in found:
        for n, parse in json.items():
            row[n] = parse(row[n], None, connection)
    return [model.from_db(connection.alias, names, row) for row in found]


def row(model: type[M], where: str, *values: Any) -> M | None:
    return next(iter(rows(model, where, *values)), None)
