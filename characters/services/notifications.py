"""Telling open screens, and the apps above this one, that a character has changed."""

from django.dispatch import Signal

from campaigns.changes import announce
from characters.models import Character

# Sent under the campaign's lock, just before `characters` are archived or deleted. `viewer` is who does it.
characters_leaving_play = Signal()
# Sent with the `campaign` and its new `characters`, who are in whatever scene is being played.
characters_joined_scene = Signal()


def announce_change(character: Character) -> None:
    if character.campaign_id:
        announce(character.campaign_id, "character", character.pk)
