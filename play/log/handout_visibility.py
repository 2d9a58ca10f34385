"""What a handout adds to its message's card, for a viewer who is known to be one of its readers."""

from dataclasses import replace

from django.urls import reverse

from campaigns.visibility import Viewer
from play.log.cards import Card, ShownHandout
from play.models import Entry
from rules.handouts import Handout

_TAKEN_BACK = "A handout, since taken back"


def _picture_url(entry: Entry, viewer: Viewer, size: str) -> str:
    url = reverse("handout-picture", args=[entry.campaign_id, entry.uuid, size])
    return f"{url}?{viewer.query}" if viewer.query else url


def with_handout(card: Card, entry: Entry, viewer: Viewer) -> Card:
    """The card's title holds all of its words, for searches, files and Discord."""
    if entry.undone and not viewer.is_gm:
        return replace(card, title=_TAKEN_BACK)
    handout = Handout.read(entry.handout)
    description = handout.picture.description if handout.picture else ""
    words = [f"Handout: {handout.title}", entry.title, f"Picture: {description}" if description else ""]
    shown = ShownHandout(handout.title, entry.title)
    if handout.picture and not entry.undone:
        shown = replace(
            shown,
            picture=handout.picture,
            picture_url=_picture_url(entry, viewer, "large"),
            preview_url=_picture_url(entry, viewer, "small"),
        )
    return replace(card, title="\n".join(filter(None, words)), handout=shown)
