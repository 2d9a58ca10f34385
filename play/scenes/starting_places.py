"""Where someone starts when the GM has chosen no place for them."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from campaigns.models import Campaign
from characters.models import Character, Side, StoredCondition
from characters.services.notifications import characters_joined_scene
from characters.storage import condition_row
from play.models import Place, PreparedScene
from play.scenes.staged import staged_scene
from rules.places import Position


def usual_place(scene: PreparedScene, side: str) -> Place | None:
    """With the latest of their side, or else at the first place for the party and the last for anyone else.

    Those who start hidden do not count, so that nobody gives their place away.
    """
    fellows = scene.cast.filter(side=side, place__isnull=False, starts_hidden=False, left_out=False)
    if fellow := fellows.select_related("place").last():
        return fellow.place
    return scene.places.first() if side == Side.PARTY else scene.places.last()


@receiver(characters_joined_scene)
def place_newcomers(*, campaign: Campaign, characters: Sequence[Character], **kwargs: Any) -> None:
    """Puts characters who were made during a scene on its plan, with their drivers."""
    if not (scene := staged_scene(campaign)):
        return
    places = {side: usual_place(scene, side) for side in {character.side for character in characters}}
    StoredCondition.objects.bulk_create(
        condition_row(newcomer.pk, Position(place.ref).as_condition())
        for character in characters
        if (place := places[character.side])
        for newcomer in (character, character.driver)
        if newcomer
    )
