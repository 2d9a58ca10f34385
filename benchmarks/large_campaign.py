"""A long campaign in and out through a real server, while another table rolls.

`python -m benchmarks.large_campaign [ENTRIES]` runs it alone.
"""

import gzip
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from uuid import uuid4

import psutil

from benchmarks.stage import stage

MB = 1 << 20
PAUSE = 0.2  # between the other table's rolls, which keeps them under their rate limit


@dataclass(frozen=True)
class Phase:
    seconds: float
    peak_mb: float  # resident, of the server and its children together
    roll_p95: float  # at another table


def _resident_bytes(server):
    total = 0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


def _beside_rolls(server, table, player, work):
    process, rolls, peak = psutil.Process(server.process.pid), [], 0
    start = time.perf_counter()
    with ThreadPoolExecutor(1) as thread:
        working = thread.submit(work)
        while not working.done() or len(rolls) < 2:
            roll = {"actor": table.hero.ref, "action": "attribute-roll", "key": uuid4().hex}
            rolls.append(player.post(table.url("roll"), data=roll).raise_for_status().elapsed.total_seconds())
            peak = max(peak, _resident_bytes(process))
            time.sleep(PAUSE)
        working.result()
    return Phase(time.perf_counter() - start, peak / MB, quantiles(rolls, n=20)[-1])


def _upload(client, path):
    """Returns the new table's address."""
    with path.open("rb") as file:
        assert client.post("/import/", files={"file": file}).status_code == 302
    while "HX-Redirect" not in (reply := client.get("/import/")).headers:
        assert "HX-Refresh" not in reply.headers, "The import failed."
        time.sleep(1)
    return reply.headers["HX-Redirect"].removesuffix("people/")


def _download(client, url, path):
    with client.stream("GET", url, timeout=60) as reply, path.open("wb") as file:  # as long as nginx would wait
        file.writelines(reply.raise_for_status().iter_bytes())


def _same_campaign(one, other):
    with gzip.open(one) as ones, gzip.open(other) as others:
        return all(json.loads(a) == json.loads(b) for a, b in zip_longest(ones, others, fillvalue="null"))


def large_campaign(server, entries=100_000):
    """The file's size in MB, and a `Phase` for the server left alone, for the import and for the export."""
    from tests import long_campaign
    from tests.system.clients import browser
    from tests.table import Table

    table, addresses = Table("silhouette"), []
    client, player = browser(server.url, table.outsider), browser(server.url, table.owner)
    with TemporaryDirectory() as folder:
        sent, received = Path(folder, "sent.gz"), Path(folder, "received.gz")
        long_campaign.write(long_campaign.repeated(long_campaign.evening_of_play(300), entries), sent)
        work = {
            "alone": lambda: time.sleep(20),
            "import": lambda: addresses.append(_upload(client, sent)),
            "export": lambda: _download(client, f"{addresses[0]}export/", received),
        }
        phases = {name: _beside_rolls(server, table, player, task) for name, task in work.items()}
        assert _same_campaign(sent, received)
        return received.stat().st_size / MB, phases


if __name__ == "__main__":
    with stage() as server:
        size, phases = large_campaign(server, *map(int, sys.argv[1:]))
    print(f"The file is {size:.1f} MB.")
    for name, phase in phases.items():
        print(
            f"{name:7} {phase.seconds:6.1f} s  peak {phase.peak_mb:4.0f} MB  roll p95 {phase.roll_p95 * 1000:5.1f} ms"
        )
