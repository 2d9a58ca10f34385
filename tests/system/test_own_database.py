"""Psiweb signals only its own Postgres, and writes only to its own database. Each bystander is one that a test made."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import psycopg
import pytest

from psiweb.postgres import Cluster, private_cluster
from psiweb.postgres_programs import installed
from tests.server import PSIWEB, Server, environment, free_port, psiweb
from tests.system.clients import visitor
from tests.system.test_serving import ROOT, manage

PASSWORD = "three blind mice\n"


def make_account(name, folder, **extra):
    done = psiweb("password", name, "--create", folder=folder, stdin=PASSWORD, **extra)
    assert done.returncode == 0, done.stderr


def query(url, sql):
    with psycopg.connect(url, autocommit=True) as db:
        cursor = db.execute(sql)
        return sorted(value for (value,) in cursor) if cursor.description else None


def accounts(folder):
    with private_cluster(folder) as cluster:
        return query(cluster.url, "SELECT username FROM accounts_user WHERE username IN ('ann', 'bob', 'cy')")


def postmaster(folder):
    return int((folder / "postgres" / "postmaster.pid").read_text().split()[0])


def copy_while_running(original, copy):
    with private_cluster(original) as cluster:
        query(cluster.url, "CHECKPOINT")
    shutil.copytree(original, copy)


@contextmanager
def bystander(folder):
    """Another program, which even runs as Postgres's user and in its folder."""
    owner = (folder / "postgres").stat().st_uid
    with subprocess.Popen(["sleep", "300"], cwd=folder / "postgres", user=owner) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_copy_of_a_running_folder_is_a_server_of_its_own(folder):
    original, copy = folder / "original", folder / "copy"
    with Server(original) as first:
        client, table = visitor(first.url)
        copy_while_running(original, copy)
        pid = postmaster(original)
        with Server(copy) as second:
            posted = client.post(
                f"{second.url}{table}note/", data={"text": "On the copy"}, headers={"Origin": second.url}
            )
            assert (posted.is_success, "On the copy" in client.get(f"{second.url}{table}").text) == (True, True)
        assert ("On the copy" in client.get(table).text, postmaster(original)) == (False, pid)
        assert not Cluster.at(copy).running


def test_each_command_on_a_copy_keeps_to_the_copy(folder):
    original = folder / "original"
    make_account("ann", original)
    with private_cluster(original):
        pid = postmaster(original)
        for name in ("backup", "restore", "manage"):
            copy_while_running(original, folder / name)
        make_account("bob", original)
        assert psiweb("backup", folder / "copy.zip", folder=folder / "backup").returncode == 0
        assert psiweb("restore", folder / "copy.zip", "--overwrite", folder=folder / "restore").returncode == 0
        assert manage("flush", "--no-input", folder=folder / "manage").returncode == 0
        assert (accounts(original), postmaster(original)) == (["ann", "bob"], pid)
    assert (accounts(folder / "restore"), accounts(folder / "manage")) == (["ann"], [])


