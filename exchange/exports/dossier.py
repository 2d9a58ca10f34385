"""A dossier as one page that needs no server, with its pictures inside it."""

from base64 import b64encode
from collections.abc import Iterator

from django.template.loader import render_to_string

from play.dossier.subjects import Dossier
from play.models import HandoutPicture


def dossier_as_html(dossier: Dossier) -> Iterator[str]:
    """A picture at a time, as there can be many."""
    yield render_to_string("exchange/dossier.html#subjects", {"dossier": dossier})
    for card in reversed(dossier.handouts):
        webp = HandoutPicture.objects.filter(entry__uuid=card.id).values_list("webp", flat=True).first()
        context = {"card": card, "webp": b64encode(webp).decode() if webp else ""}
        yield render_to_string("exchange/dossier.html#handout", context)
