"""The roll form's choice of a place to go to, and of those whom a teleport takes along."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from campaigns.visibility import Viewer
from characters.access import sight_of
from characters.models import Character
from play.plans.whereabouts import spots_of
from rules.courses import TO, Destination, in_metres
from rules.options import Choice, Option
from rules.places import WITHIN_PLACE_M, Layout, Place, Spot, distance
from rules.sheets import Sheet


@dataclass
class PlaceChoice:
    viewer: Viewer
    actor: Sheet
    layout: Layout
    destination: Destination
    is_required: bool

    @cached_property
    def _here(self) -> Spot | None:
        return self.layout.spot_of(self.actor.conditions)

    def _label(self, place: Place) -> str:
        if not self._here or self.destination.takes == "targets":
            return place.name
        if self._here.place == place:
            return f"{place.name} · here"
        return f"{place.name} · {in_metres(distance(self._here, Spot.at(place)))}"

    @property
    def option(self) -> Choice:
        places = {place.ref: self._label(place) for place in self.layout.places}
        return Choice(TO, self.destination.label, {"": "Choose a place" if self.is_required else "No place"} | places)

    @property
    def suggested(self) -> str:
        """The place that someone who moves was on their way to."""
        return self._here.bound_for.ref if self.is_required and self._here and self._here.bound_for else ""

    def without_distance(self, options: Sequence[Option]) -> list[Option]:
        """For once a place is chosen, which may say how far it is."""
        is_known = self.destination.sets_distance and self._here
        return [option for option in options if not (is_known and option.id == "distance_m")]

    @cached_property
    def within_touch(self) -> list[Character]:
        if not (self._here and self.destination.takes == "actor and touched"):
            return []
        present = self.viewer.campaign.characters.in_scene().exclude(pk=self.actor.ref).order_by("name")
        seen = [each for each in present if sight_of(self.viewer, each)]
        spots = spots_of(self.layout, seen)
        return [each for each in seen if (spot := spots.get(each.ref)) and distance(self._here, spot) <= WITHIN_PLACE_M]
