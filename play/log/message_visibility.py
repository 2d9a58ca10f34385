"""Who reads a message, and what its card tells them of who spoke and who else heard."""

from dataclasses import replace

from django.utils.text import get_text_list

from campaigns.visibility import Viewer, Visibility
from play.log.cards import SOMEONE, Avatar, Card, Message
from play.models import Audience, Entry


def reads_message(entry: Entry, viewer: Viewer) -> bool:
    return viewer.is_gm or entry.audience == Audience.PUBLIC or any(map(viewer.is_seat, entry.readers))


def _sees(entry: Entry, viewer: Viewer, ref: str) -> bool:
    role = entry.cast[ref]
    return bool(viewer.sight(role["visibility"], role["seat"]))


def _addressed(entry: Entry) -> str:
    if entry.audience == Audience.PUBLIC:
        return ""
    return f"Only to {get_text_list([*entry.reader_names[1:], 'the GM'], 'and')}"


def message_card(entry: Entry, viewer: Viewer, blank: Card, avatar: Avatar | None) -> Card | None:
    """A hidden character's words are heard, but as those of someone unseen."""
    if not reads_message(entry, viewer):
        return None
    card = replace(
        blank,
        title=entry.title,
        by=entry.author_name,
        can_undo=viewer.is_gm and viewer.can_act and not entry.undone,
        message=Message(_addressed(entry)),
    )
    if not entry.actor:
        return card
    if not _sees(entry, viewer, entry.actor):
        return replace(card, actor=SOMEONE)
    speaker = entry.cast[entry.actor]
    return replace(
        card,
        actor=speaker["name"],
        actor_ref=entry.actor,
        refs=(entry.actor,),
        avatar=avatar,
        marks=("others read “Someone”",) if speaker["visibility"] == Visibility.HIDDEN else (),
    )
