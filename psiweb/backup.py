"""Backups: one zip of the whole database, portraits included, and the secret key that guests' cookies depend on."""

import json
import re
import subprocess
import zlib
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from psiweb.data import data_folder, secret_key, secret_key_file
from psiweb.postgres import Cluster
from psiweb.postgres_programs import PostgresError, fetch, installed, program_environment

FORMAT, VERSION = "psiweb-backup", 2
# Version 1 holds pg_dump's own archive, which older tools cannot read. Version 2 holds plain SQL, which any can.
_ARCHIVE, _SCRIPT = "database.dump", "database.sql"
_POSTGRES_FOR_ARCHIVE_VERSION = {14: 14, 15: 16, 16: 17}  # the oldest that reads each
_PORTABLE = ("--no-owner", "--no-privileges", "--no-comments", "--no-tablespaces")


class BackupError(Exception):
    pass


def _client(cluster: Cluster | None, program: str) -> Path:
    """The private cluster's own, or else the newest on this machine."""
    if cluster:
        return cluster.programs / program
    if versions := installed(data_folder(), [program]):
        return versions[max(versions)] / program
    raise PostgresError(f"This needs {program}. On Debian: sudo apt-get install postgresql-client")


def _pg_restore_for(archive: Path) -> Path:
    with archive.open("rb") as opened:
        header = opened.read(7)  # "PGDMP", then the major and the minor version of its format
    if len(header) < 7 or not header.startswith(b"PGDMP"):
        raise BackupError("This backup is damaged.")
    needed = _POSTGRES_FOR_ARCHIVE_VERSION.get(header[6], 0)
    versions = installed(data_folder(), ["pg_restore"])
    if versions and max(versions) >= needed:
        return versions[max(versions)] / "pg_restore"
    if needed and (programs := fetch(data_folder(), needed)):
        return programs / "pg_restore"
    raise BackupError(
        f"Only pg_restore {needed or 14} or later can read this backup, which Psiweb 0.1.0 made. Install that, "
        "or upgrade Psiweb where the backup was made and back up again."
    )


