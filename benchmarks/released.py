"""Release 0.1.0, from this repository's history, served beside today's code."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from psiweb.postgres import private_cluster
from tests.server import Server, environment

COMMIT = "f87a2cc"
ROOT = Path(__file__).parents[1]
CHECKOUT = ROOT / ".venv" / f"psiweb-{COMMIT}"  # kept between runs, as installing it takes a minute


def _install():
    CHECKOUT.mkdir(exist_ok=True)
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=True).stdout
    subprocess.run(["tar", "x"], cwd=CHECKOUT, input=archive, check=True)
    subprocess.run(
        ["make", ".venv/installed", f"PYTHON={sys.executable}"], cwd=CHECKOUT, capture_output=True, check=True
    )


@contextmanager
def released_server():
    """Gives the server, and the description of a table of six on it."""
    if not (CHECKOUT / ".venv" / "installed").exists():
        _install()
    programs = CHECKOUT / ".venv" / "bin"
    with tempfile.TemporaryDirectory(dir="/tmp") as folder, private_cluster(Path(folder)) as cluster:
        shared = {"DATABASE_URL": cluster.url, "DJANGO_SETTINGS_MODULE": "psiweb.settings", "PYTHONPATH": str(CHECKOUT)}
        with Server(folder, command=(programs / "psiweb", "serve"), **shared) as server:
            script = [programs / "python", "-P", ROOT / "benchmarks" / "tables.py"]
            made = subprocess.run(script, env=environment(folder, **shared), capture_output=True, check=True)
            server.cluster = cluster
            yield server, json.loads(made.stdout)


def _with_children(pid):
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [pid, *map(int, children)]


def cpu_seconds(server):
    """So far, by process: the server's, and its Postgres's."""
    postmaster = int((server.cluster.files / "postmaster.pid").read_text().split()[0])
    used = {}
    for pid in (server.process.pid, *_with_children(postmaster)):
        with suppress(OSError):  # it has just ended
            used[pid] = time.clock_gettime((~pid << 3) | 2)  # Linux's id for another process's CPU clock
    return used
