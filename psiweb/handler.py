"""Django under ASGI, with each request answered in one trip to one of a few threads.

Django's own handler starts a thread for each request and crosses to it several times. That costs more than most of our
views do, and under load the threads slow each other until none finishes. Here a request waits its turn. No thread ever
waits for a slow client: the body is read before the trip, and the reply is sent after it. A streaming reply
takes a trip for each piece.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from time import monotonic
from typing import IO, Any, TypeVar
from weakref import WeakValueDictionary

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import FileResponse, HttpResponseBase, StreamingHttpResponse

from accounts import limits
from play.threads import Threads
from psiweb.errors import refusal

T = TypeVar("T")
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
        address = limits.household((scope.get("client") or [""])[0])
        share = self.shares.setdefault(address, asyncio.Semaphore(SHARE))

        async def in_turn(work: Callable[..., T], *args: Any) -> T:
            async with share:
                return await self.threads.run(work, *args)

        async def pulled(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
            while not hung_up.done() and (piece := await in_turn(lambda: next(pieces, None))) is not None:
                yield piece

        with body:
            response = await in_turn(self._answer, scope, body, monotonic())
        if not isinstance(response, StreamingHttpResponse):
            await self.send_response(response, send)
            return
        if isinstance(response, FileResponse):
            response.block_size = self.chunk_size
        hung_up = asyncio.ensure_future(receive())
        response.streaming_content = pulled(iter(response))
        try:
            await self.send_response(response, send)
        finally:
            hung_up.cancel()
            await in_turn(response.close)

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
