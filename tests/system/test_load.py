"""The server's threads, with more to do than they can do at once."""

import asyncio
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from django.db import connection, transaction

from benchmarks.data import lengthen_log
from play.models import Entry
from psiweb import chores, handler
from tests.server import run_async, until
from tests.system.clients import browser
from tests.table import Table

MANY = handler.THREADS + 4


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
    path, session = table.url("log-export", "json"), table.gm.cookies["sessionid"]
    with ExitStack() as stack:
        for _ in range(MANY):
            stalled = stall(
                stack, server, f"GET {path} HTTP/1.1\r\nHost: localhost\r\nCookie: sessionid={session}\r\n\r\n"
            )
            assert stalled.recv(12) == b"HTTP/1.1 200"
        assert len(browser(server.url, table.gm).get(path).json()["entries"]) == 400


def waiting_for_locks():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]


@pytest.mark.parametrize("path", ["log/older/", "export/log/json/"], ids=["pages", "downloads"])
def test_one_address_cannot_take_every_thread(table, server, path):
    def read(n):
        with browser(server.url, table.owner) as client:
            return client.get(table.url("table") + path).status_code

    with (
        ThreadPoolExecutor(MANY) as pool,
        httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2")) as other,
    ):
        with transaction.atomic():
            connection.cursor().execute("LOCK play_entry")
            replies = pool.map(read, range(MANY))
            until(lambda: waiting_for_locks() >= handler.SHARE)
            assert other.get(f"{server.url}/healthz").status_code == 200
            assert waiting_for_locks() == handler.SHARE
        assert list(replies) == [200] * MANY


def test_a_request_that_waited_too_long_is_refused_and_does_nothing(transactional_db, monkeypatch):
    async def note():
        transport = httpx.ASGITransport(handler.Handler())
        async with httpx.AsyncClient(transport=transport, headers=browser("", table.owner).headers) as client:
            return await client.post(f"http://localhost{table.url('note')}", data={"text": "Late"})

    table = Table("silhouette")
    monkeypatch.setattr(handler, "PATIENCE", 0)
    reply = run_async(note())
    assert (reply.status_code, reply.text) == (
        503,
        "The server is too busy, so nothing was done. Try again in a moment.",
    )
    assert not Entry.objects.exists()


def test_a_chore_under_way_finishes_before_the_server_stops():
    started, finished = threading.Event(), threading.Event()

    def chore():
        started.set()
        time.sleep(0.3)
        finished.set()

    async def stop_midway():
        task = asyncio.create_task(chores._every(60, chore))
        await asyncio.to_thread(started.wait, 20)
        task.cancel()
        await asyncio.wait([task])
        return finished.is_set()

    assert run_async(stop_midway())
