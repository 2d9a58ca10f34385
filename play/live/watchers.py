"""An open page that follows a table."""

import asyncio
import json
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from campaigns.models import Campaign, Member
from campaigns.visibility import Viewer
from play.live.parts import PageKind

MAX_BACKLOG = 2_000_000  # bytes


def event(name: str, data: Any = None) -> bytes:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n".encode()


@dataclass(eq=False)
class Watcher:
    """It holds ids only, and its right to watch is checked afresh with each delivery."""

    campaign_id: UUID
    seq: int  # how far in the log it has got
    user_id: int | None = None
    seat_id: UUID | None = None
    is_gm: bool = False
    viewing_as: UUID | None = None  # the player that a GM is looking as
    token: str = ""  # a spectator's
    session: str = ""  # a member's, hashed
    skipped_entries: bool = False  # it was too far behind to be sent them all
    page: PageKind = "table"
    polls: bool = False  # its reply ends with the first delivery, for a proxy that holds streams back
    claimed_digest: str = ""  # of all that the page shows, as an earlier connection left it
    digests: dict[str, int] | None = None  # of each part that it shows; unknown until its first delivery
    backlog: bytearray = field(default_factory=bytearray)
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    over: bool = False
    task: asyncio.Task[Any] | None = None

    def send(self, data: bytes, *, last: bool = False) -> None:
        if self.over:
            return
        if self.task and len(self.backlog) > MAX_BACKLOG:
            self.task.cancel()  # a reader this far behind can catch up from the log when it comes back
        self.backlog += data
        self.over = last or self.polls
        self.wake.set()

    def viewer(self, campaign: Campaign, members: dict[UUID, Member]) -> Viewer | None:
        if self.seat_id is None:
            return Viewer(campaign, None, f"watch={self.token}") if self.token == campaign.spectator_token else None
        seat = members.get(self.seat_id)
        if not seat or (seat.user_id, seat.is_gm) != (self.user_id, self.is_gm):
            return None
        if self.viewing_as is None:
            return Viewer(campaign, seat)
        player = members.get(self.viewing_as)
        if not player or player.is_gm or player.has_left:
            return None
        return Viewer(campaign, player, f"as={player.pk}")
