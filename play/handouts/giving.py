"""Handing something out."""

from django.db import transaction
from django.db.models import Count, Sum
from django.db.models.functions import Length

from campaigns.access import require_gm
from campaigns.changes import locked
from campaigns.visibility import Viewer
from play.handouts.pictures import MAX_BYTES_IN_ALL, MAX_PICTURES, Drawn
from play.log.entries import record
from play.messages.audiences import EVERYONE, Players, readers_of
from play.messages.sending import MESSAGE_LENGTH
from play.models import Audience, Entry, HandoutPicture, Kind
from rules.errors import Refused, RulesError
from rules.handouts import Handout, Picture
from rules.values import NAME_LENGTH, read_prose

DESCRIPTION_LENGTH = 500


def _check_room(viewer: Viewer, picture: Drawn) -> None:
    pictures = HandoutPicture.objects.filter(entry__campaign=viewer.campaign)
    stored = pictures.aggregate(count=Count("pk"), size=Sum(Length("webp"), default=0))
    if stored["count"] >= MAX_PICTURES or stored["size"] + len(picture.webp) > MAX_BYTES_IN_ALL:
        raise Refused(
            f"A campaign holds {MAX_PICTURES} pictures, or {MAX_BYTES_IN_ALL // 10**6} MB of them. "
            "Undo an older handout to make room."
        )


@transaction.atomic
def handout_give(
    *,
    viewer: Viewer,
    title: str,
    text: str = "",
    picture: Drawn | None = None,
    description: str = "",
    to: Players | None = None,
) -> Entry:
    """It goes to everyone, unless it is `to` chosen players. A picture with no description goes by its title."""
    viewer = require_gm(locked(viewer))
    if not (title := read_prose(title, "A title", NAME_LENGTH, "title")):
        raise RulesError("Give the handout a title.", "title")
    text = read_prose(text, "A handout's text", MESSAGE_LENGTH, "text")
    description = read_prose(description, "A picture's description", DESCRIPTION_LENGTH, "description")
    if not (text or picture):
        raise RulesError("Choose a picture or type a text to hand out.", "text")
    if picture:
        _check_room(viewer, picture)
    readers = readers_of(viewer, to or EVERYONE)
    handout = Handout(
        title=title,
        picture=Picture(description=description or title, width=picture.width, height=picture.height)
        if picture
        else None,
        keepers=tuple(viewer.campaign.characters.in_play().filter(seat__in=readers[1:]).values_list("pk", flat=True)),
    )
    audience = Audience.PRIVATE if readers else Audience.PUBLIC
    entry = record(viewer, Kind.NOTE, text, audience=audience, readers=readers, handout=handout)
    if picture:
        HandoutPicture.objects.create(entry=entry, webp=picture.webp, preview=picture.preview)
    return entry
