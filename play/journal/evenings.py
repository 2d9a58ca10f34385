"""The log divided into evenings, by the headings that stand."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from campaigns.models import Campaign
from campaigns.visibility import Viewer
from play.log.cards import Card
from play.log.history import walk
from play.models import Entry, EntryQuerySet, Kind

OPENING = "opening"  # in addresses, the evening before the first heading
OPENING_NAME = "The beginning"


def key_of(heading: Entry | None) -> str:
    return str(heading.uuid) if heading else OPENING


@dataclass(frozen=True)
class Evening:
    heading: Entry | None
    before_seq: int | None  # of the next heading

    @property
    def key(self) -> str:
        return key_of(self.heading)

    @property
    def name(self) -> str:
        return self.heading.title if self.heading else OPENING_NAME

    @property
    def from_seq(self) -> int:
        return self.heading.seq if self.heading else 0

    def holds(self, heading: Entry | None) -> bool:
        """Its own heading, and any undone one within it."""
        seq = heading.seq if heading else 0
        return self.from_seq <= seq and (self.before_seq is None or seq < self.before_seq)

    @property
    def writing(self) -> Q:
        """Selects the recaps and notes under the headings that it holds."""
        within = Q(heading__seq__gte=self.from_seq)
        if self.before_seq is not None:
            within &= Q(heading__seq__lt=self.before_seq)
        return within if self.heading else within | Q(heading=None)

    def entries(self, viewer: Viewer) -> EntryQuerySet:
        entries = Entry.objects.light().shown_to(viewer).filter(seq__gte=self.from_seq)
        return entries if self.before_seq is None else entries.filter(seq__lt=self.before_seq)

    def cards(self, viewer: Viewer, which: Q) -> Iterator[tuple[Entry, Card]]:
        """Those that are not undone, oldest first."""
        return walk(viewer, self.entries(viewer).filter(which, undone=False), newest_first=False)

    def began_at(self, viewer: Viewer) -> datetime | None:
        if self.heading:
            return self.heading.created_at
        return self.entries(viewer).order_by("seq").values_list("created_at", flat=True).first()


def headings_of(campaign: Campaign) -> EntryQuerySet:
    """Every viewer has a card for each."""
    headings = Entry.objects.filter(campaign=campaign, kind=Kind.EVENING)
    return headings.only("uuid", "seq", "title", "created_at", "undone").order_by("seq")


def evenings_of(campaign: Campaign) -> list[Evening]:
    """Oldest first. The first is the opening, which may be empty."""
    headings = list(headings_of(campaign).filter(undone=False))
    ends = [*(heading.seq for heading in headings), None]
    return [Evening(heading, end) for heading, end in zip([None, *headings], ends, strict=True)]


def evening_holding(campaign: Campaign, heading: Entry | None) -> Evening:
    return next(evening for evening in evenings_of(campaign) if evening.holds(heading))
