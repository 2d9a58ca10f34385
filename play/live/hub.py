"""One process's open pages, woken by LISTEN/NOTIFY. The database is the truth, and a notice only says where to look."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, MutableMapping
from itertools import cycle
from typing import Any
from uuid import UUID

import psycopg
from django.db import Error, connection

from campaigns.changes import CHANNEL
from play.live import presence
from play.live.changes import News
from play.live.deliveries import deliveries
from play.live.threads import Threads
from play.live.watchers import Watcher, event

logger = logging.getLogger(__name__)
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

HANDOVER = "psiweb.watchers"
BEAT, RETRY = 20, 0.5  # seconds
MAX_STREAMS_A_SEAT, MAX_SPECTATORS = 12, 200


class Hub:
    def __init__(self) -> None:
        self.watchers: defaultdict[UUID, set[Watcher]] = defaultdict(set)
        self.news: dict[UUID, News] = {}
        self.delivering: dict[UUID, asyncio.Task[None]] = {}
        self.threads = Threads("feed", 3)
        self.closed = False

    def tell(self, campaign_id: UUID, topic: str = "log", detail: str = "") -> None:
        if campaign_id in self.watchers:
            self.news.setdefault(campaign_id, set()).add((topic, detail))
            if campaign_id not in self.delivering:
                self.delivering[campaign_id] = asyncio.create_task(self._deliver(campaign_id))

    async def _deliver(self, campaign_id: UUID) -> None:
        """One task a campaign at a time, so that each page gets each entry once and in order."""
        try:
            while (news := self.news.pop(campaign_id, None)) and (watchers := list(self.watchers.get(campaign_id, ()))):
                try:
                    due, more = await self.threads.run(deliveries, campaign_id, watchers, news)
                except Error:
                    self.news.setdefault(campaign_id, set()).update(news)
                    await asyncio.sleep(RETRY)
                    continue
                except Exception:
                    logger.exception("Could not work out a table's updates. Its pages are told to connect again.")
                    for watcher in watchers:
                        watcher.send(b"", last=True)
                    return
                for delivery in due:
                    delivery.hand_over()
                if more:
                    self.tell(campaign_id)
        finally:
            del self.delivering[campaign_id]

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

    async def _shares_of_watchers(self) -> AsyncIterator[list[Watcher]]:
        """Every page once a beat, a share of them each second. All at once would hold up the rolls of that moment."""
        for share in cycle(range(BEAT)):
            await asyncio.sleep(1)
            yield [watcher for id, table in self.watchers.items() if id.int % BEAT == share for watcher in table]

    async def beat(self) -> None:
        """Keeps proxies from closing quiet replies, and lets pages notice a dead one."""
        async for watchers in self._shares_of_watchers():
            for watcher in watchers:
                watcher.send(event("beat"))

    async def renew_presence(self) -> None:
        async for watchers in self._shares_of_watchers():
            if seats := {watcher.seat_id for watcher in watchers if watcher.seat_id}:
                await self._record_presence(presence.renew, seats)
            for campaign_id in {watcher.campaign_id for watcher in watchers}:
                self.tell(campaign_id, "presence")  # someone's may have run out

    async def _record_presence(self, work: Callable[..., None], *args: Any) -> None:
        try:
            if not self.closed:
                await self.threads.run(work, *args)
        except Error:
            logger.warning("Could not record who is connected.")

    def close(self) -> None:
        self.closed = True
        for table in self.watchers.values():
            for watcher in table:
                watcher.send(b"", last=True)

    async def finish(self) -> None:
        """Waits for work that is under way, so that none meets a database that has stopped."""
        for delivering in list(self.delivering.values()):
            delivering.cancel()
        await asyncio.to_thread(self.threads.executor.shutdown)

    async def stream(self, watcher: Watcher, receive: Receive, send: Send) -> None:
        """Writes the watcher's events to its reply until either side ends it."""

        async def write() -> None:
            while watcher.backlog or not watcher.over:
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
        if alike >= (MAX_STREAMS_A_SEAT if seat else MAX_SPECTATORS):
            watcher.send(event("full"), last=True)
        elif self.closed or not watcher.polls:
            watcher.send(event("ready"), last=self.closed)
        table.add(watcher)
        watcher.task = asyncio.create_task(write())
        tasks = [watcher.task, asyncio.create_task(hang_up())]
        try:
            if seat and not alike:
                await self._record_presence(presence.arrive, campaign_id, seat)
            self.tell(campaign_id)
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            table.discard(watcher)
            if not table:
                del self.watchers[campaign_id]
        comes_back = watcher.polls and watcher.over
        if seat and not comes_back and all(other.seat_id != seat for other in self.watchers.get(campaign_id, ())):
            await self._record_presence(presence.leave, campaign_id, seat)
