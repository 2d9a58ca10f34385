"""Who reads a message, and what its card tells them of who spoke and who else heard."""

from dataclasses import replace

from django.utils.text import get_text_list

from campaigns.visibility import Viewer, Visibility
from play.log.cards import SOMEONE, Avatar, Card, Message
from play.log.handout_visibility import with_handout
from play.messages.audiences import EVERYONE, GM, link_value
from play.messages.link_members import LinkMembers
from play.models import MIND_LINK, Audience, Entry

_TAKEN_BACK = "A message, since taken back"


def reads_message(entry: Entry, viewer: Viewer) -> bool:
    return viewer.is_gm or entry.audience == Audience.PUBLIC or any(map(viewer.is_seat, entry.readers))


def _sees(entry: Entry, viewer: Viewer, ref: str) -> bool:
    role = entry.cast[ref]
    return bool(viewer.sight(role["visibility"], role["seat"]))


def _message(entry: Entry, viewer: Viewer) -> Message:
    if entry.audience == Audience.PUBLIC:
        return Message("", EVERYONE if viewer.can_act else "")
    if entry.action == MIND_LINK:
        members = LinkMembers(viewer, entry.targets, entry.cast)
        audience, reply_to = members.in_words, link_value(members.key)
    else:
        audience = f"Only to {get_text_list([*entry.reader_names[1:], 'the GM'], 'and')}"
        reply_to = " ".join(str(seat) for seat in entry.readers if not viewer.is_seat(seat)) or GM
    return Message(audience, reply_to if viewer.can_act else "", is_for_viewer=not viewer.is_seat(entry.author_id))


def message_card(entry: Entry, viewer: Viewer, blank: Card, avatar: Avatar | None) -> Card | None:
    """A hidden character's words are heard, but as those of someone unseen. Once undone, only GMs read them."""
    if not reads_message(entry, viewer):
        return None
    card = replace(
        blank,
        title=_TAKEN_BACK if entry.undone and not viewer.is_gm else entry.title,
        by=entry.author_name,
        can_undo=viewer.is_gm and viewer.can_act and not entry.undone,
        message=_message(entry, viewer),
        marks=() if entry.audience == Audience.PUBLIC else (entry.audience,),
    )
    if entry.handout:
        return with_handout(card, entry, viewer)
    if not entry.actor:
        return card
    if not _sees(entry, viewer, entry.actor):
        return replace(card, actor=SOMEONE, by="" if entry.action == MIND_LINK else card.by)
    speaker = entry.cast[entry.actor]
    return replace(
        card,
        actor=speaker["name"],
        actor_ref=entry.actor,
        refs=(entry.actor,),
        avatar=avatar,
        marks=(*card.marks, "others read “Someone”") if speaker["visibility"] == Visibility.HIDDEN else card.marks,
    )
