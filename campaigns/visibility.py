"""Who may know what of a character. Pages, the feed, the API, exports and Discord all ask here."""

from dataclasses import dataclass
from enum import IntEnum
from uuid import UUID

from django.db import models

from campaigns.models import Campaign, Member, SeatRequest


class Visibility(models.TextChoices):
    HIDDEN = "hidden", "Hidden"
    STAGE = "stage", "On stage"
    OPEN = "open", "Open"


class Sight(IntEnum):
    NOTHING = 0
    OUTSIDE = 1  # name and visible condition
    SHEET = 2  # all but private notes and secret conditions
    ALL = 3


_SIGHTS = {"hidden": Sight.NOTHING, "stage": Sight.OUTSIDE, "open": Sight.SHEET}


@dataclass(frozen=True)
class Viewer:
    """Someone looking at a campaign: a member, or with none, a spectator."""

    campaign: Campaign
    member: Member | None = None
    query: str = ""  # what a page must add to its own requests to be seen as this viewer again

    @property
    def is_gm(self) -> bool:
        return self.member is not None and self.member.is_gm

    @property
    def seat(self) -> Member:
        assert self.member is not None
        return self.member

    @property
    def can_act(self) -> bool:
        """Spectators only watch, and so does a GM who is looking through a player's eyes."""
        return self.member is not None and not self.query

    @property
    def seat_requests(self) -> list[SeatRequest]:
        """Those who wait to be let back in, whom only GMs may know of."""
        return list(SeatRequest.objects.waiting_at(self.campaign)) if self.is_gm else []

    def is_seat(self, seat: UUID | str | None) -> bool:
        return self.member is not None and str(seat) == str(self.member.pk)

    def sight(self, visibility: str, seat: UUID | str | None) -> Sight:
        return Sight.ALL if self.is_gm or self.is_seat(seat) else _SIGHTS[visibility]
