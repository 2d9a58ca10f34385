"""Laying out a scene's places. A change to those of the staged scene counts at once."""

import math
from dataclasses import replace
from typing import Any

from django.db import transaction

from campaigns.changes import locked
from campaigns.visibility import Viewer
from characters.models import Side, StoredCondition
from characters.names import unique_names
from characters.seen import ChangedElsewhere
from play.log.drafts import EntryDraft
from play.models import Kind, Place, PreparedScene
from play.preparing.cast import cast_of
from play.preparing.scenes import announce_if_staged, locked_scene
from rules.conditions import Condition
from rules.errors import Refused
from rules.places import MAX_PLACES, POSITION, Point, Position, putting
from rules.ready_layouts import ReadyLayout
from rules.values import folded

FARTHEST_M = 100_000  # from the plan's origin, along either axis
_NEW_PLACE_GAP_M = 10
_NEW_PLACES_IN_A_ROW = 3


def _check_name_is_free(name: str, others: list[Place]) -> None:
    if folded(name) in (folded(other.name) for other in others):
        raise Refused(f"This scene has a place called {name} already.", "name")


def _free_point(places: list[Place]) -> Point:
    """The first point of a grid around the origin that has no place near it."""
    number = 0
    while True:
        row, column = divmod(number, _NEW_PLACES_IN_A_ROW)
        point = (column * _NEW_PLACE_GAP_M, row * _NEW_PLACE_GAP_M)
        if all(math.dist(point, (place.x_m, place.y_m)) >= _NEW_PLACE_GAP_M / 2 for place in places):
            return point
        number += 1


def _start_everyone(viewer: Viewer, scene: PreparedScene, party_at: Place, others_at: Place) -> None:
    """If the scene is staged, those who are in it go there now."""

    def place_for(side: str) -> Place:
        return party_at if side == Side.PARTY else others_at

    for member in cast_of(scene):
        member.place = place_for(member.side)
        member.save()
    if scene.is_staged:
        draft = EntryDraft(locked(viewer), scene.campaign.characters.in_scene())
        positions = {ref: Position(place_for(character.side).ref) for ref, character in draft.characters.items()}
        draft.apply([putting(draft.sheets[ref], position) for ref, position in positions.items()])
        draft.record(Kind.STEP, "Everyone takes their place")


@transaction.atomic
def place_add(
    *, viewer: Viewer, scene: PreparedScene, name: str = "", point: Point | None = None, **conditions: str
) -> Place:
    """`conditions` may give its `cover` and `light`. The whole cast starts at a scene's first place."""
    scene = locked_scene(viewer, scene)
    others = list(scene.places.all())
    if len(others) >= MAX_PLACES:
        raise Refused(f"A scene holds at most {MAX_PLACES} places.")
    name = name or unique_names(["Place"], [other.name for other in others])[0]
    _check_name_is_free(name, others)
    x_m, y_m = point or _free_point(others)
    order = max((other.order for other in others), default=0) + 1
    place = scene.places.create(name=name, x_m=x_m, y_m=y_m, order=order, **conditions)
    if not others:
        _start_everyone(viewer, scene, place, place)
    announce_if_staged(scene)
    return place


@transaction.atomic
def places_lay_out(*, viewer: Viewer, scene: PreparedScene, layout: ReadyLayout) -> list[Place]:
    scene = locked_scene(viewer, scene)
    if scene.places.exists():
        raise Refused(f"{scene} has places already. Delete them to start from a ready layout.")
    places = [
        Place(scene=scene, name=ready.name, x_m=ready.x, y_m=ready.y, order=order)
        for order, ready in enumerate(layout.places, start=1)
    ]
    if scene.campaign.game.has_cover_and_light:
        for place, ready in zip(places, layout.places, strict=True):
            place.cover, place.light = ready.cover, ready.light
    Place.objects.bulk_create(places)
    _start_everyone(viewer, scene, places[0], places[-1])
    announce_if_staged(scene)
    return places


@transaction.atomic
def place_update(*, viewer: Viewer, place: Place, **columns: Any) -> None:
    scene = locked_scene(viewer, place.scene)
    if "name" in columns:
        _check_name_is_free(columns["name"], list(scene.places.exclude(pk=place.pk)))
    scene.places.filter(pk=place.pk).update(**columns)
    announce_if_staged(scene)


@transaction.atomic
def place_move(*, viewer: Viewer, place: Place, point: Point, was: Point) -> None:
    locked_scene(viewer, place.scene)
    if not Place.objects.filter(pk=place.pk, x_m=was[0], y_m=was[1]).exists():
        raise ChangedElsewhere(f"Not moved: {place} was moved elsewhere. Drag it again from where it is now.")
    place_update(viewer=viewer, place=place, x_m=point[0], y_m=point[1])


def _hand_positions_over(place: Place, heir: Place) -> None:
    """Past positions too, so that undoing a move never takes anyone back to a place that is gone."""
    rows = StoredCondition.objects.filter(
        character__campaign=place.scene.campaign_id, kind=POSITION, key__startswith=place.ref
    )
    for key in set(rows.values_list("key", flat=True)):
        position = Position.from_condition(Condition(kind=POSITION, key=key))
        handed_over = replace(position, place_ref=heir.ref).as_condition()
        rows.filter(key=key).update(key=handed_over.key, amount=handed_over.amount)


@transaction.atomic
def place_delete(*, viewer: Viewer, place: Place) -> None:
    """Whoever is there, or starts there, goes to the nearest place. Whoever was on the way there stops."""
    scene = locked_scene(viewer, place.scene)
    if others := list(scene.places.exclude(pk=place.pk)):
        nearest = min(others, key=lambda other: math.dist((other.x_m, other.y_m), (place.x_m, place.y_m)))
        scene.cast.filter(place=place).update(place=nearest)
        _hand_positions_over(place, nearest)
    scene.places.filter(pk=place.pk).delete()
    announce_if_staged(scene)
