"""The screens that follow a table, and what each is to be sent."""

import asyncio
import json
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from campaigns.models import Campaign, Member
from campaigns.visibility import Sight, Viewer
from play.log.cards import Card, card_for, render_card
from play.log.entries import entries_after
from play.models import Entry, Kind

BATCH, MAX_BACKLOG = 100, 2_000_000
News = set[tuple[str, str]]  # kinds and details, as `campaigns.changes.announce` sends them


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
        if self.seat_id is None:
            return Viewer(campaign, None, "watch") if self.token == campaign.spectator_token else None
        seat = members.get(self.seat_id)
        if not seat or (seat.user_id, seat.is_gm) != (self.user_id, self.is_gm):
            return None
        return Viewer(campaign, members[self.eyes_of], "as") if self.eyes_of in members else Viewer(campaign, seat)


@dataclass(frozen=True)
class Seating:
    campaign: Campaign | None
    members: dict[UUID, Member]


def _changes_panels(entry: Entry, card: Card, viewer: Viewer) -> bool:
    """Whether the screen must fetch its characters, prompts and odds again. After most others' rolls it need not."""
    touched = (entry.cast[effect.target] for effect in entry.own_effects)
    known = any(viewer.sight(role["visibility"], role["seat"]) >= Sight.SHEET for role in touched)
    return bool(card.changes) or known or entry.kind not in (Kind.ROLL, Kind.NOTE) or viewer.is_seat(entry.author_id)


def _entry_event(entry: Entry, viewer: Viewer) -> bytes:
    if (card := card_for(entry, viewer)) is None:
        return b""
    changed = []
    earlier = entry.about
    while earlier:
        changed.append(card_for(earlier, viewer))
        earlier = earlier.about
    data = {
        "id": str(card.id),
        "html": render_card(card) if entry.kind != Kind.ANSWER else "",
        "says": card.spoken,
        "updates": [render_card(old) for old in changed if old],
        "changes": _changes_panels(entry, card, viewer),
    }
    return event("entry", data)


@dataclass(frozen=True)
class Delivery:
    watcher: Watcher
    data: bytes
    seq: int  # how far in the log it has then got
    last: bool = False


def deliveries(
    campaign_id: UUID, watchers: list[Watcher], news: News, seating: Seating | None = None
) -> tuple[list[Delivery], Seating, bool]:
    """What each screen is to be sent, the seating that this went by, and whether any has more of the log to come.

    Nobody may get an entry that was written after they lost their seat. News comes in the order of its commits, so the
    last seating holds for the entries announced since with no other news. Otherwise it is read anew, after the log.
    """
    just_entries = seating is not None and all(kind == "log" and detail for kind, detail in news)
    logs = {seq: entries_after(campaign_id, seq, BATCH) for seq in {watcher.seq for watcher in watchers}}
    if seating is None or not just_entries:
        members = {member.pk: member for member in Member.objects.filter(campaign=campaign_id)}
        seating = Seating(Campaign.objects.filter(pk=campaign_id, deleted_at=None).first(), members)
    campaign, found = seating.campaign, []
    events: dict[tuple[Any, ...], bytes] = {}

    def entry_event(entry: Entry, viewer: Viewer) -> bytes:
        """Made once for all who stand alike towards the entry."""
        own = next(filter(viewer.is_seat, entry.seats), None)
        if (standpoint := (entry.pk, viewer.is_gm, viewer.can_act, own)) not in events:
            events[standpoint] = _entry_event(entry, viewer)
        return events[standpoint]

    for watcher in watchers:
        entries, viewer = logs[watcher.seq], watcher.viewer(campaign, seating.members) if campaign else None
        restored = not just_entries and campaign and watcher.seq > campaign.log_length  # from an older backup
        if not viewer or restored or ("signed-out", watcher.session) in news:
            found.append(Delivery(watcher, event("gone"), watcher.seq, last=True))
            continue
        data = b"".join(entry_event(entry, viewer) for entry in entries)
        if any(kind in ("table", "character", "prompts") for kind, _ in news):
            data += event("changed")
        if ("presence", "") in news:
            data += event("presence")
        found.append(Delivery(watcher, data, entries[-1].seq if entries else watcher.seq))
    return found, seating, any(len(entries) == BATCH for entries in logs.values())
