"""Who drives and who rides in a table's vehicles, as far as one viewer may know it."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from campaigns.models import Campaign
from campaigns.visibility import Sight, Viewer
from characters.access import sight_of
from characters.models import Character, StoredCondition
from rules.conditions import ABOARD


@dataclass(frozen=True)
class _Place:
    person: Character
    vehicle: Character
    drives: bool
    secret: bool = False

    def is_seen_by(self, viewer: Viewer) -> bool:
        needed = Sight.ALL if self.secret else Sight.OUTSIDE
        return sight_of(viewer, self.person) >= needed and sight_of(viewer, self.vehicle) >= Sight.OUTSIDE


def ids_among(refs: Collection[str]) -> set[UUID]:
    """A condition from a file, or a link, can name anything."""
    ids = set()
    for ref in refs:
        with suppress(ValueError):
            ids.add(UUID(ref))
    return ids


class Crews:
    """It holds secrets. `describe` shows it to one viewer."""

    def __init__(self, campaign: Campaign) -> None:
        self._places = defaultdict[UUID, list[_Place]](list)  # by the person, and by the vehicle
        kinds = campaign.game.carriers
        self.has_vehicles = bool(kinds) and campaign.characters.filter(kind__in=kinds).exists()
        if not self.has_vehicles:
            return
        rides = StoredCondition.objects.live().filter(kind=ABOARD, character__in=campaign.characters.in_play())
        latest = {ride.character_id: ride for ride in rides.select_related("character")}
        manned = Q(driver__isnull=False) | Q(pk__in=ids_among([ride.aim for ride in latest.values()]))
        for vehicle in campaign.characters.in_play().filter(manned, kind__in=kinds).select_related("driver"):
            if vehicle.driver and not vehicle.driver.deleted_at:
                self._add(_Place(vehicle.driver, vehicle, drives=True))
            for ride in latest.values():
                if ride.aim == vehicle.ref and ride.character_id != vehicle.driver_id:
                    self._add(_Place(ride.character, vehicle, drives=False, secret=ride.secret))

    def _add(self, place: _Place) -> None:
        self._places[place.person.pk].append(place)
        self._places[place.vehicle.pk].append(place)

    def is_crewed_by(self, viewer: Viewer, vehicle: Character) -> bool:
        """Whether they act for its driver or for one of its passengers."""
        places = self._places.get(vehicle.pk, ())
        return any(place.vehicle == vehicle and sight_of(viewer, place.person) == Sight.ALL for place in places)

    def describe(self, viewer: Viewer, character: Character) -> str:
        """Such as "Driven by Dave · Carrying Ann, Bo", or "Aboard the van"."""
        names = defaultdict[str, list[str]](list)
        for place in self._places.get(character.pk, ()):
            if not place.is_seen_by(viewer):
                continue
            if place.vehicle == character:
                names["Driven by" if place.drives else "Carrying"].append(place.person.name)
            else:
                names["Driver of" if place.drives else "Aboard"].append(place.vehicle.name)
        return " · ".join(f"{role} {', '.join(sorted(named))}" for role, named in names.items())


def fellow_travellers(campaign: Campaign, ids: Collection[UUID]) -> set[UUID]:
    """The vehicles that these characters ride or rode in, and those who ride or rode in these."""
    every_ride = StoredCondition.objects.filter(kind=ABOARD, character__campaign=campaign).order_by()
    concerned = Q(character__in=ids) | Q(aim__in=[str(id) for id in ids])
    rides = list(every_ride.filter(concerned).values_list("character", "aim"))
    return {passenger for passenger, _ in rides} | ids_among([aim for _, aim in rides])


def vehicles_crewed_by(person: Character, ridden: str) -> list[Character]:
    """`ridden` is the ref of the one that they are a passenger in, if any.

    Someone who is in the scene has only those that are there too.
    """
    if not (person.campaign_id and person.game.carriers):
        return []
    in_play = Character.objects.in_play().filter(campaign=person.campaign_id, kind__in=person.game.carriers)
    if not (vehicles := list(in_play.filter(Q(driver=person) | Q(pk__in=ids_among([ridden]))))):
        return []
    present = set(Character.objects.in_scene().filter(pk__in=[each.pk for each in (person, *vehicles)]))
    return [vehicle for vehicle in vehicles if vehicle in present or person not in present]
