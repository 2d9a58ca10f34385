"""The live feed: server-sent events, woken by LISTEN/NOTIFY, with the log table as the truth.

A process has one listening connection. On news of a campaign it reads the log once for all that table's screens.
"""

import asyncio
import json
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, MutableMapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, TypeVar
from uuid import UUID

import psycopg
from asgiref.sync import sync_to_async
from django.db import Error, connection
from django.utils import timezone

from campaigns.changes import CHANNEL, announce
from campaigns.models import Campaign, Member
from campaigns.visibility import Viewer
from play.cards import card_for, drawn
from play.log import hydrated, light
from play.models import Entry, Kind

logger = logging.getLogger(__name__)
T = TypeVar("T")
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

HANDOVER = "psiweb.watchers"
BEAT, RETRY = 20, 0.5  # seconds
BATCH, MAX_BACKLOG, MAX_STREAMS_A_SEAT, MAX_SPECTATORS = 100, 2_000_000, 12, 200


async def in_thread(work: Callable[..., T], *args: Any) -> T:
    """Gives the database connection back in the same call, since a stream outlives any request."""

    def run() -> T:
        try:
            return work(*args)
        finally:
            connection.close()

    return await sync_to_async(run, thread_sensitive=False)()


def event(name: str, data: Any = None) -> bytes:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n".encode()


@dataclass(eq=False)
class Watcher:
    """One screen. It holds ids only, and its right to watch is checked afresh with each delivery."""

    campaign_id: UUID
    seq: int
    user_id: int | None = None
    seat_id: UUID | None = None
    is_gm: bool = False
    eyes_of: UUID | None = None  # the player that a GM is looking as
    token: str = ""  # a spectator's
    session: str = ""  # a member's, hashed
    backlog: bytearray = field(default_factory=bytearray)
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    over: bool = False
    task: asyncio.Task[Any] | None = None

    def send(self, data: bytes, *, last: bool = False) -> None:
        self.backlog += data
        self.over |= last
        self.wake.set()
        if self.task and len(self.backlog) > MAX_BACKLOG:
            self.task.cancel()  # a reader this far behind can catch up from the log when it comes back

    def viewer(self, campaign: Campaign, members: dict[UUID, Member]) -> Viewer | None:
        if campaign.deleted_at or self.seq > campaign.log_length:  # the latter after a restore
            return None
        if self.seat_id is None:
            return Viewer(campaign, None, "watch") if self.token == campaign.spectator_token else None
        seat = members.get(self.seat_id)
        if not seat or (seat.user_id, seat.is_gm) != (self.user_id, self.is_gm):
            return None
        return Viewer(campaign, members[self.eyes_of], "as") if self.eyes_of in members else Viewer(campaign, seat)


def _entry_event(entry: Entry, viewer: Viewer) -> bytes:
    if (card := card_for(entry, viewer)) is None:
        return b""
    changed = []
    earlier = entry.about
    while earlier:
        changed.append(card_for(earlier, viewer))
        earlier = earlier.about
    html = drawn(card) if entry.kind != Kind.ANSWER else ""
    data = {"id": str(card.id), "html": html, "says": card.spoken, "updates": [drawn(old) for old in changed if old]}
    return event("entry", data)


Delivery = tuple[Watcher, bytes, int, bool]  # with the log's position after it, and whether it is the last


def _deliveries(campaign_id: UUID, watchers: list[Watcher], news: set[tuple[str, str]]) -> tuple[list[Delivery], bool]:
    """What each screen is to be sent, and whether any has more of the log to come."""
    log = light(Entry.objects.filter(campaign=campaign_id)).order_by("seq")
    unread = {seq: hydrated(log.filter(seq__gt=seq)[:BATCH]) for seq in {watcher.seq for watcher in watchers}}
    # Read after the log, so that nobody gets an entry that was written after they lost their seat.
    members = {m.pk: m for m in Member.objects.filter(campaign=campaign_id).select_related("campaign").order_by()}
    campaign = next((member.campaign for member in members.values()), None)
    deliveries = []
    for watcher in watchers:
        entries = unread[watcher.seq]
        if not (viewer := campaign and watcher.viewer(campaign, members)) or ("signed-out", watcher.session) in news:
            deliveries.append((watcher, event("gone"), watcher.seq, True))
            continue
        data = b"".join(_entry_event(entry, viewer) for entry in entries)
        if any(kind == "table" or (kind == "gm" and (viewer.is_gm or viewer.is_seat(seat))) for kind, seat in news):
            data += event("changed")
        if ("presence", "") in news:
            data += event("presence")
        deliveries.append((watcher, data, entries[-1].seq if entries else watcher.seq, False))
    return deliveries, any(len(entries) == BATCH for entries in unread.values())


