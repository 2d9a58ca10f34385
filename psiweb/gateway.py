"""What stands between the server and Django: start-up and shutdown, the size limit, and the hand-over of streams."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from types import FrameType

from django.urls import reverse

from exchange.campaign_files.reading import MAX_CAMPAIGN_UPLOAD
from play.live.hub import HANDOVER, Hub, Message, Receive, Send
from play.live.watchers import Watcher
from psiweb import background

MAX_BODY = 25 * 1024 * 1024


class Gateway:
    def __init__(self, django: Callable[..., Awaitable[None]]) -> None:
        self.django = django
        self.import_path = reverse("import")
        self.hub = Hub()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["type"] == "http":
            await self._serve(scope, receive, send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        endless = (self.hub.listen(), self.hub.beat(), self.hub.renew_presence(), *background.forever())
        tasks = [asyncio.create_task(work) for work in endless]
        for number in (signal.SIGINT, signal.SIGTERM):
            self._end_streams_on(number)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self.hub.finish()
        await send({"type": "lifespan.shutdown.complete"})

    def _end_streams_on(self, number: signal.Signals) -> None:
        """The server waits for open responses before it stops, and a stream would never finish."""
        loop, servers_own = asyncio.get_running_loop(), signal.getsignal(number)

        def handle(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self.hub.close)
            if callable(servers_own):
                servers_own(number, frame)

        signal.signal(number, handle)

    async def _serve(self, scope: Message, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        # Django spools a whole body to disk before it looks at it, so its length must be known and bounded.
        if b"transfer-encoding" in headers:
            await _refuse(send, 411, "Send a Content-Length.")
            return
        limit = MAX_CAMPAIGN_UPLOAD if scope["path"] == self.import_path else MAX_BODY
        if int(headers.get(b"content-length", 0)) > limit:
            await _refuse(send, 413, f"That is too large. The limit is {limit >> 20} MB.")
            return
        # The feed's view checks access like any other, and leaves a watcher here. Its reply is then held open.
        watchers: list[Watcher] = []
        scope[HANDOVER] = watchers

        async def hold_open(message: Message) -> None:
            if not watchers:
                await send(message)
            elif message["type"] == "http.response.start":
                await send({**message, "headers": [h for h in message["headers"] if h[0].lower() != b"content-length"]})

        await self.django(scope, receive, hold_open)
        if watchers:
            await self.hub.stream(watchers[0], receive, send)


async def _refuse(send: Send, status: int, message: str) -> None:
    await send({"type": "http.response.start", "status": status, "headers": [(b"content-type", b"text/plain")]})
    await send({"type": "http.response.body", "body": message.encode()})
