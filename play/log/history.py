"""Reading the log as one viewer may: a page at a time, searched, or from end to end."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.db.models import Q

from campaigns.visibility import Viewer
from play.log.cards import MASKING, Card, card_for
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
        rest = entries.filter(**{"seq__lt" if newest_first else "seq__gt": found[-1].seq})


@dataclass(frozen=True)
class Search:
    """The database narrows the log down, and the viewer's own card has the last word, so secrets match nothing."""

    words: str = ""
    character: str = ""
    action: str = ""
    outcome: str = ""
    after: int = 0
    until: int | None = None

    def narrow(self, entries: EntryQuerySet) -> EntryQuerySet:
        wanted = Q(seq__gte=self.after) & (Q(seq__lt=self.until) if self.until else Q())
        for word in self.words.casefold().split():
            if word not in MASKING:
                wanted &= Q(words__contains=word)
        if self.character:
            wanted &= Q(cast__has_key=self.character)
        if self.action:
            wanted &= Q(action=self.action)
        if self.outcome == "fumble":
            wanted &= Q(result__fumble=True)
        elif self.outcome:
            wanted &= Q(result__outcome__in=[self.outcome, *["immune"] * (self.outcome == "failure")])
        # An answer shows inside its call, unless it is being looked for.
        return entries.filter(wanted) if self.selective else entries.filter(wanted).exclude(kind=Kind.ANSWER)

    @property
    def selective(self) -> bool:
        return bool(self.words or self.character or self.action or self.outcome)

    def matches(self, card: Card) -> bool:
        return (
            all(word in card.words for word in self.words.casefold().split())
            and self.character in ("", *card.refs, *(change.ref for change in card.changes))
            and self.action in ("", card.action)
            and self.outcome in ("", card.outcome, "fumble" * card.fumble)
        )


@dataclass(frozen=True)
class Page:
    cards: list[Card]
    more: bool


def page(viewer: Viewer, before: int | None = None, search: Search | None = None) -> Page:
    search = search or Search()
    entries = search.narrow(Entry.objects.light())
    if before is not None:
        entries = entries.filter(seq__lt=before)
    matching = (
        card for _, card in walk(viewer, entries, batch=200 if search.selective else PAGE + 1) if search.matches(card)
    )
    cards = list(islice(matching, PAGE + 1))
    return Page(cards[:PAGE], len(cards) > PAGE)


def newest(viewer: Viewer) -> str:
    """The cursor from which a live feed goes on."""
    return str(Entry.objects.shown_to(viewer).order_by("-seq").values_list("uuid", flat=True).first() or "")