def test_a_stale_pid_file_leads_to_nobody(folder):
    own, other = folder / "own", folder / "other"
    make_account("ann", own)
    other.mkdir()
    with private_cluster(own) as cluster:
        _, *rest = (cluster.files / "postmaster.pid").read_text().splitlines(keepends=True)
    with bystander(own) as program, private_cluster(other) as neighbour:
        pid = postmaster(other)
        for name, stale in (("bob", f"{program.pid}\n{''.join(rest)}"), ("cy", f"{pid}\n{''.join(rest)}"), ("ann", "")):
            (own / "postgres" / "postmaster.pid").write_text(stale)
            make_account(name, own)
        assert (program.poll(), postmaster(other), neighbour.running) == (None, pid, True)
        assert query(neighbour.url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == []
    assert accounts(own) == ["ann", "bob", "cy"]


@pytest.mark.skipif(os.geteuid() != 0 or not shutil.which("setpriv"), reason="It needs root, and setpriv.")
def test_root_in_a_container_shares_the_running_cluster(folder):
    """Docker takes away root's right to look into other users' processes."""
    with private_cluster(folder):
        pid = postmaster(folder)
        command = ["setpriv", "--bounding-set=-sys_ptrace", sys.executable, ROOT / "manage.py", "showmigrations"]
        done = subprocess.run(command, env=environment(folder), capture_output=True, text=True)
        assert (done.returncode, postmaster(folder)) == (0, pid), done.stderr


def test_another_programs_database_is_left_alone(folder):
    make_account("ann", folder / "own")
    assert psiweb("backup", folder / "backup.zip", folder=folder / "own").returncode == 0
    with private_cluster(folder) as cluster:
        query(cluster.url, "CREATE TABLE invoices (id int)")
        there = {"folder": folder / "server", "DATABASE_URL": cluster.url}
        for done in (
            psiweb("serve", PORT=str(free_port()), **there),
            psiweb("restore", folder / "backup.zip", "--overwrite", **there),
            manage("migrate", **there),
        ):
            assert "belongs to another program: it has a table “invoices”" in done.stderr
        assert query(cluster.url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == ["invoices"]
    with private_cluster(folder / "own") as cluster:
        query(cluster.url, "CREATE TABLE invoices (id int)")
        assert "“invoices”" in psiweb("restore", folder / "backup.zip", "--overwrite", folder=folder / "own").stderr
        assert query(cluster.url, "SELECT count(*) FROM invoices") == [0]


def test_libpqs_variables_do_not_lead_away_from_the_private_database(folder):
    make_account("ann", folder, PGOPTIONS="-c default_transaction_read_only=on")
    assert accounts(folder) == ["ann"]


def test_no_empty_database_starts_by_accident(folder, database_url):
    port = {"PORT": str(free_port())}
    assert "set, but empty" in psiweb("serve", folder=folder, DATABASE_URL="", **port).stderr
    assert "There is no database" in psiweb("backup", folder / "backup.zip", folder=folder).stderr
    assert manage("showmigrations", folder=folder, DATABASE_URL=database_url).returncode == 0
    assert "has been used with it" in psiweb("serve", folder=folder, **port).stderr
    assert "has been used with it" in manage("migrate", folder=folder).stderr
    assert not (folder / "postgres").exists()


def test_the_units_settings_come_from_a_file_that_takes_a_percent_sign(folder):
    unit = (ROOT / "docs/deploy/psiweb.service").read_text()
    settings = [line for line in unit.splitlines() if line.startswith("Environment")]
    assert settings == ["EnvironmentFile=/etc/psiweb.env"]  # with no "-" before the path, the file must exist
    with private_cluster(folder) as cluster:
        assert "%2F" in cluster.url
        example = (ROOT / "docs/deploy/psiweb.env").read_text().replace("/var/lib/psiweb", str(folder / "server"))
        (folder / "env").write_text(example.replace("postgres:///psiweb?host=/var/run/postgresql", cluster.url))
        command = ["sh", "-ac", f'. {folder}/env && exec "$0" password ann --create', PSIWEB]
        subprocess.run(
            command, env=environment(folder / "unused"), input=PASSWORD, text=True, check=True, start_new_session=True
        )
        assert accounts(folder) == ["ann"]


def test_an_initdb_with_no_server_beside_it_is_passed_over(folder, monkeypatch):
    """As in Homebrew's libpq, which is newer than any server here."""
    for name in ("initdb", "pg_ctl", "pg_dump"):
        (folder / name).write_text(f"#!/bin/sh\necho '{name} (PostgreSQL) 99.1'\n")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    assert installed(folder, ["pg_dump"])[99] == folder
    make_account("ann", folder / "data")


@pytest.mark.parametrize("locale", [{}, {"LANG": "xx_XX.UTF-8", "LC_ALL": "xx_XX.UTF-8"}], ids=["none", "unknown"])
def test_postgres_is_given_a_locale(folder, monkeypatch, locale):
    """Without one, it will not start on macOS."""
    for name in [name for name in os.environ if name.startswith(("LANG", "LC_"))]:
        monkeypatch.delenv(name)
    for name, value in locale.items():
        monkeypatch.setenv(name, value)
    with private_cluster(folder) as cluster:
        assert cluster._call("printenv", "LC_ALL").stdout == "C\n"
        assert query(cluster.url, "SHOW lc_messages") == ["C"]
