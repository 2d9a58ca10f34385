"""Backups: one zip of the whole database, portraits included, and the secret key that guests' cookies depend on."""

import json
import os
import subprocess
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from psiweb.data import data_folder, secret_key, secret_key_file
from psiweb.postgres import Cluster, PostgresError, installed

FORMAT, VERSION = "psiweb-backup", 1


class BackupError(Exception):
    pass


def _run(cluster: Cluster | None, program: str, *arguments: str | Path, connects: bool = True) -> None:
    versions = installed(data_folder())
    folder = cluster.programs if cluster else versions[max(versions)] if versions else Path()
    (_, *where), env = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    command: list[str | Path] = [folder / program, *arguments, *(where if connects else [])]
    try:
        done = subprocess.run(command, env=os.environ | (env or {}), capture_output=True, text=True, errors="replace")
    except FileNotFoundError:
        raise PostgresError(f"This needs {program}. On Debian: sudo apt-get install postgresql-client") from None
    if done.returncode:
        raise BackupError(f"{program} failed: {done.stderr.strip()}")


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
        dump, draft = Path(scratch, "database.dump"), Path(scratch, "backup.zip")
        _run(cluster, "pg_dump", "--format=custom", "--no-owner", "--no-privileges", "--file", dump)
        with ZipFile(draft, "w") as archive:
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
    """Leaves the dump in the folder, and returns the secret key."""
    try:
        with ZipFile(file) as archive:
            manifest = json.loads(archive.read("manifest.json"))
            if manifest["format"] != FORMAT:
                raise KeyError
            known = MigrationExecutor(connection).loader.graph.nodes
            if manifest["version"] > VERSION or any(tuple(name) not in known for name in manifest["migrations"]):
                raise BackupError(f"{file} was made by a newer Psiweb. Upgrade this one, then restore it.")
            archive.extract("database.dump", into)
            return archive.read("secret-key").decode()
    except (KeyError, TypeError, ValueError):
        raise BackupError(f"{file} is not a Psiweb backup.") from None
    except (BadZipFile, zlib.error):
        raise BackupError(f"{file} is damaged, or is not a Psiweb backup.") from None


def restore(cluster: Cluster | None, file: Path, *, overwrite: bool) -> None:
    """All in one transaction, so that a restore that fails changes nothing."""
    with TemporaryDirectory() as scratch:
        key, script = _unpack(file, Path(scratch)), Path(scratch, "restore.sql")
        _run(
            cluster,
            "pg_restore",
            "--no-owner",
            "--no-privileges",
            "--file",
            script,
            Path(scratch, "database.dump"),
            connects=False,
        )
        if _holds_data():
            if not overwrite:
                raise BackupError(
                    "This database holds data. Add --overwrite to replace it, or set PSIWEB_DATA to a new folder."
                )
            _safety_copy(cluster, "restore")
        tables = ", ".join(map(connection.ops.quote_name, connection.introspection.table_names()))
        clear = ["--command", f"DROP TABLE {tables} CASCADE"] if tables else []
        _run(
            cluster,
            "psql",
            "--no-psqlrc",
            "--quiet",
            "--single-transaction",
            "--set=ON_ERROR_STOP=1",
            *clear,
            "--file",
            script,
        )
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
