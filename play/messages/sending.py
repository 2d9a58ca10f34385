"""Putting a message in the log."""

from uuid import UUID

from django.db import transaction

from campaigns.changes import locked
from campaigns.visibility import Sight, Viewer
from characters.access import sight_of
from characters.models import Character
from play.live.changes import Changes
from play.live.state import TableState
from play.log.entries import cast_snapshot, record
from play.messages.audiences import EVERYONE, Link, To, readers_of
from play.messages.mind_links import MindLink
from play.models import MIND_LINK, Audience, Entry, Kind
from rules.errors import RulesError
from rules.values import read_prose

MESSAGE_LENGTH = 4000


def get_speaker(viewer: Viewer, character_id: UUID) -> Character:
    character = viewer.campaign.characters.in_play().filter(pk=character_id).first()
    if character is None or sight_of(viewer, character) < Sight.ALL:
        raise RulesError("You cannot speak as that character now. Nothing was sent.", "speaker")
    return character


def _get_link(viewer: Viewer, key: str) -> MindLink:
    for link in TableState(viewer.campaign, [], Changes()).mind_links:
        if link.voices_of(viewer) and link.members_for(viewer).key == key:
            return link
    raise RulesError("That mind link has closed, or those in it have changed. Nothing was sent.", "to")


def _send_through(link: MindLink, viewer: Viewer, text: str, speaker: Character | None, key: str) -> Entry:
    """A player speaks as their character in it. A GM can also speak as nobody, to narrate."""
    if speaker and speaker not in link.minds:
        raise RulesError(f"{speaker} is not in that mind link. Nothing was sent.", "speaker")
    if speaker is None and not viewer.is_gm:
        speaker = link.voices_of(viewer)[0]
    seats = viewer.campaign.members.filter(pk__in=[mind.seat_id for mind in link.minds if mind.seat_id])
    return record(
        viewer,
        Kind.NOTE,
        text,
        key=key,
        audience=Audience.PRIVATE,
        readers=[viewer.seat, *seats.exclude(pk=viewer.seat.pk)],
        action=MIND_LINK,
        actor=speaker.ref if speaker else "",
        targets=[mind.ref for mind in link.minds],
        cast=cast_snapshot(link.minds),
    )


@transaction.atomic
def message_send(
    *, viewer: Viewer, text: str, to: To = EVERYONE, speaker_id: UUID | None = None, key: str = ""
) -> Entry:
    viewer = locked(viewer)
    if key and (sent := viewer.seat.entries.exclude(key="").filter(key=key).first()):
        return sent
    if not (text := read_prose(text, "A message", MESSAGE_LENGTH, "text")):
        raise RulesError("Type something first.", "text")
    speaker = get_speaker(viewer, speaker_id) if speaker_id else None
    if isinstance(to, Link):
        return _send_through(_get_link(viewer, to.key), viewer, text, speaker, key)
    readers = readers_of(viewer, to)
    return record(
        viewer,
        Kind.NOTE,
        text,
        key=key,
        audience=Audience.PRIVATE if readers else Audience.PUBLIC,
        readers=readers,
        actor=speaker.ref if speaker else "",
        cast=cast_snapshot([speaker] if speaker else []),
    )
