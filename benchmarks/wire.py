"""A thin HTTP client, so that little of what is measured is the client."""

import asyncio
import re
from statistics import quantiles
from time import perf_counter
from urllib.parse import urlencode

from django.conf import settings

CSRF = "c" * 32


def p95(seconds):
    return quantiles(seconds, n=20)[-1]


def _message(person, path, data=None):
    body = urlencode(data or {}, doseq=True)
    cookies = {settings.CSRF_COOKIE_NAME: CSRF, **(person.cookies if person else {})}
    head = [
        f"{'GET' if data is None else 'POST'} {path} HTTP/1.1",
        "Host: localhost",
        "Cookie: " + "; ".join(f"{name}={value}" for name, value in cookies.items()),
        f"X-CSRFToken: {CSRF}",
        "HX-Request: true",
        "Accept-Encoding: gzip, zstd",
        "Content-Type: application/x-www-form-urlencoded",
        f"Content-Length: {len(body)}",
    ]
    return "\r\n".join([*head, "", body]).encode()


class Caller:
    """One kept-alive connection."""

    def __init__(self, port, person=None):
        self.port, self.person, self.reader, self.writer = port, person, None, None

    async def connect(self):
        if not self.reader or self.reader.at_eof():
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)

    async def time(self, path, data=None, screens=()):
        """Seconds from sending until the reply is whole and each screen has had an entry."""
        await self.connect()
        arrivals = [screen.next_entry() for screen in screens]
        message, start = _message(self.person, path, data), perf_counter()
        self.writer.write(message)
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head[9:12] in (b"200", b"204"), head
        if head[9:12] == b"200":
            await self.reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
        await asyncio.wait_for(asyncio.gather(*arrivals), 120)
        return perf_counter() - start


class Screen(asyncio.Protocol):
    def __init__(self):
        self.entries, self.waiting, self.tail = 0, [], b""
        self.ready = asyncio.Event()

    @classmethod
    async def open(cls, port, person, path):
        transport, screen = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        screen.transport = transport
        transport.write(_message(person, path))
        await asyncio.wait_for(screen.ready.wait(), 60)
        return screen

    def next_entry(self):
        self.waiting.append(future := asyncio.get_running_loop().create_future())
        return future

    def data_received(self, data):
        data, marker = self.tail + data, b"event: entry\n"
        self.tail = data[1 - len(marker) :]
        if b"event: ready" in data:
            self.ready.set()
        for _ in range(data.count(marker)):
            self.entries += 1
            if self.waiting:
                self.waiting.pop(0).set_result(None)


class Page(Screen):
    """A screen that does as the table's page does: after an entry that changes them, it fetches its parts again."""

    parts = ()  # each a person and a path

    async def fetch(self, person, path):
        caller = Caller(self.transport.get_extra_info("peername")[1], person)
        await caller.time(path)
        caller.writer.close()

    def data_received(self, data):
        super().data_received(data)
        if self.parts and b'"changes": true' in data:
            self.fetching = asyncio.gather(*(self.fetch(*part) for part in self.parts))