def _mark_present(seats: Iterable[UUID], *, present: bool = True, tell: UUID | None = None) -> None:
    until = timezone.now() + timedelta(seconds=2.5 * BEAT) if present else None
    Member.objects.filter(pk__in=list(seats)).update(present_until=until)
    if tell:
        announce(tell, "presence")


class Hub:
    def __init__(self) -> None:
        self.watchers: defaultdict[UUID, set[Watcher]] = defaultdict(set)
        self.news: dict[UUID, set[tuple[str, str]]] = {}
        self.pumps: dict[UUID, asyncio.Task[None]] = {}
        self.closed = False

    def tell(self, campaign_id: UUID, kind: str = "log", seat: str = "") -> None:
        if campaign_id in self.watchers:
            self.news.setdefault(campaign_id, set()).add((kind, seat))
            if campaign_id not in self.pumps:
                self.pumps[campaign_id] = asyncio.create_task(self._pump(campaign_id))

    async def _pump(self, campaign_id: UUID) -> None:
        """One a campaign at a time, so that each screen gets each entry once and in order."""
        try:
            while (news := self.news.pop(campaign_id, None)) and (watchers := list(self.watchers.get(campaign_id, ()))):
                try:
                    deliveries, more = await in_thread(_deliveries, campaign_id, watchers, news)
                except Error:
                    self.news.setdefault(campaign_id, set()).update(news)
                    await asyncio.sleep(RETRY)
                    continue
                for watcher, data, seq, last in deliveries:
                    watcher.seq = seq
                    if data:
                        watcher.send(data, last=last)
                if more:
                    self.tell(campaign_id)
        finally:
            del self.pumps[campaign_id]

    async def listen(self) -> None:
        settings = {
            k: v for k, v in connection.get_connection_params().items() if k not in ("cursor_factory", "context")
        }
        settings |= {
            "autocommit": True,
            "application_name": "psiweb-listener",
            "connect_timeout": 5,
            "tcp_user_timeout": 15_000,
        }
        while True:
            try:
                async with await psycopg.AsyncConnection.connect(**settings) as line:
                    await line.execute(f"LISTEN {CHANNEL}")
                    # After a restart of Postgres, the pool would find its dead connections one slow try at a time.
                    await in_thread(connection.pool.check)  # type: ignore[attr-defined]
                    for campaign_id in self.watchers:  # anything may have happened while nobody listened
                        self.tell(campaign_id, "table")
                    while True:
                        async for notice in line.notifies(timeout=BEAT):
                            id, kind, seat = notice.payload.split(" ")
                            self.tell(UUID(id), kind, seat)
                        await line.execute("SELECT 1")  # finds out a connection that died in silence
            except psycopg.Error:
                await asyncio.sleep(RETRY)

    async def beat(self) -> None:
        """Keeps proxies from closing quiet streams, lets screens notice a dead one, and renews who is present."""
        while True:
            await asyncio.sleep(BEAT)
            watchers = [watcher for table in self.watchers.values() for watcher in table]
            for watcher in watchers:
                watcher.send(event("beat"))
            await self._presence({watcher.seat_id for watcher in watchers if watcher.seat_id})

    async def _presence(self, seats: set[UUID], **how: Any) -> None:
        try:
            if seats and not self.closed:
                await in_thread(lambda: _mark_present(seats, **how))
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
        if seat and all(other.seat_id != seat for other in table):
            await self._presence({seat}, present=False, tell=campaign_id)
