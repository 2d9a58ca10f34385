"""A thin HTTP client, so that little of what is measured is the client."""

import asyncio
import json
import re
from statistics import quantiles
from time import perf_counter
from urllib.parse import urlencode
from uuid import uuid4

CSRF = "c" * 32


def p95(seconds):
    return quantiles(seconds, n=20)[-1]


def _message(cookies, path, data=None, *, compressed=True):
    body = "" if data is None else urlencode(data, doseq=True)
    head = [
        f"{'GET' if data is None else 'POST'} {path} HTTP/1.1",
        "Host: localhost",
        f"Cookie: {'; '.join(map('='.join, cookies.items()))}",
        f"X-CSRFToken: {CSRF}",
        "HX-Request: true",
        f"Accept-Encoding: {'gzip, zstd' if compressed else 'identity'}",
        "Content-Type: application/x-www-form-urlencoded",
        f"Content-Length: {len(body)}",
    ]
    return "\r\n".join([*head, "", body]).encode()


class Caller:
    """One kept-alive connection."""

    def __init__(self, port, cookies):
        self.port, self.cookies, self.reader, self.writer = port, cookies, None, None
        self.last_used = 0

    async def request(self, path, data=None, *, compressed=True):
        if perf_counter() - self.last_used > 4:  # the server closes a connection after five idle seconds
            self.close()
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.writer.write(_message(self.cookies, path, data, compressed=compressed))
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head[9:12] in (b"200", b"204", b"302"), head
        length = re.search(rb"(?i)content-length: (\d+)", head)
        body = await self.reader.readexactly(int(length[1])) if length and head[9:12] != b"204" else b""
        self.last_used = perf_counter()
        return body

    async def press(self, path, data):
        return await self.request(path, data | {"key": uuid4().hex})

    def close(self):
        if self.writer:
            self.writer.close()


async def seconds_for(work):
    start = perf_counter()
    await work
    return perf_counter() - start


class Stream:
    """An open feed. It reads HTTP's chunks and the events in them."""

    def __init__(self, port, cookies, path):
        self.port, self.cookies, self.path = port, cookies, path
        self.entries, self.last_entry, self.waiting, self.ready = 0, None, [], asyncio.Event()

    async def open(self):
        reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port, limit=1 << 26)
        self.writer.write(_message(self.cookies, self.path))
        head = await reader.readuntil(b"\r\n\r\n")
        assert head[9:12] == b"200", head
        self.reading = asyncio.create_task(self._read(reader))
        await asyncio.wait_for(self.ready.wait(), 120)
        return self

    async def _read(self, reader):
        while size := int((await reader.readline()).strip() or b"0", 16):
            chunk = await reader.readexactly(size + 2)
            for name, data in re.findall(rb"event: (\w+)\ndata: (.*)\n", chunk):
                self.on_event(name.decode(), json.loads(data))

    def on_event(self, name, data):
        if name == "ready":
            self.ready.set()
        elif name == "entry":
            self.entries, self.last_entry = self.entries + 1, data
            if self.waiting:
                self.waiting.pop(0).set_result(None)

    def next_entry(self):
        self.waiting.append(future := asyncio.get_running_loop().create_future())
        return future

    def close(self):
        self.reading.cancel()
        self.writer.close()