def _run(program: Path, *arguments: str | Path, environment: Mapping[str, str] | None = None) -> None:
    env = {**program_environment(), **(environment or {})}
    done = subprocess.run([program, *arguments], env=env, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BackupError(f"{program.name} failed: {done.stderr.strip()}")


def _run_on_database(program: Path, *arguments: str | Path) -> None:
    (_, *where), environment = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    _run(program, *arguments, *where, environment=environment)


def _holds_data() -> bool:
    """Anything but an empty database, or Psiweb's own tables with nobody in them."""
    tables = connection.introspection.table_names()
    if "accounts_user" not in tables:
        return bool(tables)
    with connection.cursor() as cursor:
        cursor.execute("SELECT EXISTS (SELECT FROM accounts_user) OR EXISTS (SELECT FROM campaigns_campaign)")
        return bool(cursor.fetchone()[0])


def back_up(cluster: Cluster | None, file: Path) -> None:
    """A consistent moment, taken while the server runs. The file appears whole or not at all."""
    if file.exists():
        raise BackupError(f"{file} exists already. Choose another name.")
    applied = sorted(MigrationExecutor(connection).loader.applied_migrations)
    if not applied:
        raise BackupError(f"There is nothing to back up. Is {data_folder()} the right data folder?")
    with TemporaryDirectory(dir=file.parent) as scratch:
        dump, draft = Path(scratch, _SCRIPT), Path(scratch, "backup.zip")
        _run_on_database(_client(cluster, "pg_dump"), *_PORTABLE, "--encoding=UTF8", "--file", dump)
        with ZipFile(draft, "w", ZIP_DEFLATED) as archive:
            archive.writestr("manifest.json", json.dumps({"format": FORMAT, "version": VERSION, "migrations": applied}))
            archive.writestr("secret-key", settings.SECRET_KEY)
            archive.write(dump, dump.name)
        draft.chmod(0o600)
        draft.rename(file)


def _safety_copy(cluster: Cluster | None, why: str) -> Path:
    folder = data_folder() / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    file = folder / f"before-{why}-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"
    back_up(cluster, file)
    print(f"Backed up to {file} before the {why}.", flush=True)
    return file


def _unpack(file: Path, into: Path) -> str:
    """Leaves the database in the folder as SQL, and returns the secret key."""
    try:
        with ZipFile(file) as archive:
            manifest = json.loads(archive.read("manifest.json"))
            if manifest["format"] != FORMAT:
                raise KeyError
            known = MigrationExecutor(connection).loader.graph.nodes
            if manifest["version"] > VERSION or any(tuple(name) not in known for name in manifest["migrations"]):
                raise BackupError(f"{file} was made by a newer Psiweb. Upgrade this one, then restore it.")
            archive.extract(_ARCHIVE if manifest["version"] == 1 else _SCRIPT, into)
            key = archive.read("secret-key").decode()
    except (KeyError, TypeError, ValueError):
        raise BackupError(f"{file} is not a Psiweb backup.") from None
    except (BadZipFile, zlib.error):
        raise BackupError(f"{file} is damaged, or is not a Psiweb backup.") from None
    if manifest["version"] == 1:
        _run(_pg_restore_for(into / _ARCHIVE), *_PORTABLE, "--file", into / _SCRIPT, into / _ARCHIVE)
    return key


def _fit_to_this_postgres(script: Path, fitted: Path) -> None:
    """Copies the script without what a newer pg_dump puts in its preamble, and an older Postgres or psql refuses.

    That is settings such as `transaction_timeout`, and the `\\restrict` command with the one that ends it.
    """
    with connection.cursor() as cursor:
        cursor.execute("SELECT lower(name) FROM pg_settings")
        known_settings = {name.encode() for (name,) in cursor.fetchall()}
    in_preamble, unrestrict = True, None
    with script.open("rb") as lines, fitted.open("wb") as kept:
        for line in lines:
            in_preamble = in_preamble and not line.startswith((b"CREATE ", b"COPY "))
            if in_preamble and line.startswith(b"\\restrict "):
                unrestrict = line.replace(b"\\restrict", b"\\unrestrict")
            elif in_preamble and (setting := re.match(rb"SET (\w+) = ", line)):
                if setting[1].lower() in known_settings:
                    kept.write(line)
            elif line != unrestrict:
                kept.write(line)


def _own_tables() -> list[str]:
    """All the database's tables. A restore replaces every one, so it stops at any that is another program's."""
    tables = connection.introspection.table_names()
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    if foreign := [table for table in tables if not table.startswith(prefixes)]:
        raise BackupError(
            f"This database also holds tables that are not Psiweb's, such as “{foreign[0]}”. It is untouched. "
            "Restore into a database of Psiweb's own."
        )
    return tables


def restore(cluster: Cluster | None, file: Path, *, overwrite: bool) -> None:
    """All in one transaction, so that a restore that fails changes nothing."""
    with TemporaryDirectory() as scratch:
        key, script = _unpack(file, Path(scratch)), Path(scratch, "fitted.sql")
        _fit_to_this_postgres(Path(scratch, _SCRIPT), script)
        tables = ", ".join(map(connection.ops.quote_name, _own_tables()))
        if _holds_data():
            if not overwrite:
                raise BackupError(
                    "This database holds data. Add --overwrite to replace it, or set PSIWEB_DATA to a new folder."
                )
            _safety_copy(cluster, "restore")
        clear = ["--command", f"DROP TABLE {tables} CASCADE"] if tables else []
        options = ["--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        _run_on_database(_client(cluster, "psql"), *options, *clear, "--file", script)
    secret_key_file().touch(0o600)
    secret_key_file().write_text(key)
    settings.SECRET_KEY = secret_key()  # migrations read the sessions that it signed
    call_command("migrate", verbosity=0)


def migrate(cluster: Cluster | None) -> None:
    """Brings the database up to date. The private one is backed up first."""
    executor = MigrationExecutor(connection)
    applied, graph = executor.loader.applied_migrations, executor.loader.graph
    if any(name not in graph.nodes for name in applied):
        raise BackupError("This database belongs to a newer Psiweb. It is untouched. Upgrade this one.")
    if executor.migration_plan(graph.leaf_nodes()):
        if cluster and applied:
            _safety_copy(cluster, "upgrade")
        call_command("migrate", verbosity=0)
