"""Choosing the database that a command works on, and making sure that it is Psiweb's."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from psiweb.data import data_folder, data_folder_path, has_private_cluster
from psiweb.postgres import Cluster, private_cluster
from psiweb.postgres_programs import PostgresError

_USES_URL = "uses-database-url"  # a file in a data folder whose database is elsewhere
_PSIWEB_TABLES = {"accounts_user", "accounts_allowance"}  # its first migration makes these
# Django makes these before that, so a first start that was cut short can leave them alone in the database.
_EARLIER_TABLES = {
    "django_migrations",
    "django_content_type",
    "auth_permission",
    "auth_group",
    "auth_group_permissions",
}
_TABLES_NOT_OF_EXTENSIONS = """
    SELECT relname::text FROM pg_class
    WHERE relkind IN ('r', 'p') AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
    AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')
"""


def _check_own_or_empty(url: str) -> None:
    try:
        parameters = {"dbname": "psiweb", "connect_timeout": 5, **conninfo_to_dict(url)}
    except psycopg.ProgrammingError:
        raise PostgresError(
            "DATABASE_URL should look like postgres://user:password@host/name. Write a % in the password as %25."
        ) from None
    try:
        with psycopg.connect(make_conninfo("", **parameters)) as db:
            tables = {name for (name,) in db.execute(_TABLES_NOT_OF_EXTENSIONS)}
    except psycopg.OperationalError as error:
        raise PostgresError(f"Cannot reach the database: {error}") from None
    if not (tables >= _PSIWEB_TABLES or tables <= _EARLIER_TABLES):
        raise PostgresError(
            f"The database “{parameters['dbname']}” belongs to another program: it has a table "
            f"“{min(tables - _EARLIER_TABLES)}”, and none of Psiweb's. It is untouched. "
            "Set DATABASE_URL to an empty database."
        )


def _check_new_cluster_is_wanted(folder: Path, *, needs_data: bool) -> None:
    """A lost setting must not look like lost data."""
    if "DATABASE_URL" in os.environ:
        raise PostgresError("DATABASE_URL is set, but empty. Give it a value, or unset it to start a private database.")
    if (folder / _USES_URL).exists():
        raise PostgresError(
            f"DATABASE_URL is not set, but {folder} has been used with it. Set it again. "
            f"To start a new, empty database instead, delete {folder / _USES_URL}."
        )
    if needs_data:
        raise PostgresError(f"There is no database in {folder}. Set PSIWEB_DATA or DATABASE_URL as for the server.")


@contextmanager
def database(*, needs_data: bool = False) -> Iterator[Cluster | None]:
    """Makes DATABASE_URL name a running database. Yields the cluster, if it is the private one."""
    if url := os.environ.get("DATABASE_URL"):
        _check_own_or_empty(url)
        with suppress(OSError):  # with PSIWEB_SECRET_KEY set, the folder need not be writable
            (data_folder() / _USES_URL).touch()
        yield None
        return
    if not has_private_cluster(data_folder_path()):
        _check_new_cluster_is_wanted(data_folder_path(), needs_data=needs_data)
    # libpq's variables are for the host's other databases, and one such as PGHOSTADDR would lead to them.
    for name in [name for name in os.environ if name.startswith("PG")]:
        del os.environ[name]
    with private_cluster(data_folder()) as cluster:
        os.environ["DATABASE_URL"] = cluster.url
        yield cluster
