"""Where each character starts a scene, whether or not the GM has chosen a place for them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.dispatch import receiver

from campaigns.models import Campaign
from characters.models import Character, Side, StoredCondition
from characters.services.notifications import characters_joined_scene
from characters.storage import condition_row
from play.models import CastMember, Place, PreparedScene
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


def parts_in(scene: PreparedScene | None) -> dict[str, CastMember]:
    """By ref. A vehicle's driver who is not in the cast starts as the vehicle does."""
    if scene is None:
        return {}
    in_play = scene.cast.filter(character__archived=False, character__deleted_at=None)
    cast = list(in_play.select_related("character__driver"))
    drivers = {
        driver.ref: part
        for part in cast
        if (driver := part.character.driver) and not (part.left_out or driver.seat_id)
        if not (driver.archived or driver.deleted_at)
    }
    return drivers | {part.character.ref: part for part in cast}


def starting_places(
    scene: PreparedScene | None, parts: Mapping[str, CastMember], characters: Iterable[Character]
) -> dict[str, UUID | None]:
    """By ref. A player's character who has no part starts with the party."""
    places = {ref: part.place_id for ref, part in parts.items() if not part.left_out}
    if scene and (party_place := usual_place(scene, Side.PARTY)):
        places |= {each.ref: party_place.pk for each in characters if each.seat_id and each.ref not in parts}
    return places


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
