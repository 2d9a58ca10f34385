"""Running the real `psiweb` command on loopback."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx

PSIWEB = str(Path(sys.executable).with_name("psiweb"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(folder, **extra):
    ours = ("PSIWEB_", "DJANGO_", "DATABASE_URL")
    return {k: v for k, v in os.environ.items() if not k.startswith(ours)} | {"PSIWEB_DATA": str(folder), **extra}


def psiweb(*arguments, folder="/nonexistent", stdin="", **extra):
    command = [PSIWEB, *map(str, arguments)]
    env = environment(folder, **extra)
    return subprocess.run(
        command, env=env, input=stdin, capture_output=True, text=True, timeout=120, start_new_session=True
    )


def until(check, seconds=20):
    """Waits for something to come true, and returns it."""
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.02)
    return found


def run_async(work):
    """In a thread of its own, since Playwright may have this one's event loop."""
    with ThreadPoolExecutor() as elsewhere:
        return elsewhere.submit(asyncio.run, work).result()


class Server:
    def __init__(self, folder, *arguments, command=(PSIWEB, "serve"), **extra):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command, self.env = [*command, *arguments], environment(folder, PORT=str(self.port), **extra)

    @property
    def output(self):
        return Path(self.log.name).read_text()

    def healthy(self):
        assert self.process.poll() is None, self.output
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", timeout=15).status_code == 200

    def launch(self):
        return subprocess.Popen(
            self.command, env=self.env, stdout=self.log, stderr=self.log, start_new_session=True, cwd="/"
        )

    def start(self):
        self.process = self.launch()
        until(lambda: self.healthy() and "Ctrl-C stops it" in self.output, 60)

    def stop(self, how=signal.SIGINT):
        """Signals the server's own process group, as Ctrl-C in a terminal would."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, how)
        return self.process.wait(30)

    def __enter__(self):
        self.log = tempfile.NamedTemporaryFile("a")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        self.log.close()
