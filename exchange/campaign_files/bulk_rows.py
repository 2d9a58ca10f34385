"""Inserting many rows that refer to each other. The ORM can neither reserve ids nor use COPY."""

from collections.abc import Sequence

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def reserve_ids(model: type[Model], count: int) -> list[int]:
    """Rising ids for rows that are yet to be inserted."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(
            "SELECT nextval(sequence) FROM pg_get_serial_sequence(%s, 'id') sequence, generate_series(1, %s)",
            [model._meta.db_table, count],
        )
        return sorted(id for (id,) in cursor.fetchall())


def copy_rows(rows: Sequence[Model]) -> None:
    """Inserts rows of one model. Each needs its id, and a value for any column that has a database default."""
    if not rows:
        return
    connection, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    quote, fields = connection.ops.quote_name, meta.concrete_fields
    statement = f"COPY {quote(meta.db_table)} ({', '.join(quote(str(field.column)) for field in fields)}) FROM STDIN"
    with connection.cursor() as cursor, connection.wrap_database_errors, cursor.copy(statement) as copy:
        for row in rows:
            copy.write_row([field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields])
