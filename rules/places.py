"""The places of the staged scene, where characters are among them, and how far apart.

Where a character is, is a condition, so a move is an ordinary effect. The condition names its place, whose
coordinates, cover and light are read when they are needed.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from rules.conditions import Condition, Effect, Role
from rules.sheets import Sheet

POSITION = "position"
MAX_PLACES = 20  # in one scene
WITHIN_PLACE_M = 2  # between two people at one place, and so the least between any two

Point = tuple[float, float]  # x and y, in metres


@dataclass(frozen=True, slots=True)
class Place:
    ref: str
    name: str
    x: float
    y: float
    cover: str = ""
    light: str = ""

    @property
    def point(self) -> Point:
        return (self.x, self.y)


@dataclass(frozen=True, slots=True)
class Position:
    """At a place, or with a `point`, out in the open and short of that place."""

    place_ref: str
    point: Point | None = None
    under_way: bool = False  # they mean to go on to the place

    def as_condition(self) -> Condition:
        key = f"{self.place_ref} {self.point[0]:.1f} {self.point[1]:.1f}" if self.point else self.place_ref
        return Condition(kind=POSITION, key=key, amount=int(self.under_way))

    @classmethod
    def from_condition(cls, condition: Condition) -> Self:
        """A file can hold any key. One with no sound point is taken whole as a place's ref."""
        place_ref, *coordinates = condition.key.split(" ")
        try:
            x, y = (float(coordinate) for coordinate in coordinates)
        except ValueError:
            return cls(condition.key)
        if not (math.isfinite(x) and math.isfinite(y)):
            return cls(condition.key)
        return cls(place_ref, (x, y), under_way=bool(condition.amount))


@dataclass(frozen=True, slots=True)
class Spot:
    """A position, found on the plan. Between places there is no `place`, and so no cover."""

    point: Point
    place: Place | None = None
    bound_for: Place | None = None

    @classmethod
    def at(cls, place: Place) -> Self:
        return cls(place.point, place)


@dataclass(frozen=True)
class Layout:
    """The staged scene's places. It is false if there are none."""

    places: tuple[Place, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.places)

    @cached_property
    def by_ref(self) -> dict[str, Place]:
        return {place.ref: place for place in self.places}

    def spot_of(self, conditions: Iterable[Condition]) -> Spot | None:
        """Where their holder is. Undoing out of order can leave two positions, and then the later counts."""
        positions = [Position.from_condition(held) for held in conditions if held.kind == POSITION]
        for position in reversed(positions):
            if place := self.by_ref.get(position.place_ref):
                if position.point is None:
                    return Spot.at(place)
                return Spot(position.point, bound_for=place if position.under_way else None)
        return None

    def are_within_touch(self, one: Iterable[Condition], other: Iterable[Condition]) -> bool:
        """Of the holders of these conditions. Someone with no place can touch nobody."""
        here, there = self.spot_of(one), self.spot_of(other)
        return bool(here and there and distance(here, there) <= WITHIN_PLACE_M)

    def nearest(self, point: Point) -> Place:
        return min(self.places, key=lambda place: math.dist(place.point, point))

    def light_at(self, spot: Spot) -> str:
        """Between places it is that of the nearest."""
        return (spot.place or self.nearest(spot.point)).light


def distance(one: Spot, other: Spot) -> float:
    """In metres, to a tenth."""
    return max(WITHIN_PLACE_M, round(math.dist(one.point, other.point), 1))


def toward(start: Spot, goal: Spot, metres: float) -> Spot:
    """Where that much of the straight way ends."""
    if metres >= distance(start, goal):
        return goal
    (x, y), (goal_x, goal_y), share = start.point, goal.point, metres / math.dist(start.point, goal.point)
    return Spot((x + (goal_x - x) * share, y + (goal_y - y) * share))


def putting(sheet: Sheet, position: Position | None, text: str = "", role: Role = "result") -> Effect:
    """The effect that puts a character somewhere, or with no position, takes them off the plan."""
    start = (position.as_condition(),) if position else ()
    return Effect(sheet.ref, text, role, start=start, end=tuple(old.id for old in sheet.having(POSITION)))
