"""Reading from the staged scene where a roll is going, and whom it takes there or reaches."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Q

from campaigns.models import Campaign
from characters.crews import ids_among
from characters.models import Character, StoredCondition
from characters.roster import VisibleCharacter
from characters.storage import live_conditions, load
from play.scenes.staged import staged_layout
from rules.actions import Scene
from rules.conditions import ABOARD
from rules.courses import TO, Course, Destination, Traveller, destination_of
from rules.crews import is_at_vehicle, is_driver, vehicle_ridden
from rules.errors import Refused
from rules.places import POSITION, Layout, Place, Point, Spot, distance
from rules.scenes import AnyScene
from rules.sheets import Sheet
from rules.values import folded, unknown


def _place_named(layout: Layout, asked: str) -> Place:
    if not layout:
        raise Refused("No scene with places is staged.", TO)
    namesakes = (place for place in layout.places if folded(place.name) == folded(asked))
    if place := layout.by_ref.get(asked) or next(namesakes, None):
        return place
    if ids_among([asked]):
        raise Refused("That place is not in this scene. Choose another.", TO)
    raise Refused(unknown("place", asked, [place.name for place in layout.places]) + " in this scene.", TO)


def _point(layout: Layout, sheet: Sheet) -> Point | None:
    spot = layout.spot_of(sheet.conditions)
    return spot.point if spot else None


def can_drive(person: Sheet, vehicle: Sheet) -> bool:
    return vehicle.kind == "vehicle" and is_driver(person, vehicle)


def _aboard(campaign: Campaign, layout: Layout, vehicle: Sheet) -> list[Sheet]:
    """Hidden or not, unless they have gone off."""
    if vehicle.kind not in campaign.game.carriers:
        return []
    rides = StoredCondition.objects.live().filter(kind=ABOARD, aim=vehicle.ref, character__campaign=campaign)
    driver = [vehicle.driver.ref] if vehicle.driver and is_at_vehicle(layout, vehicle.driver, vehicle) else []
    present = campaign.characters.in_play().exclude(in_scene=False)
    crew = load(present.filter(Q(pk__in=rides.values("character")) | Q(pk__in=driver)))
    return [sheet for ref, sheet in crew.items() if ref in driver or vehicle_ridden(sheet) == vehicle.ref]


def course_of(campaign: Campaign, layout: Layout, goal: Place, going: Iterable[tuple[Sheet, str]]) -> Course:
    """`going` has each sheet with the ref of the one that it goes with, if any. A vehicle brings those aboard."""
    sheets: dict[str, Sheet] = {}
    travellers = []
    for sheet, goes_with in sorted(going, key=lambda pair: (bool(pair[1]), pair[0].kind not in campaign.game.carriers)):
        for each, leader in [(sheet, goes_with), *((rider, sheet.ref) for rider in _aboard(campaign, layout, sheet))]:
            if each.ref not in sheets:
                sheets[each.ref] = each
                start, is_thing = _point(layout, each), each.kind in campaign.game.driven
                travellers.append(Traveller(ref=each.ref, start=start, goes_with=leader, is_thing=is_thing))
    return Course(goal=goal, travellers=tuple(travellers)).with_sheets(sheets)


def _in_area(campaign: Campaign, layout: Layout, centre: Point, radius_m: float) -> tuple[str, ...]:
    """Those who stand on the ground there, hidden or not."""
    positions = StoredCondition.objects.live().filter(kind=POSITION, character__campaign=campaign)
    placed = campaign.characters.in_scene().filter(pk__in=positions.values("character"))
    people = placed.exclude(kind__in=campaign.game.driven).order_by("name", "pk").values_list("pk", flat=True)
    held, found = live_conditions(people), []
    for pk in people:
        spot = layout.spot_of(held[pk])
        if spot and math.dist(spot.point, centre) <= radius_m and not campaign.game.is_off_the_ground(held[pk]):
            found.append(str(pk))
    return tuple(found)


def _going(scene: AnyScene, option: Destination, layout: Layout, touched: Sequence[Sheet]) -> list[tuple[Sheet, str]]:
    actor = scene.actor
    if option.takes == "nobody":
        return []
    if option.takes == "targets":
        return [(target, "") for target in scene.targets]
    if scene.action.mounted:
        if not (scene.vehicle and can_drive(actor, scene.vehicle)):
            raise Refused("Only a vehicle's driver can drive it.", "vehicle")
        return [(scene.vehicle, "")]
    for sheet in touched:
        if not layout.are_within_touch(actor.conditions, sheet.conditions):
            raise Refused(f"{sheet.name} is too far away to be touched.", "carried")
    return [(actor, ""), *((sheet, actor.ref) for sheet in touched)]


def _goal(scene: AnyScene, option: Destination, layout: Layout) -> Place | None:
    """An area that is given no place lies around its first target."""
    if scene[TO]:
        return _place_named(layout, scene[TO])
    if spot := next(filter(None, (layout.spot_of(target.conditions) for target in scene.targets)), None):
        return replace(layout.nearest(spot.point), x=spot.point[0], y=spot.point[1])
    return None


def _would_resist(taken: VisibleCharacter, teleporter: Character) -> bool:
    """It goes by what anyone can see."""
    game, sheet = teleporter.game, taken.unredacted_sheet
    return taken.character.side != teleporter.side and sheet.kind not in game.driven and not game.status(sheet).down


def with_course(
    campaign: Campaign, scene: AnyScene, layout: Layout, cast: Mapping[str, VisibleCharacter], carried: Iterable[str]
) -> AnyScene:
    """The scene with its course, if it has somewhere to go. `carried` are those whom a teleport is to take along."""
    touched = [cast[ref] for ref in dict.fromkeys(carried) if ref != scene.actor.ref]
    option = destination_of(scene.action.options(scene.actor, scene.rules)) if TO in scene.options else None
    if touched and not (option and option.takes == "actor and touched" and scene[TO]):
        raise Refused("Only a teleport to a place takes others along.", TO)
    if not (option and (scene[TO] or (option.radius_m and scene.targets))):
        return scene
    layout = layout or staged_layout(campaign)
    if not (goal := _goal(scene, option, layout)):
        return scene
    going = _going(scene, option, layout, [each.unredacted_sheet for each in touched])
    if going and option.takes != "targets" and layout.spot_of(going[0][0].conditions) == Spot.at(goal):
        raise Refused(f"{going[0][0].name} is at {goal.name} already.", TO)
    course = course_of(campaign, layout, goal, going)
    if any(_would_resist(each, cast[scene.actor.ref].character) for each in touched):
        course = course.but(takes_an_opponent=True)
    if option.radius_m:
        radius_m = option.radius_m(scene.options, scene.rules)
        course = course.but(in_area=_in_area(campaign, layout, goal.point, radius_m))
    options: Mapping[str, Any] = scene.options
    if option.sets_distance and scene[TO] and (here := layout.spot_of(scene.actor.conditions)):
        to_targets = options["distance_m"] if scene.targets else 0
        options = {**options, "distance_m": max(distance(here, Spot.at(goal)), to_targets)}
    return replace(scene, options=options, course=course)


def others_concerned(campaign: Campaign, scene: Scene[Any, Any], named: Collection[str]) -> list[Character]:
    """Those whom the scene moves or reaches, beside the ones that its request `named`."""
    if not scene.course:
        return []
    refs = {*scene.course.in_area, *(traveller.ref for traveller in scene.course.travellers)}.difference(named)
    return list(campaign.characters.filter(pk__in=refs)) if refs else []
