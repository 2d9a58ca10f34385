"""`psiweb serve` and the other commands of a host, each on a data folder of its own."""

import json
import re
import shutil
import signal
import socket
import ssl
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import httpx
import psycopg
import pytest

from benchmarks.data import lengthen_log
from psiweb import postgres_programs
from psiweb.postgres import Cluster, private_cluster
from psiweb.postgres_programs import PostgresError
from tests.conftest import missing
from tests.server import Server, environment, free_port, psiweb, until
from tests.system.clients import Screen, browser, visitor
from tests.table import Table

ROOT = Path(__file__).parents[2]


def manage(*arguments, folder, **extra):
    return subprocess.run(
        [sys.executable, ROOT / "manage.py", *arguments],
        env=environment(folder, **extra),
        capture_output=True,
        text=True,
        timeout=120,
    )


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_with_a_stream_open_and_finds_its_data_again(folder, how):
    with Server(folder) as server:
        client, table = visitor(server.url)
        with Screen(client, f"{table}feed/"):
            assert server.stop(how) == 0
        assert server.output == f"Psiweb is at {server.url}\nIts data is in {folder}. Ctrl-C stops it.\n"
        assert not Cluster.at(folder).running
        assert (folder / "secret-key").stat().st_mode & 0o077 == 0
        server.start()
        assert "Blast door" in client.get(table).text
        assert "DEBUG" not in client.get("/nowhere/").text
        assert client.get("/", headers={"Host": "elsewhere.example"}).status_code == 400


def test_only_lan_opens_it_beyond_127_0_0_1(folder):
    def reachable(server):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.2", server.port)) == 0

    with Server(folder) as server:
        assert not reachable(server)
    with Server(folder, "--lan", PSIWEB_URL="http://table.local:8000") as server:
        assert reachable(server) or sys.platform != "linux"
        assert "█" in server.output
        client, table = visitor(server.url)
        assert 'value="http://table.local:8000/join/' in client.get(f"{table}people/").text


def test_the_private_postgres_is_started_again_if_it_dies(folder):
    with Server(folder) as server:
        cluster = Cluster.at(folder)
        cluster._run("pg_ctl", "stop", "-w", "-m", "immediate", "-D", cluster.files)
        until(server.healthy, 40)


def test_a_host_is_told_what_is_wrong(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Set PORT to another" in psiweb("serve", folder=folder, PORT=str(taken.getsockname()[1])).stderr
    port = {"PORT": str(free_port())}
    assert (
        "Cannot reach the database"
        in psiweb("serve", folder=folder, DATABASE_URL=f"postgres://127.0.0.1:{free_port()}/x", **port).stderr
    )
    assert (
        "PSIWEB_URL should look like" in psiweb("serve", folder=folder, PSIWEB_URL="table.example.org", **port).stderr
    )
    assert re.fullmatch(r"psiweb \d+\.\d+\.\d+\n", psiweb("--version").stdout)


def test_no_postgres_and_the_wrong_postgres(folder, monkeypatch):
    monkeypatch.setattr(postgres_programs, "fetch", lambda folder, major: None)
    (folder / "postgres").mkdir()
    (folder / "postgres" / "PG_VERSION").write_text("99\n")
    with pytest.raises(PostgresError, match=r"made by Postgres 99.*untouched"), private_cluster(folder):
        pass
    assert [file.name for file in (folder / "postgres").iterdir()] == ["PG_VERSION"]
    shutil.rmtree(folder / "postgres")
    monkeypatch.setattr(postgres_programs, "installed", lambda folder: {})
    with pytest.raises(PostgresError, match=r"Install it with: .*install postgresql"), private_cluster(folder):
        pass


def test_manage_py(folder):
    assert manage("makemigrations", "--check", "--dry-run", folder=folder).stdout == "No changes detected\n"
    deploy = manage("check", "--deploy", "--fail-level=WARNING", folder=folder, PSIWEB_URL="https://table.example.org")
    assert (deploy.returncode, deploy.stderr) == (0, "")
    assert not Cluster.at(folder).running


def rows(folder):
    with private_cluster(folder) as cluster, psycopg.connect(cluster.url) as db:
        tables = [name for (name,) in db.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")]
        return {name: sorted(db.execute(f"SELECT t::text FROM {name} t").fetchall()) for name in tables}


def test_a_backup_of_a_running_server_restores_whole_into_an_empty_folder(folder):
    old, new, file = folder / "old", folder / "new", folder / "backup.zip"
    with Server(old) as server:
        client, table = visitor(server.url)
        client.post(f"{table}roll/", data={"action": "free-roll"})
        character = re.search(r"/characters/[\w-]+/", client.get(table).text)[0]
        client.post(f"{character}portrait/", files={"portrait": (ROOT / "docs" / "images" / "desk.webp").read_bytes()})
        assert psiweb("backup", file, folder=old).returncode == 0
        assert "exists already" in psiweb("backup", file, folder=old).stderr
        before = rows(old)
        client.post(f"{table}note/", data={"text": "After the backup"})
        assert "--overwrite" in psiweb("restore", file, folder=old).stderr
        assert "After the backup" in client.get(table).text
        assert psiweb("restore", file, "--overwrite", folder=old).returncode == 0
        assert (rows(old), len(list((old / "backups").iterdir()))) == (before, 1)
    assert psiweb("restore", file, folder=new).returncode == 0
    assert (rows(new), len(before["characters_portrait"])) == (before, 1)
    with Server(new) as server:
        assert (
            client.post(
                f"{server.url}{table}note/", data={"text": "The same guest"}, headers={"Origin": server.url}
            ).status_code
            == 204
        )


def test_a_bad_backup_changes_nothing(folder):
    with ZipFile(folder / "new.zip", "w") as archive:
        archive.writestr(
            "manifest.json", json.dumps({"format": "psiweb-backup", "version": 1, "migrations": [["play", "9999"]]})
        )
    (folder / "cut.zip").write_bytes((folder / "new.zip").read_bytes()[:40])
    assert "newer Psiweb" in psiweb("restore", folder / "new.zip", folder=folder).stderr
    assert "damaged" in psiweb("restore", folder / "cut.zip", folder=folder).stderr
    assert rows(folder) == {}


def test_the_host_sets_a_password_and_an_upgrade_backs_up_first(folder):
    assert psiweb("password", "keeper", "--create", folder=folder, stdin="three blind mice\n").returncode == 0
    assert "--create" in psiweb("password", "stranger", folder=folder).stderr
    sample = ROOT / "tests" / "samples" / "campaign-1-silhouette.json"
    assert psiweb("import", sample, "--gm", "keeper", folder=folder).stdout == "Imported Night shift.\n"
    manage("migrate", "exchange", "zero", folder=folder)
    with Server(folder) as server:
        assert len(list((folder / "backups").glob("before-upgrade-*.zip"))) == 1
        client, _ = visitor(server.url)
        assert client.post("/sign-in/", data={"username": "keeper", "password": "three blind mice"}).status_code == 302


def test_an_oversized_body_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), 10) as line:
        line.sendall(b"POST /import/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n")
        assert line.recv(1000).startswith(b"HTTP/1.1 413")


