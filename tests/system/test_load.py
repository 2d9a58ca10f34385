"""The server, with more slow clients than it has database connections."""

import asyncio
import socket
import threading
import time
from contextlib import ExitStack

import pytest
from django.conf import settings

from benchmarks.data import lengthen_log
from psiweb import background
from tests.server import run_async
from tests.system.clients import browser
from tests.table import Table

MANY = settings.DATABASES["default"]["OPTIONS"]["pool"]["max_size"] + 4


@pytest.fixture
def table(server):
    return Table("silhouette")


def stall(stack, server, request):
    stalled = stack.enter_context(socket.socket())
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stalled.settimeout(30)
    stalled.connect(("127.0.0.1", server.port))
    stalled.sendall(request.encode())
    return stalled


def test_stalled_uploads_hold_nobody_up(server):
    with ExitStack() as stack:
        for _ in range(MANY):
            stall(stack, server, "POST /import/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\nonly this")
        assert server.healthy()


def test_stalled_downloads_hold_nobody_up(table, server):
    lengthen_log(table.gm.roll(None, "free-roll", formula="100d1000"), 400)
    path, cookies = table.url("log-export", "json"), table.gm.cookie_header
    with ExitStack() as stack:
        for _ in range(MANY):
            stalled = stall(stack, server, f"GET {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookies}\r\n\r\n")
            assert stalled.recv(12) == b"HTTP/1.1 200"
        assert len(browser(server.url, table.gm).get(path).json()["entries"]) == 400


def test_a_task_under_way_finishes_before_the_server_stops():
    started, finished = threading.Event(), threading.Event()

    def task():
        started.set()
        time.sleep(0.3)
        finished.set()

    async def stop_midway():
        running = asyncio.create_task(background._every(60, task))
        await asyncio.to_thread(started.wait, 20)
        running.cancel()
        await asyncio.wait([running])
        return finished.is_set()

    assert run_async(stop_midway())
