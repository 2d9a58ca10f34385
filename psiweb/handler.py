"""Django under ASGI, with each request answered in one trip to one of a few threads.

Django's own handler starts a thread for each request and crosses to it several times. That costs more than most of our
views do, and under load the threads slow each other until none finishes. Here a request waits its turn. No thread ever
waits for a slow client: the body is read before the trip, and the reply is sent after it.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from time import monotonic
from typing import IO, Any
from weakref import WeakValueDictionary

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase, StreamingHttpResponse

from play.threads import Threads
from psiweb.errors import refusal

THREADS, SHARE = 8, 5  # in all, and for one address
PATIENCE = 10  # seconds


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = Threads("request", THREADS)
        self.shares = WeakValueDictionary[str, asyncio.Semaphore]()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        address, arrived = (scope.get("client") or [""])[0], monotonic()
        share = self.shares.setdefault(address, asyncio.Semaphore(SHARE))
        with body:
            async with share:
                response = await self.threads.run(self._answer, scope, body, arrived)
        if not isinstance(response, StreamingHttpResponse):
            await self.send_response(response, send)
            return
        hung_up = asyncio.ensure_future(receive())
        response.streaming_content = self._pulled(iter(response), hung_up)
        try:
            await self.send_response(response, send)
        finally:
            hung_up.cancel()
            await self.threads.run(response.close)

    def _answer(self, scope: Any, body: IO[bytes], arrived: float) -> HttpResponseBase:
        signals.request_started.send(type(self), scope=scope)
        request, response = self.create_request(scope, body)
        if request and monotonic() - arrived > PATIENCE:
            response = refusal(request, 503, "The server is too busy, so nothing was done. Try again in a moment.")
        elif request:
            response = self.get_response(request)
        assert response is not None
        if not response.streaming:
            response.close()
        return response

    async def _pulled(self, pieces: Iterator[bytes], hung_up: asyncio.Future[Any]) -> AsyncIterator[bytes]:
        def chunk() -> bytes:
            data = bytearray()
            while len(data) < self.chunk_size and (piece := next(pieces, None)) is not None:
                data += piece
            return bytes(data)

        while not hung_up.done() and (data := await self.threads.run(chunk)):
            yield data