def test_a_static_file_is_compressed_and_then_not_sent_again(server):
    first = httpx.get(f"{server.url}/static/css/base.css")
    assert (first.text, "Content-Encoding" in first.headers) == ((ROOT / "static/css/base.css").read_text(), True)
    assert httpx.get(first.url, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


def test_a_long_log_downloads_whole(server):
    table = Table("silhouette")
    lengthen_log(table.owner.roll(table.hero, "attribute-roll"), 700)
    reply = browser(server.url, table.owner).get(table.url("log-export", "json"))
    assert (reply.headers["Transfer-Encoding"], len(reply.json()["entries"])) == ("chunked", 700)


def test_the_api_keeps_to_its_openapi_description(server, tmp_path):
    table = Table("silhouette")
    token = table.gm.post("connections", name="Fuzzer").context["secret"]
    table.owner.roll(table.hero, "mental-stun", table.foe)
    # A request that fits the schema can still break a game's rules, and is then rightly refused.
    options = [
        "--exclude-checks=positive_data_acceptance",
        "--seed=1",
        "--max-examples=20",
        "--phases=coverage,fuzzing",
    ]
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/v1/openapi.json", *options]
    done = subprocess.run(
        [*command, "--header", f"Authorization: Bearer {token}"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert (done.returncode, "Tested: 8" in done.stdout) == (0, True), done.stdout[-5000:]


def test_the_documented_proxy_serves_tls_and_does_not_buffer_the_feed(folder):
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        missing("nginx")
    port = free_port()
    url, names = f"https://localhost:{port}", ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    files = ["-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"]
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *names, *files], check=True, capture_output=True
    )
    with Server(folder, PSIWEB_URL=url) as server:
        site = (ROOT / "docs" / "deploy" / "nginx.conf").read_text().replace("listen 443", f"listen 127.0.0.1:{port}")
        site = site.replace("/etc/letsencrypt/live/table.example.org", str(folder)).replace(":8000", f":{server.port}")
        scratch = "".join(
            f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (folder / "nginx.conf").write_text(
            f"daemon off; pid {folder}/nginx.pid; events {{}} http {{ {scratch}\n{site} }}"
        )
        proxy = subprocess.Popen([nginx, "-e", "stderr", "-c", folder / "nginx.conf"])
        try:
            until((folder / "nginx.pid").exists)
            client, table = visitor(url, verify=ssl.create_default_context(cafile=folder / "fullchain.pem"))
            assert all(cookie.secure for cookie in client.cookies.jar)
            assert f'value="{url}/join/' in client.get(f"{table}people/").text
            with Screen(client, f"{table}feed/") as screen:
                client.post(f"{table}note/", data={"text": "Through the proxy"})
                until(lambda: len(screen.entries) == 2)
            client.cookies.clear()
            client.event_hooks["request"] = []
            guesses = [client.get("/join/wrong/", headers={"X-Forwarded-For": f"10.0.0.{n}"}) for n in range(3)]
            assert [reply.status_code for reply in guesses] == [404] * 3
            with private_cluster(folder) as cluster, psycopg.connect(cluster.url) as db:
                assert db.execute("SELECT max(used) FROM accounts_allowance").fetchone() == (3,)
            assert httpx.get(server.url).headers["Location"] == f"{url}/"
        finally:
            proxy.terminate()
            proxy.wait(10)
