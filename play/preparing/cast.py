"""Who is in a prepared scene, and how each of them starts it."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from campaigns.changes import announce
from campaigns.visibility import Viewer, Visibility
from characters.access import CharacterAccess
from characters.models import Character, Side
from characters.services import character_duplicate, npcs_add
from play.models import CastMember, PreparedScene
from play.preparing.scenes import locked_scene
from play.scenes.starting_places import usual_place
from rules.errors import Refused
from rules.sheets import Sheet

MAX_CAST = 100


def cast_of(scene: PreparedScene) -> list[CastMember]:
    """Players' characters come first. Those that the GM has set nothing for have rows that are not saved."""
    rows = scene.cast.filter(character__archived=False, character__deleted_at=None).select_related("character")
    members = {member.character_id: member for member in rows}
    place = usual_place(scene, Side.PARTY)
    party = [
        members.pop(character.pk, CastMember(scene=scene, character=character, side=character.usual_side, place=place))
        for character in scene.campaign.characters.in_play().filter(seat__isnull=False)
    ]
    return [*party, *members.values()]


def _check_room(scene: PreparedScene, count: int) -> None:
    npcs = scene.cast.filter(character__seat=None, character__archived=False, character__deleted_at=None)
    if npcs.count() + count > MAX_CAST:
        raise Refused(f"A scene holds at most {MAX_CAST} characters besides the players'.")


@transaction.atomic
def cast_add(*, viewer: Viewer, scene: PreparedScene, characters: Sequence[Character], **start: Any) -> None:
    """`start` may give their `side`, `starts_hidden` and `place`. Whoever is in the cast already stays as they are."""
    scene = locked_scene(viewer, scene)
    present = set(scene.cast.values_list("character", flat=True))
    new = [character for character in characters if character.pk not in present]
    _check_room(scene, sum(1 for character in new if not character.seat_id))
    members = [CastMember(scene=scene, character=each, **{"side": each.usual_side} | start) for each in new]
    if "place" not in start:
        places = {side: usual_place(scene, side) for side in {member.side for member in members}}
        for member in members:
            member.place = places[member.side]
    CastMember.objects.bulk_create(members)
    announce(scene.campaign_id, "table")  # a hidden NPC leaves the GM's table until its scene is staged


@transaction.atomic
def cast_add_enemies(
    *, viewer: Viewer, scene: PreparedScene, sheet: Sheet, count: int = 1, **start: Any
) -> list[Character]:
    """They join the roster hidden, so that players learn of them only when the scene is staged."""
    _check_room(locked_scene(viewer, scene), count)
    enemies = npcs_add(viewer=viewer, sheets=[sheet], count=count, visibility=Visibility.HIDDEN)
    cast_add(viewer=viewer, scene=scene, characters=enemies, **start)
    return enemies


@transaction.atomic
def cast_add_copy(*, viewer: Viewer, scene: PreparedScene, original: Character) -> Character:
    """The copy is hidden on the roster. If the original is in the cast, the copy starts as it does."""
    scene = locked_scene(viewer, scene)
    (copy,) = character_duplicate(access=CharacterAccess(original, viewer), count=1)
    Character.objects.filter(pk=copy.pk).update(visibility=Visibility.HIDDEN)
    start = {}
    if like := scene.cast.filter(character=original).first():
        start = {"side": like.side, "starts_hidden": like.starts_hidden, "place": like.place}
    cast_add(viewer=viewer, scene=scene, characters=[copy], **start)
    return copy


@transaction.atomic
def cast_update(*, viewer: Viewer, scene: PreparedScene, character: Character, **start: Any) -> None:
    scene = locked_scene(viewer, scene)
    if not scene.cast.filter(character=character).update(**start):
        cast_add(
            viewer=viewer, scene=scene, characters=[character], **{"place": usual_place(scene, Side.PARTY)} | start
        )


@transaction.atomic
def cast_remove(*, viewer: Viewer, scene: PreparedScene, character: Character) -> None:
    """The character stays on the roster."""
    locked_scene(viewer, scene).cast.filter(character=character).delete()
    announce(scene.campaign_id, "table")
