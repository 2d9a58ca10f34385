"""A new entry as an event for one viewer: its card, and the earlier cards that it changes."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db.models import Q

from campaigns.visibility import Viewer
from play.log.card_visibility import card_for, was_offered_reroll
from play.log.cards import Card, render_card
from play.log.entries import prefetch_for_cards
from play.log.late_rerolls import fumbles_overtaken_by
from play.models import FOLLOW_UPS, Entry, Kind


def _changed_by(entry: Entry) -> list[Entry]:
    """The earlier entries whose cards can read differently now, oldest first."""
    if entry.about is None or entry.kind == Kind.REPLY:
        return []
    if entry.kind == Kind.ANSWER:
        return [entry.about]
    if entry.kind == Kind.SHARE:
        shared = entry.about
        shown_in = shared.about if shared.kind == Kind.ANSWER and shared.about else shared
        return prefetch_for_cards(Entry.objects.light().filter(pk=shown_in.pk))
    subject = entry.about
    while subject.kind in FOLLOW_UPS and subject.about:
        subject = subject.about
    above = [subject.pk, subject.about_id]
    if subject.kind == Kind.SHARE and subject.about and subject.about.kind == Kind.ANSWER:
        above.append(subject.about.about_id)
    family = Q(pk__in=above) | Q(about=subject) | Q(about__in=subject.follow_ups.values("pk"))
    earlier = Entry.objects.light().filter(family, seq__lt=entry.seq).exclude(kind=Kind.ANSWER)
    return prefetch_for_cards(earlier.order_by("seq"))


def _overtaken_fumbles(entry: Entry) -> list[tuple[Entry, Entry]]:
    """Each with the entry whose card shows it: an answer shows inside its call."""
    return [(fumble, fumble.about or fumble) for fumble in prefetch_for_cards(fumbles_overtaken_by(entry))]


def _card_below(entry: Entry, viewer: Viewer) -> str:
    older = Entry.objects.shown_to(viewer).filter(seq__lt=entry.seq).exclude(kind=Kind.ANSWER)
    return str(older.order_by("-seq").values_list("uuid", flat=True).first() or "")


def _rolled_at(card: Card) -> list[str]:
    """Those against whom the card gives, or takes back, evidence for the viewer's odds."""
    if card.kind in FOLLOW_UPS and card.about:
        return _rolled_at(card.about)
    return [target.ref for target in card.target_outcomes if target.outcome]


class EntryEvents:
    """Most of a table sees the same card, which is then drawn once."""

    def __init__(self) -> None:
        self._render = cache(render_card)
        self._changed_by = cache(_changed_by)
        self._overtaken_fumbles = cache(_overtaken_fumbles)

    def _updates(self, entry: Entry, viewer: Viewer) -> Sequence[dict[str, str]]:
        updates = []
        for earlier in self._changed_by(entry):
            if card := card_for(earlier, viewer):
                update = {"html": self._render(card)}
                if entry.kind == Kind.REVEAL:  # the viewer may never have had this card, so it needs a place
                    update["above"] = _card_below(earlier, viewer)
                updates.append(update)
        for fumble, shown_in in self._overtaken_fumbles(entry):
            if was_offered_reroll(fumble, viewer) and (card := card_for(shown_in, viewer)):
                updates.append({"html": self._render(card)})
        return updates

    def for_viewer(self, entry: Entry, viewer: Viewer) -> dict[str, Any] | None:
        card = card_for(entry, viewer)
        if card is None:
            return None
        return {
            "id": str(card.id),
            "html": "" if entry.kind == Kind.ANSWER else self._render(card),  # an answer shows inside its call
            "says": card.story.spoken,
            "updates": self._updates(entry, viewer),
            "rolled_at": _rolled_at(card),
        }
