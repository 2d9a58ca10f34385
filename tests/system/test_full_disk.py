"""On a small tmpfs that the test mounts. Where mounting is not allowed, tests/web/test_health.py stands in."""

import errno
import subprocess

import httpx
import pytest

from psiweb.postgres import private_cluster
from tests.server import Server, free_port, psiweb, until
from tests.system.clients import visitor


@pytest.fixture
def disk(folder):
    mount = ["mount", "-t", "tmpfs", "-o", "size=120m,mode=755", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("NOT TESTED: this user may not mount a tmpfs.")
    yield folder
    subprocess.run(["umount", folder], check=True)


def fill(disk):
    with (disk / "filler").open("wb", buffering=0) as filler, pytest.raises(OSError) as raised:  # noqa: PT011, PT012
        while True:
            filler.write(bytes(1 << 16))
    assert raised.value.errno == errno.ENOSPC


def check_it_is_named_and_passes(server, disk):
    client, table = visitor(server.url)
    fill(disk)
    health = httpx.get(f"{server.url}/healthz", timeout=30)
    assert (health.status_code, "disk is full" in health.text) == (503, True)
    notes = (client.post(f"{table}note/", data={"text": f"{n} " * 100}) for n in range(200))
    refusal = next(reply for reply in notes if not reply.is_success)
    assert (refusal.status_code, "disk is full" in refusal.text) == (503, True)
    (disk / "filler").unlink()
    until(server.healthy, 60)
    until(lambda: client.post(f"{table}note/", data={"text": "Room again"}).is_success)


def test_the_private_databases_disk(disk):
    with Server(disk) as server:
        check_it_is_named_and_passes(server, disk)
    fill(disk)
    assert "is full" in psiweb("serve", folder=disk, PORT=str(free_port())).stderr


def test_the_disk_of_a_database_elsewhere(disk, tmp_path):
    with private_cluster(disk) as cluster, Server(tmp_path, DATABASE_URL=cluster.url) as server:
        check_it_is_named_and_passes(server, disk)
