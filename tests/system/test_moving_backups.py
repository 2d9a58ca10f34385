"""Backups that Postgres 17.10's pg_dump made of the database in tests/samples/0.1.0, restored on this machine's."""

from pathlib import Path
from zipfile import ZipFile

import psycopg
import pytest

from psiweb import backup
from psiweb.postgres import private_cluster
from tests.released import SAMPLES
from tests.server import psiweb

BACKUPS = Path(__file__).parents[1] / "backups"
LOG = "SELECT uuid, title FROM play_entry ORDER BY uuid"


def test_a_backup_by_newer_tools_restores_whole(folder):
    file = BACKUPS / "version-2-by-postgres-17.zip"
    with ZipFile(file) as archive:
        assert b"SET transaction_timeout = 0;" in archive.read("database.sql")  # which Postgres 16 and older refuse
    done = psiweb("restore", file, folder=folder / "restored")
    assert done.returncode == 0, done.stderr
    with private_cluster(folder) as cluster:
        with psycopg.connect(cluster.url) as db:
            db.execute((SAMPLES / "database.sql").read_text())
        with psycopg.connect(cluster.url) as db:
            original = db.execute(LOG).fetchall()
    with private_cluster(folder / "restored") as cluster, psycopg.connect(cluster.url) as db:
        assert db.execute(LOG).fetchall() == original != []


def test_only_the_preamble_is_fitted(db, tmp_path):
    data = b"COPY notes FROM stdin;\nSET no_such_thing = 1;\n\\.\n"
    script = b"\\restrict abc\nSET no_such_thing = 1;\nSET row_security = off;\n" + data + b"\\unrestrict abc\n"
    (tmp_path / "script").write_bytes(script)
    backup._fit_to_this_postgres(tmp_path / "script", tmp_path / "fitted")
    assert (tmp_path / "fitted").read_bytes() == b"SET row_security = off;\n" + data


def test_a_first_version_backup_by_newer_tools_asks_for_those_tools(db, tmp_path, monkeypatch):
    asked_for = []
    monkeypatch.setenv("PSIWEB_DATA", str(tmp_path))
    monkeypatch.setattr(backup, "installed", lambda folder, needed: {15: tmp_path})
    monkeypatch.setattr(backup, "fetch", lambda folder, major: asked_for.append(major))
    with pytest.raises(backup.BackupError, match="Only pg_restore 17 or later"):
        backup.restore(None, BACKUPS / "version-1-by-postgres-17.zip", overwrite=False)
    assert asked_for == [17]
