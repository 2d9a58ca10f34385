"""Rows by plain SQL, for the few queries that every request or every roll makes.

Building a queryset takes several times as long as Postgres takes to answer these.
"""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

M = TypeVar("M", bound=models.Model)
N = TypeVar("N", bound=models.Model)
_BATCH = 1000  # rows, as a statement takes at most 65,535 values


class _Table(Generic[M]):
    def __init__(self, model: type[M], leave_out: tuple[str, ...]) -> None:
        self.model, self.name = model, model._meta.db_table
        fields = [field for field in model._meta.concrete_fields if field.name not in leave_out]
        self.attributes = [field.attname for field in fields]
        self.columns = ", ".join(f'{self.name}."{field.column}"' for field in fields)
        self.json = [field.name for field in fields if isinstance(field, models.JSONField)]
        self.written = [field for field in fields if not field.db_returning]

    def read(self, found: Sequence[Any]) -> M:
        """Made as unpickling makes it, which skips a constructor that has nothing to do here."""
        made = self.model.__new__(self.model)
        values = vars(made)
        values.update(zip(self.attributes, found, strict=True), _state=ModelState())
        for name in self.json:
            values[name] = values[name] and json.loads(values[name])
        return _stored(made)


def _stored(row: M) -> M:
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


@cache
def _table(model: type[models.Model], leave_out: tuple[str, ...] = ()) -> _Table[Any]:
    return _Table(model, leave_out)


def fetch(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def rows(model: type[M], where: str, *values: Any, leave_out: tuple[str, ...] = ()) -> list[M]:
    table = _table(model, leave_out)
    return list(map(table.read, fetch(f"SELECT {table.columns} FROM {table.name} WHERE {where}", *values)))


def row(model: type[M], where: str, *values: Any) -> M | None:
    return next(iter(rows(model, where, *values)), None)


def pair(first: type[M], second: type[N], where: str, *values: Any) -> tuple[M, N] | None:
    """A row of each. `where` calls the tables by their names in the database."""
    a, b = _table(first), _table(second)
    for found in fetch(f"SELECT {a.columns}, {b.columns} FROM {a.name}, {b.name} WHERE {where}", *values):
        return a.read(found[: len(a.attributes)]), b.read(found[len(a.attributes) :])
    return None


def insert(new: Sequence[models.Model]) -> None:
    """Stores new rows of one model, and gives each its id. A column with a default in the database takes that."""
    connection = connections[DEFAULT_DB_ALIAS]
    for start in range(0, len(new), _BATCH):
        batch, table = new[start : start + _BATCH], _table(type(new[0]))
        columns = ", ".join(f'"{field.column}"' for field in table.written)
        marks = ", ".join([f"({', '.join(['%s'] * len(table.written))})"] * len(batch))
        values = [f.get_db_prep_save(getattr(row, f.attname), connection) for row in batch for f in table.written]
        ids = fetch(f"INSERT INTO {table.name} ({columns}) VALUES {marks} RETURNING id", *values)
        for row, (id,) in zip(batch, ids, strict=True):
            _stored(row).pk = id


def update(model: type[models.Model], pk: Any, **values: Any) -> None:
    connection, meta = connections[DEFAULT_DB_ALIAS], model._meta
    fields = [field for field in _table(model).written if field.name in values]
    assert len(fields) == len(values)
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    prepared = [field.get_db_prep_save(values[field.name], connection) for field in fields]
    fetch(f"UPDATE {meta.db_table} SET {columns} WHERE {meta.pk.column} = %s RETURNING 1", *prepared, pk)
