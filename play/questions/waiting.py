"""What a GM has beside them as they answer a roll, and the rolls that still wait for an answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from campaigns.models import Campaign
from campaigns.visibility import Viewer
from characters.models import Character
from play.log.card_visibility import card_for
from play.log.cards import Card
from play.log.entries import prefetch_for_cards
from play.models import Audience, Entry, EntryQuerySet, Kind
from play.questions.offers import Offer, offers_by_roll

MOST_SHOWN = 10  # the rest come up as these are answered
_MOST_READ = 200
_PARTLY_ANSWERED_SPAN = 300  # in entries: how long a reading that has had a reply can wait for another


@dataclass(frozen=True)
class Asked:
    """For GMs alone."""

    roll: Entry
    card: Card
    subjects: Sequence[Character]  # the roll's targets, as they are now
    offers: Sequence[Offer]


@dataclass(frozen=True)
class WaitingQuestions:
    shown: Sequence[Asked] = ()  # oldest first, so that a new one moves nothing that is being typed or pressed
    count: int = 0

    @property
    def not_shown(self) -> int:
        return self.count - len(self.shown)


def unanswered_rolls(campaign: Campaign) -> EntryQuerySet:
    """Every roll that waits, any whose overrule may have made it a failure, and any that may have more to offer."""
    replies = Entry.objects.filter(about=OuterRef("pk"), kind=Kind.REPLY, undone=False)
    succeeded = Q(result__contains={"outcome": "success"}) | Q(result__contains={"verdicts": [{"outcome": "success"}]})
    is_recent = Q(seq__gt=campaign.log_length - _PARTLY_ANSWERED_SPAN)
    may_offer_more = is_recent & (Q(targets__len__gt=1) | Q(overruled=True))
    return campaign.entries.annotate(has_reply=Exists(replies)).filter(
        ~Q(question="") | Q(audience=Audience.BLIND, revealed=False) | succeeded | Q(overruled=True),
        Q(has_reply=False) | may_offer_more,
        wants_reply=True,
        dismissed=False,
        undone=False,
    )


def _waits(card: Card) -> bool:
    """A blind reading waits however it went, as silence would tell its player that it had failed."""
    return bool(card.question) or "blind" in card.marks or card.as_it_stands().outcome == "success"


def _cards(viewer: Viewer, rolls: Sequence[Entry]) -> list[tuple[Entry, Card]]:
    return [(roll, card) for roll in prefetch_for_cards(rolls) if (card := card_for(roll, viewer))]


def _with_subjects(viewer: Viewer, cards: Sequence[tuple[Entry, Card]]) -> list[Asked]:
    refs = {ref for roll, _ in cards for ref in roll.targets}
    found = {character.ref: character for character in viewer.campaign.characters.filter(pk__in=refs)}
    offers = offers_by_roll(viewer.campaign, [roll for roll, _ in cards])
    return [
        Asked(roll, card, [found[ref] for ref in roll.targets if ref in found], offers.get(roll.pk, ()))
        for roll, card in cards
    ]


def _with_nothing_more_to_offer(viewer: Viewer, rolls: Sequence[Entry]) -> set[Entry]:
    """Those that have a reply, unless they have reached a mind that no reply told of."""
    answered = [roll for roll in rolls if roll.has_reply]  # type: ignore[attr-defined]
    offers = offers_by_roll(viewer.campaign, answered)
    return {roll for roll in answered if not any(offer.is_waiting for offer in offers.get(roll.pk, ()))}


def asked_by(viewer: Viewer, roll: Entry) -> Asked:
    """The viewer must be a GM."""
    return _with_subjects(viewer, _cards(viewer, [roll]))[0]


def waiting_questions(viewer: Viewer) -> WaitingQuestions:
    if not viewer.is_gm:
        return WaitingQuestions()
    rolls = list(unanswered_rolls(viewer.campaign).light().order_by("seq")[:_MOST_READ])
    cards = _cards(viewer, rolls)
    finished = _with_nothing_more_to_offer(viewer, rolls)
    waiting = [(roll, card) for roll, card in cards if _waits(card) and roll not in finished]
    return WaitingQuestions(_with_subjects(viewer, waiting[:MOST_SHOWN]), len(waiting))
