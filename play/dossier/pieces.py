"""What one character has been told, read from the log. It follows the character, whoever has played it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from campaigns.models import Member
from campaigns.visibility import Sight, Viewer
from characters.access import sight_of
from characters.models import Character
from play.log.card_visibility import card_for
from play.log.cards import Card, TargetOutcome
from play.log.entries import prefetch_for_cards
from play.log.question_visibility import reply_as_learnt, reply_card
from play.models import Entry, Kind


@dataclass(frozen=True)
class Piece:
    """One answer of the GM's: the character's own, or another's that was shared."""

    card: Card  # of the reply or the share, with its `question` and `reply`
    roll: Card | None  # if the viewer may know of it
    is_roll_in_log: bool  # it is not, for a player who has since taken the character over

    @property
    def subject(self) -> TargetOutcome | None:
        return self.card.target_outcomes[0] if self.card.target_outcomes else None

    @cached_property
    def source(self) -> str:
        """The roll that it came from, in words."""
        if self.roll is None:
            return self.card.roll_title
        story = self.roll.story
        parts = [story.sentence, "Rolled blind" if self.roll.is_withheld else self.roll.as_it_stands().outcome_word]
        return " · ".join(filter(None, [*parts, *map(str, story.throws)]))

    @property
    def shared_by(self) -> str:
        """Empty for what the character learnt for itself."""
        return self.card.by if self.card.kind == Kind.SHARE else ""


def _seen(card: Card | None) -> Card | None:
    return card if card and not card.is_unseen else None


def _roll_as_inherited(roll: Entry, viewer: Viewer) -> Card | None:
    """As the character's player then saw it, unless another of their characters had a part in it."""
    theirs = [ref for ref, role in roll.cast.items() if role["seat"] == roll.roller_seat]
    if theirs != [roll.actor]:
        return None
    return _seen(card_for(roll, Viewer(viewer.campaign, Member(pk=roll.roller_seat))))


def _own_piece(reply: Entry, viewer: Viewer) -> Piece:
    card = reply_as_learnt(reply, viewer)
    if not (card.roll_id and reply.about):
        return Piece(card, None, is_roll_in_log=False)
    if roll := _seen(card_for(reply.about, viewer)):
        return Piece(card, roll, is_roll_in_log=True)
    return Piece(card, _roll_as_inherited(reply.about, viewer), is_roll_in_log=False)


def _pieces(viewer: Viewer, entries: list[Entry]) -> Iterator[Piece]:
    own = set()
    for entry in entries:
        if entry.kind == Kind.REPLY:
            if entry.actor or (not viewer.is_gm and reply_card(entry, viewer)):
                own.add(entry.pk)
                yield _own_piece(entry, viewer)
        elif entry.about and entry.about.about and entry.about_id not in own and (card := card_for(entry, viewer)):
            roll = _seen(card_for(entry.about.about, viewer))
            yield Piece(card, roll, is_roll_in_log=roll is not None)


def pieces_learnt(
    viewer: Viewer, character: Character | None, *, after: int = 0, until: int | None = None
) -> list[Piece]:
    """Oldest first, from the entries whose `seq` is above `after` and at most `until`.

    A player's character also has what anyone shared, and what its player asked with no character. A player with no
    character has only those.
    """
    if character and sight_of(viewer, character) < Sight.ALL:
        return []
    wanted = Q(kind=Kind.REPLY, actor=character.ref) if character else Q(pk=None)
    if character is None or character.seat_id:
        wanted |= Q(kind=Kind.REPLY, actor="") | Q(kind=Kind.SHARE, about__kind=Kind.REPLY)
    told = viewer.campaign.entries.light().filter(kind__in=(Kind.REPLY, Kind.SHARE), undone=False)
    entries = told.filter(wanted, seq__gt=after).order_by("seq")
    if until is not None:
        entries = entries.filter(seq__lte=until)
    return list(_pieces(viewer, prefetch_for_cards(entries)))
