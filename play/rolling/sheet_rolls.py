"""What someone has rolled for a character since they opened its sheet, which has no log to show it."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.http import QueryDict

from accounts.http import uuid_or_404
from campaigns.visibility import Viewer
from play.log.cards import Card
from play.log.entries import card_of
from play.models import Entry, Kind, Pending
from rules.errors import RulesError

_LOOKED_AT = 30


@dataclass(frozen=True)
class SheetRolls:
    viewer: Viewer
    actor: str
    since: datetime

    @classmethod
    def read(cls, viewer: Viewer, data: QueryDict) -> "SheetRolls | None":
        if not data.get("since"):
            return None
        try:
            since = datetime.strptime(str(data["since"]), "%Y-%m-%dT%H:%M:%S.%f%z")
        except ValueError:
            raise RulesError("This page is out of date. Reload it.") from None
        return cls(viewer, str(uuid_or_404(data.get("actor", ""))), since)

    @property
    def stamp(self) -> str:
        return self.since.isoformat(timespec="microseconds")

    @cached_property
    def latest(self) -> Entry | None:
        own = self.viewer.seat.entries.order_by("-seq").values("pk")[:_LOOKED_AT]
        rolls = Entry.objects.filter(pk__in=own, kind=Kind.ROLL, actor=self.actor, created_at__gte=self.since)
        return rolls.order_by("seq").last()

    @cached_property
    def card(self) -> Card | None:
        return card_of(self.latest, self.viewer) if self.latest else None

    @property
    def waiting(self) -> Pending | None:
        """An attack that is yet to be defended."""
        attacks = self.viewer.campaign.pending.filter(author=self.viewer.seat, call=None, request__actor=self.actor)
        return attacks.last()
