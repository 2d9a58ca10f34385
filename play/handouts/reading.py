"""Who has a handout: its message's readers, and whoever has since taken over one of their characters."""

from collections.abc import Collection

from campaigns.visibility import Viewer
from characters.models import Character
from play.log.card_visibility import card_for
from play.log.cards import Card
from play.log.entries import prefetch_for_cards
from play.log.handout_visibility import with_handout
from play.models import Entry, EntryQuerySet


def standing_handouts(viewer: Viewer) -> EntryQuerySet:
    return viewer.campaign.entries.light().filter(handout__isnull=False, undone=False)


def _card(entry: Entry, viewer: Viewer, own_refs: Collection[str]) -> Card | None:
    if card := card_for(entry, viewer):
        return card
    if entry.handout and any(ref in own_refs for ref in entry.handout["keepers"]):
        bare = Card(entry.uuid, entry.campaign_id, entry.kind, entry.created_at, "", by=entry.author_name)
        return with_handout(bare, entry, viewer)
    return None


def handouts_of(viewer: Viewer, character: Character | None) -> list[Card]:
    """Newest first. The viewer is the character's player."""
    own_refs = [character.ref] if character else []
    entries = prefetch_for_cards(standing_handouts(viewer).order_by("-seq"))
    return [card for entry in entries if (card := _card(entry, viewer, own_refs))]


def has_handout(viewer: Viewer, entry: Entry) -> bool:
    own_refs = [character.ref for character in viewer.member.characters.existing()] if viewer.member else []
    return _card(prefetch_for_cards([entry])[0], viewer, own_refs) is not None
