"""Reading the log as one viewer may: a page at a time, or from end to end."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from campaigns.visibility import Viewer
from play.log.card_visibility import card_for
from play.log.cards import Card
from play.log.entries import prefetch_for_cards
from play.models import Entry, EntryQuerySet, Kind

PAGE = 30


def walk(
    viewer: Viewer, entries: EntryQuerySet, *, newest_first: bool = True, batch: int = 200
) -> Iterator[tuple[Entry, Card]]:
    """Every entry that the viewer has a card for, fetched a batch at a time."""
    entries = entries.shown_to(viewer).order_by("-seq" if newest_first else "seq")
    rest = entries
    while True:
        found = prefetch_for_cards(rest[:batch])
        yield from ((entry, card) for entry in found if (card := card_for(entry, viewer)))
        if len(found) < batch:
            return
        reached = found[-1].seq
        rest = entries.filter(seq__lt=reached) if newest_first else entries.filter(seq__gt=reached)


@dataclass(frozen=True)
class Page:
    cards: list[Card]
    more: bool


def page(viewer: Viewer, before: int | None = None) -> Page:
    entries = Entry.objects.light().exclude(kind=Kind.ANSWER)  # an answer shows inside its call
    if before is not None:
        entries = entries.filter(seq__lt=before)
    cards = [card for _, card in islice(walk(viewer, entries, batch=PAGE + 1), PAGE + 1)]
    return Page(cards[:PAGE], len(cards) > PAGE)


def newest(viewer: Viewer) -> str:
    """The cursor from which a live feed goes on."""
    return str(Entry.objects.shown_to(viewer).order_by("-seq").values_list("uuid", flat=True).first() or "")
