"""The live feed: server-sent events, woken by LISTEN/NOTIFY, with the log table as the truth.

A process has one listening connection. On news of a campaign it reads the log once for all that table's screens.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, MutableMapping
from datetime import timedelta
from itertools import cycle
from typing import Any
from uuid import UUID

import psycopg
from django.db import Error, close_old_connections, connection
from django.utils import timezone

from campaigns.changes import CHANNEL, announce
from play.live.threads import Threads
from play.live.watchers import News, Seating, Watcher, deliveries, event

logger = logging.getLogger(__name__)
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

HANDOVER = "psiweb.watchers"
BEAT, RETRY = 20, 0.5  # seconds
MAX_STREAMS_A_SEAT, MAX_SPECTATORS = 12, 200


def _mark_present(seats: Iterable[UUID], *, present: bool = True, tell: UUID | None = None) -> None:
    close_old_connections()  # a delivery that meets a dead connection is tried again, and this is not
    until = timezone.now() + timedelta(seconds=2.5 * BEAT) if present else None
    with connection.cursor() as cursor:  # hundreds at once, which a queryset is slow to spell out
        cursor.execute("UPDATE campaigns_member SET present_until = %s WHERE id = ANY(%s)", [until, list(seats)])
    if tell:
        announce(tell, "presence")


class Hub:
    def __init__(self) -> None:
        self.watchers: defaultdict[UUID, set[Watcher]] = defaultdict(set)
        self.news: dict[UUID, News] = {}
        self.seatings: dict[UUID, Seating] = {}
        self.pumps: dict[UUID, asyncio.Task[None]] = {}
        self.threads = Threads("feed", 2)
        self.closed = False

    def tell(self, campaign_id: UUID, kind: str = "log", detail: str = "") -> None:
        if campaign_id in self.watchers:
            self.news.setdefault(campaign_id, set()).add((kind, detail))
            if campaign_id not in self.pumps:
                self.pumps[campaign_id] = asyncio.create_task(self._pump(campaign_id))

    async def _pump(self, campaign_id: UUID) -> None:
        """One a campaign at a time, so that each screen gets each entry once and in order."""
        try:
            while (news := self.news.pop(campaign_id, None)) and (watchers := list(self.watchers.get(campaign_id, ()))):
                try:
                    seating = self.seatings.pop(campaign_id, None)
                    due, seating, more = await self.threads.run(deliveries, campaign_id, watchers, news, seating)
                except Error:
                    self.news.setdefault(campaign_id, set()).update(news)
                    await asyncio.sleep(RETRY)
                    continue
                if campaign_id in self.watchers:
                    self.seatings[campaign_id] = seating
                for delivery in due:
                    delivery.watcher.seq = delivery.seq
                    if delivery.data:
                        delivery.watcher.send(delivery.data, last=delivery.last)
                if more:
                    self.tell(campaign_id)
        finally:
            del self.pumps[campaign_id]

    async def listen(self) -> None:
        settings = {
            k: v for k, v in connection.get_connection_params().items() if k not in ("cursor_factory", "context")
        }
        settings |= {"autocommit": True, "application_name": "psiweb-listener"}
        while True:
            try:
                async with await psycopg.AsyncConnection.connect(**settings) as line:
                    await line.execute(f"LISTEN {CHANNEL}")
                    for campaign_id in self.watchers:  # anything may have happened while nobody listened
                        self.tell(campaign_id, "table")
                    while True:
                        async for notice in line.notifies(timeout=BEAT):
                            id, kind, detail = notice.payload.split(" ")
                            self.tell(UUID(id), kind, detail)
                        await line.execute("SELECT 1")  # finds out a connection that died in silence
            except psycopg.Error:
                await asyncio.sleep(RETRY)

    async def _rounds(self) -> AsyncIterator[list[Watcher]]:
        """Every screen once a beat, a share of them each second. All at once would hold up the rolls of that moment."""
        for share in cycle(range(BEAT)):
            await asyncio.sleep(1)
            yield [watcher for id, table in self.watchers.items() if id.int % BEAT == share for watcher in table]

    async def beat(self) -> None:
        """Keeps proxies from closing quiet streams, and lets screens notice a dead one."""
        async for watchers in self._rounds():
            for watcher in watchers:
                watcher.send(event("beat"))

    async def renew_presence(self) -> None:
        async for watchers in self._rounds():
            await self._presence({watcher.seat_id for watcher in watchers if watcher.seat_id})

    async def _presence(self, seats: set[UUID], **how: Any) -> None:
        try:
            if seats and not self.closed:
                await self.threads.run(lambda: _mark_present(seats, **how))
        except Error:
            logger.warning("Could not record who is connected.")

    def close(self) -> None:
        self.closed = True
        for table in self.watchers.values():
            for watcher in table:
                watcher.send(b"", last=True)

    async def stream(self, watcher: Watcher, receive: Receive, send: Send) -> None:
        async def write() -> None:
            while not (watcher.over and not watcher.backlog):
                await watcher.wake.wait()
                watcher.wake.clear()
                data, watcher.backlog = bytes(watcher.backlog), bytearray()
                await send({"type": "http.response.body", "body": data, "more_body": True})
            await send({"type": "http.response.body"})

        async def hang_up() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass

        campaign_id, seat = watcher.campaign_id, watcher.seat_id
        table = self.watchers[campaign_id]
        alike = sum(other.seat_id == seat for other in table)
        full = alike >= (MAX_STREAMS_A_SEAT if seat else MAX_SPECTATORS)
        watcher.send(event("full" if full else "ready"), last=full or self.closed)
        table.add(watcher)
        watcher.task = asyncio.create_task(write())
        tasks = [watcher.task, asyncio.create_task(hang_up())]
        try:
            self.tell(campaign_id)
            await self._presence({seat} if seat and not alike else set(), tell=campaign_id)
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            table.discard(watcher)
            if not table:
                del self.watchers[campaign_id]
                self.seatings.pop(campaign_id, None)
        if seat and all(other.seat_id != seat for other in table):
            await self._presence({seat}, present=False, tell=campaign_id)
